//! Who is right on one input.
//!
//! The known answer decides if there is one. Failing that a *reference* does, which is a variant
//! that we trust. Only without either does the majority, since variants are often copies of each
//! other.

use super::{Entrant, Lab, Outcome, Reply};

/// What says that an answer is the right one.
pub(crate) enum Authority<'a> {
    /// The file that holds the known answer.
    Known(String),
    Reference(&'a Entrant),
    Majority,
}

/// What is known of one variant's answer.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    /// It is the known answer.
    Matches,
    /// It is the answer of the reference, or of the majority.
    Agrees,
    /// Nothing speaks against it, but no other variant gave it.
    Unconfirmed,
    /// It is not the right answer.
    Wrong,
    /// The variants differ, and nothing decides between them.
    Disputed,
}

/// The replies of some variants to one part of one input.
pub(crate) struct Trial<'a> {
    pub(crate) replies: Vec<Reply<'a>>,
    /// The right answer, if anything decides it.
    pub(crate) right: Option<(String, Authority<'a>)>,
}

impl<'a> Lab<'a> {
    /// The answer of the first of `references` that gives one. Those in `replies` are not asked
    /// again.
    pub(crate) fn consult(
        &mut self,
        references: &[&'a Entrant],
        replies: &[Reply<'a>],
        text: &str,
    ) -> Option<(String, Authority<'a>)> {
        references.iter().find_map(|&reference| {
            let outcome = match replies.iter().find(|reply| reply.entrant.is(reference)) {
                Some(reply) => reply.outcome.clone(),
                None => self.ask_within(reference, text, None).outcome,
            };
            Some((outcome.answer()?.to_owned(), Authority::Reference(reference)))
        })
    }
}

impl<'a> Trial<'a> {
    /// Judges `replies` by the `right` answer, or without one by their majority.
    pub(crate) fn new(replies: Vec<Reply<'a>>, right: Option<(String, Authority<'a>)>) -> Self {
        let mut trial = Self { replies, right };
        if trial.right.is_none() {
            let beats_all = |answer: &&str| {
                let mut rivals = trial.answers().filter(|other| !is_same(answer, other));
                rivals.all(|rival| trial.votes(rival) < trial.votes(answer))
            };
            let winner = trial.answers().find(beats_all).map(str::to_owned);
            trial.right = winner.map(|answer| (answer, Authority::Majority));
        }
        trial
    }

    /// The right answer and what decided it, for a report. A lone answer is no majority.
    pub(crate) fn decision(&self) -> Option<&(String, Authority<'a>)> {
        let is_lone = |authority: &Authority| {
            matches!(authority, Authority::Majority) && self.answers().count() == 1
        };
        self.right.as_ref().filter(|(_, authority)| !is_lone(authority))
    }

    /// The verdict on one of the replies, if that is an answer.
    pub(crate) fn verdict(&self, reply: &Reply) -> Option<Verdict> {
        let answer = reply.outcome.answer()?;
        Some(match &self.right {
            None => Verdict::Disputed,
            Some((right, _)) if !is_same(answer, right) => Verdict::Wrong,
            Some((_, Authority::Known(_))) => Verdict::Matches,
            Some((_, Authority::Reference(reference))) if !reference.is(reply.entrant) => {
                Verdict::Agrees
            }
            Some(_) if self.votes(answer) > 1 => Verdict::Agrees,
            Some(_) => Verdict::Unconfirmed,
        })
    }

    pub(crate) fn is_fault(&self, reply: &Reply) -> bool {
        matches!(reply.outcome, Outcome::Failed(_) | Outcome::TimedOut(_))
            || matches!(self.verdict(reply), Some(Verdict::Wrong | Verdict::Disputed))
    }

    pub(crate) fn has_fault(&self) -> bool {
        self.replies.iter().any(|reply| self.is_fault(reply))
    }

    pub(crate) fn reply_of(&self, entrant: &Entrant) -> Option<&Reply<'a>> {
        self.replies.iter().find(|reply| reply.entrant.is(entrant))
    }

    /// The answers given, with repeats.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        self.replies.iter().filter_map(|reply| reply.outcome.answer())
    }

    /// The answer, if there is one and no variant gave another.
    pub(crate) fn common_answer(&self) -> Option<&str> {
        self.answers().next().filter(|first| self.answers().all(|answer| is_same(answer, first)))
    }

    fn votes(&self, answer: &str) -> usize {
        self.answers().filter(|other| is_same(answer, other)).count()
    }
}

/// Whether two answers differ at most in blanks at the ends of their lines, and round the whole.
pub(crate) fn is_same(this: &str, that: &str) -> bool {
    this.trim().lines().map(str::trim_end).eq(that.trim().lines().map(str::trim_end))
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;
    use crate::Part;

    fn entrant() -> Entrant {
        Entrant {
            day: 1,
            part: Part::One,
            name: String::new(),
            launch: Err(String::new()),
            limit: None,
        }
    }

    /// The first answer is the reference's, if `has_reference`.
    fn verdicts(answers: &[&str], known: Option<&str>, has_reference: bool) -> Vec<Verdict> {
        let entrants: Vec<Entrant> = answers.iter().map(|_| entrant()).collect();
        let reply = |(entrant, answer): (_, &&str)| {
            Reply::direct(entrant, Outcome::Answered((*answer).to_owned()))
        };
        let replies: Vec<Reply> = entrants.iter().zip(answers).map(reply).collect();
        let known = known.map(|answer| (answer.to_owned(), Authority::Known(String::new())));
        let references = &[&entrants[0]][..usize::from(has_reference)];
        let right = known.or_else(|| Lab::default().consult(references, &replies, ""));
        let trial = Trial::new(replies, right);
        trial.replies.iter().filter_map(|reply| trial.verdict(reply)).collect()
    }

    #[test]
    fn the_known_answer_outranks_the_reference_and_that_the_majority() {
        assert_eq!(verdicts(&["1", "2", "2"], None, false), [Wrong, Agrees, Agrees]);
        assert_eq!(verdicts(&["1", "2", "2"], None, true), [Unconfirmed, Wrong, Wrong]);
        assert_eq!(verdicts(&["1", "2", "3"], Some("3"), true), [Wrong, Wrong, Matches]);
    }

    #[test]
    fn nothing_is_called_right_without_support() {
        assert_eq!(verdicts(&["1"], None, false), [Unconfirmed]);
        assert_eq!(verdicts(&["1", "2"], None, false), [Disputed, Disputed]);
    }

    #[test]
    fn blanks_round_an_answer_do_not_count() {
        assert_eq!(
            verdicts(&["\n#. \n.#\n", "#.\r\n.#", "#..#"], None, false),
            [Agrees, Agrees, Wrong]
        );
    }
}
