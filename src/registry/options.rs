//! The command-line options that belong to one puzzle, as data.

use super::{Input, Question};
use crate::day14::Room;
use crate::{Day, Error, Level, Part, Recipe, day09, day14, day18};

/// One option, which changes a `T`.
pub(crate) struct Flag<T> {
    pub(crate) name: &'static str,
    /// What help calls its value.
    pub(crate) value: &'static str,
    pub(crate) help: &'static str,
    /// Reads the value, or says what was expected.
    pub(crate) set: fn(&mut T, &str) -> Result<(), String>,
}

/// What the puzzles' options can change.
pub(crate) trait Flagged: Sized + 'static {
    fn flags(day: Day) -> &'static [Flag<Self>];
    /// The value before any option of `day` has changed it.
    fn usual(day: Day) -> Self;
}

/// How to read an input, and what to ask about it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    /// The question that replaces the puzzle's own.
    pub(crate) custom: Option<Question>,
    pub(crate) room: Option<Room>,
}

impl Flagged for Settings {
    fn flags(day: Day) -> &'static [Flag<Self>] {
        match day {
            Day::Rope => day09::options::TO_SOLVE,
            Day::Robots => day14::options::TO_SOLVE,
            Day::Traps => day18::options::TO_SOLVE,
        }
    }

    fn usual(_: Day) -> Self {
        Self::default()
    }
}

impl Flagged for Recipe {
    fn flags(day: Day) -> &'static [Flag<Self>] {
        match day {
            Day::Rope => day09::options::TO_GENERATE,
            Day::Robots => day14::options::TO_GENERATE,
            Day::Traps => &[],
        }
    }

    fn usual(day: Day) -> Self {
        Self::new(day, 0)
    }
}

impl Settings {
    pub(crate) fn parse(self, day: Day, text: &str, level: Level) -> Result<Input, Error> {
        Input::parse(day, text, self.room, level)
    }

    /// Whether a text is read otherwise than it says itself.
    pub(crate) fn changes_reading(self) -> bool {
        self.room.is_some()
    }

    pub(crate) fn question(self, day: Day, part: Part) -> Question {
        self.custom.unwrap_or(Question::of(day, part))
    }

    /// The one part that can answer the custom question, if not both can.
    pub(crate) fn only_part(self) -> Option<Part> {
        matches!(self.custom, Some(Question::SafetyFactor(_))).then_some(Part::One)
    }
}

impl Input {
    /// A warning if `text` may not be meant the way that it was read. An option would apply to
    /// every input of the command, so one is advised only if this input `is_alone`.
    pub(crate) fn doubt(&self, text: &str, is_alone: bool) -> Option<String> {
        match self {
            Self::Robots(robots) => day14::options::doubt(text, robots, is_alone),
            Self::Moves(_) | Self::Row(_) => None,
        }
    }
}

/// Reads an option's number.
pub(crate) fn number<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}
