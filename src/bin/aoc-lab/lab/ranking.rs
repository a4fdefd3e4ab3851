//! From the times of each round to figures and ranks.

use super::order::{COLD, Order};
use super::rounds::{Rounds, Series};
use super::{Change, Gate, HistoryStep, Verdict};
use crate::Part;
use crate::worker::Heap;

/// The rounds that it takes to trust a ratio within rounds more than the variants' own figures.
const ROUNDS_FOR_A_RATIO: usize = 5;
/// On the wall clock, a call this many times as long is also interrupted more often.
const FAIR_BY_WALL: f64 = 1.5;
/// With fewer rounds than this, even a quiet machine seldom shows a small difference.
pub(super) const MANY_ROUNDS: usize = 30;

/// The variants of one part, timed on inputs of about one size.
pub(crate) struct Ranking {
    pub(crate) day: u8,
    pub(crate) part: Part,
    /// How many inputs have that size, the numbers of those that were timed, and their mean length.
    pub(crate) inputs: usize,
    pub(crate) timed: Vec<usize>,
    pub(crate) bytes: usize,
    /// From the fastest.
    pub(crate) rows: Vec<Row>,
    /// The variants that are not right on these inputs, each with its worst verdict.
    pub(crate) unranked: Vec<(usize, Verdict)>,
    /// The method that each chosen variant uses on these inputs.
    pub(crate) methods: Vec<(usize, String)>,
    /// Each variant beside the one of its name on the other side.
    pub(crate) changes: Vec<Change>,
    /// The fastest of each side beside each other, and what `--fail-if-slower` makes of them. Of
    /// several revisions, the oldest that was timed is the other side.
    pub(crate) fastest: Option<Change>,
    pub(crate) gate: Option<Gate>,
    /// With several revisions: each of them, and then the working tree.
    pub(crate) steps: Vec<HistoryStep>,
    /// Whether the two fastest variants of the current side cannot be told apart.
    pub(crate) is_lead_open: bool,
}

/// A variant's rank, and its times for one input in nanoseconds.
#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) variant: usize,
    /// Zero if it has no parser.
    pub(crate) parse: f64,
    pub(crate) solve: f64,
    /// Half the distance between the quartiles of the total.
    pub(crate) spread: f64,
    /// From 1. Variants that tie share one.
    pub(crate) rank: usize,
    pub(crate) mark: Mark,
    /// Why it cannot be told from the row above, if so.
    pub(crate) obstacle: Option<Obstacle>,
    pub(crate) heap: Option<Heap>,
    pub(crate) prints: bool,
    pub(crate) threads: bool,
    pub(crate) keeps_state: bool,
    /// Its index among the series.
    pub(super) series: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    /// It is slower than the row above, and faster than the row below.
    Ordered,
    Tied,
    Unsettled,
}

/// Why two variants cannot be told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    /// They share only so many rounds.
    FewRounds(usize),
    /// Only first calls count, and theirs are hardly longer than a cold start.
    ShortFirstCalls,
    /// Later calls give an order that first calls do not bear out.
    FirstCallsDiffer,
    /// The machine is too busy, or they differ by about the least that counts.
    Noise,
}

impl Row {
    pub(crate) fn total(&self) -> f64 {
        self.parse + self.solve
    }
}

impl Ranking {
    pub(crate) fn row(&self, variant: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.variant == variant)
    }

    pub(crate) fn method(&self, variant: usize) -> &str {
        self.methods.iter().find(|(owner, _)| *owner == variant).map_or("", |(_, method)| method)
    }
}

