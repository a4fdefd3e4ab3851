//! What a command is about: which days, which parts and which question.

use aoc_lab::day14::Room;

use crate::registry::{Input, Question};
use crate::text::listed;
use crate::{Day, Error, Level, Part};

const DAY_OPTION: &str = "--day";

/// The days that the options allow, and the option that says so.
pub(crate) struct Days {
    pub(crate) numbers: Vec<u8>,
    pub(crate) option: String,
}

impl Days {
    /// The days of `--day`, narrowed by the puzzles' `options`, which must all be of one day.
    pub(crate) fn of(
        numbers: &[u8],
        options: impl Iterator<Item = (Day, String)>,
    ) -> Result<Option<Self>, Error> {
        let named = Self { numbers: numbers.to_vec(), option: DAY_OPTION.to_owned() };
        let mut days = (!numbers.is_empty()).then_some(named);
        for (day, option) in options {
            match &days {
                Some(days) if !days.numbers.contains(&day.number()) => {
                    return Err(Error::Refused(format!(
                        "{option} belongs to {day}, but {} asks for {}; drop one of them",
                        days.option,
                        days.in_words()
                    )));
                }
                Some(days) if days.only().is_some() => {}
                _ => days = Some(Self { numbers: vec![day.number()], option }),
            }
        }
        Ok(days)
    }

    pub(crate) fn only(&self) -> Option<u8> {
        self.numbers.first().copied().filter(|_| self.numbers.len() == 1)
    }

    /// Whether they were named, and are not just implied by an option of a puzzle.
    pub(crate) fn are_named(&self) -> bool {
        self.option == DAY_OPTION
    }

    /// Such as `day 4` or `day 1, 5 or 9`.
    pub(crate) fn in_words(&self) -> String {
        format!("day {}", listed(&self.numbers, "or"))
    }
}

/// How to read an input of one of our puzzles, and what to ask about it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    /// The question that replaces the puzzle's own.
    pub(crate) custom: Option<Question>,
    pub(crate) room: Option<Room>,
}

impl Settings {
    pub(crate) fn parse(self, day: Day, text: &str, level: Level) -> Result<Input, Error> {
        Input::parse(day, text, self.room, level)
    }

    pub(crate) fn question(self, day: Day, part: Part) -> Question {
        self.custom.unwrap_or(Question::of(day, part))
    }
}

pub(crate) struct Scope {
    pub(crate) days: Option<Days>,
    pub(crate) part: Option<Part>,
    pub(crate) settings: Settings,
    /// The first of the puzzles' own options that was given.
    pub(crate) flag: Option<(Day, String)>,
    /// All of those options, for a worker.
    pub(crate) arguments: Vec<String>,
    pub(crate) level: Level,
}

impl Scope {
    pub(crate) fn wants_day(&self, day: u8) -> bool {
        self.days.as_ref().is_none_or(|days| days.numbers.contains(&day))
    }

    pub(crate) fn only_day(&self) -> Option<u8> {
        self.days.as_ref()?.only()
    }

    /// A question of the user's own replaces that of one part, by default the first.
    pub(crate) fn parts(&self) -> Vec<Part> {
        match (self.part, self.settings.custom) {
            (Some(part), _) => vec![part],
            (None, Some(_)) => vec![Part::One],
            (None, None) => Part::BOTH.to_vec(),
        }
    }
}
