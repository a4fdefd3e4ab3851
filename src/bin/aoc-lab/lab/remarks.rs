//! Telling of inputs that are refused, and of variants that give no answer but are not at fault.

use std::collections::BTreeSet;

use super::{Attempt, Check, Lab, Outcome, Purpose, RefusedCase, Verdict};
use crate::progress::Remark;
use crate::text::shown;

impl Lab<'_> {
    pub(super) fn refuse(&mut self, refusal: RefusedCase) {
        let name = shown(&self.report.inputs[refusal.input].name);
        let part = refusal.part.map(|(day, part)| format!("day {day} {part}: "));
        let message = format!("{name}: {}{}", part.unwrap_or_default(), refusal.message);
        self.progress.remark(Remark::Error, &message);
        self.report.refusals.push(refusal);
    }

    pub(super) fn fail(&mut self, message: String) {
        self.progress.remark(Remark::Error, &message);
        self.report.errors.push(message);
    }

    /// Tells of the variants that declined. It is an error if all of them declined a real input, or
    /// if the constants in an answers file do not fit a call.
    pub(super) fn remark_on(&mut self, check: &Check) {
        // A variant that is spared an input has not declined it of its own accord.
        let has_declined = |attempt: &Attempt| {
            attempt.verdict == Verdict::Declined && !self.memos[attempt.variant].is_spared()
        };
        let is_example = self.report.inputs[check.input].is_example;
        let is_unanswered = !is_example && check.present().all(has_declined);
        let mut errors = Vec::new();
        for attempt in check.present().filter(|attempt| attempt.verdict == Verdict::Declined) {
            let message = self.in_words(check, attempt.variant, &attempt.outcome);
            if has_declined(attempt) && self.report.has_unfit_constants(check, attempt) {
                errors.push(message);
            } else if is_unanswered {
                let mut all = self.report.variants.iter();
                let has_others = all.any(|one| one.solves(check.day, check.part) && !one.is_chosen);
                let remedy = if has_others { "; drop --variant to get an answer" } else { "" };
                errors.push(message + remedy);
            } else if self.report.purpose != Purpose::Stress {
                self.progress.note(&message);
            }
        }
        errors.into_iter().for_each(|message| self.fail(message));
    }

    /// Tells, once for each variant, what is known only after all inputs. For a revision, the word
    /// in the table is enough.
    pub(super) fn remark_on_all(&self) {
        let mut told = BTreeSet::new();
        for check in &self.report.checks {
            let own = check.attempts.iter().filter(|attempt| attempt.is_own());
            for Attempt { variant, outcome, verdict, .. } in own {
                let has_missed = *verdict == Verdict::Declined
                    && *outcome == Outcome::Missed
                    && self.report.purpose != Purpose::Stress;
                let is_due = has_missed || *verdict == Verdict::NotWritten;
                if is_due && told.insert((variant, verdict)) {
                    self.progress.note(&self.in_words(check, *variant, outcome));
                }
            }
        }
    }

    fn in_words(&self, check: &Check, variant: usize, outcome: &Outcome) -> String {
        let name = self.report.name(variant);
        format!("{}: {name} {}", self.report.title(check), shown(outcome.to_string()))
    }
}
