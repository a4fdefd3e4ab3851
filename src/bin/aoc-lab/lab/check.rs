//! Running the chosen variants on one input.
//!
//! A person's program calls a solver once, in a new process. So that is how each answer is got, and
//! state that a variant keeps cannot change a verdict. A quick variant is called several times, to
//! catch an answer that varies.

use std::collections::BTreeSet;

use super::case::{KeptCase, Strangeness};
use super::verdict::is_same;
use super::{
    Attempt, Authority, Case, Check, Lab, Outcome, RefusedCase, Role, Side, Task, Verdict,
};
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
    pub(super) hangs_on: BTreeSet<String>,
    /// How strange the least strange input is on which it has been at fault.
    strangeness: Option<Strangeness>,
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
            let mut check = self.check_part(input, task, &kept.text);
            self.remark_on(&check);
            is_best_example |= self.is_best_example(&mut check);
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
            let call = call.unwrap_or_else(|| self.first_call(variant, input, text));
            let is_excused = self.report.variants[variant].description.constants > 0
                && self.report.inputs[input].may_need_other_constants();
            Attempt::new(variant, self.role(variant), is_excused, call)
        });
        let attempts = attempts.collect();
        let right = task.known.map(Into::into);
        let mut check = Check { input, day, part, attempts, right, ranking: None };

        let is_clear = self.report.purpose.is_for_answers() && check.common_answer().is_some();
        let has_answer = check.attempts.iter().any(|attempt| attempt.outcome.answer().is_some());
        if check.right.is_none() && !is_clear && has_answer {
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

    fn role(&self, variant: usize) -> Role {
        let variant = &self.report.variants[variant];
        match variant.side {
            Side::Other if self.report.is_history() => Role::Past(variant.against),
            Side::Other => Role::Rival,
            Side::Current | Side::Guest => Role::Full,
        }
    }

    fn first_call(&mut self, number: usize, input: usize, text: &str) -> FirstCall {
        let variant = &self.report.variants[number];
        let label = &self.report.inputs[input];
        self.progress.show(&|| format!("{} on {}", variant.full_name(), shown(&label.name)));

        // Waiting out the limit on every input of a shape that a variant is not made for takes
        // long.
        let shape = label.unrealistic_shape().map(str::to_owned);
        if shape.as_ref().is_some_and(|shape| self.histories[number].hangs_on.contains(shape)) {
            let reason = "it timed out on an earlier input of this shape, so it was not run";
            return Outcome::Declined(reason.to_owned()).into();
        }
        let call = if self.report.purpose.is_for_answers() && !variant.is_builtin {
            let title = format!("{} prints on {}:", variant.full_name(), shown(&label.name));
            let call = self.workers.call_aloud(
                number,
                crate::worker::Input { text, constants: &[] },
                variant.time_limit,
                &title,
            );
            FirstCall { last_lines: Vec::new(), ..call }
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
        if self.report.variants[variant].is_builtin {
            self.workers.call_again(variant, crate::worker::Input { text, constants: &[] }, limit)
        } else {
            self.workers.call(variant, crate::worker::Input { text, constants: &[] }, limit)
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
            Verdict::Declined | Verdict::TimedOut | Verdict::Excused => return,
            _ if attempt.is_past() => return,
            verdict if verdict.is_fault() => &mut history.wrong_inputs,
            _ if variant.is_builtin => return,
            _ => &mut history.inputs,
        };
        *count += 1;
        if *count > REPEATED_INPUTS {
            return;
        }
        let mut calls = 1;
        while calls < MOST_CALLS && (calls + 1) as f64 * attempt.time <= TIME_FOR_CALLS {
            let again = self.workers.call(
                attempt.variant,
                crate::worker::Input { text, constants: &[] },
                variant.time_limit,
            );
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

    /// Whether this is, for some variant, the best example of its fault so far. Only for those are
    /// the printed lines kept.
    fn is_best_example(&mut self, check: &mut Check) -> bool {
        let strangeness = self.report.inputs[check.input].strangeness();
        let mut is_best = false;
        for attempt in &mut check.attempts {
            let best = &mut self.histories[attempt.variant].strangeness;
            if attempt.is_at_fault() && best.is_none_or(|best| strangeness < best) {
                *best = Some(strangeness);
                is_best = true;
            } else {
                attempt.last_lines = Box::default();
            }
        }
        is_best
    }

    /// A variant that answers some input is written, so it has missed any answer that it left out.
    pub(super) fn find_missed_answers(&mut self) {
        let attempts = self.report.checks.iter().flat_map(|check| &check.attempts);
        let answered = attempts.filter(|attempt| attempt.outcome.answer().is_some());
        let written: BTreeSet<usize> = answered.map(|attempt| attempt.variant).collect();
        for check in &mut self.report.checks {
            let mut has_changed = false;
            for attempt in &mut check.attempts {
                if attempt.outcome == Outcome::NotWritten && written.contains(&attempt.variant) {
                    attempt.outcome = Outcome::Missed;
                    has_changed = true;
                }
            }
            if has_changed {
                check.judge();
            }
        }
    }
}
