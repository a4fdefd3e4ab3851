//! A [`Report`] as tables, Markdown, JSON or a chart. Nothing here decides anything.

mod answers;
mod changes;
pub(crate) mod chart;
mod excerpt;
mod faults;
mod gate;
mod history;
mod json;
pub(crate) mod list;
mod rankings;
mod sheet;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod unit_tests;
mod units;
mod verdicts;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

pub(crate) use self::table::wrapped;
use crate::lab::{Entrant, Machine, Purpose, Ranking, Report, Side};
use crate::progress::Remark;
use crate::text::{counted, shown};

pub(crate) const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    Table,
    Markdown,
    Json,
}

/// Writes the results of `solve`, `check` or `compare`.
pub(crate) fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if format == Format::Json {
        return json::write_results(report, out);
    }
    match (report.purpose, &report.summary) {
        (Purpose::Compare, None) => return rankings::write(report, format, out),
        (Purpose::Compare, Some(summary)) => {
            faults::write(report, None, format, out)?;
            table::paragraph(out, format, &gate::verdict(report))?;
            return summary::write(report, summary, format, out);
        }
        (Purpose::Solve, _) => answers::table(report).write(out, format)?,
        (Purpose::Check | Purpose::Glance, _) => {
            verdicts::table(report, report.checks.iter()).write(out, format)?;
        }
        (Purpose::Stress, _) => {}
    }
    if report.purpose != Purpose::Stress {
        answers::write_outputs(report, None, format, out)?;
    }
    faults::write(report, None, format, out)?;
    if !report.purpose.is_for_answers() {
        history::table_of_troubles(report).write(out, format)?;
        faults::write_paragraphs(&unit_tests::paragraphs(report), format, out)?;
        let tally = verdicts::tally(report) + &unit_tests::tally(report);
        table::line(out, format, BOLD, &tally)?;
    }
    Ok(())
}

/// Writes the checks of a report that is still being made.
pub(crate) fn write_preview(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    verdicts::table(report, report.checks.iter()).write(out, Format::Table)
}

/// Writes the rankings of a report whose answers have been written already, and any fault that
/// has shown since. A fault that only the other side has is old news, and gets a single line.
pub(crate) fn write_times(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let faulty = report.faults.iter().map(|fault| &report.variants[fault.variant]);
    if faulty.clone().all(|variant| variant.side == Side::Other) {
        let line =
            |it: &Entrant| format!("There is a fault in {}, so it is not timed.", it.full_name());
        table::paragraph(out, format, &Vec::from_iter(faulty.map(|it| (DOUBTFUL, line(it)))))?;
    } else {
        faults::write(report, None, format, out)?;
    }
    rankings::write_brief(report, format, out)?;
    table::paragraph(out, format, &gate::verdict(report))
}

/// Writes the failed unit tests and a count of all, if the report has any.
pub(crate) fn write_tests(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if report.tests.as_ref().is_none_or(Vec::is_empty) {
        return Ok(());
    }
    faults::write_paragraphs(&unit_tests::paragraphs(report), format, out)?;
    let style = if report.failed_tests().next().is_some() { BAD } else { GOOD };
    table::paragraph(out, format, &[(style, unit_tests::tally(report).trim().to_owned())])
}

/// Writes the variants, for `list`.
pub(crate) fn write_variants(
    report: &Report,
    inputs: &[crate::description::DayInputs],
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Json => json::write(out, &list::document(report, inputs)),
        _ => list::write(report, inputs, format, out),
    }
}

/// What belongs on standard error: what should temper trust in the times, and beside JSON the
/// faults in words.
pub(crate) fn remarks(report: &Report, format: Format) -> Vec<(Remark, String)> {
    let mut remarks = rankings::remarks(report, format);
    let doubts = gate::doubts(report, format).into_iter().chain(history::doubts(report));
    remarks.extend(doubts.map(|doubt| (Remark::Warning, doubt)));
    if format == Format::Json {
        let faults = [faults::paragraphs(report, None), unit_tests::paragraphs(report)].concat();
        remarks.extend(faults.iter().map(|lines| (Remark::Error, lines.join("\n"))));
        remarks
            .extend(gate::verdict(report).into_iter().map(|(_, verdict)| (Remark::Note, verdict)));
    }
    remarks
}

/// Such as `Day 4 (2024)`, with its subject if it is one of our puzzles.
fn day_title(report: &Report, day: u8) -> String {
    let puzzle = report.puzzle(day).cloned().unwrap_or_default();
    let year = puzzle.year.map(|year| format!(" ({year})")).unwrap_or_default();
    let subject = puzzle.subject.map(|subject| format!(": {subject}")).unwrap_or_default();
    format!("Day {day}{year}{subject}")
}

/// Which inputs were timed, such as `input.txt, 8,342 bytes`.
fn inputs_in_words(report: &Report, ranking: &Ranking) -> String {
    let all = counted(ranking.inputs, "input");
    let size = counted(ranking.bytes, "byte");
    match ranking.timed.len() {
        timed if timed < ranking.inputs => {
            format!("a sample of {timed} from {all} of about {size}")
        }
        1 => format!("{}, {size}", shown(&report.inputs[ranking.timed[0]].name)),
        _ => format!("{all} of about {size}"),
    }
}

/// Whether a column with the names of these variants would say anything.
fn has_names<'r>(mut variants: impl Iterator<Item = &'r Entrant>) -> bool {
    variants.any(|variant| variant.name != "default")
}

/// What the times were taken on.
fn machine(report: &Report) -> String {
    let Machine { cpu, simd, compiler, .. } = report.machine.clone().unwrap_or_default();
    format!("{cpu}, {simd}, {compiler}")
}
