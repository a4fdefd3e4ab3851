//! What git says of a project, which `project/` finds out and the reports show.

/// What a project's working tree rests on.
#[derive(Clone, serde::Serialize)]
pub(crate) struct Commit {
    pub(crate) hash: String,
    /// Whether the tree differs from it.
    pub(crate) dirty: bool,
}
