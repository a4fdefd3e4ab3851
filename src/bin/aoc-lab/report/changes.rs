//! `--against` in words: what got faster or slower, and whether that is within the limit.

use anstyle::Style;

use super::units::{duration, multiple};
use super::{BAD, DOUBTFUL, GOOD};
use crate::lab::{Change, Doubt, Gate, Order, Ranking, Report};
use crate::text::counted;

/// A sentence for each variant that both sides have, and one for their fastest if those differ.
pub(super) fn sentences(report: &Report, ranking: &Ranking) -> Vec<(Style, String)> {
    let of_twins = |change: &Change| sentence(report, ranking, report.name(change.now), change);
    let mut sentences: Vec<_> = ranking.changes.iter().map(of_twins).collect();
    if let Some(fastest @ Change { now, other, .. }) = &ranking.fastest
        && ranking.changes.iter().all(|twins| (twins.now, twins.other) != (*now, *other))
    {
        let subject = format!("The fastest ({} beside {})", report.name(*now), report.name(*other));
        sentences.push(sentence(report, ranking, &subject, fastest));
    }
    sentences
}

fn sentence(report: &Report, ranking: &Ranking, name: &str, change: &Change) -> (Style, String) {
    let time = |variant| ranking.row(variant).map(|row| duration(row.total())).unwrap_or_default();
    let (then, now) = (time(change.other), time(change.now));
    let (other, is_revision) =
        report.against.last().map_or(("", true), |it| (&it.name, it.is_revision));
    let (style, word, figure) = match change.order {
        Order::Faster => (GOOD, "faster", format!("{} the speed", multiple(1.0 / change.ratio))),
        Order::Slower => (BAD, "slower", format!("{} the time", multiple(change.ratio))),
        Order::Same if is_revision => {
            return (Style::new(), format!("{name} stayed the same since {other}."));
        }
        Order::Same => return (Style::new(), format!("{name} is as fast as in {other}.")),
        Order::Unsettled => {
            let why = obstacle(change.doubt);
            return (
                DOUBTFUL,
                format!("{name}: cannot tell whether it differs from {other}; {why}."),
            );
        }
    };
    if is_revision {
        (style, format!("{name} got {word} since {other}: {figure}, from {then} to {now}."))
    } else {
        (style, format!("{name} is {word} than in {other}: {figure}, {now} against {then}."))
    }
}

/// The verdict of `--fail-if-slower`: a sentence for each part that fails, or else one for all.
pub(super) fn gate(report: &Report) -> Vec<(Style, String)> {
    let Some(limit) = limit(report) else { return Vec::new() };
    let failure = |(ranking, change): (&Ranking, &Change)| {
        let (day, part, figure) = (ranking.day, ranking.part, multiple(change.ratio));
        (BAD, format!("Day {day} {part} is {limit}: its fastest takes {figure} the time."))
    };
    let failures: Vec<_> = with_gate(report, Gate::Failed).map(failure).collect();
    match gate_doubts(report).is_empty() {
        _ if !failures.is_empty() => failures,
        true => vec![(GOOD, format!("No part is {limit}."))],
        false => vec![(DOUBTFUL, format!("No part is proved {limit}."))],
    }
}

/// Where `--fail-if-slower` cannot tell.
pub(super) fn gate_doubts(report: &Report) -> Vec<String> {
    let Some(limit) = limit(report) else { return Vec::new() };
    let doubt = |ranking: &Ranking, why: &str| {
        format!("day {} {}: cannot tell whether it is {limit}; {why}", ranking.day, ranking.part)
    };
    let unsettled = with_gate(report, Gate::Unsettled);
    let mut doubts: Vec<_> =
        unsettled.map(|(ranking, it)| doubt(ranking, &obstacle(it.doubt))).collect();
    let one_sided = report.rankings.iter().filter(|ranking| ranking.gate.is_none());
    doubts.extend(one_sided.map(|ranking| doubt(ranking, "one side has no right variant")));
    if report.rankings.is_empty() {
        doubts.push(format!("cannot tell whether any part is {limit}; nothing was timed"));
    }
    doubts
}

/// Such as `more than 10% slower than main`.
fn limit(report: &Report) -> Option<String> {
    Some(format!(
        "more than {}% slower than {}",
        report.allowed_slowdown?,
        report.against.last()?.name
    ))
}

fn with_gate(report: &Report, gate: Gate) -> impl Iterator<Item = (&Ranking, &Change)> {
    let rankings = report.rankings.iter().filter(move |ranking| ranking.gate == Some(gate));
    rankings.filter_map(|ranking| Some((ranking, ranking.fastest.as_ref()?)))
}

/// Why two variants cannot be told apart.
pub(super) fn obstacle(doubt: Doubt) -> String {
    match doubt {
        Doubt::FewRounds(rounds) => {
            format!(
                "only {} fit in the time, and --time SECONDS buys more",
                counted(rounds, "round")
            )
        }
        Doubt::ShortFirstCalls => "only first calls count, and these are too short".to_owned(),
        Doubt::Noise => {
            "they are too close for how busy the machine is; --time SECONDS may help".to_owned()
        }
    }
}
