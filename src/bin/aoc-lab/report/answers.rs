//! The table of `solve`, and what the solvers printed whose answers are read from their output.

use std::io::{self, Write};

use anstyle::Style;

use super::excerpt::{shown_answer, shown_line};
use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::verdicts::word;
use super::{Format, has_names};
use crate::lab::{Check, Outcome, Report};
use crate::text::shown;

pub(super) fn table(report: &Report) -> Table<6> {
    let mut table = Table::new([
        Left("input"),
        Right("day"),
        Right("part"),
        Right("answer"),
        Left("variant"),
        Left("SIMD"),
    ]);
    let has_names = has_names(report.variants.iter().filter(|variant| variant.is_chosen));
    let mut checks: Vec<_> = report.checks.iter().collect();
    checks.sort_by_key(|check| check.day);
    for check in checks {
        let input = shown(&report.inputs[check.input].name);
        for attempt in &check.attempts {
            let variant = &report.variants[attempt.variant];
            let answer = match &attempt.outcome {
                Outcome::Answered(answer) => shown_answer(answer),
                Outcome::Printed(_) => "see below".to_owned(),
                _ => word(attempt.verdict).to_owned(),
            };
            let level = if variant.method.is_empty() { "" } else { &report.simd };
            let name = if has_names { &variant.name } else { "" };
            let part = check.part.number();
            table.row(Style::new(), [&input, &check.day, &part, &answer, &name, &level]);
        }
    }
    table
}

/// Writes the line that each answer of a day, or of all days, was read from. Where no answer could
/// be picked out, it writes the whole output.
pub(super) fn write_outputs(
    report: &Report,
    day: Option<u8>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut checks = Vec::from_iter(&report.checks);
    checks.retain(|check| day.is_none_or(|day| day == check.day));
    checks.sort_by_key(|check| check.day);
    let runs = checks.chunk_by(|a, b| a.input == b.input);
    let lines = Vec::from_iter(runs.flat_map(|checks| outputs(report, checks)));
    match format {
        _ if lines.is_empty() => Ok(()),
        Format::Markdown => table::verbatim(out, &lines),
        _ => writeln!(out, "{}\n", lines.join("\n")),
    }
}

/// What each variant printed for the parts of one input. One run can serve both.
fn outputs(report: &Report, checks: &[&Check]) -> Vec<String> {
    let mut printed: Vec<(&str, Vec<&str>)> = Vec::new();
    for attempt in checks.iter().flat_map(|check| &check.attempts) {
        let Some(output) = attempt.output.as_ref().filter(|_| attempt.revision().is_none()) else {
            continue;
        };
        let text = match (&output.answer_line, &attempt.outcome) {
            (Some(line), _) => line,
            (None, Outcome::Printed(_) | Outcome::Declined(_)) => &output.text,
            (None, _) => continue,
        };
        let name = report.name(attempt.variant);
        match printed.iter_mut().find(|(other, _)| *other == name) {
            Some((_, texts)) if texts.contains(&text.as_str()) => {}
            Some((_, texts)) => texts.push(text),
            None => printed.push((name, vec![text])),
        }
    }
    let input = shown(&report.inputs[checks[0].input].name);
    let mut lines = Vec::new();
    for (name, texts) in printed {
        lines.push(format!("{input}: day {} {name} printed:", checks[0].day));
        // One part's answer line is not repeated beside the whole output that the other shows.
        let is_within = |text: &str, whole: &&str| {
            whole.len() > text.len() && whole.lines().any(|line| line == text)
        };
        let is_repeat = |text: &&&str| texts.iter().any(|whole| is_within(text, whole));
        let texts = texts.iter().filter(|text| !is_repeat(text)).flat_map(|text| text.lines());
        lines.extend(texts.map(|line| format!("  {}", shown_line(line))));
    }
    lines
}
