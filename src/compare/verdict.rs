//! Asking the variants one question, and judging their answers.

use std::fmt;

use super::guard::guarded;
use crate::registry::{Input, Question, Variant};
use crate::{Answer, Error, Level};

/// What a variant did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Answered(Answer),
    Declined(String),
    /// It panicked, or returned an error for a valid job.
    Failed(String),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answered(answer) => answer.fmt(f),
            Self::Declined(reason) => write!(f, "declined: {reason}"),
            Self::Failed(reason) => reason.fmt(f),
        }
    }
}

/// What is known of an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// It is the known answer.
    Matches,
    /// No answer is known, and this one is given by more variants than any other.
    Agrees,
    /// No answer is known, and no other variant gave one.
    Unconfirmed,
    /// It is not the known answer, or not the one that most variants give.
    Wrong,
    /// The variants differ, and no answer has the most of them.
    Disputed,
}

pub(crate) struct Run<'a> {
    pub(crate) variant: &'a Variant,
    pub(crate) outcome: Outcome,
    /// Present for an answer.
    pub(crate) verdict: Option<Verdict>,
}

impl Run<'_> {
    pub(crate) fn is_faulty(&self) -> bool {
        matches!(self.outcome, Outcome::Failed(_))
            || matches!(self.verdict, Some(Verdict::Wrong | Verdict::Disputed))
    }
}

/// One question about one input, put to some variants.
pub(crate) struct Trial<'a> {
    pub(crate) known: Option<Answer>,
    pub(crate) runs: Vec<Run<'a>>,
}

impl<'a> Trial<'a> {
    /// Fails if the job is past the limits of the whole day.
    pub(crate) fn hold(
        variants: &[&'a Variant],
        input: &Input,
        question: Question,
        known: Option<Answer>,
        level: Level,
    ) -> Result<Self, Error> {
        input.admit(question)?;
        let runs = variants.iter().map(|&variant| {
            let outcome = match guarded(|| variant.run(input, question, level)) {
                Ok(Ok(answer)) => Outcome::Answered(answer),
                Ok(Err(Error::Declined(reason))) => Outcome::Declined(reason),
                Ok(Err(error)) => Outcome::Failed(format!("failed: {error}")),
                Err(panic) => Outcome::Failed(panic),
            };
            Run { variant, outcome, verdict: None }
        });
        let mut trial = Self { known, runs: runs.collect() };
        let answers = trial.answers();
        for run in &mut trial.runs {
            if let Outcome::Answered(answer) = run.outcome {
                run.verdict = Some(judge(answer, &answers, known));
            }
        }
        Ok(trial)
    }

    /// The answers given, with repeats.
    pub(crate) fn answers(&self) -> Vec<Answer> {
        let answer = |run: &Run| match run.outcome {
            Outcome::Answered(answer) => Some(answer),
            _ => None,
        };
        self.runs.iter().filter_map(answer).collect()
    }

    /// The answer, if there is one and no variant gave another.
    pub(crate) fn common_answer(&self) -> Option<Answer> {
        let answers = self.answers();
        answers.first().copied().filter(|first| answers.iter().all(|answer| answer == first))
    }

    pub(crate) fn is_faulty(&self) -> bool {
        self.runs.iter().any(Run::is_faulty)
    }
}

fn judge(answer: Answer, all: &[Answer], known: Option<Answer>) -> Verdict {
    let votes = |answer: &Answer| all.iter().filter(|other| *other == answer).count();
    let best_rival = all.iter().filter(|other| **other != answer).map(votes).max().unwrap_or(0);
    match known {
        Some(known) if known == answer => Verdict::Matches,
        Some(_) => Verdict::Wrong,
        None if all.len() == 1 => Verdict::Unconfirmed,
        None if votes(&answer) > best_rival => Verdict::Agrees,
        None if votes(&answer) == best_rival => Verdict::Disputed,
        None => Verdict::Wrong,
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    fn verdicts(answers: &[u128], known: Option<u128>) -> Vec<Verdict> {
        let all: Vec<Answer> = answers.iter().copied().map(Answer::Number).collect();
        all.iter().map(|&answer| judge(answer, &all, known.map(Answer::Number))).collect()
    }

    #[test]
    fn the_known_answer_outranks_the_majority() {
        assert_eq!(verdicts(&[1, 1, 2], None), [Agrees, Agrees, Wrong]);
        assert_eq!(verdicts(&[1, 1, 2], Some(2)), [Wrong, Wrong, Matches]);
    }

    #[test]
    fn nothing_is_called_right_without_support() {
        assert_eq!(verdicts(&[1], None), [Unconfirmed]);
        assert_eq!(verdicts(&[1, 2], None), [Disputed, Disputed]);
    }
}
