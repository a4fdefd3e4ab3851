//! The one rule for when an answer is in doubt. `--record`, the keys of `watch` and the ranking all
//! ask it. A wrong answer that is recorded would condemn the repaired code ever after.

use std::collections::BTreeMap;

use super::audit::finding;
use super::{Attempt, Check, Report, Verdict};
use crate::text::shown;
use crate::worker::Audit;

pub(crate) struct Doubts<'r> {
    report: &'r Report,
    /// The variants that missed a known answer, each with the first input on which it did.
    misses: BTreeMap<usize, usize>,
}

impl<'r> Doubts<'r> {
    pub(crate) fn of(report: &'r Report) -> Self {
        let mut misses = BTreeMap::new();
        for check in report.checks.iter().filter(|check| check.known().is_some()) {
            let has_missed = |it: &&Attempt| is_miss(it) || report.has_unfit_constants(check, it);
            for attempt in check.attempts.iter().filter(has_missed) {
                misses.entry(attempt.variant).or_insert(check.input);
            }
        }
        Self { report, misses }
    }

    /// Why the answer of `attempt` should not be trusted, if there is a reason.
    pub(crate) fn about(&self, check: &Check, attempt: &Attempt) -> Option<String> {
        if attempt.verdict == Verdict::Matches || attempt.result().is_none() {
            return None;
        }
        let name = self.report.name(attempt.variant);
        let failed_test = self.report.failed_tests().find(|test| test.concerns(check.day));
        if let Some(flaw) = attempt.flaw().filter(|_| attempt.verdict != Verdict::Agrees) {
            Some(format!("{name} {}", finding(flaw)))
        } else if let Some(&input) = self.misses.get(&attempt.variant) {
            let input = shown(&self.report.inputs[input].name);
            Some(format!("{name} missed the known answer of {input}"))
        } else {
            let test = failed_test.filter(|_| attempt.is_own())?;
            Some(format!("the unit test {} failed", shown(&test.name)))
        }
    }

    /// The answer of `check` if it is safe to record, and nothing if there is none to record. An
    /// error says why it is not safe.
    pub(crate) fn sound_answer(&self, check: &'r Check) -> Result<Option<&'r str>, String> {
        if !check.is_judged {
            return Ok(None);
        } else if let Some(revision) = check.changed_since() {
            return Err(format!("the answer changed since {}", self.report.against[revision].name));
        } else if check.present().any(is_miss) {
            return Err("a variant is at fault".to_owned());
        }
        // One variant of the working tree that gave the answer and is above doubt is enough.
        let mut first_doubt = None;
        for attempt in check.attempts.iter().filter(|it| it.is_own() && it.result().is_some()) {
            let name = self.report.name(attempt.variant);
            let doubt = match (self.about(check, attempt), attempt.audit.as_deref()) {
                (Some(doubt), _) => doubt,
                (None, Some(audit @ Audit::Impossible(_))) => format!("{name} {}", finding(audit)),
                (None, _) => match attempt.outcome.answer() {
                    Some(answer) => return Ok(Some(answer)),
                    None => format!("{name} {}", attempt.outcome),
                },
            };
            first_doubt.get_or_insert(doubt);
        }
        first_doubt.map_or(Ok(None), Err)
    }
}

/// A variant that is merely too slow says nothing about the answer.
fn is_miss(attempt: &Attempt) -> bool {
    attempt.verdict.is_fault() && attempt.verdict != Verdict::TimedOut
}
