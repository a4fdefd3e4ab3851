//! Finding the solvers in a project's source.

mod dates;
pub(crate) mod functions;
pub(crate) mod names;
pub(crate) mod rule;
