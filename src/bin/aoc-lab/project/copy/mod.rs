//! Copying a working tree or a revision to a folder under `target/`.

pub(crate) mod git;
pub(crate) mod snapshot;
pub(crate) mod store;
pub(crate) mod tree;
