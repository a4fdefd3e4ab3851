//! Who is right on one part of one input.
//!
//! The known answer decides if there is one. Failing that a *reference* does, which is a variant
//! that we trust. Only without either does the majority, since variants are often copies of each
//! other. A revision is certain to be such a copy. So it confirms nothing and calls no one wrong,
//! and a difference from it shows only that the answer has changed.

use super::equality::{is_same, matches_known};
use super::{Attempt, Known, Outcome, Verdict};
use crate::Part;
use crate::worker::Crash;

/// What the chosen variants made of one part of one input.
pub(crate) struct Check {
    pub(crate) input: usize,
    pub(crate) day: u8,
    pub(crate) part: Part,
    pub(crate) attempts: Box<[Attempt]>,
    /// The right answer and what says so, if anything does. A lone answer is no majority.
    pub(crate) right: Option<(String, Authority)>,
    /// An example without a known answer is only shown.
    pub(crate) is_judged: bool,
    /// Whether the input's answers file gives constants for this part.
    pub(crate) has_constants: bool,
    /// The ranking of inputs of this size, if there is one.
    pub(crate) ranking: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Authority {
    /// The name of the file that holds the known answer.
    Known(Box<str>),
    Reference(usize),
    Majority,
}

impl From<Known> for (String, Authority) {
    fn from(known: Known) -> Self {
        (known.answer, Authority::Known(known.file.into()))
    }
}

/// Whether a call used up all the time or all the memory that it was given.
pub(super) fn is_runaway(outcome: &Outcome) -> bool {
    match outcome {
        Outcome::Failed(crash) => matches!(**crash, Crash::OutOfMemory),
        other => matches!(other, Outcome::TimedOut(_)),
    }
}

impl Check {
    /// Gives each attempt its verdict. A majority is counted anew each time.
    pub(super) fn judge(&mut self) {
        self.right.take_if(|(_, authority)| *authority == Authority::Majority);
        if let Some(answer) = self.majority().filter(|_| self.is_judged) {
            let majority = (answer.to_owned(), Authority::Majority);
            self.right.get_or_insert(majority);
        }
        for index in 0..self.attempts.len() {
            let attempt = &self.attempts[index];
            let verdict = self.verdict(attempt);
            // A runaway call keeps the variant from the real input, so it is a fault anywhere.
            let is_open = verdict == Verdict::Unconfirmed
                || verdict.is_fault() && !is_runaway(&attempt.outcome);
            self.attempts[index].verdict = match verdict {
                _ if is_open && !self.is_judged => Verdict::Unjudged,
                Verdict::Unconfirmed if attempt.flaw().is_some() => Verdict::InDoubt,
                _ => verdict,
            };
        }
    }

    fn verdict(&self, attempt: &Attempt) -> Verdict {
        let is_placeholder = self.known().is_none() || !attempt.is_own();
        let answer = match &attempt.outcome {
            Outcome::Answered(answer) => answer,
            Outcome::Printed(output) if self.has_changed(attempt, output) => {
                return Verdict::Disputed;
            }
            Outcome::Printed(_) => return Verdict::Unconfirmed,
            Outcome::Declined(_) => return Verdict::Declined,
            Outcome::NotWritten if is_placeholder => return Verdict::NotWritten,
            Outcome::Missed if self.known().is_none() => return Verdict::Declined,
            Outcome::NotWritten | Outcome::Missed | Outcome::Failed(_) => return Verdict::Failed,
            Outcome::TimedOut(_) => return Verdict::TimedOut,
            Outcome::Varied(_) => return Verdict::Varies,
        };
        match &self.right {
            Some((known, Authority::Known(_))) if matches_known(answer, known) => Verdict::Matches,
            // The majority may share a mistake that was made after this revision.
            Some((right, Authority::Majority))
                if attempt.revision().is_some() && !is_same(answer, right) =>
            {
                Verdict::Disputed
            }
            Some((right, _)) if !is_same(answer, right) => Verdict::Wrong,
            Some((_, Authority::Reference(reference))) if *reference != attempt.variant => {
                Verdict::Agrees
            }
            Some(_) if self.votes(answer) > 1 => Verdict::Agrees,
            Some(_) => Verdict::Unconfirmed,
            None if self.is_contradicted(answer) || self.has_changed(attempt, answer) => {
                Verdict::Disputed
            }
            None => Verdict::Unconfirmed,
        }
    }

