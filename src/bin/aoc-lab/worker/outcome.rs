//! What a variant did with an input.

use std::fmt;
use std::time::Duration;

use super::child::protocol::{DECLINED, Refusal};
use super::child::stack::STACK_MEGABYTES;
use crate::text::{escaped, quoted_at_length};

/// The most characters of a variant's own words that a message repeats.
const LONGEST_QUOTE: usize = 200;
/// How the message of `todo!()` starts.
const TODO: &str = "not yet implemented";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Answered(String),
    /// It ended well, but no answer can be picked out of this output, whose durations are dropped.
    Printed(String),
    /// The input is valid, but past the variant's limit, or the variant could not be asked.
    Declined(String),
    /// It is a placeholder, which returns `None` or is `todo!()`.
    NotWritten,
    /// The same from a variant that answers another input, and so is no placeholder.
    Missed,
    Failed(Box<Crash>),
    TimedOut(Duration),
    /// Two calls, each in a new worker, ended in these ways.
    Varied(Box<[Outcome; 2]>),
}

/// How a variant failed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Crash {
    /// It returned this error.
    Returned(String),
    /// The backtrace is there only for an arithmetic overflow.
    Panicked {
        place: String,
        message: String,
        backtrace: String,
    },
    OutOfMemory,
    StackOverflow,
    /// The same in a thread that the variant started, whose stack is its own affair.
    ThreadStackOverflow,
    #[cfg(unix)]
    Segfault,
    /// Rust's runtime gave up with these words.
    Aborted(String),
    Exited(i32),
    /// A signal ended it, which these words name.
    Killed(String),
}

/// What a call shows in a build that has overflow checks and debug assertions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Audit {
    Clean,
    /// Arithmetic overflows at this place in the variant's own code.
    Overflow(String),
    FailedAssertion {
        place: String,
        message: String,
    },
    /// The call could not be made or did not end, for this reason.
    Impossible(String),
}

impl Outcome {
    pub(crate) fn answer(&self) -> Option<&str> {
        match self {
            Self::Answered(answer) => Some(answer),
            _ => None,
        }
    }
}

impl Crash {
    /// Whether both are one fault, though its message may quote other values.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Panicked { place, .. }, Self::Panicked { place: other, .. }) => place == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl From<Crash> for Outcome {
    fn from(crash: Crash) -> Self {
        match &crash {
            Crash::Panicked { message, .. } if message.starts_with(TODO) => Self::NotWritten,
            _ => Self::Failed(Box::new(crash)),
        }
    }
}

impl From<Refusal> for Outcome {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Declined(reason) => Self::Declined(reason),
            Refusal::NoValue => Self::NotWritten,
            Refusal::Error(error) => Crash::Returned(error).into(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answered(answer) => answer.fmt(f),
            Self::Printed(_) => write!(f, "prints no answer that can be picked out"),
            Self::Declined(reason) => write!(f, "{DECLINED}{reason}"),
            Self::NotWritten => write!(f, "is not written yet"),
            Self::Missed => {
                write!(f, "gave no answer (None or todo!()), though it answers another input")
            }
            Self::Failed(crash) => crash.fmt(f),
            Self::TimedOut(limit) => {
                write!(f, "timed out after {} s; --timeout gives it longer", limit.as_secs_f64())
            }
            Self::Varied(both) => {
                let [first, second] = both.each_ref().map(|one| match one.answer() {
                    Some(answer) => quoted_at_length(answer, LONGEST_QUOTE),
                    None => format!("it {one}"),
                });
                write!(f, "answers differently from call to call: {first}, and then {second}")
            }
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = |words| quoted_at_length(words, LONGEST_QUOTE);
        match self {
            Self::Returned(error) => write!(f, "failed: {error}"),
            Self::Panicked { place, message, .. } => {
                write!(f, "panicked at {}: {}", escaped(place), quote(message))
            }
            Self::OutOfMemory => write!(f, "ran out of memory; --memory gives it more"),
            Self::StackOverflow => write!(
                f,
                "crashed with a stack overflow: it needs over {STACK_MEGABYTES} MB of stack, \
                 as endless recursion does"
            ),
            Self::ThreadStackOverflow => write!(
                f,
                "crashed with a stack overflow in a thread that it started; \
                 thread::Builder::stack_size gives that more"
            ),
            // A program without Rust's own `main` does not tell these two apart.
            #[cfg(unix)]
            Self::Segfault => write!(
                f,
                "crashed with a stack overflow, as when recursion needs over {STACK_MEGABYTES} MB, \
                 or with a fault in unsafe code"
            ),
            Self::Aborted(words) => write!(f, "aborted: {}", quote(words)),
            Self::Exited(code) => write!(f, "exited with status {code}"),
            Self::Killed(signal) => write!(f, "aborted or was killed ({signal})"),
        }
    }
}
