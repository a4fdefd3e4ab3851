//! Who is right on one part of one input.
//!
//! The known answer decides if there is one. Failing that a *reference* does, which is a variant
//! that we trust. Only without either does the majority, since variants are often copies of each
//! other. A variant whose arithmetic overflows has no vote, and neither has one of many revisions.

use super::{Known, Outcome, letters};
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
    /// If it is at fault, the last few lines that it printed, unless those have been shown.
    pub(crate) last_lines: Box<[String]>,
    pub(crate) role: Role,
    /// Whether the input may need other constants than those which the variant passes.
    pub(super) is_excused: bool,
    /// The nanoseconds of its quickest first call.
    pub(super) time: f64,
    pub(super) prints: bool,
}

/// How much a variant's answer counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Full,
    /// It is of the one other side, which is not at fault for a part that it had not yet written.
    Rival,
    /// It is of the revision with this number, among several. Those are copies of each other, so
    /// their number proves nothing, and their faults are in the past.
    Past(usize),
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
    /// It would be at fault, but its constants belong to the real input and this is another.
    Excused,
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
    pub(super) fn new(variant: usize, role: Role, is_excused: bool, call: FirstCall) -> Self {
        let FirstCall { outcome, time, prints, last_lines, .. } = call;
        Self {
            variant,
            outcome,
            verdict: Verdict::Disputed,
            overflow: None,
            last_lines: last_lines.into(),
            role,
            is_excused,
            time,
            prints,
        }
    }

    pub(crate) fn is_past(&self) -> bool {
        matches!(self.role, Role::Past(_))
    }

    pub(crate) fn is_at_fault(&self) -> bool {
        self.verdict.is_fault() && !self.is_past()
    }

    /// Whether its answer is evidence for or against another.
    fn counts(&self) -> bool {
        !self.is_past() && !self.is_excused
    }

    pub(super) fn vote(&self) -> Option<&str> {
        self.outcome.answer().filter(|_| self.counts() && self.overflow.is_none())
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
        if let Some(answer) = self.most_voted().filter(|answer| self.votes(answer) > 1) {
            let majority = (answer.to_owned(), Authority::Majority);
            self.right.get_or_insert(majority);
        }
        for index in 0..self.attempts.len() {
            let verdict = self.verdict(&self.attempts[index]);
            let attempt = &mut self.attempts[index];
            let is_excused = attempt.is_excused && attempt.outcome != Outcome::NotWritten;
            attempt.verdict =
                if is_excused && verdict.is_fault() { Verdict::Excused } else { verdict };
        }
    }

    fn verdict(&self, attempt: &Attempt) -> Verdict {
        let is_placeholder = self.known().is_none() || attempt.role != Role::Full;
        let answer = match &attempt.outcome {
            Outcome::Answered(answer) => answer,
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
            Some((right, Authority::Majority)) if attempt.is_past() && !is_same(answer, right) => {
                Verdict::Disputed
            }
            Some((right, _)) if !is_same(answer, right) => Verdict::Wrong,
            Some((_, Authority::Reference(reference))) if *reference != attempt.variant => {
                Verdict::Agrees
            }
            Some(_) if self.votes(answer) > 1 => Verdict::Agrees,
            Some(_) => Verdict::Unconfirmed,
            None if self.is_disputed(attempt, answer) => Verdict::Disputed,
            None => Verdict::Unconfirmed,
        }
    }

    /// Whether another answer stands against this one, where nothing decides. One that overflows
    /// does too, since wrapping round can be harmless.
    fn is_disputed(&self, attempt: &Attempt, answer: &str) -> bool {
        let counted = self.attempts.iter().filter(|one| one.counts());
        let mut others: Vec<&str> = counted.filter_map(|one| one.outcome.answer()).collect();
        if attempt.is_past() && others.is_empty() {
            others.extend(self.newest_past_answer());
        }
        attempt.is_excused || others.iter().any(|other| !is_same(answer, other))
    }

    fn newest_past_answer(&self) -> Option<&str> {
        let past = self.attempts.iter().filter_map(|attempt| match attempt.role {
            Role::Past(revision) => Some((revision, attempt.outcome.answer()?)),
            _ => None,
        });
        past.max().map(|(_, answer)| answer)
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
        self.attempts.iter().any(Attempt::is_at_fault)
    }

    pub(crate) fn attempt(&self, variant: usize) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.variant == variant)
    }

    /// All but those of past revisions.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| !attempt.is_past())
    }

    /// Those of them that answered, and are not excused.
    pub(crate) fn answered(&self) -> impl Iterator<Item = &Attempt> {
        self.present()
            .filter(|one| one.outcome.answer().is_some() && one.verdict != Verdict::Excused)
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

/// A stored picture may have lost the indent of its first row.
fn matches_known(answer: &str, known: &str) -> bool {
    is_same(answer, known) || is_same(answer.trim(), known.trim())
}

/// Whether two answers spell the same letters, or differ at most in blanks that cannot be seen. The
/// indent of a picture's first row can be seen.
pub(super) fn is_same(this: &str, that: &str) -> bool {
    fn rows(answer: &str) -> impl Iterator<Item = &str> {
        let is_picture = answer.trim().contains('\n');
        let answer = if is_picture { answer.trim_end() } else { answer.trim() };
        answer.lines().map(str::trim_end).skip_while(|row| row.is_empty())
    }
    let spelled = |answer: &str| letters(answer).unwrap_or_else(|| answer.trim().to_owned());
    let is_one_line = |answer: &str| !answer.contains('\n');
    this == that || rows(this).eq(rows(that)) || {
        let this = spelled(this);
        is_one_line(&this) && this == spelled(that)
    }
}
