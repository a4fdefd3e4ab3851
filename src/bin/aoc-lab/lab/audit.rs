//! Calling a variant again with overflow checks and debug assertions, which a release build leaves
//! out. We call that an *audit*.
//!
//! An audit takes a second build, so an answer that is known or is the reference's gets none.
//! Someone who only waits for the answers sees them first, and the audits follow.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Attempt, Authority, Check, Lab, Verdict};
use crate::text::{escaped, quoted_at_length};
use crate::worker::{Audit, Literal};

/// The most checks whose audits wait, since each holds on to the text of its input.
const MOST_WAITING: usize = 64;
/// The checks slow a call down, so it gets this many times the usual limit.
const PATIENCE: u32 = 3;
/// The most characters of an assertion's message that are repeated.
const LONGEST_MESSAGE: usize = 100;

/// The audits of one check, which are to be made once the answers have been shown.
pub(super) struct WaitingAudit {
    check: usize,
    text: Rc<str>,
    constants: Vec<Literal>,
}

/// What an audit found, in words that follow a variant's name.
pub(crate) fn finding(audit: &Audit) -> String {
    match audit {
        Audit::Clean => "passes its checks".to_owned(),
        Audit::Overflow(place) => format!("overflows at {}", escaped(place)),
        Audit::FailedAssertion { place, message } => {
            let message = quoted_at_length(message, LONGEST_MESSAGE);
            format!("fails a debug assertion at {}: {message}", escaped(place))
        }
        Audit::Impossible(reason) => format!("could not be checked for overflow, since {reason}"),
    }
}

impl Lab<'_> {
    /// Audits `check`, which is about to become the report's next one, now or later.
    pub(super) fn audit(&mut self, check: &mut Check, text: &Rc<str>, constants: &[Literal]) {
        if !check.attempts.iter().any(|attempt| self.needs_audit(check, attempt)) {
            return;
        }
        if self.report.purpose.is_for_answers() && self.waiting_audits.len() < MOST_WAITING {
            let (check, constants) = (self.report.checks.len(), constants.to_vec());
            self.waiting_audits.push(WaitingAudit { check, text: text.clone(), constants });
        } else {
            self.audit_now(check, text, constants);
        }
    }

    pub(super) fn finish_audits(&mut self) {
        let mut checks = std::mem::take(&mut self.report.checks);
        for WaitingAudit { check, text, constants } in std::mem::take(&mut self.waiting_audits) {
            self.audit_now(&mut checks[check], &text, &constants);
        }
        self.report.checks = checks;
    }

    fn needs_audit(&self, check: &Check, attempt: &Attempt) -> bool {
        let is_confirmed = match attempt.verdict {
            Verdict::Matches => true,
            Verdict::Agrees => !matches!(check.right, Some((_, Authority::Majority))),
            _ => false,
        };
        !is_confirmed
            && attempt.result().is_some()
            && attempt.revision().is_none()
            && !self.report.variants[attempt.variant].is_builtin
    }

    fn audit_now(&mut self, check: &mut Check, text: &str, constants: &[Literal]) {
        for index in 0..check.attempts.len() {
            if self.needs_audit(check, &check.attempts[index]) {
                let number = check.attempts[index].variant;
                let variant = &self.report.variants[number];
                let limit = variant.time_limit.map(|limit| limit.saturating_mul(PATIENCE));
                let audit = self.workers.audit(number, variant.input(text, constants), limit);
                check.attempts[index].audit = Some(Box::new(audit));
            }
        }
        check.judge();
    }

    /// Names each flawed line once. The report of a fault names it itself, if the audit came first.
    pub(super) fn warn_of_flaws(&self) {
        let mut told = HashSet::new();
        for check in &self.report.checks {
            for attempt in &check.attempts {
                let Some(finding) = attempt.flaw().map(finding) else { continue };
                let is_shown = attempt.is_at_fault() && !self.report.purpose.is_for_answers();
                if !is_shown && told.insert((attempt.variant, finding.clone())) {
                    let subject = self.report.subject(check, attempt.variant);
                    self.progress.warn(&format!("{subject} {finding}, so its answer is in doubt"));
                }
            }
        }
    }
}
