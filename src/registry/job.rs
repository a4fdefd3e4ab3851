//! An input and a question, of whichever day.

use crate::day09::{self, Knots, Moves};
use crate::day14::{self, Robots, Room};
use crate::day18::{self, Row};
use crate::{Day, Error, Level, Part};

/// A parsed input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// Day 9.
    Moves(Moves),
    /// Day 14.
    Robots(Robots),
    /// Day 18.
    Row(Row),
}

impl Input {
    /// Parses `text` as an input of `day`. Only day 14 looks at `size`.
    ///
    /// # Errors
    /// Those of the day's own `parse`.
    pub fn parse(day: Day, text: &str, size: Option<Room>, level: Level) -> Result<Self, Error> {
        match day {
            Day::Rope => day09::parse(text, level).map(Self::Moves),
            Day::Robots => day14::parse(text, size, level).map(Self::Robots),
            Day::Traps => day18::parse(text, level).map(Self::Row),
        }
    }

    /// Refuses a question that is past the limits of the whole day.
    #[doc(hidden)]
    pub fn check_limits(&self, question: Question) -> Result<(), Error> {
        match (self, question) {
            (Self::Moves(moves), Question::Visited(knots)) => day09::check_limit(moves, knots),
            (Self::Robots(robots), Question::PictureSecond) => day14::check_search_limit(robots),
            (Self::Row(row), Question::SafeTiles(rows)) => day18::check_limit(row, rows),
            _ => Ok(()),
        }
    }

    /// Day 14's room, if no size was given and the robots were taken for the puzzle's example.
    #[doc(hidden)]
    pub fn inferred_room(&self) -> Option<Room> {
        match self {
            Self::Robots(robots) if robots.is_room_inferred => Some(robots.room()),
            _ => None,
        }
    }
}

/// What to find out about an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Day 9: the cells that the tail of this rope visits.
    Visited(Knots),
    /// Day 14, part 1: the product of the quadrants after this many seconds.
    SafetyFactor(u64),
    /// Day 14, part 2: the earliest second of the picture.
    PictureSecond,
    /// Day 18: the safe tiles in this many rows.
    SafeTiles(u64),
}

impl Question {
    /// What the puzzle itself asks.
    pub const fn of(day: Day, part: Part) -> Self {
        match (day, part) {
            (Day::Rope, Part::One) => Self::Visited(day09::PART1_KNOTS),
            (Day::Rope, Part::Two) => Self::Visited(day09::PART2_KNOTS),
            (Day::Robots, Part::One) => Self::SafetyFactor(day14::PART1_SECONDS),
            (Day::Robots, Part::Two) => Self::PictureSecond,
            (Day::Traps, Part::One) => Self::SafeTiles(day18::PART1_ROWS),
            (Day::Traps, Part::Two) => Self::SafeTiles(day18::PART2_ROWS),
        }
    }
}
