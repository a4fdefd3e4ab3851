//! Rankings as tables, and in words.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;

use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::units::{blocks, duration, multiple, size};
use super::{BAD, DOUBTFUL, Format, GOOD, changes, day_title, faults, machine, verdicts};
use crate::Part;
use crate::lab::{Check, Mark, Ranking, Report, Row};
use crate::progress::Remark;
use crate::text::{counted, grouped, listed, shown};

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
    table::paragraph(out, format, &changes::gate(report))?;
    if report.rankings.iter().any(|ranking| !ranking.rows.is_empty()) {
        let key = "Times are for one input. = marks a tie; the bars are on a log scale.";
        table::line(out, format, Style::new(), key)?;
        table::line(out, format, Style::new(), &machine(report))?;
    }
    if days.len() >= DAYS_OF_A_LONG_REPORT {
        table::line(out, format, Style::new(), "For one row a day and a total, add --summary.")?;
    }
    Ok(())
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
    if !ranking.rows.is_empty() {
        ranking_table(report, ranking).write(out, format)?;
    }
    table::paragraph(out, format, &changes::sentences(report, ranking))
}

fn has_other_sizes(report: &Report, ranking: &Ranking) -> bool {
    report.rankings.iter().filter(|one| (one.day, one.part) == (ranking.day, ranking.part)).count()
        > 1
}

/// Which inputs were timed, such as `input.txt, 8,342 bytes`.
pub(super) fn inputs_in_words(report: &Report, ranking: &Ranking) -> String {
    let (all, size) = (counted(ranking.inputs, "input"), counted(ranking.bytes, "byte"));
    match ranking.timed.len() {
        timed if timed < ranking.inputs => {
            format!("a sample of {timed} from {all} of about {size}")
        }
        1 => format!("{}, {size}", shown(&report.inputs[ranking.timed[0]].name)),
        _ => format!("{all} of about {size}"),
    }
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
        let (name, method) = (ranked_name(report, row), ranking.method(row.variant));
        let [parse, solve] =
            [row.parse, row.solve].map(|time| only_if(row.parse > 0.0, duration(time)));
        let spread = format!("{:.0}%", 100.0 * row.spread / row.total());
        let count = row.heap.map(|heap| grouped(heap.allocations.into())).unwrap_or_default();
        let peak = row.heap.map(|heap| size(heap.peak_bytes)).unwrap_or_default();
        let ratio = row.total() / rows[0].total();
        let [ratio, bar] = [multiple(ratio), bar(ratio)].map(|text| only_if(rows.len() > 1, text));
        let state = if row.keeps_state { "keeps state" } else { "" };
        let (style, total) =
            (if row.rank == 1 { GOOD } else { Style::new() }, duration(row.total()));
        table.row(
            style,
            [&name, &method, &parse, &solve, &total, &spread, &count, &peak, &ratio, &bar, &state],
        );
    }
    for &(variant, verdict) in &ranking.unranked {
        let (name, method) = (format!("-  {}", report.name(variant)), ranking.method(variant));
        let (style, word) =
            (if verdict.is_fault() { BAD } else { DOUBTFUL }, verdicts::word(verdict));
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
pub(super) fn remarks(report: &Report) -> Vec<(Remark, String)> {
    let mut remarks = Vec::new();
    if report.machine.as_ref().is_some_and(|machine| machine.debug) {
        let warning = "this is a debug build, so its times mean little; build with --release";
        remarks.push((Remark::Warning, warning.to_owned()));
    }
    remarks.extend(changes::gate_doubts(report).into_iter().map(|doubt| (Remark::Warning, doubt)));
    for ranking in report.rankings.iter().filter(|_| report.summary.is_none()) {
        let part = format!("day {} {}", ranking.day, ranking.part);
        for row in &ranking.rows {
            let habits = [
                (row.prints, "prints; the output is dropped, but its time counts"),
                (row.threads, "uses threads, so its part is timed by the clock on the wall"),
                (row.keeps_state, "keeps state between calls, so it is timed on first calls only"),
            ];
            for (_, habit) in habits.into_iter().filter(|(has_it, _)| *has_it) {
                let note = (Remark::Note, format!("{part}: {} {habit}", report.name(row.variant)));
                remarks.extend(Some(note).filter(|note| !remarks.contains(note)));
            }
        }
        let name = |row: &Row| report.name(row.variant);
        let doubted: Vec<_> =
            ranking.rows.windows(2).filter_map(|two| Some((two, two[1].doubt?))).collect();
        if let Some(&(_, doubt)) = doubted.first() {
            let pairs =
                doubted.iter().map(|(two, _)| format!("{} from {}", name(&two[0]), name(&two[1])));
            let size = has_other_sizes(report, ranking).then(|| inputs_in_words(report, ranking));
            let place = size.map_or(part.clone(), |size| format!("{part}, {size}"));
            let warning = format!(
                "{place}: cannot tell {} (marked ?); {}",
                listed(pairs, "or"),
                changes::obstacle(doubt)
            );
            remarks.push((Remark::Warning, warning));
        }
    }
    remarks
}
