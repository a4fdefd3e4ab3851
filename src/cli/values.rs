//! Reading the values of options. An error says what was expected.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use crate::calendar::DAYS;
use crate::text::listed;
use crate::{Day, Part};

/// The numbers of our puzzles' days, in words.
pub(super) fn puzzle_days() -> String {
    listed(Day::ALL.iter().map(|day| day.number()), "or")
}

pub(super) fn puzzle(text: &str) -> Result<Day, String> {
    text.parse().ok().and_then(Day::numbered).ok_or_else(|| format!("expected {}", puzzle_days()))
}

pub(super) fn day(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|day| DAYS.contains(day)).ok_or("expected a day from 1 to 25")
}

pub(super) fn part(text: &str) -> Result<Part, &'static str> {
    let found = Part::BOTH.iter().find(|part| text.parse() == Ok(part.number()));
    found.copied().ok_or("expected 1 or 2")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected seconds above 0, such as 30 or 0.5")
}

pub(super) fn svg_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(path) } else { Err("expected the name of an .svg file") }
}

pub(super) fn frames(text: &str) -> Result<Range<u64>, &'static str> {
    match text.split_once("..").map(|(first, end)| (first.parse(), end.parse())) {
        Some((Ok(first), Ok(end))) if first < end => Ok(first..end),
        _ => Err("expected two seconds, the second the greater, such as 0..100"),
    }
}
