//! Who is right on one part of one input.
//!
//! The known answer decides if there is one. Failing that a *reference* does, which is a variant
//! that we trust. Only without either does the majority, since variants are often copies of each
//! other. A variant whose arithmetic overflows has no vote.

use super::{Known, Outcome};
use crate::Part;
use crate::worker::FirstCall;

/// What the chosen variants made of one part of one input.
pub(crate) struct Check {
    pub(crate) input: usize,
    pub(crate) day: u8,
    pub(crate) part: Part,
    pub(crate) attempts: Box<[Attempt]>,
    /// The right answer and what says so, if anything does. A lone answer is no majority.
    pub(crate) right: Option<(String, Authority)>,
    /// The ranking of inputs of this size, if there is one.
    pub(crate) ranking: Option<usize>,
}

/// What one variant made of it.
pub(crate) struct Attempt {
    pub(crate) variant: usize,
    pub(crate) outcome: Outcome,
    pub(crate) verdict: Verdict,
    /// The place in its code where arithmetic overflows.
    pub(crate) overflow: Option<Box<str>>,
    /// The nanoseconds of its quickest first call.
    pub(super) time: f64,
    pub(super) prints: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Authority {
    /// The name of the file that holds the known answer.
    Known(Box<str>),
    Reference(usize),
    Majority,
}

/// What is known of an attempt, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// It is the known answer.
    Matches,
    /// It is the answer of the reference, or of the majority.
    Agrees,
    /// Nothing speaks against it, but no other variant gave it.
    Unconfirmed,
    NotWritten,
    Declined,
    /// The variants differ, and nothing decides between them. This and the rest are faults.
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
    pub(super) fn new(variant: usize, FirstCall { outcome, time, prints, .. }: FirstCall) -> Self {
        Self { variant, outcome, verdict: Verdict::Disputed, overflow: None, time, prints }
    }

    fn vote(&self) -> Option<&str> {
        self.outcome.answer().filter(|_| self.overflow.is_none())
    }
}

impl From<Known> for (String, Authority) {
    fn from(known: Known) -> Self {
        (known.answer, Authority::Known(known.file.into()))
    }
}

impl Check {
    /// Gives each attempt its verdict. A majority is counted anew each time.
    pub(super) fn judge(&mut self) {
        self.right.take_if(|(_, authority)| *authority == Authority::Majority);
        let winner = self.most_voted().map(str::to_owned);
        if let Some(answer) = winner.clone().filter(|answer| self.votes(answer) > 1) {
            self.right.get_or_insert((answer, Authority::Majority));
        }
        for index in 0..self.attempts.len() {
            self.attempts[index].verdict = self.verdict(&self.attempts[index], winner.as_deref());
        }
    }

    fn verdict(&self, attempt: &Attempt, winner: Option<&str>) -> Verdict {
        let answer = match &attempt.outcome {
            Outcome::Answered(answer) => answer,
            Outcome::Declined(_) => return Verdict::Declined,
            Outcome::NotWritten if self.known().is_none() => return Verdict::NotWritten,
            Outcome::NotWritten | Outcome::Failed(_) => return Verdict::Failed,
            Outcome::TimedOut(_) => return Verdict::TimedOut,
            Outcome::Varied(_) => return Verdict::Varies,
        };
        match &self.right {
            Some((known, Authority::Known(_))) if is_same(answer.trim(), known.trim()) => {
                Verdict::Matches
            }
            Some((right, _)) if !is_same(answer, right) => Verdict::Wrong,
            Some((_, Authority::Reference(reference))) if *reference != attempt.variant => {
                Verdict::Agrees
            }
            Some(_) if self.votes(answer) > 1 => Verdict::Agrees,
            Some(_) => Verdict::Unconfirmed,
            None if winner.is_some_and(|winner| is_same(answer, winner)) => Verdict::Unconfirmed,
            None => Verdict::Disputed,
        }
    }

    /// The answer with more votes than any other.
    fn most_voted(&self) -> Option<&str> {
        let votes = || self.attempts.iter().filter_map(Attempt::vote);
        votes().find(|answer| {
            let mut rivals = votes().filter(|other| !is_same(answer, other));
            rivals.all(|rival| self.votes(rival) < self.votes(answer))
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
        self.attempts.iter().any(|attempt| attempt.verdict.is_fault())
    }

    pub(crate) fn attempt(&self, variant: usize) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.variant == variant)
    }

    /// The answers given, with repeats.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        self.attempts.iter().filter_map(|attempt| attempt.outcome.answer())
    }

    /// The answer, if there is one and no variant gave another.
    pub(crate) fn common_answer(&self) -> Option<&str> {
        let mut answered = self.attempts.iter().filter(|one| one.outcome.answer().is_some());
        let all_match = answered.all(|attempt| attempt.verdict == Verdict::Matches);
        let first = self.answers().next()?;
        (all_match || self.answers().all(|answer| is_same(answer, first))).then_some(first)
    }

    /// The answer that is safe to record. A variant that is merely too slow casts no doubt on it.
    pub(crate) fn sound_answer(&self) -> Option<&str> {
        let mut verdicts = self.attempts.iter().map(|attempt| attempt.verdict);
        let is_sound = verdicts.all(|verdict| !verdict.is_fault() || verdict == Verdict::TimedOut);
        self.common_answer().filter(|_| is_sound)
    }
}

/// Whether two answers differ at most in blanks that cannot be seen. In an answer of several lines,
/// which is a picture, the indent of the first can be.
pub(super) fn is_same(this: &str, that: &str) -> bool {
    fn rows(answer: &str) -> impl Iterator<Item = &str> {
        let is_picture = answer.trim().contains('\n');
        let answer = if is_picture { answer.trim_end() } else { answer.trim() };
        answer.lines().map(str::trim_end).skip_while(|row| row.is_empty())
    }
    this == that || rows(this).eq(rows(that))
}
