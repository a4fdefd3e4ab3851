//! Who is right and who is faster. Nothing here prints, reads a file or knows a puzzle.
//!
//! A [`Lab`] takes variants and inputs, runs them through [`Workers`], and ends in a [`Report`].
//!
//! | Step | File | It rests on |
//! |---|---|---|
//! | Check each input | `check.rs` | `verdict.rs`, which says who is right, `equality.rs` and `audit.rs` |
//! | Rank the right variants | `timing.rs` | `doubt.rs`, `budget.rs`, `rounds.rs`, `state.rs`, `ranking.rs`, and the statistics in `order.rs` |
//! | Compare sides, sum up, and hold a limit | `change.rs`, `summary.rs`, `gate.rs` | The rankings |
//! | Find an example of each fault | `faults.rs` | `shrink.rs` |

mod attempt;
mod audit;
mod budget;
mod case;
mod change;
mod check;
mod doubt;
mod entrant;
mod equality;
mod faults;
mod gate;
mod letters;
mod order;
mod ranking;
mod remarks;
mod report;
mod rounds;
mod shrink;
mod state;
mod summary;
#[cfg(test)]
pub(crate) mod tests;
mod timing;
mod verdict;

use std::collections::HashMap;

pub(crate) use attempt::{Attempt, Role, Verdict};
pub(crate) use audit::finding;
pub(crate) use case::{Case, Generated, Known, Label, Task, TextFilter};
pub(crate) use change::{Change, HistoryStep};
pub(crate) use doubt::Doubts;
pub(crate) use entrant::{Entrant, Side};
pub(crate) use faults::{Fault, NotShrunk, Shrunk};
pub(crate) use gate::{Cause, Gap, Gate};
pub(crate) use letters::letters;
pub(crate) use order::Order;
pub(crate) use ranking::{Mark, Obstacle, Ranking, Row};
pub(crate) use report::{Machine, Purpose, Puzzle, RefusedCase, Report, Status};
pub(crate) use summary::{Best, DaySummary, Shift, Summary};
pub(crate) use timing::Timing;
pub(crate) use verdict::{Authority, Check};

use crate::progress::Progress;
pub(crate) use crate::worker::Outcome;
use crate::worker::Workers;

pub(crate) struct Lab<'a> {
    /// What has been decided so far.
    report: Report,
    workers: &'a mut dyn Workers,
    progress: &'a dyn Progress,
    /// How to time the variants, if they are to be.
    timing: Option<Timing>,
    /// The few inputs that are needed again, to be timed or shrunk, by their numbers.
    kept: HashMap<usize, case::KeptCase>,
    /// What is remembered of each variant between inputs.
    memos: Vec<check::Memo>,
    waiting_audits: Vec<audit::WaitingAudit>,
    preview: &'a dyn Fn(&Report),
}

impl<'a> Lab<'a> {
    /// `report` names the variants, and has no results yet.
    pub(crate) fn new(
        report: Report,
        timing: Option<Timing>,
        workers: &'a mut dyn Workers,
        progress: &'a dyn Progress,
    ) -> Self {
        let memos = vec![check::Memo::default(); report.variants.len()];
        Self {
            report,
            workers,
            progress,
            timing,
            kept: HashMap::new(),
            memos,
            waiting_audits: Vec::new(),
            preview: &|_| {},
        }
    }

    /// In a glance, `preview` gets the report so far after each example, since the real input may
    /// take long.
    pub(crate) fn previewing(self, preview: &'a dyn Fn(&Report)) -> Self {
        Self { preview, ..self }
    }

    /// Decides everything about `inputs`, which are taken one at a time and are `count` at most.
    ///
    /// `show` gets the report before the audits that need not hold up the answers.
    pub(crate) fn run(
        mut self,
        inputs: &mut dyn Iterator<Item = Case>,
        count: usize,
        show: &mut dyn FnMut(&Report),
    ) -> Report {
        let task = if self.report.purpose.is_for_answers() { "Solving" } else { "Checking" };
        for input in inputs {
            // Progress waits for the first input, so that it does not draw over what a user types.
            if self.report.inputs.is_empty() {
                self.progress.begin(task, count);
            }
            let is_previewed = self.report.purpose == Purpose::Glance && input.label.is_example;
            self.check(input);
            if is_previewed {
                (self.preview)(&self.report);
            }
            self.progress.step();
        }
        if self.report.inputs.is_empty() {
            self.fail("found no input that can be run".to_owned());
        }
        self.find_missed_answers();
        self.remark_on_all();
        if let Some(timing) = self.timing {
            self.report.allowed_slowdown = timing.allowed_slowdown;
            self.rank(timing);
            if timing.allowed_slowdown.is_some() {
                self.report.gaps = gate::gaps(&self.report);
            }
            self.report.summary = timing.is_summary.then(|| Summary::of(&self.report));
        }
        self.find_faults();
        show(&self.report);
        self.finish_audits();
        self.warn_of_flaws();
        self.report
    }
}
