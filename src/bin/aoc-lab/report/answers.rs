//! Answers made fit to print, and the table of `solve`.

use anstyle::Style;

use super::table::Column::{Left, Right};
use super::table::Table;
use super::verdicts::word;
use crate::lab::Report;
use crate::text::{counted, escaped, shown};

/// The most lines of an answer or an input that a report shows, and the most characters of each.
pub(super) const LINES_SHOWN: usize = 12;
pub(super) const CHARACTERS_SHOWN: usize = 160;

pub(super) fn table(report: &Report) -> Table<6> {
    let mut table = Table::new([
        Left("input"),
        Right("day"),
        Right("part"),
        Right("answer"),
        Left("variant"),
        Left("SIMD"),
    ]);
    let mut checks: Vec<_> = report.checks.iter().collect();
    checks.sort_by_key(|check| check.day);
    for check in checks {
        let input = shown(&report.inputs[check.input].name);
        for attempt in &check.attempts {
            let variant = &report.variants[attempt.variant];
            let answer = attempt.outcome.answer();
            let answer = answer.map_or(word(attempt.verdict).to_owned(), shown_answer);
            let level = if variant.method.is_empty() { "" } else { &report.simd };
            let part = check.part.number();
            table.row(Style::new(), [&input, &check.day, &part, &answer, &variant.name, &level]);
        }
    }
    table
}

/// An answer keeps its lines, since some puzzles draw their answer.
pub(super) fn shown_answer(answer: &str) -> String {
    shown_lines(answer).join("\n")
}

/// The first lines of a text, escaped and cut, and how many are left out.
pub(super) fn shown_lines(text: &str) -> Vec<String> {
    let all = text.trim_matches(['\n', '\r']).lines();
    let cut = |line: &str| match line.char_indices().nth(CHARACTERS_SHOWN) {
        Some((end, _)) => escaped(&line[..end]) + "...",
        None => escaped(line),
    };
    let mut lines: Vec<String> = all.clone().take(LINES_SHOWN).map(cut).collect();
    if let more @ 1.. = all.skip(LINES_SHOWN).count() {
        lines.push(format!("... and {}, which --format json shows", counted(more, "more line")));
    }
    lines
}
