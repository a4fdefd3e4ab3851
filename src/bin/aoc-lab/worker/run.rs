//! One first call in a worker, and what it means for a variant.

use super::output::LAST_LINES;
use super::printed::Printout;
use super::{Crash, FirstCall, Launch, Outcome, Output, Printing, Times};

/// What came of a first call. If the variant prints its answers, one run can serve both parts.
#[derive(Clone)]
pub(super) struct Run {
    /// The answer to each input, or why there is none.
    pub(super) answers: Result<Vec<String>, Outcome>,
    /// As the worker has measured them, or else on the wall.
    pub(super) times: Times,
    /// Whether it printed anything that its answer is not read from.
    pub(super) prints: bool,
    pub(super) last_lines: Vec<String>,
    /// How many of the lines that it printed last were too many to pass on.
    pub(super) lines_cut_off: usize,
    /// Its standard output, if its answer is read from that.
    pub(super) stdout: String,
    /// Whether the variant is known to have been given this very input.
    pub(super) has_surely_read: bool,
}

impl Run {
    pub(super) fn first_call(&self, launch: &Launch) -> FirstCall {
        let answered = self.answers.as_ref().map(|all| Outcome::Answered(all.concat()));
        let mut call = FirstCall {
            outcome: answered.unwrap_or_else(Outcome::clone),
            time: self.times.parse.own + self.times.solve.own,
            prints: self.prints,
            last_lines: self.last_lines.clone(),
            output: None,
        };
        let Some(Printing { part, parts, .. }) = &launch.printing else { return call };
        let printout = Printout::new(&self.stdout);
        let mut pick = printout.pick(*part, parts);
        // A failure in a later part, such as a `todo!()`, takes nothing from an answer before it.
        let is_before_the_failure = self.has_failed_by_itself()
            && pick.as_ref().is_some_and(|pick| pick.is_labelled)
            && parts.iter().any(|&later| later > *part && printout.pick(later, parts).is_none());
        if self.answers.is_ok() || is_before_the_failure {
            call.outcome = printout.outcome(*part, parts);
        } else {
            pick = None;
            let last = Vec::from_iter(self.stdout.lines().rev().take(LAST_LINES));
            call.last_lines.splice(..0, last.into_iter().rev().map(str::to_owned));
        }
        let answer_line = pick.map(|pick| pick.line);
        call.output = Some(Box::new(Output { text: self.stdout.clone(), answer_line }));
        call
    }

    /// Whether standard output holds something that the report of its answers will not show.
    pub(super) fn has_more_to_show(&self, launch: &Launch) -> bool {
        launch.printing.as_ref().is_some_and(|Printing { parts, .. }| {
            let printout = Printout::new(&self.stdout);
            let is_shown_whole =
                |&part| matches!(printout.outcome(part, parts), Outcome::Printed(_));
            self.answers.is_err()
                || !(printout.has_only_answers(parts) || parts.iter().any(is_shown_whole))
        })
    }

    /// A run that the lab had to end does not count, since it could be neither repeated nor timed.
    fn has_failed_by_itself(&self) -> bool {
        match &self.answers {
            Err(Outcome::Failed(crash)) => **crash != Crash::OutOfMemory,
            other => *other == Err(Outcome::NotWritten),
        }
    }
}
