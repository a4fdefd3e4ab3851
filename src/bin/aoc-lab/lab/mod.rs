//! Who is right and who is faster. Nothing here prints, reads a file or knows a puzzle.
//!
//! A [`Lab`] takes variants and inputs, runs them through [`Workers`], and ends in a [`Report`].
//!
//! | Step | File | It rests on |
//! |---|---|---|
//! | Check each input | `check.rs` | `verdict.rs`, which says who is right, `overflow.rs` and `letters.rs` |
//! | Rank the right variants | `timing.rs` | `budget.rs`, `rounds.rs`, `state.rs`, `ranking.rs`, and the statistics in `order.rs` |
//! | Compare sides, sum up, and hold a limit | `change.rs`, `summary.rs`, `gate.rs` | The rankings |
//! | Find an example of each fault | `faults.rs` | `shrink.rs` |

mod budget;
mod case;
mod change;
mod check;
mod entrant;
mod faults;
mod gate;
mod letters;
mod order;
mod overflow;
mod ranking;
mod record;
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

pub(crate) use case::{Case, Generated, Known, Label, Task};
pub(crate) use change::{Change, HistoryStep};
pub(crate) use entrant::{Entrant, Side};
pub(crate) use faults::{Fault, Shrunk};
pub(crate) use gate::{Cause, Gap, Gate};
pub(crate) use letters::letters;
pub(crate) use order::Order;
pub(crate) use overflow::warn_of_overflow;
pub(crate) use ranking::{Doubt, Mark, Ranking, Row};
pub(crate) use record::Misses;
pub(crate) use report::{Machine, Purpose, Puzzle, RefusedCase, Report, Status};
pub(crate) use summary::{Best, DaySummary, Shift, Summary};
pub(crate) use timing::Timing;
pub(crate) use verdict::{Attempt, Authority, Check, Role, Verdict};

pub(crate) use crate::commit::Against;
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
    histories: Vec<check::History>,
}

impl<'a> Lab<'a> {
    /// `report` names the variants, and has no results yet.
    pub(crate) fn new(
        report: Report,
        timing: Option<Timing>,
        workers: &'a mut dyn Workers,
        progress: &'a dyn Progress,
    ) -> Self {
        let histories = vec![check::History::default(); report.variants.len()];
        Self { report, workers, progress, timing, kept: HashMap::new(), histories }
    }

    /// Decides everything about `inputs`, which are taken one at a time and are `count` at most.
    pub(crate) fn run(mut self, inputs: impl Iterator<Item = Case>, count: usize) -> Report {
        let task = if self.report.purpose.is_for_answers() { "Solving" } else { "Checking" };
        for input in inputs {
            // Progress waits for the first input, so that it does not draw over what a user types.
            if self.report.inputs.is_empty() {
                self.progress.begin(task, count);
            }
            self.check(input);
            self.progress.step();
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
        self.report
    }
}
