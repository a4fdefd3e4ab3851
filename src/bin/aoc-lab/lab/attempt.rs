//! What one variant made of one part of one input, and the words for its verdict.

use super::Outcome;
use crate::worker::{Audit, FirstCall, Output};

pub(crate) struct Attempt {
    pub(crate) variant: usize,
    pub(crate) outcome: Outcome,
    pub(crate) verdict: Verdict,
    /// What the call showed with overflow checks and debug assertions, if it was made with them.
    pub(crate) audit: Option<Box<Audit>>,
    /// What it printed, if its answer is read from that.
    pub(crate) output: Option<Box<Output>>,
    /// If it is at fault, the last few lines that it printed, unless those have been shown.
    pub(crate) last_lines: Box<[String]>,
    pub(crate) role: Role,
    /// The nanoseconds of its quickest first call.
    pub(super) time: f64,
    pub(super) prints: bool,
}

/// Whose answer it is, which decides how much the answer counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A variant of the code that is being judged, or one of ours beside it.
    Own,
    /// A day's `main` beside functions of the same project. It probably calls one of them, so it
    /// has no vote.
    Program,
    /// A variant of another project.
    Friend,
    /// A variant of the one revision that `--against` names. It is a copy of the working tree's
    /// code, so it has no vote.
    Revision,
    /// A variant of the revision with this number in a history. It has no vote either, and its
    /// faults are in the past, so they leave the exit status alone.
    Past(usize),
}

/// What is known of an attempt, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// It is the known answer.
    Matches,
    /// It is the answer of the reference, or of the majority.
    Agrees,
    /// Nothing speaks against it, but no independent variant gave it.
    Unconfirmed,
    /// The input is an example without a known answer, which may not even suit this part.
    Unjudged,
    NotWritten,
    Declined,
    /// Nothing shows that it is wrong, but there is a reason not to trust it.
    InDoubt,
    /// The answers differ, and nothing decides between them. This and the rest are faults.
    Disputed,
    TimedOut,
    Failed,
    /// Its answer differs from call to call.
    Varies,
    Wrong,
}

impl Verdict {
    pub(crate) fn is_right(self) -> bool {
        self <= Self::Unconfirmed
    }

    pub(crate) fn is_fault(self) -> bool {
        self >= Self::Disputed
    }
}

impl Attempt {
    /// It has no true verdict until its check is judged.
    pub(super) fn new(variant: usize, role: Role, call: FirstCall) -> Self {
        Self {
            variant,
            outcome: call.outcome,
            verdict: Verdict::Disputed,
            audit: None,
            output: call.output,
            last_lines: call.last_lines.into(),
            role,
            time: call.time,
            prints: call.prints,
        }
    }

    pub(crate) fn is_past(&self) -> bool {
        matches!(self.role, Role::Past(_))
    }

    /// The number of its revision, if it is of one.
    pub(crate) fn revision(&self) -> Option<usize> {
        match self.role {
            Role::Revision => Some(0),
            Role::Past(revision) => Some(revision),
            Role::Own | Role::Program | Role::Friend => None,
        }
    }

    /// Whether it is of the code that is being judged.
    pub(crate) fn is_own(&self) -> bool {
        matches!(self.role, Role::Own | Role::Program)
    }

    pub(crate) fn is_at_fault(&self) -> bool {
        self.verdict.is_fault() && !self.is_past()
    }

    /// Its answer, or its whole output if no answer can be picked out of that.
    pub(crate) fn result(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Answered(text) | Outcome::Printed(text) => Some(text),
            _ => None,
        }
    }

    /// The overflow or the failed assertion that its audit found.
    pub(crate) fn flaw(&self) -> Option<&Audit> {
        let is_flaw =
            |it: &&Audit| matches!(it, Audit::Overflow(_) | Audit::FailedAssertion { .. });
        self.audit.as_deref().filter(is_flaw)
    }

    /// Its answer, if that counts as evidence for or against another.
    pub(super) fn vote(&self) -> Option<&str> {
        let has_vote = matches!(self.role, Role::Own | Role::Friend) && self.flaw().is_none();
        self.outcome.answer().filter(|_| has_vote)
    }
}
