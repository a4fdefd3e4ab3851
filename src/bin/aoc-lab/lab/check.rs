//! Running the chosen variants on one input.
//!
//! A person's program calls a solver once, in a new process. So that is how each answer is got, and
//! state that a variant keeps cannot change a verdict. A quick variant is called several times, to
//! catch an answer that varies.

use std::collections::BTreeSet;

use super::case::KeptCase;
use super::verdict::is_same;
use super::{Attempt, Authority, Case, Check, Lab, Outcome, Purpose, RefusedCase, Task, Verdict};
use crate::progress::Remark;
use crate::text::shown;
use crate::worker::FirstCall;

/// The most calls of a variant on one input. One that varies as a coin does passes 1 in 32,768.
const MOST_CALLS: usize = 16;
/// The nanoseconds that those calls may take together.
const TIME_FOR_CALLS: f64 = 150e6;
/// A variant is called several times on its first so many inputs, and on as many where it is wrong.
const REPEATED_INPUTS: usize = 8;

/// What is remembered of a variant between inputs.
#[derive(Clone, Default)]
pub(super) struct History {
    inputs: usize,
    wrong_inputs: usize,
    /// The shapes beyond real inputs on which it has timed out.
    hangs_on: BTreeSet<String>,
    /// That of the best example of its fault so far.
    strangeness: Option<(bool, usize)>,
    is_not_written: bool,
}

