//! Telling which puzzle a text belongs to.

use super::grammar::{Grammar, Likeness};
use super::impostors::Impostor;
use super::{Line, Lines};
use crate::text::listed;
use crate::{Day, Error};

/// How many lines are looked at.
const LINES_SEEN: usize = 20;

/// Tells from its first lines which day `text` is meant for. It may still fail to parse.
///
/// # Errors
/// [`Error::Input`] if it looks like no day's input.
pub fn detect(text: &str) -> Result<Day, Error> {
    likely_day(text).ok_or_else(|| {
        let expected = listed(Day::ALL.iter().map(|&day| Grammar::of(day).line), "or");
        match Lines::new(text).require(&expected) {
            Ok(line) => name_impostor(line.error(&expected), text),
            Err(empty) => empty,
        }
    })
}

impl Day {
    /// Adds to `error` what `text` looks like, if that is not an input of this day.
    #[cold]
    pub(crate) fn diagnose(self, error: Error, text: &str) -> Error {
        match likely_day(text) {
            Some(day) if (Grammar::of(day).is_other_puzzle)(text) => {
                error.with_remedy("this looks like the input of another puzzle")
            }
            Some(day) if day == self => error,
            Some(day) => error
                .with_remedy(&format!("this looks like {day}'s input"))
                .with_command_advice(&format!("use --day {}", day.number())),
            None => name_impostor(error, text),
        }
    }

    /// The day whose input `text` clearly is, though perhaps a damaged one: at least half of its
    /// first lines are clearly that day's. Headers, and lone numbers that someone added, do not
    /// count.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn clearly_of(text: &str) -> Option<Self> {
        let is_number = |line: &Line| line.rest().bytes().all(|byte| byte.is_ascii_digit());
        likely_day(text).filter(|&day| {
            let Grammar { likeness, is_header, is_other_puzzle, .. } = Grammar::of(day);
            let data = first_lines(text).filter(|line| !is_header(line) && !is_number(line));
            let all: Vec<Likeness> = data.map(likeness).collect();
            let clear = all.iter().filter(|&&line| line == Likeness::Clear).count();
            clear > 0 && 2 * clear >= all.len() && !is_other_puzzle(text)
        })
    }
}

fn name_impostor(error: Error, text: &str) -> Error {
    match Impostor::of(text) {
        Some(impostor) => error.with_remedy(&impostor.remedy()),
        None => error,
    }
}

fn first_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    Lines::new(text).map_while(Result::ok).take(LINES_SEEN)
}

/// The day of the first telling line, or else that of a header which passes for a comment.
fn likely_day(text: &str) -> Option<Day> {
    let mut days = Day::ALL.iter().copied();
    let day_of = |line: Line| {
        days.clone().find(|&day| (Grammar::of(day).likeness)(line.clone()) != Likeness::Unlike)
    };
    let mut by_line = first_lines(text).map(day_of);
    if let Some(day) = by_line.next().flatten() {
        return Some(day);
    }
    if Impostor::of(text).is_some() {
        return None;
    }
    by_line.flatten().next().or_else(|| {
        days.find(|&day| {
            let is_header = Grammar::of(day).is_header;
            let mut lines = Lines::new(text).with_headers(is_header).map_while(Result::ok);
            lines.next().is_some_and(|line| line.rest().starts_with('#') && is_header(&line))
        })
    })
}
