//! For each faulty variant, one example of its fault, cut down as far as it goes.

use std::time::Duration;

use super::equality::is_same;
use super::shrink::minimise;
use super::verdict::is_runaway;
use super::{Attempt, Check, Lab, Outcome, Purpose, Report, Verdict};
use crate::worker::Input;

/// How many other variants must still answer alike while the input of an unknown puzzle shrinks.
const WITNESSES: usize = 2;
/// The nanoseconds that the calls of one search may take, and the least that each is charged. The
/// clock on the wall has no say, so a busy machine finds the same.
const BUDGET: f64 = 2e9;
const LEAST_CHARGE: f64 = 0.5e6;
/// A smaller text can make a variant hang. A call is given up after this many times as long as all
/// took on the whole input, plus [`LEAST_PATIENCE`].
const PATIENCE: f64 = 4.0;
const LEAST_PATIENCE: f64 = 150e6;
/// Someone who waits for the answers does not notice one more call of so many nanoseconds.
const QUICK: f64 = 20e6;

/// A variant that is at fault on some inputs of its part.
pub(crate) struct Fault {
    pub(crate) variant: usize,
    /// The checks in which it is at fault. The first is the example.
    pub(crate) checks: Vec<usize>,
    /// How many inputs it was asked about.
    pub(crate) asked: usize,
    /// Nothing if the command does not shrink.
    pub(crate) shrunk: Option<Result<Shrunk, NotShrunk>>,
    /// Whether the fault goes away without the input's final newline, which some runners take off.
    pub(crate) trips_on_newline: bool,
}

/// The smallest failing input that was found.
pub(crate) struct Shrunk {
    pub(crate) text: String,
    /// What the faulty variant does with it.
    pub(crate) outcome: Outcome,
    /// The answer of the witnesses, and the first of them.
    pub(crate) expected: String,
    pub(crate) witness: usize,
    /// Whether a reference has accepted it.
    pub(crate) is_valid: bool,
}

/// Why no smaller input was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NotShrunk {
    /// Each call takes all the time or memory that it is given.
    Runaway,
    /// The variant gave no answer to compare, or one that varies.
    NoSteadyResult,
    /// The constants of its call belong to the whole input, so a piece of it would prove nothing.
    Constants,
    /// No other variant can say what a smaller input should give.
    NoWitness,
    /// The fault did not show again within the time for shrinking.
    NotRepeated,
}

impl Lab<'_> {
    pub(super) fn find_faults(&mut self) {
        let mut faults: Vec<Fault> =
            (0..self.report.variants.len()).filter_map(|variant| self.fault_of(variant)).collect();
        if self.report.purpose != Purpose::Solve && !faults.is_empty() {
            self.progress.begin("Shrinking", faults.len());
            for fault in &mut faults {
                self.progress.show(&|| self.report.variants[fault.variant].full_name());
                if self.report.purpose != Purpose::Glance {
                    fault.shrunk = Some(self.shrink(fault.variant, fault.checks[0]));
                }
                fault.trips_on_newline = self.trips_on_newline(fault).unwrap_or(false);
                self.progress.step();
            }
        }
        self.report.faults = faults;
    }

    fn fault_of(&self, variant: usize) -> Option<Fault> {
        let mut checks = Vec::new();
        let mut asked = 0;
        for (number, check) in self.report.checks.iter().enumerate() {
            let Some(attempt) = check.attempt(variant) else { continue };
            asked += 1;
            if attempt.is_at_fault() {
                checks.push(number);
            }
        }
        let input = |check: usize| &self.report.inputs[self.report.checks[check].input];
        checks.sort_by_key(|&check| input(check).strangeness());
        (!checks.is_empty()).then_some(Fault {
            variant,
            checks,
            asked,
            shrunk: None,
            trips_on_newline: false,
        })
    }

    fn trips_on_newline(&mut self, fault: &Fault) -> Option<bool> {
        let check = &self.report.checks[fault.checks[0]];
        let &Attempt { verdict, time, ref outcome, .. } = check.attempt(fault.variant)?;
        if self.report.purpose == Purpose::Glance && time > QUICK || is_runaway(outcome) {
            return None;
        }
        let is_cured_by_any = verdict == Verdict::Failed && check.right.is_none();
        let (text, constants) = self.kept.get(&check.input)?.input(check.part);
        let text = text.strip_suffix('\n')?.trim_end_matches('\r');
        if !matches!(verdict, Verdict::Failed | Verdict::Wrong) {
            return None;
        }
        let variant = &self.report.variants[fault.variant];
        let input = variant.input(text, &constants);
        let outcome = self.workers.call(fault.variant, input, variant.time_limit).outcome;
        Some(outcome.answer().is_some_and(|answer| {
            is_cured_by_any || check.right.as_ref().is_some_and(|(right, _)| is_same(answer, right))
        }))
    }

    fn shrink(&mut self, culprit: usize, number: usize) -> Result<Shrunk, NotShrunk> {
        let check = &self.report.checks[number];
        let day = check.day;
        let attempt = check.attempt(culprit).ok_or(NotShrunk::NotRepeated)?;
        if is_runaway(&attempt.outcome) {
            return Err(NotShrunk::Runaway);
        } else if !matches!(attempt.outcome, Outcome::Answered(_) | Outcome::Failed(_)) {
            return Err(NotShrunk::NoSteadyResult);
        } else if self.report.variants[culprit].description.constants > 0 || check.has_constants {
            return Err(NotShrunk::Constants);
        }
        let kept = self.kept.get(&check.input).ok_or(NotShrunk::NotRepeated)?;
        let (text, keeps_meaning) = (kept.text.clone(), kept.keeps_meaning.clone());
        let references = self.report.references(day, check.part);
        let is_valid = !references.is_empty();
        let witnesses = if is_valid {
            // The tuned reference comes last, and is the quicker. It refuses any invalid input.
            let (right, _) = check.right.clone().unzip();
            let mut others = references.into_iter().rev().filter(|&other| other != culprit);
            Vec::from_iter(others.find(|&other| {
                let outcome = self.call(other, Input { text: &text, constants: &[] }, None).outcome;
                let is_right = |answer| right.as_ref().is_none_or(|right| is_same(answer, right));
                outcome.answer().is_some_and(is_right)
            }))
        } else {
            rivals(&self.report, check, attempt)
        };

        if witnesses.is_empty() {
            return Err(NotShrunk::NoWitness);
        }
        let mut search = Shrinking { culprit, witnesses, is_valid, spent: 0.0, patience: BUDGET };
        let mut best = search.fails(self, &text, None).ok_or(NotShrunk::NotRepeated)?;
        search.patience = LEAST_PATIENCE + PATIENCE * search.spent;
        // An input that has something to find must keep it, or the fault would become another.
        let may_be_nothing = self.report.is_nothing(day, &best.expected);
        minimise(&text, is_valid, &mut |smaller| {
            if search.spent > BUDGET {
                return None;
            } else if keeps_meaning.as_ref().is_some_and(|keeps_meaning| !keeps_meaning(smaller)) {
                return Some(false);
            }
            match search.fails(self, smaller, Some(&best.outcome)) {
                Some(found) if may_be_nothing || !self.report.is_nothing(day, &found.expected) => {
                    best = found;
                    Some(true)
                }
                _ => Some(false),
            }
        });
        Ok(best)
    }
}

