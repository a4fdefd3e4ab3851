//! Looking for arithmetic that overflows, which a release build lets pass in silence.
//!
//! That takes a second build. So it is done at once only where it can change a verdict, and
//! otherwise after the answers are out.

use std::collections::HashSet;

use super::{Attempt, Authority, Check, Lab, Purpose, Report, Role, Verdict};
use crate::progress::Progress;
use crate::text::escaped;
use crate::worker::Workers;

/// The most checks that are kept to be looked into later.
const MOST_SUSPECTS: usize = 16;

fn is_off(attempt: &Attempt) -> bool {
    matches!(attempt.verdict, Verdict::Wrong | Verdict::Disputed) && !attempt.is_past()
}

fn is_suspect(report: &Report, attempt: &Attempt) -> bool {
    attempt.verdict == Verdict::Unconfirmed && attempt.role == Role::Full
        || report.purpose == Purpose::Glance && is_off(attempt)
}

impl Lab<'_> {
    /// Where answers are wrong or differ, runs them with overflow checks. If only votes decide, the
    /// majority is run too.
    pub(super) fn look_for_overflow(&mut self, check: &mut Check, text: &str) {
        if self.report.purpose == Purpose::Glance || !check.attempts.iter().any(is_off) {
            return;
        }
        let is_by_vote = matches!(check.right, None | Some((_, Authority::Majority)));
        for attempt in &mut check.attempts {
            if is_off(attempt) || is_by_vote && attempt.vote().is_some() {
                let limit = self.report.variants[attempt.variant].time_limit;
                attempt.overflow = overflow(
                    self.workers,
                    attempt.variant,
                    crate::worker::Input { text, constants: &[] },
                    limit,
                )
                .map(Box::from);
            }
        }
        check.judge();
    }

    /// Keeps the input of the next check of the report, if that has an answer to look into.
    pub(super) fn keep_if_suspect(&mut self, check: &Check, text: &str) {
        let report = &mut self.report;
        let has_suspect = check.attempts.iter().any(|attempt| is_suspect(report, attempt));
        if has_suspect && report.suspects.len() < MOST_SUSPECTS {
            report.suspects.push((report.checks.len(), text.to_owned()));
        }
    }
}

/// Runs the answers that nothing confirms with overflow checks, and warns of each place that
/// overflows. No verdict changes, since wrapping round can be what the author meant.
pub(crate) fn warn_of_overflow(
    report: &mut Report,
    workers: &mut dyn Workers,
    progress: &dyn Progress,
) {
    let mut told = HashSet::new();
    for (number, text) in std::mem::take(&mut report.suspects) {
        for index in 0..report.checks[number].attempts.len() {
            let check = &report.checks[number];
            let attempt = &check.attempts[index];
            if !is_suspect(report, attempt) {
                continue;
            }
            let variant = &report.variants[attempt.variant];
            let Some(place) = overflow(
                workers,
                attempt.variant,
                crate::worker::Input { text: &text, constants: &[] },
                variant.time_limit,
            ) else {
                continue;
            };
            if told.insert((attempt.variant, place.clone())) {
                progress.warn(&format!(
                    "{}: arithmetic overflows at {}, so its answer may be wrong",
                    report.subject(check, attempt.variant),
                    escaped(&place)
                ));
            }
            report.checks[number].attempts[index].overflow = Some(place.into());
        }
    }
}

fn overflow(
    workers: &mut dyn Workers,
    variant: usize,
    input: crate::worker::Input,
    limit: crate::worker::TimeLimit,
) -> Option<String> {
    match workers.audit(variant, input, limit) {
        crate::worker::Audit::Overflow(place) => Some(place),
        _ => None,
    }
}
