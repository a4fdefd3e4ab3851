//! Rankings as tables, and in words.

use std::io::{self, Write};

use anstyle::Style;

use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::units::{duration, multiple};
use crate::Part;
use crate::cli::args::Format;
use crate::cli::console::{BAD, Console, DOUBTFUL, GOOD, counted};
use crate::cli::contests::{Contest, Unranked};
use crate::cli::lineup::Lineup;
use crate::lab::{Order, Place};
use crate::text::listed;

/// Tells what should temper trust in the times.
pub(in crate::cli) fn remark_on(contests: &[Contest], console: &mut Console) {
    for contests in contests.chunk_by(|a, b| (a.day, a.part) == (b.day, b.part)) {
        let part = format!("day {} {}", contests[0].day, contests[0].part);
        let names = |test: fn(&Contest, &Place) -> bool| {
            let found = contests.iter().flat_map(|contest| {
                contest.ranking.places.iter().filter(move |place| test(contest, place))
            });
            let names: std::collections::BTreeSet<&str> =
                found.map(|place| place.entrant.name.as_str()).collect();
            names.into_iter()
        };
        for name in names(|contest, place| contest.prints(place.entrant)) {
            console.note(format_args!(
                "{part}: {name} prints; the output is dropped, but its time counts"
            ));
        }
        for name in names(|_, place| place.uses_threads) {
            console.note(format_args!(
                "{part}: {name} uses threads, so it is timed by the clock on the wall"
            ));
        }
        for contest in contests {
            let pairs: Vec<[&Place; 2]> = contest.ranking.unsettled().collect();
            if let Some(&[first, second]) = pairs.first() {
                let names = pairs
                    .iter()
                    .map(|[a, b]| format!("{} from {}", a.entrant.name, b.entrant.name));
                let size = if contests.len() > 1 {
                    format!(", {}", contest.label())
                } else {
                    String::new()
                };
                console.warn(format_args!(
                    "{part}{size}: {} to tell {}; ? marks their ranks",
                    obstacle(first, second),
                    listed(names, "or")
                ));
            }
        }
    }
    if contests.iter().any(|contest| contest.cases.len() == 1 && !contest.ranking.places.is_empty())
    {
        console.note("a repeated input flatters branchy code; give several of each day");
    }
}

/// Why the order of two variants is not settled.
fn obstacle(this: &Place, that: &Place) -> String {
    if this.has_few_rounds() || that.has_few_rounds() {
        format!(
            "only {} fit in the time, too few",
            counted(this.rounds().min(that.rounds()), "round")
        )
    } else {
        "the machine is too busy".to_owned()
    }
}

/// Writes a contest's table, and what changed since the revision. Its inputs are named if other
/// sizes were timed too, or if only some were timed.
pub(in crate::cli) fn write(
    contest: &Contest,
    has_other_sizes: bool,
    lineup: &Lineup,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    if has_other_sizes || contest.timed() < contest.cases.len() {
        table::line(out, format, Style::new(), &format!("Timed on {}:", contest.label()))?;
    }
    ranking_table(contest).write(out, format)?;

    let twins = lineup.twins(contest.day, contest.part).into_iter();
    let twins: Vec<[&Place; 2]> = twins
        .filter_map(|[now, then]| {
            Some([contest.ranking.place_of(now)?, contest.ranking.place_of(then)?])
        })
        .collect();
    for &[now, then] in &twins {
        let (style, words) = change(now, then, lineup.revision.as_deref().unwrap_or_default());
        table::line(out, format, style, &words)?;
    }
    if twins.is_empty() || format == Format::Markdown { Ok(()) } else { writeln!(out) }
}

fn change(now: &Place, then: &Place, revision: &str) -> (Style, String) {
    let (name, ratio) = (&now.entrant.name, now.ratio_to(then));
    let times = format!("from {} to {}", duration(then.total()), duration(now.total()));
    match now.against(then) {
        Order::Faster => (
            GOOD,
            format!(
                "{name} got faster since {revision}: {} the speed, {times}.",
                multiple(1.0 / ratio)
            ),
        ),
        Order::Slower => (
            BAD,
            format!("{name} got slower since {revision}: {} the time, {times}.", multiple(ratio)),
        ),
        Order::Same => (Style::new(), format!("{name} stayed the same since {revision}.")),
        Order::Unsettled => (
            DOUBTFUL,
            format!("{name}: {} to tell whether it differs from {revision}.", obstacle(now, then)),
        ),
    }
}

/// Such as `1. v3`, `2= v1` in a tie, or `2? v1` where the order is not settled.
pub(super) fn ranked_name(contest: &Contest, place: &Place) -> String {
    let mark = match (contest.ranking.is_settled(place), contest.ranking.is_tied(place)) {
        (false, _) => '?',
        (true, true) => '=',
        (true, false) => '.',
    };
    format!("{}{mark} {}", place.rank, place.entrant.name)
}

fn ranking_table(contest: &Contest) -> Table<8> {
    let part = if contest.part == Part::One { "part 1" } else { "part 2" };
    let mut table = Table::new([
        Left(part),
        Left("method"),
        Right("parse"),
        Right("solve"),
        Right("total"),
        Right("±"),
        Right("ratio"),
        Left(""),
    ]);
    let places = &contest.ranking.places;
    for place in places {
        let [parse, solve, total] = [place.parse, place.solve, place.total()].map(duration);
        let spread = format!("{:.0}%", 100.0 * place.spread / place.total());
        let (name, method) = (ranked_name(contest, place), contest.method_of(place.entrant));
        let (ratio, style) =
            (place.total() / places[0].total(), if place.rank == 1 { GOOD } else { Style::new() });
        table.row(
            style,
            [&name, &method, &parse, &solve, &total, &spread, &multiple(ratio), &bar(ratio)],
        );
    }
    for (member, method, why) in &contest.members {
        if let Some(why) = why {
            let (name, style) = (
                format!("-  {}", member.entrant.name),
                if *why == Unranked::Declined { DOUBTFUL } else { BAD },
            );
            table.row(style, [&name, method, &"", &"", &why.word(), &"", &"", &""]);
        }
    }
    table
}

/// One block for the fastest, and two more for each factor of ten.
fn bar(ratio: f64) -> String {
    const LONGEST: usize = 11;
    let halves = (2.0 + 4.0 * ratio.log10()).round().min(2.0 * LONGEST as f64) as usize;
    "█".repeat(halves / 2) + &"▌".repeat(halves % 2)
}
