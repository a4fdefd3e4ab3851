//! The result of a project's own test, which `project/` produces and the reports show.

/// One of a project's own tests.
pub(crate) struct UnitTest {
    /// The day in whose code it stands. A test of shared code has none.
    pub(crate) day: Option<u8>,
    pub(crate) name: String,
    /// What it printed, if it failed. That is not yet fit to print.
    pub(crate) failure: Option<String>,
}

impl UnitTest {
    /// Whether it tests code that `day` may run.
    pub(crate) fn concerns(&self, day: u8) -> bool {
        self.day.is_none_or(|own| own == day)
    }
}
