//! Finding variants and building their workers: ours, a Cargo project's, or a revision's.
//!
//! A project is built from a *snapshot*: a copy under its `target/`, to which the calls of its
//! solvers are added. Cargo builds that from the project's own manifest.
//!
//! | Step | File | It rests on |
//! |---|---|---|
//! | Read the files | `tree.rs` | `git.rs`, for a revision |
//! | Find packages and solvers | `layout.rs` | `package.rs`, `functions.rs`, `dates.rs`, and the rule in `rule/` and `names.rs` |
//! | Copy them, and add the calls | `workspace.rs` | `snapshot.rs`, `edits.rs`, `glue.rs`, `manifest.rs` |
//! | Build the workers | `build.rs` | `cargo.rs`, `store.rs` |
//! | Choose among the variants | `variants.rs` | `open.rs`, `own.rs`, `choose.rs` |

mod build;
pub(crate) mod cargo;
mod choose;
mod dates;
mod edits;
mod functions;
mod git;
mod glue;
mod layout;
mod manifest;
mod names;
mod open;
pub(crate) mod own;
mod package;
mod rule;
mod snapshot;
mod store;
mod tree;
mod variants;
mod workspace;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

pub(crate) use choose::{Choice, Skip};
pub(crate) use variants::Variants;

use crate::Part;
use crate::worker::Launch;

/// A variant that has been found, and whose worker is built.
#[derive(Clone)]
struct Found {
    day: u8,
    part: Part,
    /// Nothing for one that has no name of its own.
    name: Option<String>,
    /// Its file and line in a project.
    place: Option<String>,
    launch: Launch,
    /// How its worker was built, if it is of a project.
    worker: Option<Rc<build::Worker>>,
}

/// A name for `value` that is always as long, and is fit for a file or a constant.
fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:012X}", hasher.finish() >> 16)
}
