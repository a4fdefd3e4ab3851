//! The parsed input.

use smallvec::SmallVec;

/// The words of a row. A real row has two, and allocating them would take a fifth of part 1's time.
pub(super) type Words = SmallVec<[u64; 2]>;

/// One place on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// `.`
    Safe,
    /// `^`
    Trap,
}

/// A row of one tile or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Bit `i % 64` of word `i / 64` is set if tile `i` is a trap. Bits past the width are clear.
    pub(super) words: Words,
    pub(super) width: usize,
}

impl Row {
    /// The number of tiles.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The tiles, from left to right.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile> + '_ {
        (0..self.width).map(|i| match self.words[i / 64] >> (i % 64) & 1 {
            0 => Tile::Safe,
            _ => Tile::Trap,
        })
    }

    /// A bit for each of the first 128 tiles, from the lowest. It is set for a trap.
    #[inline]
    pub(super) fn first_tiles(&self) -> u128 {
        match self.words[..] {
            [low, high, ..] => u128::from(high) << 64 | u128::from(low),
            [low] => low.into(),
            [] => 0,
        }
    }

    /// The number of tiles in `rows` rows of this width.
    pub(super) fn tiles_in(&self, rows: u64) -> u128 {
        self.width as u128 * u128::from(rows)
    }
}
