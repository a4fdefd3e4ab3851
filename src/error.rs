//! The one error type of the crate.

use std::fmt;

/// Why there is no answer.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a valid input.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Input {
        /// The line of the fault, from 1.
        line: usize,
        /// The character within that line, from 1.
        column: usize,
        /// What was expected, what was found and, where one exists, the remedy.
        message: String,
    },
    /// No variant takes this job: it is unreadable, meaningless or past a limit of the crate.
    #[error("{0}")]
    Refused(String),
    /// The job is valid but past the limit of this variant. The tuned variant takes it.
    #[error("declined: {0}")]
    Declined(String),
}

impl Error {
    /// Adds advice to the message of an input error.
    pub(crate) fn with_remedy(mut self, remedy: &str) -> Self {
        if let Self::Input { message, .. } = &mut self {
            *message = format!("{message}; {remedy}");
        }
        self
    }
}

/// cargo-aoc prints errors with `Debug`, so this gives the readable message too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
