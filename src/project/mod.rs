//! Finding variants and building their workers: ours, a Cargo project's, or a revision's.

mod cargo;
mod choose;
mod factory;
mod list;
mod manifest;
mod messages;
pub(crate) mod own;
mod revision;
mod variants;

pub(crate) use choose::Choice;
pub(crate) use variants::Variants;

use crate::Part;
use crate::worker::Launch;

/// A variant that has been found, and whose worker is built.
struct Found {
    day: u8,
    part: Part,
    /// Nothing for one that has no name of its own.
    name: Option<String>,
    launch: Launch,
}