/// The quickest variants that are right where `culprit` is not. In a dispute nobody is right, and
/// any other answer will do to tell the difference by.
fn rivals(report: &Report, check: &Check, culprit: &Attempt) -> Vec<usize> {
    let differs = |answer| culprit.outcome.answer().is_none_or(|own| !is_same(answer, own));
    let mut rivals: Vec<&Attempt> =
        check.answered().filter(|rival| rival.outcome.answer().is_some_and(differs)).collect();
    rivals.retain(|rival| report.variants[rival.variant].description.constants == 0);
    let are_right = check.right.is_some() || rivals.iter().any(|rival| rival.verdict.is_right());
    rivals.retain(|rival| rival.verdict.is_right() || !are_right);
    rivals.sort_by(|a, b| a.time.total_cmp(&b.time));
    rivals.iter().take(if are_right { WITNESSES } else { 1 }).map(|rival| rival.variant).collect()
}

struct Shrinking {
    culprit: usize,
    /// They must all give one answer.
    witnesses: Vec<usize>,
    is_valid: bool,
    spent: f64,
    patience: f64,
}

impl Shrinking {
    /// Whether the culprit fails on `text`, and in the same way as `before`.
    fn fails(&mut self, lab: &mut Lab, text: &str, before: Option<&Outcome>) -> Option<Shrunk> {
        let limit = Duration::from_nanos(self.patience as u64);
        let mut ask = |variant| {
            let call = lab.call(variant, Input { text, constants: &[] }, Some(limit));
            self.spent += call.time.max(LEAST_CHARGE);
            call.outcome
        };
        let (&witness, others) = self.witnesses.split_first()?;
        let expected = ask(witness).answer()?.to_owned();
        let outcome = ask(self.culprit);
        let is_same_fault = match (&outcome, before) {
            (Outcome::Answered(answer), None | Some(Outcome::Answered(_))) => {
                !is_same(answer, &expected)
            }
            (Outcome::Failed(now), Some(Outcome::Failed(before))) => now.is_like(before),
            (Outcome::Failed(_), None) => true,
            _ => false,
        };
        let agrees = |&other| ask(other).answer().is_some_and(|answer| is_same(answer, &expected));
        let is_found = is_same_fault && others.iter().all(agrees);
        is_found.then(|| Shrunk {
            text: text.to_owned(),
            outcome,
            expected,
            witness,
            is_valid: self.is_valid,
        })
    }
}
