//! Rankings as tables, and in words.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;

use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::units::{blocks, duration, multiple, size, spread};
use super::{
    BAD, DOUBTFUL, Format, GOOD, changes, day_title, faults, gate, history, inputs_in_words,
    machine, verdicts,
};
use crate::Part;
use crate::lab::{Check, Mark, Order, Ranking, Report, Row};
use crate::progress::Remark;
use crate::text::{first_few, grouped};

const DAYS_OF_A_LONG_REPORT: usize = 5;

/// Writes each day's answers, faults and rankings.
pub(super) fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let days: BTreeSet<u8> = report.checks.iter().map(|check| check.day).collect();
    for &day in &days {
        table::heading(out, format, &day_title(report, day))?;
        let checks: Vec<&Check> = report.checks.iter().filter(|check| check.day == day).collect();
        match verdicts::sentence(report, &checks) {
            Some(sentence) => table::paragraph(out, format, &[(Style::new(), sentence)])?,
            None => verdicts::table(report, checks.into_iter()).write(out, format)?,
        }
        faults::write(report, Some(day), format, out)?;

        for ranking in report.rankings.iter().filter(|ranking| ranking.day == day) {
            write_one(report, ranking, format, out)?;
        }
    }
    table::paragraph(out, format, &gate::verdict(report))?;
    if report.rankings.iter().any(|ranking| !ranking.rows.is_empty()) {
        table::line(out, format, Style::new(), &key(report))?;
        table::line(out, format, Style::new(), &machine(report))?;
    }
    if days.len() >= DAYS_OF_A_LONG_REPORT {
        table::line(out, format, Style::new(), "For one row a day and a total, add --summary.")?;
    }
    Ok(())
}

/// What the marks mean, of those that are there.
fn key(report: &Report) -> String {
    let mut key = "Times are for one input.".to_owned();
    let rankings = || report.rankings.iter();
    if report.is_history() {
        let mut changes = rankings().flat_map(|it| &it.steps).flat_map(|step| &step.change);
        key += " A change is from the last time above it";
        let is_open = changes.any(|change| change.order == Order::Unsettled);
        return key + if is_open { "; ? marks one that is not proved." } else { "." };
    }
    if rankings().flat_map(|ranking| &ranking.rows).any(|row| row.mark == Mark::Tied) {
        key += " = marks a tie.";
    }
    if rankings().any(|ranking| ranking.rows.len() > 1) {
        key += " The bars are on a log scale.";
    }
    key
}

pub(super) fn write_one(
    report: &Report,
    ranking: &Ranking,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    if has_other_sizes(report, ranking) || ranking.timed.len() < ranking.inputs {
        let inputs = inputs_in_words(report, ranking);
        table::line(out, format, Style::new(), &format!("Timed on {inputs}:"))?;
    }
    if report.is_history() {
        return history::write(report, ranking, format, out);
    }
    if !ranking.rows.is_empty() {
        ranking_table(report, ranking).write(out, format)?;
    }
    table::paragraph(out, format, &changes::sentences(report, ranking))
}

fn has_other_sizes(report: &Report, ranking: &Ranking) -> bool {
    report.rankings.iter().filter(|one| (one.day, one.part) == (ranking.day, ranking.part)).count()
        > 1
}

/// Such as `1. v3`, `2= v1` in a tie, or `2? v1` where the order is not settled.
pub(super) fn ranked_name(report: &Report, row: &Row) -> String {
    let mark = match row.mark {
        Mark::Ordered => '.',
        Mark::Tied => '=',
        Mark::Unsettled => '?',
    };
    format!("{}{mark} {}", row.rank, report.name(row.variant))
}

