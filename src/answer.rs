//! What a typed variant answers with.

use std::fmt;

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
