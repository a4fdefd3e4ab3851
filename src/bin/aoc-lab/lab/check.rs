//! Running the chosen variants on one input.
//!
//! A person's program calls a solver once, in a new process. So that is how each answer is got, and
//! state that a variant keeps cannot change a verdict. A quick variant is called several times, to
//! catch an answer that varies.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::case::{KeptCase, Strangeness};
use super::equality::is_same;
use super::verdict::is_runaway;
use super::{
    Attempt, Authority, Case, Check, Lab, Label, Outcome, RefusedCase, Role, Side, Task, Verdict,
};
use crate::text::shown;
use crate::worker::{FirstCall, Input, Literal, TimeLimit};

/// The most calls of a variant on one input. One that varies as a coin does passes 1 in 32,768.
const MOST_CALLS: usize = 16;
/// The nanoseconds that those calls may take together.
const TIME_FOR_CALLS: f64 = 150e6;
/// A variant is called several times on its first so many inputs, and on as many where it is wrong.
const REPEATED_INPUTS: usize = 8;

/// What is remembered of a variant between inputs.
#[derive(Clone, Default)]
pub(super) struct Memo {
    inputs: usize,
    wrong_inputs: usize,
    /// The shapes beyond real inputs on which it has run out of time or memory.
    runaway_shapes: BTreeSet<String>,
    /// The name of the example on which it has run out of either.
    runaway_example: Option<String>,
    /// How strange the least strange input is on which it has been at fault.
    strangeness: Option<Strangeness>,
}

impl Memo {
    /// Whether the variant is spared some inputs, and so declines them through no fault of theirs.
    pub(super) fn is_spared(&self) -> bool {
        !self.runaway_shapes.is_empty() || self.runaway_example.is_some()
    }

    /// Why it would be in vain to wait for the variant on this input, if so.
    fn reason_to_spare(&self, label: &Label) -> Option<String> {
        let earlier = match (label.unrealistic_shape(), &self.runaway_example) {
            (Some(shape), _) if self.runaway_shapes.contains(shape) => {
                "another input of this shape"
            }
            (_, Some(example)) if !label.is_example => example,
            _ => return None,
        };
        Some(format!("it did not finish on {}, so it was not run", shown(earlier)))
    }
}

