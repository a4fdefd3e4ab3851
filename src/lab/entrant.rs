//! Asking a variant for an answer, through its worker.

use std::time::{Duration, Instant};
use std::{fmt, ptr};

use crate::Part;
use crate::runner::{Failure, Launch, Worker};

/// The most workers that stay alive between calls.
const IDLE_WORKERS: usize = 32;
/// An error that starts so says that the job is valid, but past the variant's limit.
const DECLINED: &str = "declined: ";

/// A variant, as the lab sees it.
pub(crate) struct Entrant {
    pub(crate) day: u8,
    pub(crate) part: Part,
    pub(crate) name: String,
    /// How to start its worker, or why it declines every input of this command.
    pub(crate) launch: Result<Launch, String>,
    /// The longest that one call may take.
    pub(crate) limit: Option<Duration>,
}

impl Entrant {
    /// Whether both are one entrant. Names can repeat, as between a crate and our references.
    pub(crate) fn is(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

/// What a variant did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Answered(String),
    Declined(String),
    /// It crashed, or returned an error.
    Failed(String),
    TimedOut(Duration),
}

impl Outcome {
    /// The outcome of a variant that returned this error.
    pub(crate) fn of_error(error: &str) -> Self {
        match error.strip_prefix(DECLINED) {
            Some(reason) => Self::Declined(reason.to_owned()),
            None => Self::Failed(format!("failed: {error}")),
        }
    }

    pub(super) fn of_failure(failure: Failure, limit: Option<Duration>) -> Self {
        match failure {
            Failure::Returned(error) => Self::of_error(&error),
            Failure::Crashed(cause) => Self::Failed(cause),
            Failure::TimedOut => Self::TimedOut(limit.unwrap_or_default()),
        }
    }

    pub(crate) fn answer(&self) -> Option<&str> {
        match self {
            Self::Answered(answer) => Some(answer),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answered(text) | Self::Failed(text) => text.fmt(f),
            Self::Declined(reason) => write!(f, "{DECLINED}{reason}"),
            Self::TimedOut(limit) => write!(f, "timed out after {} s", limit.as_secs_f64()),
        }
    }
}

/// What came of one call.
pub(crate) struct Reply<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) outcome: Outcome,
    /// Whether the variant has printed anything.
    pub(crate) prints: bool,
    /// Roughly how long the call took.
    pub(crate) elapsed: Duration,
}

impl<'a> Reply<'a> {
    /// A reply for which no worker ran.
    pub(crate) fn direct(entrant: &'a Entrant, outcome: Outcome) -> Self {
        Self { entrant, outcome, prints: false, elapsed: Duration::ZERO }
    }
}

/// The workers that are alive. All are killed when this is dropped.
#[derive(Default)]
pub(crate) struct Lab<'a> {
    /// From the one that has been idle longest.
    idle: Vec<(&'a Entrant, Worker)>,
}

impl<'a> Lab<'a> {
    /// Asks `entrant` for its answer to `text`, within its own time limit.
    pub(crate) fn ask(&mut self, entrant: &'a Entrant, text: &str) -> Reply<'a> {
        self.ask_within(entrant, text, entrant.limit)
    }

    pub(super) fn ask_within(
        &mut self,
        entrant: &'a Entrant,
        text: &str,
        limit: Option<Duration>,
    ) -> Reply<'a> {
        let idle = self.idle.iter().position(|(owner, _)| owner.is(entrant));
        let started = match (idle, &entrant.launch) {
            (Some(index), _) => Ok(self.idle.remove(index).1),
            (None, Ok(launch)) => Worker::start(launch),
            (None, Err(reason)) => {
                return Reply::direct(entrant, Outcome::Declined(reason.clone()));
            }
        };
        let mut worker = match started {
            Ok(worker) => worker,
            Err(failure) => return Reply::direct(entrant, Outcome::of_failure(failure, limit)),
        };

        let start = Instant::now();
        let result = worker.ask("answer", text, limit);
        let (elapsed, prints) = (start.elapsed(), worker.has_printed());
        if matches!(result, Ok(_) | Err(Failure::Returned(_))) {
            self.idle.drain(..(self.idle.len() + 1).saturating_sub(IDLE_WORKERS));
            self.idle.push((entrant, worker));
        }
        let outcome =
            result.map_or_else(|failure| Outcome::of_failure(failure, limit), Outcome::Answered);
        Reply { entrant, outcome, prints, elapsed }
    }
}
