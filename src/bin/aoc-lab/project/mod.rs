//! Someone's Cargo project: finding its solvers, copying it, and building their workers.
//!
//! | Folder | From | To |
//! |---|---|---|
//! | `find/` | Source text | A call for each solver |
//! | `copy/` | A working tree or a revision | A folder under `target/` |
//! | `build/` | That folder and the calls | Workers |

pub(crate) mod build;
pub(crate) mod copy;
pub(crate) mod find;
pub(crate) mod layout;
pub(crate) mod package;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use crate::Part;
use crate::worker::Launch;

/// A variant that has been found, and whose worker is built.
#[derive(Clone)]
pub(crate) struct Found {
    pub(crate) day: u8,
    pub(crate) part: Part,
    /// Nothing for one that has no name of its own.
    pub(crate) name: Option<String>,
    /// Its file and line in a project.
    pub(crate) place: Option<String>,
    pub(crate) launch: Launch,
    /// How its worker was built, if it is of a project.
    pub(crate) worker: Option<Rc<build::Worker>>,
}

/// A name for `value` that is always as long, and is fit for a file or a constant.
fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:012X}", hasher.finish() >> 16)
}
