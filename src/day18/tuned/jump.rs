//! Jumping ahead many rows at once.
//!
//! The plain loop makes row `n` by `n` steps of `x[j] = x[j - 1] ^ x[j + 1]`. A jump needs only one
//! pass over the row for each set bit of `n`.
//!
//! # Powers of two
//! Two steps give `(x[j - 2] ^ x[j]) ^ (x[j] ^ x[j + 2])`, in which the middle terms cancel. That
//! is the same rule at twice the distance, so the argument repeats: `d` steps, where `d` is a power
//! of two, give `x[j - d] ^ x[j + d]`. Any jump is a sum of such powers, taken in any order.
//!
//! # The mirrored ring
//! That holds only where there are no walls. But a wall acts as a mirror: a safe tile between two
//! equal neighbours stays safe by the rule itself. So a row behaves as a part of a ring that holds
//! a wall, the row, a wall and the row reversed, which makes `2 * (width + 1)` places. For the row
//! `a b c`, with `0` for a wall, the ring unrolls like this:
//!
//! ```text
//! 0 c b a 0 a b c 0 c b a 0
//!       |   ^   |             2 rows down, `a` becomes a ^ c
//!     |       ^       |       4 rows down, `b` becomes b ^ b
//! ```
//!
//! Going `d` places both ways round the ring meets the same two places as going `d` modulo the
//! ring's length, or that length less `d`. So the distance is never more than half the ring,
//! `width + 1`, and the picture above holds all that is ever read: three rows and four walls.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::day18::{Row, Tile};
use crate::simd::set_bits;

/// 64 evenly spaced rows: bit `i` of word `j` is tile `j` of the `i`th of them.
pub(super) struct SpacedRows {
    words: Vec<u64>,
    spacing: u64,
    ring: Ring,
}

impl SpacedRows {
    /// The rows `first`, `first + spacing` and so on, of the floor whose row 0 is `row`.
    #[simd]
    pub(super) fn new<S: Simd>(simd: S, row: &Row, first: u64, spacing: u64) -> Self {
        let mut words: Vec<u64> = row.tiles().map(|tile| u64::from(tile == Tile::Trap)).collect();
        let mut ring = Ring::new(row.width);
        ring.jump(simd, &mut words, first);

        // The bits fill by doubling: the rows so far, all jumped past the last, are the next rows.
        let mut ahead = words.clone();
        for filled in (0..u64::BITS.ilog2()).map(|doublings| 1 << doublings) {
            ahead.copy_from_slice(&words);
            ring.jump(simd, &mut ahead, spacing * filled);
            for (word, ahead) in words.iter_mut().zip(&ahead) {
                *word |= ahead << filled;
            }
        }
        Self { words, spacing, ring }
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    /// Becomes the 64 rows that follow at the same spacing.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S) {
        self.ring.jump(simd, &mut self.words, self.spacing * u64::from(u64::BITS));
    }
}

/// Room for the unrolled ring. The walls are never written, so they stay 0.
struct Ring {
    places: Vec<u64>,
    /// Where the mirror image on the left, the row, and the mirror image on the right are.
    copies: [Range<usize>; 3],
}

impl Ring {
    fn new(width: usize) -> Self {
        let copies = [0, 1, 2].map(|copy| copy * (width + 1) + 1).map(|at| at..at + width);
        Self { places: vec![0; copies[2].end + 1], copies }
    }

    /// Moves the rows in `words`, which has one word for each column, `rows` rows down.
    #[simd]
    fn jump<S: Simd>(&mut self, _: S, words: &mut [u64], rows: u64) {
        let length = 2 * (words.len() + 1);
        let [left, middle, right] = &self.copies;
        for power in set_bits(rows) {
            self.places[middle.clone()].copy_from_slice(words);
            for (place, &word) in self.places[left.clone()].iter_mut().zip(words.iter().rev()) {
                *place = word;
            }
            self.places.copy_within(left.clone(), right.start);

            let around = ((1_u64 << power) % length as u64) as usize;
            let distance = around.min(length - around);
            let before = &self.places[middle.start - distance..];
            let after = &self.places[middle.start + distance..];
            for ((word, before), after) in words.iter_mut().zip(before).zip(after) {
                *word = before ^ after;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    #[test]
    fn jumps_reach_the_rows_that_steps_reach() {
        for (width, first, spacing) in [(1, 0, 1), (3, 1, 2), (20, 77, 13), (100, 5, 48)] {
            let row = plain::random_row(width);
            let mut tiles = plain::tiles(&row);
            plain::count_and_step(&mut tiles, first);
            let mut expected = [vec![0; width], vec![0; width]];
            for index in 0..128 {
                for (word, tile) in expected[index / 64].iter_mut().zip(&tiles) {
                    *word |= tile << (index % 64);
                }
                plain::count_and_step(&mut tiles, spacing);
            }
            at_every_level!(simd => {
                let mut rows = SpacedRows::new(simd, &row, first, spacing);
                assert_eq!(rows.words(), expected[0]);
                rows.advance(simd);
                assert_eq!(rows.words(), expected[1]);
            });
        }
    }
}