impl Lab<'_> {
    pub(super) fn check(&mut self, Case { label, content, keeps_meaning }: Case) {
        let input = self.report.inputs.len();
        self.report.inputs.push(label);
        let (text, tasks) = match content {
            Ok(content) => content,
            Err(message) => return self.refuse(RefusedCase { input, part: None, message }),
        };
        let mut kept = KeptCase {
            text: text.into(),
            constants: Default::default(),
            keeps_meaning,
            methods: Vec::new(),
            timed_for: Vec::new(),
        };
        let mut is_best_example = false;
        for mut task in tasks {
            if let Some(message) = task.refusal {
                self.refuse(RefusedCase { input, part: Some((task.day, task.part)), message });
                continue;
            }
            kept.methods.append(&mut task.methods);
            kept.constants[task.part as usize].clone_from(&task.constants);
            let mut check = self.check_part(input, task, &kept.text);
            self.remark_on(&check);
            is_best_example |= self.is_best_example(&mut check);
            if self.is_worth_timing(&check) {
                kept.timed_for.push((check.day, check.part));
            }
            self.report.checks.push(check);
        }
        if is_best_example || !kept.timed_for.is_empty() {
            self.kept.insert(input, kept);
        }
    }

    fn check_part(&mut self, input: usize, task: Task, text: &Rc<str>) -> Check {
        let Task { day, part, known, constants, mut solved, .. } = task;
        let attempts = self.report.chosen(day, part).into_iter().map(|variant| {
            let solved = solved.take_if(|(solver, _)| *solver == variant);
            let call = solved.map(|(_, outcome)| outcome.into());
            let call = call.unwrap_or_else(|| self.first_call(variant, input, text, &constants));
            Attempt::new(variant, self.role(variant), call)
        });
        let mut check = Check {
            input,
            day,
            part,
            attempts: attempts.collect(),
            is_judged: known.is_some() || !self.report.inputs[input].is_example,
            has_constants: !constants.is_empty(),
            right: known.map(Into::into),
            ranking: None,
        };

        let is_clear = self.report.purpose.is_for_answers() && check.common_answer().is_some();
        let has_answer = check.attempts.iter().any(|attempt| attempt.outcome.answer().is_some());
        if check.right.is_none() && !is_clear && has_answer && !check.has_constants {
            check.right = self.ask_references(&check, text);
        }
        check.judge();
        if !self.report.purpose.is_for_answers() {
            check.attempts.iter_mut().for_each(|attempt| self.repeat(attempt, text, &constants));
            check.judge();
        }
        self.audit(&mut check, text, &constants);
        check
    }

    fn role(&self, number: usize) -> Role {
        let variant = &self.report.variants[number];
        let has_functions = || {
            let mut rivals = self.report.chosen(variant.day, variant.part).into_iter();
            rivals.any(|rival| rival != number && self.report.variants[rival].side == Side::Current)
        };
        match variant.side {
            Side::Other if self.report.is_history() => Role::Past(variant.side_index),
            Side::Other if self.report.against[variant.side_index].is_revision => Role::Revision,
            Side::Other => Role::Friend,
            Side::Current if variant.is_program() && has_functions() => Role::Program,
            Side::Current | Side::Guest => Role::Own,
        }
    }

    fn first_call(
        &mut self,
        number: usize,
        input: usize,
        text: &str,
        constants: &[Literal],
    ) -> FirstCall {
        let variant = &self.report.variants[number];
        let label = &self.report.inputs[input];
        self.progress.show(&|| format!("{} on {}", variant.full_name(), shown(&label.name)));
        if let Some(reason) = self.memos[number].reason_to_spare(label) {
            return Outcome::Declined(reason).into();
        } else if variant.is_builtin && !constants.is_empty() {
            return Outcome::Declined("it takes no constants from an answers file".to_owned())
                .into();
        }

        let arguments = variant.input(text, constants);
        let call = if self.report.purpose.is_for_answers() && !variant.is_builtin {
            let title = format!("{} prints on {}:", variant.full_name(), shown(&label.name));
            let call = self.workers.call_aloud(number, arguments, variant.time_limit, &title);
            FirstCall { last_lines: Vec::new(), ..call }
        } else {
            self.call(number, arguments, variant.time_limit)
        };
        if is_runaway(&call.outcome) {
            let (label, memo) = (&self.report.inputs[input], &mut self.memos[number]);
            memo.runaway_shapes.extend(label.unrealistic_shape().map(str::to_owned));
            if label.is_example {
                memo.runaway_example = Some(label.name.clone());
            }
        }
        call
    }

    pub(super) fn call(&mut self, variant: usize, input: Input, limit: TimeLimit) -> FirstCall {
        if self.report.variants[variant].is_builtin {
            self.workers.call_again(variant, input, limit)
        } else {
            self.workers.call(variant, input, limit)
        }
    }

    /// The answer of the first reference that gives one. Those that have run are not asked again.
    fn ask_references(&mut self, check: &Check, text: &str) -> Option<(String, Authority)> {
        self.progress.show(&|| format!("the reference on {}", self.report.title(check)));
        self.report.references(check.day, check.part).into_iter().find_map(|reference| {
            let outcome = match check.attempt(reference) {
                Some(attempt) => attempt.outcome.clone(),
                None => self.call(reference, Input { text, constants: &[] }, None).outcome,
            };
            Some((outcome.answer()?.to_owned(), Authority::Reference(reference)))
        })
    }

    /// Calls a quick variant again in new workers, until one ends otherwise than the first.
    fn repeat(&mut self, attempt: &mut Attempt, text: &str, constants: &[Literal]) {
        let variant = &self.report.variants[attempt.variant];
        let memo = &mut self.memos[attempt.variant];
        let count = match attempt.verdict {
            Verdict::Declined | Verdict::Unjudged => return,
            _ if attempt.is_past() || is_runaway(&attempt.outcome) => return,
            verdict if verdict.is_fault() => &mut memo.wrong_inputs,
            _ if variant.is_builtin => return,
            _ => &mut memo.inputs,
        };
        *count += 1;
        if *count > REPEATED_INPUTS {
            return;
        }
        let mut calls = 1;
        while calls < MOST_CALLS && (calls + 1) as f64 * attempt.time <= TIME_FOR_CALLS {
            let input = variant.input(text, constants);
            let again = self.workers.call(attempt.variant, input, variant.time_limit);
            let is_alike = match (&attempt.outcome, &again.outcome) {
                (Outcome::Answered(first), Outcome::Answered(second)) => is_same(first, second),
                // The part that varies may be no answer at all, such as the dump of a hash map.
                (Outcome::Printed(first), Outcome::Printed(second)) if first != second => {
                    let reason = "its output varies, and no answer can be picked out of it";
                    attempt.outcome = Outcome::Declined(reason.to_owned());
                    return;
                }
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
            let best = &mut self.memos[attempt.variant].strangeness;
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
