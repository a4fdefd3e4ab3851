//! A year at a glance: the fastest right variant of each part, and what each day adds up to.

use std::ops::Add;

use super::order::{DIFFERENCE, WIDEST_TIE};
use super::{Order, Puzzle, Ranking, Report, Row, Side, Verdict};
use crate::Part;

pub(crate) struct Summary {
    pub(crate) days: Vec<DaySummary>,
}

pub(crate) struct DaySummary {
    pub(crate) day: u8,
    /// Those that are asked for.
    pub(crate) parts: Vec<(Part, Best)>,
    /// The nanoseconds that are in the times of both parts, though the work is done once.
    pub(crate) shared: f64,
    /// With `--against`, for the parts that both sides have a time for.
    pub(crate) shift: Option<Shift>,
}

/// How a sum of times has changed since the other side, in nanoseconds.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    /// How many parts are in the sum.
    pub(crate) parts: usize,
    pub(crate) then: f64,
    pub(crate) now: f64,
    /// The least and the most that it is proved to be now.
    least: f64,
    most: f64,
}

impl Add for Shift {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            parts: self.parts + other.parts,
            then: self.then + other.then,
            now: self.now + other.now,
            least: self.least + other.least,
            most: self.most + other.most,
        }
    }
}

impl Shift {
    /// A sum has changed only if it has at the worst that is proved of each of its parts.
    pub(crate) fn order(self) -> Order {
        if self.least > DIFFERENCE * self.then {
            Order::Slower
        } else if DIFFERENCE * self.most < self.then {
            Order::Faster
        } else if self.most < WIDEST_TIE * self.then && self.then < WIDEST_TIE * self.least {
            Order::Same
        } else {
            Order::Unsettled
        }
    }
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
        let sum = self.parts.iter().filter_map(|(_, best)| best.time()).reduce(f64::add)?;
        Some(sum - self.shared)
    }
}

impl Summary {
    pub(super) fn of(report: &Report) -> Self {
        let of_day = |&Puzzle { day, ref parts, .. }: &Puzzle| {
            let rankings: Vec<&Ranking> =
                parts.iter().filter_map(|&part| largest(report, day, part)).collect();
            let best = |&part| {
                (
                    part,
                    largest(report, day, part).map_or(Best::Missing(None), |it| best(report, it)),
                )
            };
            let fastest = rankings.iter().filter_map(|&it| Some((it, own_fastest(report, it)?)));
            DaySummary {
                day,
                parts: parts.iter().map(best).collect(),
                shared: shared(report, &Vec::from_iter(fastest)),
                shift: shift(report, &rankings),
            }
        };
        Self { days: report.puzzles.iter().map(of_day).collect() }
    }

    pub(crate) fn time(&self) -> Option<f64> {
        self.days.iter().filter_map(DaySummary::time).reduce(f64::add)
    }

    pub(crate) fn shift(&self) -> Option<Shift> {
        self.days.iter().filter_map(|day| day.shift).reduce(Shift::add)
    }

    /// A day's part of the total, from 0 to 1.
    pub(crate) fn share(&self, day: &DaySummary) -> Option<f64> {
        Some(day.time()? / self.time()?)
    }
}

/// The ranking of a part on its largest inputs.
fn largest(report: &Report, day: u8, part: Part) -> Option<&Ranking> {
    report.rankings.iter().rfind(|one| (one.day, one.part) == (day, part))
}

fn is_own(report: &Report, variant: usize) -> bool {
    report.variants[variant].side == Side::Current
}

fn own_fastest<'r>(report: &Report, ranking: &'r Ranking) -> Option<&'r Row> {
    ranking.rows.iter().find(|row| is_own(report, row.variant))
}

fn best(report: &Report, ranking: &Ranking) -> Best {
    match own_fastest(report, ranking) {
        Some(row) => Best::Timed {
            variant: row.variant,
            time: row.total(),
            is_unsettled: ranking.is_lead_open,
        },
        None => {
            let own = ranking.unranked.iter().filter(|(variant, _)| is_own(report, *variant));
            Best::Missing(own.map(|(_, verdict)| *verdict).min())
        }
    }
}

/// The nanoseconds of work that a row of each part of one day and side have in common.
fn shared(report: &Report, rows: &[(&Ranking, &Row)]) -> f64 {
    let &[(first_ranking, first), (second_ranking, second)] = rows else { return 0.0 };
    // One call can stand for the other part only if it is right there too.
    let also_answers = |row: &Row, other: &Ranking| {
        let own = &report.variants[row.variant];
        let is_twin = |&twin: &usize| {
            let variant = &report.variants[twin];
            variant.description.gives_both_parts
                && (variant.side, &variant.description.place) == (own.side, &own.description.place)
                && other.unranked.iter().all(|&(unranked, _)| unranked != twin)
        };
        own.description.gives_both_parts && report.chosen(other.day, other.part).iter().any(is_twin)
    };
    let parser = |row: &Row| &report.variants[row.variant].description.parser;
    if also_answers(first, second_ranking) || also_answers(second, first_ranking) {
        first.total().min(second.total())
    } else if parser(first).is_some() && parser(first) == parser(second) {
        first.parse.min(second.parse)
    } else {
        0.0
    }
}

/// How the fastest variants of one day have changed.
fn shift(report: &Report, rankings: &[&Ranking]) -> Option<Shift> {
    let mut nows = Vec::new();
    let mut thens = Vec::new();
    let mut shifts = Vec::new();
    for &ranking in rankings {
        let Some(change) = &ranking.fastest else { continue };
        let (now, then) = (ranking.row(change.now)?, ranking.row(change.other)?);
        nows.push((ranking, now));
        thens.push((ranking, then));
        let [least, most] = change.bounds.map(|ratio| ratio * then.total());
        shifts.push(Shift { parts: 1, then: then.total(), now: now.total(), least, most });
    }
    let sum = shifts.into_iter().reduce(Shift::add)?;
    // What is proved of the whole times is taken to hold for what is left without the shared work.
    let left = 1.0 - shared(report, &nows) / sum.now;
    let then = sum.then - shared(report, &thens);
    Some(Shift { then, now: left * sum.now, least: left * sum.least, most: left * sum.most, ..sum })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_judged_by_the_worse_end_of_its_range() {
        for (least, most, order) in [
            (103.0, 110.0, Order::Slower),
            (102.0, 110.0, Order::Unsettled),
            (97.0, 103.0, Order::Same),
            (90.0, 98.0, Order::Unsettled),
            (90.0, 97.0, Order::Faster),
        ] {
            let shift = Shift { parts: 1, then: 100.0, now: least, least, most };
            assert_eq!(shift.order(), order, "from {least} to {most}");
        }
    }
}
