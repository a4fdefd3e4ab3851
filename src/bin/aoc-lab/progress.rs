//! How long work tells the user what it is doing, without knowing where that is shown.

/// How much a remark matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark {
    Note,
    Warning,
    Error,
}

/// Whoever watches a command run. Nothing that it is told affects the result.
pub(crate) trait Progress {
    /// A task of so many steps begins, or of an unknown number if that is 0.
    fn begin(&self, _task: &'static str, _steps: usize) {}
    /// What runs now.
    fn show(&self, _what: &dyn Fn() -> String) {}
    /// One step is done.
    fn step(&self) {}
    /// A build goes on, and is at this step. This comes at least once a second.
    fn still_building(&self, _step: &str) {}
    /// A variant has printed this line, which is not yet fit to print.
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