    /// Whether a variant that is no revision's gives another answer. One that overflows counts
    /// too, since wrapping round can be harmless.
    fn is_contradicted(&self, answer: &str) -> bool {
        let others = self.attempts.iter().filter(|other| other.revision().is_none());
        others.filter_map(|other| other.outcome.answer()).any(|other| !is_same(answer, other))
    }

    /// Whether the `result` of the working tree is new since the last revision, or that of a
    /// revision is no longer given.
    fn has_changed(&self, attempt: &Attempt, result: &str) -> bool {
        let [then, now] = self.then_and_now();
        match attempt.revision() {
            Some(_) if now.is_empty() => is_missing_from(&then, result),
            Some(_) => is_missing_from(&now, result),
            None => attempt.is_own() && is_missing_from(&then, result),
        }
    }

    /// The revision since which the result has changed, if nothing says which side is right.
    pub(crate) fn changed_since(&self) -> Option<usize> {
        let is_disputed = self.present().any(|attempt| attempt.verdict == Verdict::Disputed);
        let [then, now] = self.then_and_now();
        let differs = now.iter().any(|result| is_missing_from(&then, result))
            || then.iter().any(|result| is_missing_from(&now, result));
        self.last_revision().filter(|_| is_disputed && differs)
    }

    /// The results of the last revision, and those of the working tree.
    fn then_and_now(&self) -> [Vec<&str>; 2] {
        let last = self.last_revision();
        let then = self.attempts.iter().filter(|it| last.is_some() && it.revision() == last);
        let now = self.attempts.iter().filter(|it| it.is_own());
        [then.filter_map(Attempt::result).collect(), now.filter_map(Attempt::result).collect()]
    }

    /// The newest revision that has a result.
    fn last_revision(&self) -> Option<usize> {
        self.attempts.iter().filter(|it| it.result().is_some()).filter_map(Attempt::revision).max()
    }

    /// The answer that has two votes at least, and more than any other.
    fn majority(&self) -> Option<&str> {
        let votes = || self.attempts.iter().filter_map(Attempt::vote);
        votes().find(|answer| {
            let mut rivals = votes().filter(|other| !is_same(answer, other));
            self.votes(answer) > 1 && rivals.all(|rival| self.votes(rival) < self.votes(answer))
        })
    }

    fn votes(&self, answer: &str) -> usize {
        self.attempts.iter().filter_map(Attempt::vote).filter(|vote| is_same(answer, vote)).count()
    }

    /// The known answer, and the name of its file.
    pub(crate) fn known(&self) -> Option<(&str, &str)> {
        match &self.right {
            Some((answer, Authority::Known(file))) => Some((answer, file)),
            _ => None,
        }
    }

    pub(crate) fn has_fault(&self) -> bool {
        self.attempts.iter().any(Attempt::is_at_fault)
    }

    pub(crate) fn attempt(&self, variant: usize) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.variant == variant)
    }

    /// All attempts but those of a history's revisions.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| !attempt.is_past())
    }

    /// Those of them that gave an answer.
    pub(crate) fn answered(&self) -> impl Iterator<Item = &Attempt> {
        self.present().filter(|attempt| attempt.outcome.answer().is_some())
    }

    /// Their answers, with repeats.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        self.answered().filter_map(|attempt| attempt.outcome.answer())
    }

    /// The answer, if there is one and no variant gave another.
    pub(crate) fn common_answer(&self) -> Option<&str> {
        let all_match = self.answered().all(|attempt| attempt.verdict == Verdict::Matches);
        let first = self.answers().next()?;
        (all_match || self.answers().all(|answer| is_same(answer, first))).then_some(first)
    }
}

/// Whether there are `results`, and `result` is none of them.
fn is_missing_from(results: &[&str], result: &str) -> bool {
    !results.is_empty() && !results.iter().any(|other| is_same(result, other))
}
