//! Days and years: those that a project solves, and those that a name speaks of.

use std::ops::RangeInclusive;

use crate::Day;

/// Advent of Code began in 2015.
pub(crate) const YEARS: RangeInclusive<u16> = 2015..=2099;
pub(crate) const DAYS: RangeInclusive<u8> = 1..=25;

/// The puzzles that have variants.
#[derive(Clone)]
pub(crate) struct Calendar {
    pub(crate) year: Option<u16>,
    /// In order.
    pub(crate) days: Vec<u8>,
    /// In aoc-lab itself, each of our puzzles has its true year, whatever `year` is.
    pub(crate) is_ours: bool,
}

impl Calendar {
    /// Which of our puzzles a day is, if any.
    pub(crate) fn puzzle(&self, day: u8) -> Option<Day> {
        Day::numbered(day).filter(|puzzle| self.is_ours || Some(puzzle.year()) == self.year)
    }

    /// The year in which a day's puzzle was set.
    pub(crate) fn year_of(&self, day: u8) -> Option<u16> {
        self.puzzle(day).map(Day::year).or(self.year)
    }

    /// Whether a day is the last of its year, which has only one puzzle.
    pub(crate) fn is_last(&self, day: u8) -> bool {
        const FIRST_SHORT_YEAR: u16 = 2025;
        day == if self.year >= Some(FIRST_SHORT_YEAR) { 12 } else { 25 }
    }

    /// Whether something that is `of` a year, or of none, may be of this one.
    pub(crate) fn allows_year(&self, of: Option<u16>) -> bool {
        of.zip(self.year).is_none_or(|(of, year)| of == year)
    }
}

/// The year in a name such as `aoc2016` or `2022_09`.
pub(crate) fn year_in(name: &str) -> Option<u16> {
    let mut numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok());
    numbers.find(|number| YEARS.contains(number))
}

/// The day in a lower-case name such as `day9` or `aoc_day_09`.
pub(crate) fn spelled_day(name: &str) -> Option<u8> {
    leading_day(name.split_once("day")?.1.trim_start_matches(is_gap))
}

/// The day in a name such as `09`, `9.in` or `2022_09_input`.
pub(crate) fn bare_day(name: &str) -> Option<u8> {
    let after_year = name.split_once(is_gap).filter(|(first, _)| year_in(first).is_some());
    leading_day(after_year.map_or(name, |(_, rest)| rest))
}

fn leading_day(text: &str) -> Option<u8> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|number| DAYS.contains(number))
}

fn is_gap(character: char) -> bool {
    matches!(character, '_' | '-' | ' ')
}
