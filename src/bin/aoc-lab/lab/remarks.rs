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

    /// Tells of the variants that declined. If all of them declined a real input, that is an error.
    pub(super) fn remark_on(&mut self, check: &Check) {
        let has_declined = |attempt: &Attempt| {
            attempt.verdict == Verdict::Declined && !self.memos[attempt.variant].is_spared()
        };
        let is_example = self.report.inputs[check.input].is_example;
        let is_unanswered =
            !is_example && check.present().next().is_some() && check.present().all(has_declined);
        for Attempt { variant, outcome, verdict, .. } in check.present() {
            let message = || self.in_words(check, *variant, outcome);
            match verdict {
                Verdict::Declined if is_unanswered => {
                    let mut all = self.report.variants.iter();
                    let has_others =
                        all.any(|one| one.solves(check.day, check.part) && !one.is_chosen);
                    let remedy = if has_others { "; drop --variant to get an answer" } else { "" };
                    self.fail(message() + remedy);
                }
                Verdict::Declined if self.report.purpose != Purpose::Stress => {
                    self.progress.note(&message());
                }
                _ => {}
            }
        }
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
        format!("{}: {name} {}", self.report.place(check), shown(outcome.to_string()))
    }
}
