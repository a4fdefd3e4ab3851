//! Worker processes, and building one for a crate or a git revision.
//!
//! A *worker* is a child process that runs one variant, so that a variant which hangs, crashes or
//! prints harms nothing. `worker.rs` is the child's side and `process.rs` the parent's. This binary
//! is the worker of its own variants. For another crate, `cargo.rs` builds one from the same
//! source.

mod affinity;
mod cargo;
mod clock;
mod list;
mod manifest;
mod messages;
mod process;
mod revision;
pub(crate) mod worker;

pub(crate) use affinity::Core;
pub(crate) use cargo::{Built, Crate};
pub(crate) use process::{Failure, Launch, Worker};

/// Why no worker could be built.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BuildError(String);

impl BuildError {
    /// The error for failing to do `what` with `path`.
    fn at(path: &std::path::Path, what: &str, cause: impl std::fmt::Display) -> Self {
        Self(format!("{}: cannot {what}: {cause}", crate::text::escaped(&path.to_string_lossy())))
    }
}
