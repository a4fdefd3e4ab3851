//! `--against` in words: what got faster or slower.

use anstyle::Style;

use super::units::{duration, multiple};
use super::{BAD, DOUBTFUL, Format, GOOD};
use crate::lab::{Change, Obstacle, Order, Ranking, Report};
use crate::text::counted;

/// A sentence for each variant that both sides have. If the fastest variants of the two sides have
/// different names, one more sentence compares those.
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

pub(super) fn sentence(
    report: &Report,
    ranking: &Ranking,
    name: &str,
    change: &Change,
) -> (Style, String) {
    let time = |variant| ranking.row(variant).map(|row| duration(row.total())).unwrap_or_default();
    let (then, now) = (time(change.other), time(change.now));
    let against = report.against.get(report.variants[change.other].side_index);
    let (other, is_revision) = against.map_or(("", true), |it| (&it.name, it.is_revision));
    let figure = figure(change.ratio);
    let (style, word) = match change.order {
        Order::Faster | Order::Slower => mark(change.order),
        Order::Same if change.is_same_code => {
            return (Style::new(), format!("{name} has the same machine code as in {other}."));
        }
        Order::Same if is_revision => {
            return (Style::new(), format!("{name} stayed the same since {other}."));
        }
        Order::Same => return (Style::new(), format!("{name} is as fast as in {other}.")),
        Order::Unsettled => {
            let why = obstacle(change.obstacle);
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

/// A change since a revision in a few words, for the cell of a table.
pub(super) fn phrase(report: &Report, change: &Change) -> (Style, String) {
    let other = &report.against[report.variants[change.other].side_index].name;
    let (style, word) = mark(change.order);
    let phrase = match change.order {
        Order::Faster => format!("{} {word} than {other}", multiple(1.0 / change.ratio)),
        Order::Slower => format!("{} {word} than {other}", multiple(change.ratio)),
        Order::Same => format!("same as {other}"),
        Order::Unsettled => format!("no change proved since {other}"),
    };
    (style, phrase)
}

/// Whether the results hold these sentences.
pub(super) fn are_shown(report: &Report, format: Format) -> bool {
    format != Format::Json && report.summary.is_none()
}

/// Such as `2.00× the time`, or `3.10× the speed` for what has got faster.
pub(super) fn figure(ratio: f64) -> String {
    if ratio < 1.0 {
        format!("{} the speed", multiple(1.0 / ratio))
    } else {
        format!("{} the time", multiple(ratio))
    }
}

/// The mark of a change in a table, and the style of its row.
pub(super) fn mark(order: Order) -> (Style, &'static str) {
    match order {
        Order::Faster => (GOOD, "faster"),
        Order::Same => (Style::new(), "same"),
        Order::Slower => (BAD, "slower"),
        Order::Unsettled => (Style::new(), "?"),
    }
}

/// Why two variants cannot be told apart.
pub(super) fn obstacle(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::FewRounds(rounds) => {
            format!(
                "only {} fit in the time, and --time SECONDS buys more",
                counted(rounds, "round")
            )
        }
        Obstacle::ShortFirstCalls => "only first calls count, and these are too short".to_owned(),
        Obstacle::FirstCallsDiffer => {
            "their first calls, as your own program makes them, do not bear out what later calls show"
                .to_owned()
        }
        Obstacle::Noise => {
            "they are too close for how busy the machine is; --time SECONDS may help".to_owned()
        }
    }
}
