//! Reading the values of options. An error says what was expected.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::time::Duration;

use aoc_lab::day09::Knots;

use crate::calendar::{DAYS, YEARS};
use crate::lineup::Skip;
use crate::text::puzzle_days;
use crate::{Day, Part};

pub(super) fn puzzle(text: &str) -> Result<Day, String> {
    text.parse().ok().and_then(Day::numbered).ok_or_else(|| format!("expected {}", puzzle_days()))
}

pub(super) fn day(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|day| DAYS.contains(day)).ok_or("expected a day from 1 to 25")
}

/// One day, or a range such as `20-25`.
pub(super) fn days(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (day(first.trim()), day(last.trim())) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a day from 1 to 25, or a rising range such as 20-25"),
    }
}

pub(super) fn knots(text: &str) -> Result<Knots, String> {
    let count = text.parse().map_err(|_| "expected 1 to 1,000,000 knots")?;
    Knots::new(count).map_err(|error| error.to_string())
}

pub(super) fn year(text: &str) -> Result<u16, &'static str> {
    text.parse().ok().filter(|year| YEARS.contains(year)).ok_or("expected a year from 2015 on")
}

pub(super) fn skip(text: &str) -> Result<Skip, &'static str> {
    let with_day = text.split_once(':').filter(|(start, _)| !start.contains('@'));
    let (day, name) = match with_day {
        Some((number, name)) => (Some(day(number)?), name),
        None => (None, text),
    };
    if name.is_empty() {
        return Err("expected the name of a variant, such as brute or 16:brute");
    }
    Ok(Skip { day, name: name.to_owned() })
}

/// The words of a command, split as a shell would split them.
pub(super) fn command(text: &str) -> Result<Vec<String>, &'static str> {
    let words = shlex::split(text).filter(|words| !words.is_empty());
    words.ok_or("expected a command with its quotes closed, such as \"perf record -g\"")
}

/// A number of gigabytes, as bytes. With less than the least of these, a worker cannot even start.
pub(super) fn gigabytes(text: &str) -> Result<u64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.01..=1e6).contains(number));
    let bytes = number.map(|number: f64| (number * 1e9) as u64);
    bytes.ok_or("expected gigabytes from 0.01 to 1000000, such as 4 or 0.5")
}

pub(super) fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|it| (0.0..f64::INFINITY).contains(it))
        .ok_or("expected a percentage from 0 up, such as 10")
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
