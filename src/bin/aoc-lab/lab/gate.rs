//! `--fail-if-slower`: holding each side's fastest variant to the other's, whatever their names.
//!
//! Which variant is the fastest may itself be unsettled. So the code is proved slower only if *all*
//! of its variants lose to one of the other side, and proved within the limit only if one of its
//! variants keeps up with all of those.

use super::order::{DIFFERENCE, WIDEST_TIE};
use super::rounds::Rounds;
use super::{Attempt, Check, Entrant, Report, Side, Verdict};
use crate::Part;

/// How a part stands to the slowdown that is allowed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Gate {
    Passed,
    Failed,
    Unsettled,
}

/// A part that could not be held to the limit.
pub(crate) struct Gap {
    pub(crate) day: u8,
    pub(crate) part: Part,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    /// The other side answers it, and this side does not. Only this one is a fault.
    Lost,
    NoInput,
    /// The other side lacks it, or has a placeholder.
    New,
    /// Neither side has more than a placeholder.
    NotWritten,
    /// `--variant` or `--skip` leaves one side without a variant.
    LeftOut,
    NoRightVariant,
}

pub(super) fn gaps(report: &Report) -> Vec<Gap> {
    let gap = |(day, part)| Some(Gap { day, part, cause: cause(report, day, part)? });
    report.parts().into_iter().filter_map(gap).collect()
}

fn cause(report: &Report, day: u8, part: Part) -> Option<Cause> {
    let checks = || report.checks.iter().filter(|check| (check.day, check.part) == (day, part));
    let is_left_out = |side| {
        let all = || report.variants.iter().filter(|it| it.side == side && it.solves(day, part));
        all().next().is_some() && all().all(|variant| !variant.is_chosen)
    };
    let any = |check: &Check, side, is_so: fn(&Attempt) -> bool| {
        check.attempts.iter().any(|one| report.variants[one.variant].side == side && is_so(one))
    };
    let is_written =
        |side| checks().any(|it| any(it, side, |one| one.verdict != Verdict::NotWritten));
    let is_lost = |check: &Check| {
        let has_result = |one: &Attempt| one.result().is_some();
        check.is_judged
            && any(check, Side::Other, has_result)
            && !any(check, Side::Current, has_result)
    };
    let rankings = || report.rankings.iter().filter(|it| (it.day, it.part) == (day, part));

    if is_left_out(Side::Current) || is_left_out(Side::Other) {
        Some(Cause::LeftOut)
    } else if checks().any(is_lost) {
        Some(Cause::Lost)
    } else if rankings().next().is_none() {
        Some(Cause::NoInput)
    } else if rankings().all(|ranking| ranking.gate.is_some()) {
        None
    } else if is_written(Side::Other) {
        Some(Cause::NoRightVariant)
    } else if is_written(Side::Current) {
        Some(Cause::New)
    } else {
        Some(Cause::NotWritten)
    }
}

impl Rounds {
    /// The verdict, if both sides have a right variant, and the pairs that more rounds could
    /// settle.
    pub(super) fn gate(
        &self,
        percent: f64,
        variants: &[Entrant],
    ) -> Option<(Gate, Vec<[usize; 2]>)> {
        let of = |side| {
            let all = 0..self.series.len();
            Vec::from_iter(all.filter(|&index| variants[self.series[index].variant].side == side))
        };
        let (news, olds) = (of(Side::Current), of(Side::Other));
        let bound = 1.0 + percent / 100.0;
        let loses = |new, old| self.pair(new, old).is_above(bound.max(DIFFERENCE));
        let keeps_up = |new, old| self.pair(old, new).is_above(1.0 / bound.max(WIDEST_TIE));

        if news.is_empty() || olds.is_empty() {
            None
        } else if olds.iter().all(|&old| news.iter().any(|&new| self.pair(new, old).is_same_code)) {
            Some((Gate::Passed, Vec::new()))
        } else if olds.iter().any(|&old| news.iter().all(|&new| loses(new, old))) {
            Some((Gate::Failed, Vec::new()))
        } else if news.iter().any(|&new| olds.iter().all(|&old| keeps_up(new, old))) {
            Some((Gate::Passed, Vec::new()))
        } else {
            let pairs = news.iter().flat_map(|&new| olds.iter().map(move |&old| [new, old]));
            let open = pairs.filter(|&[new, old]| !loses(new, old) && !keeps_up(new, old));
            Some((Gate::Unsettled, open.collect()))
        }
    }
}
