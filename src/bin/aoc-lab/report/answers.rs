//! The table of `solve`.

use anstyle::Style;

use super::excerpt::shown_answer;
use super::has_names;
use super::table::Column::{Left, Right};
use super::table::Table;
use super::verdicts::word;
use crate::lab::Report;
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
            let answer = attempt.outcome.answer();
            let answer = answer.map_or(word(attempt.verdict).to_owned(), shown_answer);
            let level = if variant.method.is_empty() { "" } else { &report.simd };
            let name = if has_names { &variant.name } else { "" };
            let part = check.part.number();
            table.row(Style::new(), [&input, &check.day, &part, &answer, &name, &level]);
        }
    }
    table
}
