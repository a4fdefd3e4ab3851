//! What Cargo says of a folder: its packages, their targets, and its configuration.

pub(crate) mod config;
pub(crate) mod package;
