//! Which variants get another round: those whose order matters and is open, while time is left.

use std::time::Duration;

use super::change::Sides;
use super::order::FEWEST_ROUNDS;
use super::ranking::MANY_ROUNDS;
use super::rounds::Rounds;
use super::{Lab, Order, Row, Timing};

/// A variant whose rank is settled runs until it has this many rounds, or has used
/// [`ENOUGH_TIME`].
const ENOUGH_ROUNDS: usize = 8;
const ENOUGH_TIME: Duration = Duration::from_millis(60);
/// Without `--time`, no round starts after this long, unless a pair has had few.
const BUDGET: Duration = Duration::from_millis(1700);
const BUDGET_FOR_FEW_ROUNDS: Duration = Duration::from_secs(10);
/// A summary of one side needs no order but that of the first two, and spends only this long on it.
const BUDGET_FOR_A_SUMMARY: Duration = Duration::from_millis(150);
/// Many revisions use up any common budget in a few rounds. So two neighbours that seem to differ
/// by this ratio, which is what the user looks for, get time of their own.
const CLEAR_STEP: f64 = 1.2;
const BUDGET_FOR_A_CLEAR_STEP: Duration = Duration::from_secs(120);

impl Lab<'_> {
    /// The series that need another round: for a figure of their own, or to settle an order.
    pub(super) fn next_round(
        &self,
        rounds: &Rounds,
        timing: Timing,
        elapsed: Duration,
    ) -> Vec<usize> {
        let mut open = self.open_pairs(rounds, timing);
        open.retain(|&both| self.has_time_for(rounds, both, timing, elapsed));
        let is_running = |&index: &usize| {
            let series = &rounds.series[index];
            let lacks_figure = series.rounds() < ENOUGH_ROUNDS && series.spent < ENOUGH_TIME;
            lacks_figure && timing.time.is_none_or(|time| elapsed < time)
                || open.as_flattened().contains(&index)
        };
        (0..rounds.series.len()).filter(is_running).collect()
    }

    /// The pairs of series whose order the report will speak of, and more rounds could settle.
    fn open_pairs(&self, rounds: &Rounds, timing: Timing) -> Vec<[usize; 2]> {
        let (rows, mut open) = rounds.rank();
        let sides = Sides { rows: &rows, report: &self.report };
        let unsettled = |both: [&Row; 2], ratios: Option<usize>| {
            let [this, that] = both.map(|row| row.series);
            let pair = rounds.pair(this, that);
            let pair = if let Some(ratios) = ratios { pair.among(ratios) } else { pair };
            (pair.order() == Order::Unsettled).then_some([this, that])
        };
        if self.report.is_history() {
            open.clear();
        }
        let changes = sides.twins().into_iter().chain(sides.fastest()).chain(sides.neighbours());
        open.extend(changes.filter_map(|both| unsettled(both, None)));

        if timing.is_summary {
            let own: Vec<&Row> = sides.of(None).take(2).collect();
            open.retain(|pair| own.first().is_some_and(|best| pair.contains(&best.series)));
            open.extend(own.try_into().ok().and_then(|both| unsettled(both, None)));
            let parts = self.report.parts().len();
            open.extend(sides.fastest().and_then(|both| unsettled(both, Some(parts))));
        }
        let gate = timing.allowed_slowdown.and_then(|it| rounds.gate(it, &self.report.variants));
        open.extend(gate.into_iter().flat_map(|(_, open)| open));
        open
    }

    /// Whether two series get another round. Of the time that has `elapsed`, slower ones may have
    /// taken nearly all.
    fn has_time_for(
        &self,
        rounds: &Rounds,
        [this, that]: [usize; 2],
        timing: Timing,
        elapsed: Duration,
    ) -> bool {
        let pair = rounds.pair(this, that);
        let spent = rounds.series[this].spent + rounds.series[that].spent;
        let is_clear_step = || {
            let ratio = pair.ratio().unwrap_or(1.0);
            self.report.is_history() && ratio.max(1.0 / ratio) > CLEAR_STEP
        };
        match (timing.time, pair.rounds.len()) {
            (Some(time), _) => elapsed < time,
            _ if timing.is_summary && self.report.against.is_empty() => {
                elapsed < BUDGET_FOR_A_SUMMARY
            }
            (_, ..FEWEST_ROUNDS) => true,
            (_, ..MANY_ROUNDS) if is_clear_step() => spent < BUDGET_FOR_A_CLEAR_STEP,
            (_, ..MANY_ROUNDS) => elapsed < BUDGET_FOR_FEW_ROUNDS || spent < BUDGET,
            _ if is_clear_step() => spent < BUDGET,
            _ => elapsed < BUDGET,
        }
    }
}
