//! Copying a working tree or a revision to a folder under `target/`.
//!
//! | File | Its job |
//! |---|---|
//! | `revision.rs`, `export.rs` | Finding a commit, and checking its files out |
//! | `range.rs`, `relevance.rs` | Choosing the commits of a range |
//! | `tree.rs` | Giving the files of the working tree or of a revision by the same paths |
//! | `reach.rs`, `names.rs` | Finding the files that a workspace needs |
//! | `snapshot.rs`, `ledger.rs` | Copying those files, and recording who wrote what in the copy |
//! | `store.rs` | Keeping all of that, and removing what is old |

pub(crate) mod export;
mod ledger;
mod names;
pub(crate) mod range;
pub(crate) mod reach;
pub(crate) mod relevance;
pub(crate) mod revision;
pub(crate) mod snapshot;
pub(crate) mod store;
pub(crate) mod tree;