impl Lab<'_> {
    pub(super) fn check(&mut self, Case { label, content }: Case) {
        let input = self.report.inputs.len();
        self.report.inputs.push(label);
        let (text, tasks) = match content {
            Ok(content) => content,
            Err(message) => return self.refuse(RefusedCase { input, part: None, message }),
        };
        let mut kept = KeptCase { text, methods: Vec::new(), timed_for: Vec::new() };
        let mut is_best_example = false;
        for mut task in tasks {
            if let Some(message) = task.refusal {
                self.refuse(RefusedCase { input, part: Some((task.day, task.part)), message });
                continue;
            }
            kept.methods.append(&mut task.methods);
            let check = self.check_part(input, task, &kept.text);
            self.remark_on(&check);
            is_best_example |= self.is_best_example(&check);
            if self.is_worth_timing(&check) {
                kept.timed_for.push((check.day, check.part));
            }
            self.keep_if_suspect(&check, &kept.text);
            self.report.checks.push(check);
        }
        if is_best_example || !kept.timed_for.is_empty() {
            self.kept.insert(input, kept);
        }
    }

    fn check_part(&mut self, input: usize, mut task: Task, text: &str) -> Check {
        let Task { day, part, .. } = task;
        let attempts = self.report.chosen(day, part).into_iter().map(|variant| {
            let solved = task.solved.take_if(|(solver, _)| *solver == variant);
            let call = solved.map(|(_, outcome)| outcome.into());
            Attempt::new(variant, call.unwrap_or_else(|| self.first_call(variant, input, text)))
        });
        let attempts = attempts.collect();
        let right = task.known.map(Into::into);
        let mut check = Check { input, day, part, attempts, right, ranking: None };

        let is_clear = self.report.purpose.is_for_answers() && check.common_answer().is_some();
        if check.right.is_none() && !is_clear && check.answers().next().is_some() {
            check.right = self.ask_references(&check, text);
        }
        check.judge();
        if !self.report.purpose.is_for_answers() {
            check.attempts.iter_mut().for_each(|attempt| self.repeat(attempt, text));
            check.judge();
        }
        self.look_for_overflow(&mut check, text);
        check
    }

    fn first_call(&mut self, number: usize, input: usize, text: &str) -> FirstCall {
        let (variant, label) = (&self.report.variants[number], &self.report.inputs[input]);
        self.progress.show(&|| format!("{} on {}", variant.full_name(), shown(&label.name)));

        // Waiting out the limit on every input of a shape that a variant is not made for takes
        // long.
        let shape = label.unrealistic_shape().map(str::to_owned);
        if shape.as_ref().is_some_and(|shape| self.histories[number].hangs_on.contains(shape)) {
            let reason = "it timed out on an earlier input of this shape, so it was not run";
            return Outcome::Declined(reason.to_owned()).into();
        }
        let call = if self.report.purpose.is_for_answers() && !variant.is_stateless {
            let title = format!("{} prints on {}:", variant.full_name(), shown(&label.name));
            self.workers.call_aloud(number, text, variant.time_limit, &title)
        } else {
            self.call(number, text, variant.time_limit)
        };
        if matches!(call.outcome, Outcome::TimedOut(_)) {
            self.histories[number].hangs_on.extend(shape);
        }
        call
    }

    pub(super) fn call(
        &mut self,
        variant: usize,
        text: &str,
        limit: crate::worker::TimeLimit,
    ) -> FirstCall {
        if self.report.variants[variant].is_stateless {
            self.workers.call_again(variant, text, limit)
        } else {
            self.workers.call(variant, text, limit)
        }
    }

    /// The answer of the first reference that gives one. Those that have run are not asked again.
    fn ask_references(&mut self, check: &Check, text: &str) -> Option<(String, Authority)> {
        self.progress.show(&|| format!("the reference on {}", self.report.place(check)));
        self.report.references(check.day, check.part).into_iter().find_map(|reference| {
            let outcome = match check.attempt(reference) {
                Some(attempt) => attempt.outcome.clone(),
                None => self.call(reference, text, None).outcome,
            };
            Some((outcome.answer()?.to_owned(), Authority::Reference(reference)))
        })
    }

    /// Calls a quick variant again in new workers, until one ends otherwise than the first.
    fn repeat(&mut self, attempt: &mut Attempt, text: &str) {
        let variant = &self.report.variants[attempt.variant];
        let history = &mut self.histories[attempt.variant];
        let count = match attempt.verdict {
            Verdict::Declined | Verdict::TimedOut => return,
            verdict if verdict.is_fault() => &mut history.wrong_inputs,
            _ if variant.is_stateless => return,
            _ => &mut history.inputs,
        };
        *count += 1;
        if *count > REPEATED_INPUTS {
            return;
        }
        let mut calls = 1;
        while calls < MOST_CALLS && (calls + 1) as f64 * attempt.time <= TIME_FOR_CALLS {
            let again = self.workers.call(attempt.variant, text, variant.time_limit);
            let is_alike = match (&attempt.outcome, &again.outcome) {
                (Outcome::Answered(first), Outcome::Answered(second)) => is_same(first, second),
                // A call that is merely slow, or is not made, says nothing about the answer.
                (_, Outcome::TimedOut(_) | Outcome::Declined(_)) => return,
                (first, second) => first.answer() == second.answer(),
            };
            if !is_alike {
                attempt.outcome =
                    Outcome::Varied(Box::new([attempt.outcome.clone(), again.outcome]));
                return;
            }
            attempt.time = attempt.time.min(again.time);
            calls += 1;
        }
    }

    /// Whether this is, for some variant, the best example of its fault so far.
    fn is_best_example(&mut self, check: &Check) -> bool {
        let (strangeness, mut is_best) = (self.report.inputs[check.input].strangeness(), false);
        for attempt in check.attempts.iter().filter(|attempt| attempt.verdict.is_fault()) {
            let best = &mut self.histories[attempt.variant].strangeness;
            if best.is_none_or(|best| strangeness < best) {
                (*best, is_best) = (Some(strangeness), true);
            }
        }
        is_best
    }

    fn refuse(&mut self, refusal: RefusedCase) {
        let name = shown(&self.report.inputs[refusal.input].name);
        let part = refusal.part.map(|(day, part)| format!("day {day} {part}: "));
        let message = format!("{name}: {}{}", part.unwrap_or_default(), refusal.message);
        self.progress.remark(Remark::Error, &message);
        self.report.refusals.push(refusal);
    }

    /// Tells of the variants that gave no answer and are not at fault. If all of them declined,
    /// that is an error.
    fn remark_on(&mut self, check: &Check) {
        let has_declined = |attempt: &Attempt| {
            attempt.verdict == Verdict::Declined
                && self.histories[attempt.variant].hangs_on.is_empty()
        };
        let is_unanswered = check.attempts.iter().all(has_declined);
        for Attempt { variant, outcome, verdict, .. } in &check.attempts {
            let message = || {
                let (place, name) = (self.report.place(check), self.report.name(*variant));
                format!("{place}: {name} {}", shown(outcome.to_string()))
            };
            match verdict {
                Verdict::Declined if is_unanswered => {
                    let mut all = self.report.variants.iter();
                    let has_others =
                        all.any(|one| one.solves(check.day, check.part) && !one.is_chosen);
                    let remedy = if has_others { "; drop --variant to get an answer" } else { "" };
                    let message = message() + remedy;
                    self.progress.remark(Remark::Error, &message);
                    self.report.errors.push(message);
                }
                Verdict::Declined if self.report.purpose != Purpose::Stress => {
                    self.progress.note(&message());
                }
                Verdict::NotWritten if !self.histories[*variant].is_not_written => {
                    self.progress.note(&message());
                    self.histories[*variant].is_not_written = true;
                }
                _ => {}
            }
        }
    }
}
