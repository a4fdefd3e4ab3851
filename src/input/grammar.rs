//! How a day's input is told from any other text.

use super::Line;

/// How much one line is like a line of some day's input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Likeness {
    Unlike,
    /// Enough to choose a day for a text that is said to be an input.
    Faint,
    /// Enough to pick a file out of a folder that holds other puzzles' inputs too.
    Clear,
}

/// What each day says about the look of its input.
#[derive(Clone, Copy)]
pub(crate) struct Grammar {
    /// A line in words, with an example.
    pub(crate) line: &'static str,
    pub(crate) likeness: fn(Line) -> Likeness,
    /// Whether a line may stand before the data.
    pub(crate) is_header: fn(&Line) -> bool,
    /// Whether a whole text is another puzzle's input, however alike some of its lines are.
    pub(crate) is_other_puzzle: fn(&str) -> bool,
}

impl Grammar {
    /// Lines without a header, which no other puzzle has.
    pub(crate) const fn new(line: &'static str, likeness: fn(Line) -> Likeness) -> Self {
        Self { line, likeness, is_header: |_| false, is_other_puzzle: |_| false }
    }
}
