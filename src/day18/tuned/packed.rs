//! A row of any width as a string of bits.
//!
//! This is the bitmask variant over many words. Where the plain loop makes one tile at a time, two
//! shifts and an XOR make 64. Each shift takes the bit that it lacks from a neighbouring word. With
//! words of four tiles, lowest bit first:
//!
//! ```text
//! three words       a b c d   e f g h   i j k l
//! left neighbours             d e f g               middle << 1 | first >> 3
//! right neighbours            f g h i               middle >> 1 | last << 3
//! ```
//!
//! The new words of a row do not depend on each other, so the compiler vectorises the loop.

use std::ops::Range;

use fearless_simd::dispatch;

use crate::Level;
use crate::day18::Row;
use crate::simd::{count_ones, low_bits};

pub(in crate::day18) struct Packed {
    /// The row's words, between two that stay empty.
    words: Vec<u64>,
    /// Room for the next row.
    spare: Vec<u64>,
    width: usize,
}

impl Packed {
    pub(in crate::day18) fn new(row: &Row) -> Self {
        let words = [&[0], &row.words[..], &[0]].concat();
        Self { spare: words.clone(), words, width: row.width }
    }

    pub(in crate::day18) fn row(&self) -> Row {
        Row { words: self.words[1..self.words.len() - 1].into(), width: self.width }
    }

    /// Counts the traps in the words `counted` of `rows` rows, and becomes the row after them.
    pub(super) fn count_and_step(&mut self, level: Level, rows: u64, counted: Range<usize>) -> u64 {
        dispatch!(level.proof, simd => {
            let mut traps = 0;
            for _ in 0..rows {
                traps += count_ones(simd, &self.words[1..][counted.clone()]);
                self.step();
            }
            traps
        })
    }

    /// Becomes the next row.
    #[inline(always)]
    pub(in crate::day18) fn step(&mut self) {
        for (word, three) in self.spare[1..].iter_mut().zip(self.words.windows(3)) {
            *word = (three[1] << 1 | three[0] >> 63) ^ (three[1] >> 1 | three[2] << 63);
        }
        let last = self.words.len() - 2;
        self.spare[last] &= low_bits(self.width - 64 * (last - 1));
        std::mem::swap(&mut self.words, &mut self.spare);
    }
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;

    #[test]
    fn words_step_as_tiles_do() {
        for row in [1, 63, 64, 65, 128, 1000].map(plain::random_row) {
            let mut tiles = plain::tiles(&row);
            let traps = plain::count_and_step(&mut tiles, 70);
            for level in Level::available() {
                let mut packed = Packed::new(&row);
                assert_eq!(packed.count_and_step(level, 70, 0..row.words.len()), traps);
                assert_eq!(plain::tiles(&packed.row()), tiles);
            }
        }
    }
}
