//! Copying a working tree or a revision to a folder under `target/`. Nothing here knows Rust.
//!
//! | File | Its job |
//! |---|---|
//! | `git.rs`, `export.rs` | Naming revisions, and getting at their files |
//! | `tree.rs` | The files of the working tree or of a revision, by the same paths |
//! | `reach.rs` | Which of them a workspace needs |
//! | `snapshot.rs`, `ledger.rs` | Their copy, and the record of who wrote what in it |
//! | `store.rs` | Where all that is kept |

pub(crate) mod export;
pub(crate) mod git;
mod ledger;
pub(crate) mod range;
pub(crate) mod reach;
pub(crate) mod snapshot;
pub(crate) mod store;
pub(crate) mod tree;
