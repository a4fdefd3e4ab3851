//! For each faulty variant, one example of its fault, cut down as far as it goes.

use super::console::Console;
use super::trials::{Case, Results, running};
use crate::Answer;
use crate::lab::{Entrant, Lab, Outcome, Shrunk, Validator, is_same};

/// How many other variants must still answer alike while the input of an unknown puzzle shrinks.
const WITNESSES: usize = 2;

/// A variant that is at fault on some inputs of its part.
pub(super) struct Fault<'r, 'a> {
    pub(super) entrant: &'a Entrant,
    /// The cases in which it is at fault. The first is the example.
    pub(super) cases: Vec<&'r Case<'a>>,
    /// How many inputs it was asked about.
    pub(super) asked: usize,
    pub(super) shrunk: Option<Shrunk<'a>>,
}

/// The faults by day and part. An example is as like a real input as can be, and then as small.
pub(super) fn find<'r, 'a>(results: &'r Results<'a>) -> Vec<Fault<'r, 'a>> {
    let fault_of = |entrant: &'a Entrant| {
        let asked = results.cases_of(entrant.day, entrant.part);
        let is_at_fault = |case: &&Case| {
            case.trial.reply_of(entrant).is_some_and(|reply| case.trial.is_fault(reply))
        };
        let mut cases: Vec<&Case> = asked.clone().filter(is_at_fault).collect();
        cases.sort_by_key(|case| (case.source.unrealistic_shape().is_some(), case.bytes));
        (!cases.is_empty()).then(|| Fault { entrant, cases, asked: asked.count(), shrunk: None })
    };
    results.lineup.chosen().filter_map(|member| fault_of(&member.entrant)).collect()
}

/// The same, each with its example shrunk where that can be done.
pub(super) fn find_and_shrink<'r, 'a>(
    results: &'r Results<'a>,
    console: &mut Console,
) -> Vec<Fault<'r, 'a>> {
    let mut faults = find(results);
    if !faults.is_empty() {
        let bar = console.progress("Shrinking", faults.len());
        for fault in bar.wrap_iter(faults.iter_mut()) {
            bar.set_message(running(fault.entrant));
            fault.shrunk = shrink(fault.entrant, fault.cases[0], results);
        }
    }
    faults
}

fn shrink<'a>(culprit: &'a Entrant, case: &Case<'a>, results: &Results<'a>) -> Option<Shrunk<'a>> {
    let (trial, text, mut lab) = (&case.trial, case.source.text().ok()?, Lab::default());
    let outcome = &trial.reply_of(culprit)?.outcome;
    if matches!(outcome, Outcome::TimedOut(_)) {
        return None;
    }
    // In a dispute nobody is right, and any other answer will do to tell the difference by.
    let is_rival = |answer: &str| match &trial.right {
        Some((right, _)) => is_same(answer, right),
        None => outcome.answer().is_none_or(|own| !is_same(answer, own)),
    };

    let references = results.lineup.references(case.day, case.part);
    if references.is_empty() {
        let mut rivals: Vec<_> = trial
            .replies
            .iter()
            .filter(|reply| reply.outcome.answer().is_some_and(is_rival))
            .collect();
        rivals.sort_by_key(|reply| reply.elapsed);
        let count = if trial.right.is_some() { WITNESSES } else { 1 };
        let witnesses: Vec<&Entrant> =
            rivals.iter().take(count).map(|reply| reply.entrant).collect();
        return lab.shrink(culprit, &witnesses, &text, None);
    }

    // The tuned reference comes last, and is the quicker witness. It refuses any invalid input.
    let (witness, expected) =
        references.iter().rev().filter(|other| !other.is(culprit)).find_map(|&other| {
            let answer = lab.ask(other, &text).outcome.answer()?.to_owned();
            is_rival(&answer).then_some((other, answer))
        })?;
    // An input that has something to find must keep it, or the fault would become another.
    let keeps_its_kind: Validator =
        &|answer| Answer::is_none(&expected) || !Answer::is_none(answer);
    lab.shrink(culprit, &[witness], &text, Some(keeps_its_kind))
}
