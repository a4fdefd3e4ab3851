//! Days and years: those that a project solves, and those that a name speaks of.

use std::ops::RangeInclusive;
use std::path::Path;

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

/// A day that a name speaks of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NamedDay {
    pub(crate) number: u8,
    /// Whether it says `day9`, and not just `09`.
    pub(crate) is_spelled_out: bool,
}

/// The year in a name such as `aoc2016`, `2022_09`, `y22` or `aoc-23`.
pub(crate) fn year_in(name: &str) -> Option<u16> {
    const YEAR_WORDS: [&str; 6] = ["y", "year", "aoc", "advent", "code", "adventofcode"];
    let name = name.to_lowercase();
    let words = words(&name);
    let short = words.windows(2).filter(|pair| YEAR_WORDS.contains(&pair[0]) && pair[1].len() == 2);
    let short = short.filter_map(|pair| Some(2000 + pair[1].parse::<u16>().ok()?));
    words.iter().filter_map(|word| word.parse().ok()).chain(short).find(|it| YEARS.contains(it))
}

/// The day in a lower-case name such as `day9`, `09`, `9.in`, `2022_09_input` or `d09`.
pub(crate) fn day_in(name: &str) -> Option<NamedDay> {
    if let Some(number) = spelled_day(name) {
        return Some(NamedDay { number, is_spelled_out: true });
    }
    let after_year = name.split_once(is_gap).filter(|(first, _)| year_in(first).is_some());
    let bare = leading_day(after_year.map_or(name.trim_start_matches('_'), |(_, rest)| rest));
    let after_a_d =
        || words(name).windows(2).find(|pair| pair[0] == "d").and_then(|it| leading_day(it[1]));
    let number = bare.or_else(after_a_d)?;
    Some(NamedDay { number, is_spelled_out: false })
}

/// The day of the first of these lower-case `names` that spells one out, or else that has one.
pub(crate) fn day_among(names: &[impl AsRef<str>]) -> Option<NamedDay> {
    let days = names.iter().filter_map(|name| day_in(name.as_ref()));
    days.min_by_key(|day| !day.is_spelled_out)
}

/// The day in a lower-case name such as `day9`, `aoc_day_09` or `puzzle09`.
pub(crate) fn spelled_day(name: &str) -> Option<u8> {
    let after = |word| Some(name.split_once(word)?.1.trim_start_matches(is_gap));
    // With one digit, a puzzle is a part.
    let has_two_digits = |rest: &&str| words(rest).first().is_some_and(|number| number.len() == 2);
    leading_day(after("day").or(after("puzzle").filter(has_two_digits))?)
}

/// The names of a file and of the folders above it, from the nearest and in lower case.
pub(crate) fn names_in(path: &Path) -> Vec<String> {
    path.iter().rev().map(|name| name.to_string_lossy().to_lowercase()).collect()
}

/// The runs of letters and of digits in a name.
pub(crate) fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = name;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let is_a_number = rest.starts_with(char::is_numeric);
        let end = rest.find(|c: char| !c.is_alphanumeric() || c.is_numeric() != is_a_number);
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        words.push(word);
        rest = after;
    }
    words
}

fn leading_day(text: &str) -> Option<u8> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|number| DAYS.contains(number))
}

fn is_gap(character: char) -> bool {
    matches!(character, '_' | '-' | ' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_found_in_names() {
        for name in ["day09", "day-9", "09", "_09", "d09", "y2022d09", "2022_09", "puzzle09"] {
            assert_eq!(day_in(name).map(|day| day.number), Some(9), "{name}");
        }
        for name in ["md5", "grid2d", "year2022", "2022", "day26", "utils", "puzzle1", "aoc23"] {
            assert_eq!(day_in(name), None, "{name}");
        }
    }

    #[test]
    fn a_year_has_four_digits_or_a_word_before_it() {
        for name in ["aoc2023", "y23", "Year_23", "aoc-23", "y23d01", "advent-of-code-23"] {
            assert_eq!(year_in(name), Some(2023), "{name}");
        }
        for name in ["day23", "23", "aoc01", "array23"] {
            assert_eq!(year_in(name), None, "{name}");
        }
    }
}
