//! Which answers are safe to record. A wrong one would condemn the repaired code ever after.

use std::collections::BTreeMap;

use super::{Check, Report, Verdict};
use crate::text::shown;

/// The variants that missed a known answer, each with the first input on which it did.
pub(crate) struct Misses(BTreeMap<usize, usize>);

impl Misses {
    pub(crate) fn of(report: &Report) -> Self {
        let mut misses = BTreeMap::new();
        for check in report.checks.iter().filter(|check| check.known().is_some()) {
            for attempt in check.present() {
                if attempt.verdict.is_fault() && attempt.verdict != Verdict::TimedOut {
                    misses.entry(attempt.variant).or_insert(check.input);
                }
            }
        }
        Self(misses)
    }

    /// The answer of `check` if it is safe to record, and nothing if it has none. An error says
    /// why it is in doubt. A variant that is merely too slow casts none.
    pub(crate) fn sound_answer<'c>(
        &self,
        report: &Report,
        check: &'c Check,
    ) -> Result<Option<&'c str>, String> {
        let mut verdicts = check.present().map(|attempt| attempt.verdict);
        let is_sound = verdicts.all(|verdict| !verdict.is_fault() || verdict == Verdict::TimedOut);
        let answer = check.common_answer().filter(|_| is_sound);
        if answer.is_none() {
            return if check.has_fault() {
                Err("a variant is at fault".to_owned())
            } else {
                Ok(None)
            };
        }
        // One variant that gave it and is above doubt is enough.
        let mut first_doubt = None;
        for attempt in check.answered() {
            let name = report.name(attempt.variant);
            first_doubt = first_doubt.or(Some(match self.0.get(&attempt.variant) {
                Some(&input) => {
                    let input = shown(&report.inputs[input].name);
                    format!("{name} missed the known answer of {input}")
                }
                None if attempt.overflow.is_some() => format!("{name} overflows"),
                None => return Ok(answer),
            }));
        }
        first_doubt.map_or(Ok(None), Err)
    }
}
