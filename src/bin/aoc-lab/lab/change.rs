//! What `--against` compares: which rows stand beside each other, and how the time has changed.

use super::rounds::Rounds;
use super::{Obstacle, Order, Report, Row, Side};

/// How a variant compares with one on the other side, or of an earlier revision.
pub(crate) struct Change {
    pub(crate) now: usize,
    pub(crate) other: usize,
    pub(crate) order: Order,
    /// The time now, as a multiple of the other.
    pub(crate) ratio: f64,
    /// The least and the most that this ratio is proved to be, surely enough to add up all parts.
    pub(super) bounds: [f64; 2],
    pub(crate) obstacle: Obstacle,
    /// Whether both run the same machine code. Then only one of them was timed.
    pub(crate) is_same_code: bool,
}

/// One of several revisions, or the working tree after them.
pub(crate) struct HistoryStep {
    /// Its index in the report's `against`, or nothing for the working tree.
    pub(crate) revision: Option<usize>,
    /// Its fastest right variant.
    pub(crate) variant: Option<usize>,
    /// That beside the one of the last step before it that has one.
    pub(crate) change: Option<Change>,
}

/// The rows of one ranking from the fastest, seen by whose they are.
#[derive(Clone, Copy)]
pub(super) struct Sides<'r> {
    pub(super) rows: &'r [Row],
    pub(super) report: &'r Report,
}

impl<'r> Sides<'r> {
    /// The rows of a revision, or of the current side.
    pub(super) fn of(self, revision: Option<usize>) -> impl Iterator<Item = &'r Row> {
        self.rows.iter().filter(move |row| self.report.variants[row.variant].is_of(revision))
    }

    /// Each row of the current side, beside the row of its name on the one other side.
    pub(super) fn twins(self) -> Vec<[&'r Row; 2]> {
        let name = |row: &Row| &self.report.variants[row.variant].base_name;
        let with_twin = |now| Some([now, self.of(Some(0)).find(|other| name(other) == name(now))?]);
        self.of(None).filter(|_| !self.report.is_history()).filter_map(with_twin).collect()
    }

    /// The first row of the current side, and that of the oldest other side that has one.
    pub(super) fn fastest(self) -> Option<[&'r Row; 2]> {
        let variant = |row: &Row| &self.report.variants[row.variant];
        let others = self.rows.iter().filter(|row| variant(row).side == Side::Other);
        Some([self.of(None).next()?, others.min_by_key(|row| variant(row).side_index)?])
    }

    /// The revisions in the order of history, and the working tree, if there are several.
    fn revisions(self) -> impl Iterator<Item = Option<usize>> {
        let all = (0..self.report.against.len()).map(Some).chain([None]);
        all.filter(move |_| self.report.is_history())
    }

    /// The first row of each of those, beside that of the one before.
    pub(super) fn neighbours(self) -> Vec<[&'r Row; 2]> {
        let timed: Vec<&Row> = self.revisions().filter_map(|one| self.of(one).next()).collect();
        timed.windows(2).map(|two| [two[1], two[0]]).collect()
    }

    pub(super) fn steps(self, rounds: &Rounds) -> Vec<HistoryStep> {
        let neighbours = self.neighbours();
        let step = |revision| {
            let variant = self.of(revision).next().map(|row| row.variant);
            let both = neighbours.iter().find(|[now, _]| Some(now.variant) == variant);
            HistoryStep { revision, variant, change: both.map(|&both| self.change(rounds, both)) }
        };
        self.revisions().map(step).collect()
    }

    pub(super) fn change(self, rounds: &Rounds, [now, other]: [&Row; 2]) -> Change {
        let pair = rounds.pair(now.series, other.series);
        Change {
            now: now.variant,
            other: other.variant,
            order: pair.order(),
            is_same_code: pair.is_same_code,
            ratio: rounds.ratio(now, other),
            bounds: pair.among(self.report.parts().len()).bounds(),
            obstacle: rounds.obstacle(now.series, other.series),
        }
    }
}
