//! A [`Report`] as tables, Markdown, JSON or a chart. Nothing here decides anything.

mod answers;
mod changes;
pub(crate) mod chart;
mod faults;
mod json;
mod list;
mod rankings;
mod sheet;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod units;
mod verdicts;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::lab::{Machine, Purpose, Report};
use crate::progress::Remark;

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
    if let Some(summary) = &report.summary {
        faults::write(report, None, format, out)?;
        table::paragraph(out, format, &changes::gate(report))?;
        return summary::write(report, summary, format, out);
    }
    if report.machine.is_some() {
        return rankings::write(report, format, out);
    }
    match report.purpose {
        Purpose::Solve => answers::table(report).write(out, format)?,
        Purpose::Check | Purpose::Glance => {
            verdicts::table(report, report.checks.iter()).write(out, format)?
        }
        Purpose::Stress => {}
    }
    faults::write(report, None, format, out)?;
    if !report.purpose.is_for_answers() {
        table::line(out, format, BOLD, &verdicts::tally(report))?;
    }
    Ok(())
}

/// Writes the rankings of a report whose answers have been written already, and any fault that
/// has shown since.
pub(crate) fn write_times(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    faults::write(report, None, format, out)?;
    report.rankings.iter().try_for_each(|one| rankings::write_one(report, one, format, out))?;
    table::paragraph(out, format, &changes::gate(report))
}

/// Writes the variants, for `list`.
pub(crate) fn write_variants(
    report: &Report,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Json => json::write(out, &list::document(report)),
        _ => list::write(report, format, out),
    }
}

/// What belongs on standard error: what should temper trust in the times, and beside JSON the
/// faults in words.
pub(crate) fn remarks(report: &Report, format: Format) -> Vec<(Remark, String)> {
    let mut remarks = rankings::remarks(report);
    if format == Format::Json {
        let faults = faults::paragraphs(report, None);
        remarks.extend(faults.iter().map(|lines| (Remark::Error, lines.join("\n"))));
        remarks
            .extend(changes::gate(report).into_iter().map(|(_, verdict)| (Remark::Note, verdict)));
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

/// What the times were taken on.
fn machine(report: &Report) -> String {
    let Machine { cpu, simd, compiler, .. } = report.machine.clone().unwrap_or_default();
    format!("{cpu}, {simd}, {compiler}")
}
