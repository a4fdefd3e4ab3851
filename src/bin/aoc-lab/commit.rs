//! What git says of a project, which `project/` finds out and the reports show.

/// The commit that is checked out in a project's working tree.
#[derive(Clone, serde::Serialize)]
pub(crate) struct Commit {
    pub(crate) hash: String,
    /// Whether the working tree differs from that commit.
    pub(crate) dirty: bool,
}

/// A revision or another project that `--against` names.
#[derive(Clone, Default)]
pub(crate) struct Against {
    /// The name as it is shown, with control characters escaped.
    pub(crate) name: String,
    pub(crate) is_revision: bool,
    /// The first line of a revision's message, not yet escaped.
    pub(crate) subject: String,
    /// Why one of several revisions has no variants, in a few words such as `does not compile`.
    pub(crate) trouble: Option<String>,
}
