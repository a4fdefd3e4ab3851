//! The three puzzles by name.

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

    /// The puzzle of this day of December.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|day| day.number() == number)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "day {}", self.number())
    }
}
