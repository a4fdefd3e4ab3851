//! Answers, inputs and messages of any length, made fit to print.

use unicode_width::UnicodeWidthStr;

use crate::lab::letters;
use crate::text::{counted, cut, escaped};

/// The most lines of an answer or an input that a report shows, and the most characters of each.
pub(super) const LINES_SHOWN: usize = 12;
pub(super) const CHARACTERS_SHOWN: usize = 160;

pub(super) fn shown_answer(answer: &str) -> String {
    answer_lines(answer).join("\n")
}

/// An answer keeps its lines, since some puzzles draw it. Its letters then stand beside it.
pub(super) fn answer_lines(answer: &str) -> Vec<String> {
    let mut lines = shown_lines(answer);
    if let Some(letters) = letters(answer) {
        let width = lines.iter().map(|line| line.width()).max().unwrap_or(0);
        let gap = width - lines[0].width();
        lines[0] += &format!("{:gap$}  {letters}", "");
    }
    lines
}

/// The first lines of a text, escaped and cut, and how many are left out.
pub(super) fn shown_lines(text: &str) -> Vec<String> {
    let all = text.trim_matches(['\n', '\r']).lines();
    let mut lines: Vec<String> = all.clone().take(LINES_SHOWN).map(shown_line).collect();
    if let more @ 1.. = all.skip(LINES_SHOWN).count() {
        lines.push(format!("... and {}, which --format json shows", counted(more, "more line")));
    }
    lines
}

pub(super) fn shown_line(line: &str) -> String {
    escaped(&cut(line, CHARACTERS_SHOWN))
}
