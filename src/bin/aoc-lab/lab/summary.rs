//! A year at a glance: the fastest right variant of each part, and what each day adds up to.

use super::{Mark, Puzzle, Report, Side, Verdict};
use crate::Part;

pub(crate) struct Summary {
    pub(crate) days: Vec<DaySummary>,
}

pub(crate) struct DaySummary {
    pub(crate) day: u8,
    /// Those that are asked for.
    pub(crate) parts: Vec<(Part, Best)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Best {
    /// Its nanoseconds on the largest inputs, and whether a rival may be as fast.
    Timed { variant: usize, time: f64, is_unsettled: bool },
    /// No variant is right. This is the best verdict of any that ran.
    Missing(Option<Verdict>),
}

impl Best {
    pub(crate) fn time(self) -> Option<f64> {
        match self {
            Self::Timed { time, .. } => Some(time),
            Self::Missing(_) => None,
        }
    }
}

impl DaySummary {
    /// That of the parts that have a time, if any has.
    pub(crate) fn time(&self) -> Option<f64> {
        self.parts.iter().filter_map(|(_, best)| best.time()).reduce(|sum, time| sum + time)
    }
}

impl Summary {
    pub(super) fn of(report: &Report) -> Self {
        let of_day = |&Puzzle { day, ref parts, .. }: &Puzzle| {
            let parts = parts.iter().map(|&part| (part, best(report, day, part)));
            DaySummary { day, parts: parts.collect() }
        };
        Self { days: report.puzzles.iter().map(of_day).collect() }
    }

    pub(crate) fn time(&self) -> Option<f64> {
        self.days.iter().filter_map(DaySummary::time).reduce(|sum, time| sum + time)
    }

    /// A day's part of the total, from 0 to 1.
    pub(crate) fn share(&self, day: &DaySummary) -> Option<f64> {
        Some(day.time()? / self.time()?)
    }
}

fn best(report: &Report, day: u8, part: Part) -> Best {
    let is_own = |variant: usize| report.variants[variant].side == Side::Current;
    let Some(ranking) = report.rankings.iter().rfind(|one| (one.day, one.part) == (day, part))
    else {
        return Best::Missing(None);
    };
    let mut own = ranking.rows.iter().filter(|row| is_own(row.variant));
    match own.next() {
        Some(row) => {
            let is_unsettled =
                row.mark == Mark::Unsettled && own.next().is_some_and(|it| it.doubt.is_some());
            Best::Timed { variant: row.variant, time: row.total(), is_unsettled }
        }
        None => {
            let own = ranking.unranked.iter().filter(|(variant, _)| is_own(*variant));
            Best::Missing(own.map(|(_, verdict)| *verdict).min())
        }
    }
}
