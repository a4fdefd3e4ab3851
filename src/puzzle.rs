//! The names that all three puzzles share.

use std::fmt;

/// One of the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Day {
    /// 2022 day 9.
    Rope,
    /// 2024 day 14.
    Robots,
    /// 2016 day 18.
    Traps,
}

impl Day {
    /// Every day, by number.
    pub const ALL: &[Self] = &[Self::Rope, Self::Robots, Self::Traps];

    /// The day of December.
    pub const fn number(self) -> u8 {
        match self {
            Self::Rope => 9,
            Self::Robots => 14,
            Self::Traps => 18,
        }
    }

    /// The year in which the puzzle was set.
    pub const fn year(self) -> u16 {
        match self {
            Self::Rope => 2022,
            Self::Robots => 2024,
            Self::Traps => 2016,
        }
    }

    /// What the puzzle is about.
    pub const fn subject(self) -> &'static str {
        match self {
            Self::Rope => "rope",
            Self::Robots => "robots",
            Self::Traps => "trap rows",
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "day {}", self.number())
    }
}

/// One of a puzzle's two questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// Part 1.
    One,
    /// Part 2.
    Two,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: &[Self] = &[Self::One, Self::Two];

    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "part {}", self.number())
    }
}

/// The answer to any part of any day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// A count, a product or a second.
    Number(u128),
    /// Day 14's robots never form the picture.
    NoPicture,
}

impl From<Option<u64>> for Answer {
    fn from(second: Option<u64>) -> Self {
        second.map_or(Self::NoPicture, |second| Self::Number(second.into()))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::NoPicture => f.pad("no picture"),
        }
    }
}