impl Rounds {
    /// The rows so far, and the pairs of series that more rounds could settle.
    pub(super) fn rank(&self) -> (Vec<Row>, Vec<[usize; 2]>) {
        let mut rows = self.figures();
        let mut open = Vec::new();
        for below in 1..rows.len() {
            let above = below - 1;
            // A tie must hold with every row of the rank, so that ties cannot form a chain.
            let rank_above = rows[above].rank - 1..below;
            let pairs = rank_above.rev().map(|other| [rows[below].series, rows[other].series]);
            let mut orders =
                pairs.map(|[this, that]| ([this, that], self.pair(this, that).order()));
            let objection = orders.find(|(_, order)| *order != Order::Same);

            rows[below].rank = below + 1;
            match objection {
                None => {
                    rows[below].rank = rows[above].rank;
                    rows[below].mark = Mark::Tied;
                    if rows[above].mark == Mark::Ordered {
                        rows[above].mark = Mark::Tied;
                    }
                }
                Some(([_, other], Order::Slower)) if other == rows[above].series => {}
                Some(([this, that], order)) => {
                    rows[below].obstacle = Some(self.obstacle(this, that));
                    rows[above].mark = Mark::Unsettled;
                    rows[below].mark = Mark::Unsettled;
                    open.extend((order != Order::Slower).then_some([this, that]));
                }
            }
        }
        (rows, open)
    }

    pub(super) fn obstacle(&self, this: usize, that: usize) -> Obstacle {
        let pair = self.pair(this, that);
        let is_short = |[this, that]: &[f64; 2]| this.max(*that) < 20.0 * COLD;
        if pair.is_denied.contains(&true) {
            Obstacle::FirstCallsDiffer
        } else if pair.is_cold && pair.rounds.iter().any(is_short) {
            Obstacle::ShortFirstCalls
        } else if pair.rounds.len() < MANY_ROUNDS {
            Obstacle::FewRounds(pair.rounds.len())
        } else {
            Obstacle::Noise
        }
    }

    /// The rows from the fastest, not yet ranked.
    fn figures(&self) -> Vec<Row> {
        let by_total = |a: &Row, b: &Row| a.total().total_cmp(&b.total());
        let mut rows: Vec<Row> =
            (0..self.series.len()).filter_map(|one| self.figure(one)).collect();
        rows.sort_by(by_total);
        // If the machine changed speed, two quartiles may lie on either side of the change. So each
        // figure after the first is set by its ratio to the one before.
        let measured = rows.clone();
        for index in 1..rows.len() {
            let total =
                rows[index - 1].total() * self.ratio(&measured[index], &measured[index - 1]);
            let scale = total / rows[index].total();
            rows[index].parse *= scale;
            rows[index].solve *= scale;
        }
        rows.sort_by(by_total);
        rows
    }

    /// A figure is the lower quartile of the rounds, since interference only ever adds time.
    fn figure(&self, index: usize) -> Option<Row> {
        let series @ Series { variant, survey, keeps_state, .. } = &self.series[index];
        let inputs = series.answers.len() as f64;
        let samples = series.samples.iter().flatten().map(|sample| sample.times(series.is_cold()));
        let mut steps: Vec<(f64, f64)> = samples
            .map(|times| (self.read(times.parse) / inputs, self.read(times.solve) / inputs))
            .collect();
        let total = |(parse, solve): (f64, f64)| parse + solve;
        steps.sort_by(|&a, &b| total(a).total_cmp(&total(b)));
        let last = steps.len().checked_sub(1)?;
        let (lower, upper) = (steps[last / 4], steps[last - last / 4]);
        Some(Row {
            variant: *variant,
            parse: lower.0,
            solve: lower.1,
            spread: (total(upper) - total(lower)) / 2.0,
            rank: 1,
            mark: Mark::Ordered,
            obstacle: None,
            heap: survey.heap,
            prints: false,
            threads: survey.threads,
            keeps_state: *keeps_state,
            series: index,
        })
    }

    /// One time as a multiple of another, going by the rounds that they share where that is fair.
    pub(super) fn ratio(&self, this: &Row, that: &Row) -> f64 {
        let pair = self.pair(this.series, that.series);
        let are_alike = self.series[this.series].is_cold() == self.series[that.series].is_cold();
        let is_by_wall = self.is_by_wall || !cfg!(target_os = "linux");
        let is_fair =
            |ratio: &f64| !is_by_wall || (1.0 / FAIR_BY_WALL..FAIR_BY_WALL).contains(ratio);
        let within_rounds =
            pair.ratio().filter(|_| are_alike && pair.rounds.len() >= ROUNDS_FOR_A_RATIO);
        within_rounds.filter(is_fair).unwrap_or(this.total() / that.total())
    }
}
