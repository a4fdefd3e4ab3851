//! How long work tells the user what it is doing, without knowing where that is shown.

/// How much a remark matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark {
    Note,
    Warning,
    Error,
}

/// Receives the news of a running command. Nothing that it is told affects the result.
pub(crate) trait Progress {
    /// A task begins. It has so many steps, or 0 if their number is not known.
    fn begin(&self, _task: &'static str, _steps: usize) {}
    /// Says what is running now. The text is made only if it will be shown.
    fn show(&self, _what: &dyn Fn() -> String) {}
    /// One step is done.
    fn step(&self) {}
    /// A build is still at work on this step. The caller says so at least once a second.
    fn still_building(&self, _step: &str) {}
    /// A variant has printed this line. Its control characters have not been escaped yet.
    fn echo(&self, _line: &str) {}
    fn remark(&self, _kind: Remark, _message: &str) {}

    fn note(&self, message: &str) {
        self.remark(Remark::Note, message);
    }

    fn warn(&self, message: &str) {
        self.remark(Remark::Warning, message);
    }
}

/// Nobody watches.
impl Progress for () {}
