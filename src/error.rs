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
        /// Advice that only the command line can give, such as an option to pass.
        #[doc(hidden)]
        command_advice: Option<Box<str>>,
    },
    /// No variant takes this job: it is unreadable, meaningless or past a limit of the crate.
    #[error("{0}")]
    Refused(String),
    /// The job is valid but past the limit of this variant. The tuned variant takes it.
    #[error("declined: {0}")]
    Declined(String),
}

impl Error {
    /// The error for a fault at this place of a text.
    pub(crate) fn at(line: usize, column: usize, message: String) -> Self {
        Self::Input { line, column, message, command_advice: None }
    }

    /// Adds advice to an input error that is shown by `aoc-lab`, but not by the library or
    /// cargo-aoc.
    pub(crate) fn with_command_advice(mut self, advice: &str) -> Self {
        if let Self::Input { command_advice, .. } = &mut self {
            *command_advice = Some(advice.into());
        }
        self
    }

    /// The message, with the advice that only the command line can give.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn explained(&self) -> String {
        match self {
            Self::Input { command_advice: Some(advice), .. } => format!("{self}; {advice}"),
            _ => self.to_string(),
        }
    }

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