fn ranking_table(report: &Report, ranking: &Ranking) -> Table<11> {
    let mut table = Table::new([
        Left(if ranking.part == Part::One { "part 1" } else { "part 2" }),
        Left("method"),
        Right("parse"),
        Right("solve"),
        Right("total"),
        Right("±"),
        Right("allocs"),
        Right("heap"),
        Right("ratio"),
        Left(""),
        Left(""),
    ]);
    let rows = &ranking.rows;
    let only_if = |is_shown: bool, text: String| if is_shown { text } else { String::new() };
    for row in rows {
        let name = ranked_name(report, row);
        let method = ranking.method(row.variant);
        let [parse, solve] =
            [row.parse, row.solve].map(|time| only_if(row.parse > 0.0, duration(time)));
        let spread = spread(row);
        let count = row.heap.map(|heap| grouped(heap.allocations.into())).unwrap_or_default();
        let peak = row.heap.map(|heap| size(heap.peak_bytes)).unwrap_or_default();
        let ratio = row.total() / rows[0].total();
        let [ratio, bar] = [multiple(ratio), bar(ratio)].map(|text| only_if(rows.len() > 1, text));
        let state = if row.keeps_state { "keeps state" } else { "" };
        let style = if row.rank == 1 { GOOD } else { Style::new() };
        let total = duration(row.total());
        table.row(
            style,
            [&name, &method, &parse, &solve, &total, &spread, &count, &peak, &ratio, &bar, &state],
        );
    }
    for &(variant, verdict) in &ranking.unranked {
        let name = format!("-  {}", report.name(variant));
        let method = ranking.method(variant);
        let style = if verdict.is_fault() { BAD } else { DOUBTFUL };
        let word = verdicts::word(verdict);
        table.row(style, [&name, &method, &"", &"", &word, &"", &"", &"", &"", &"", &""]);
    }
    table
}

/// A sliver for the fastest, and a block for each factor of ten.
fn bar(ratio: f64) -> String {
    const SLIVER: f64 = 0.125;
    const LONGEST: f64 = 5.0;
    blocks((SLIVER + ratio.log10()).min(LONGEST))
}

/// What should temper trust in the times.
pub(super) fn remarks(report: &Report, format: Format) -> Vec<(Remark, String)> {
    let mut remarks = Vec::new();
    if report.machine.as_ref().is_some_and(|machine| machine.debug) {
        let warning = "this is a debug build, so its times mean little; build with --release";
        remarks.push((Remark::Warning, warning.to_owned()));
    }
    for ranking in &report.rankings {
        for note in habits(report, ranking).map(|note| (Remark::Note, note)) {
            if !remarks.contains(&note) {
                remarks.push(note);
            }
        }
        if report.summary.is_none() && !report.is_history() {
            remarks.extend(doubt(report, ranking, format).map(|doubt| (Remark::Warning, doubt)));
        }
    }
    remarks
}

/// A note for each habit that bears on the times. A summary has only that on state.
fn habits(report: &Report, ranking: &Ranking) -> impl Iterator<Item = String> {
    type Habit = (fn(&Row) -> bool, [&'static str; 2], &'static str);
    let habits: [Habit; 3] = [
        (|row| row.prints, ["prints;", "print;"], "the output is dropped, but its time counts"),
        (
            |row| row.threads,
            ["uses threads, so its", "use threads, so their"],
            "part is timed by the clock on the wall",
        ),
        (
            |row| row.keeps_state,
            ["keeps state between calls, so it is", "keep state between calls, so they are"],
            "timed on first calls only",
        ),
    ];
    let left_out = if report.summary.is_some() { habits.len() - 1 } else { 0 };
    habits.into_iter().skip(left_out).filter_map(|(has_it, [one, many], effect)| {
        let rows = ranking.rows.iter().filter(|row| has_it(row));
        let names: Vec<&str> = rows.map(|row| report.name(row.variant)).collect();
        let verb = if names.len() == 1 { one } else { many };
        let Ranking { day, part, .. } = ranking;
        let has_any = !names.is_empty();
        has_any.then(|| format!("day {day} {part}: {} {verb} {effect}", first_few(names, "and")))
    })
}

/// Which rows cannot be told apart, besides those for which a sentence on their change says so.
fn doubt(report: &Report, ranking: &Ranking, format: Format) -> Option<String> {
    let is_said = |two: &[Row]| {
        let mut changes = ranking.changes.iter().chain(&ranking.fastest);
        changes::are_shown(report, format)
            && changes.any(|change| {
                change.order == Order::Unsettled
                    && two.iter().all(|row| [change.now, change.other].contains(&row.variant))
            })
    };
    let doubted = ranking.rows.windows(2).filter(|two| two[1].doubt.is_some() && !is_said(two));
    let why = changes::obstacle(doubted.clone().next()?[1].doubt?);
    let name = |row: &Row| report.name(row.variant);
    let pairs = doubted.map(|two| format!("{} from {}", name(&two[0]), name(&two[1])));
    let mut place = format!("day {} {}", ranking.day, ranking.part);
    if has_other_sizes(report, ranking) {
        place += &format!(", {}", inputs_in_words(report, ranking));
    }
    Some(format!("{place}: cannot tell {} (marked ?); {why}", first_few(pairs, "or")))
}
