//! Someone's Cargo project: finding its solvers, copying it, and building their workers.
//!
//! | Folder | From | To |
//! |---|---|---|
//! | `cargo/` | A folder | What Cargo says of it. The other three stand on this |
//! | `find/` | Source text | A call for each solver |
//! | `copy/` | A working tree or a revision | A folder under `target/` |
//! | `build/` | That folder and the calls | Workers |
//!
//! `layout.rs` has `find/` search the packages of a tree, and `build/` takes the result. `sides.rs`
//! does both for the working tree and for all that it is held against.

pub(crate) mod build;
pub(crate) mod cargo;
pub(crate) mod copy;
pub(crate) mod find;
pub(crate) mod layout;
pub(crate) mod locate;
pub(crate) mod sides;
pub(crate) mod troubles;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

pub(crate) use self::build::{Found, Roster};
use self::copy::tree::Tree;

/// A name for `value` that is always as long, and is fit for a file or a constant.
fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:012X}", hasher.finish() >> 16)
}

impl cargo::Files for Tree {
    fn text(&self, file: &Path) -> Option<String> {
        self.text(file)
    }

    fn files(&self, folder: &Path) -> BTreeSet<PathBuf> {
        self.files(folder)
    }

    fn is_revision(&self) -> bool {
        self.commit().is_some()
    }
}
