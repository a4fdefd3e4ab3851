//! Results as tables, words, JSON and pictures.

pub(super) mod chart;
pub(super) mod faults;
pub(super) mod image;
pub(super) mod json;
pub(super) mod machine;
pub(super) mod rankings;
pub(super) mod save;
pub(super) mod table;
pub(super) mod terminal;
mod units;
pub(super) mod verdicts;

use super::lineup::Lineup;

/// Such as `Day 4 (2024)`, with its subject if it is one of our puzzles.
pub(super) fn day_title(day: u8, lineup: &Lineup) -> String {
    let subject = lineup.puzzle(day).map(|puzzle| format!(": {}", puzzle.subject()));
    format!("Day {day} ({}){}", lineup.year_of(day), subject.unwrap_or_default())
}
