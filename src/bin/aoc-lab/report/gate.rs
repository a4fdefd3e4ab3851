//! `--fail-if-slower` in words: what is past the limit, what is lost, and what was not compared.

use std::collections::BTreeSet;

use anstyle::Style;
use serde_json::{Value, json};

use super::changes::{are_shown, obstacle};
use super::units::multiple;
use super::{BAD, DOUBTFUL, Format, GOOD};
use crate::Part;
use crate::lab::{Cause, Change, Gap, Gate, Order, Ranking, Report};
use crate::text::{days_in_words, listed};

/// A sentence for each part that fails, or else one for all, and then what it does not cover.
pub(super) fn verdict(report: &Report) -> Vec<(Style, String)> {
    let Some((limit, other)) = limit(report) else { return Vec::new() };
    let with_cause = |cause| {
        let gaps = report.gaps.iter().filter(|gap| gap.cause == cause);
        in_words(report, &gaps.map(|gap| (gap.day, gap.part)).collect())
    };
    let failure = |(ranking, change): (&Ranking, &Change)| {
        let Ranking { day, part, .. } = ranking;
        let figure = multiple(change.ratio);
        (BAD, format!("Day {day} {part} is {limit}: its fastest takes {figure} the time."))
    };
    let mut lines: Vec<_> = with_gate(report, Gate::Failed).map(failure).collect();
    lines.extend(with_cause(Cause::Lost).map(|parts| {
        (BAD, format!("Lost: {parts}, which {other} answers and this side does not."))
    }));

    let unsettled = with_gate(report, Gate::Unsettled).map(|(it, _)| (it.day, it.part));
    let unsettled = in_words(report, &unsettled.collect());
    if lines.is_empty() {
        lines.push(if unsettled.is_some() {
            (DOUBTFUL, format!("No part is proved {limit}."))
        } else if with_gate(report, Gate::Passed).next().is_none() {
            (DOUBTFUL, format!("No part could be compared with {other}."))
        } else if report.gaps.is_empty() {
            (GOOD, format!("No part is {limit}."))
        } else {
            (GOOD, format!("No part that could be compared is {limit}."))
        });
    }
    lines.extend(unsettled.map(|parts| (DOUBTFUL, format!("Not settled: {parts}."))));
    for (cause, why) in [
        (Cause::NoInput, "with no input to time".to_owned()),
        (
            Cause::NoRightVariant,
            "where one side has no variant that is right and above doubt".to_owned(),
        ),
        (Cause::LeftOut, "where --variant or --skip leaves out one side".to_owned()),
        (Cause::New, format!("which {other} does not answer")),
        (Cause::NotWritten, "not written yet".to_owned()),
    ] {
        lines.extend(
            with_cause(cause).map(|parts| (DOUBTFUL, format!("Not compared: {parts}, {why}."))),
        );
    }
    lines
}

/// Why parts are not settled, where no sentence on their change says so already.
pub(super) fn doubts(report: &Report, format: Format) -> Vec<String> {
    let Some((limit, _)) = limit(report) else { return Vec::new() };
    let doubt = |(Ranking { day, part, .. }, change): (&Ranking, &Change)| {
        let is_said = are_shown(report, format) && change.order == Order::Unsettled;
        let why = obstacle(change.obstacle);
        (!is_said).then(|| format!("day {day} {part}: cannot tell whether it is {limit}; {why}"))
    };
    with_gate(report, Gate::Unsettled).filter_map(doubt).collect()
}

pub(super) fn gaps(report: &Report) -> Value {
    let row = |gap: &Gap| json!({ "day": gap.day, "part": gap.part.number(), "reason": gap.cause });
    report.gaps.iter().map(row).collect()
}

/// Such as `more than 10% slower than main`, and that name.
fn limit(report: &Report) -> Option<(String, &str)> {
    let other = &report.against.last()?.name;
    Some((format!("more than {}% slower than {other}", report.allowed_slowdown?), other))
}

fn with_gate(report: &Report, gate: Gate) -> impl Iterator<Item = (&Ranking, &Change)> {
    let rankings = report.rankings.iter().filter(move |ranking| ranking.gate == Some(gate));
    rankings.filter_map(|ranking| Some((ranking, ranking.fastest.as_ref()?)))
}

/// Such as `days 3 and 4 and day 7 part 2`, unless there are no `parts`.
fn in_words(report: &Report, parts: &BTreeSet<(u8, Part)>) -> Option<String> {
    let all = report.parts();
    let is_whole = |day: &u8| all.iter().all(|one| one.0 != *day || parts.contains(one));
    let days: BTreeSet<u8> = parts.iter().map(|&(day, _)| day).filter(is_whole).collect();
    let halves = parts.iter().filter(|(day, _)| !days.contains(day));
    let mut words = Vec::from_iter((!days.is_empty()).then(|| days_in_words(&days)));
    words.extend(halves.map(|(day, part)| format!("day {day} {part}")));
    (!words.is_empty()).then(|| listed(words, "and"))
}
