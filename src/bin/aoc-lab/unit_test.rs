//! The result of a project's own test, which `project/` produces and the reports show.

/// One of a project's own tests.
pub(crate) struct UnitTest {
    pub(crate) day: u8,
    pub(crate) name: String,
    /// What it printed, if it failed. That is not yet fit to print.
    pub(crate) failure: Option<String>,
}
