//! Jumping ahead many rows at once.
//!
//! A row between safe walls behaves as a ring: a wall, the row, a wall, the row reversed. On a ring
//! the rule has no edges, and applying it 2ᵏ times leaves `x[j - 2ᵏ] ^ x[j + 2ᵏ]`, since all other
//! terms cancel in pairs. So a jump costs one pass for each set bit of its length.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::day18::{Row, Tile};
use crate::simd::set_bits;

/// Sets bit `i` of each of `columns` to its tile in row `i * distance`.
#[simd]
pub(super) fn far_apart_rows<S: Simd>(_: S, row: &Row, distance: u64, columns: &mut [S::u64s]) {
    let mut words: Vec<u64> = row.tiles().map(|tile| u64::from(tile == Tile::Trap)).collect();
    let mut ring = Ring::new(row.width);

    // Fill a word by doubling: its rows, all jumped past the last of them, are its next bits.
    let mut ahead = words.clone();
    for filled in (0..u64::BITS.ilog2()).map(|doublings| 1 << doublings) {
        ahead.copy_from_slice(&words);
        ring.jump(&mut ahead, distance * filled);
        for (word, ahead) in words.iter_mut().zip(&ahead) {
            *word |= ahead << filled;
        }
    }

    for index in 0..S::u64s::LEN {
        if index > 0 {
            ring.jump(&mut words, distance * 64);
        }
        for (column, &word) in columns.iter_mut().zip(&words) {
            column[index] = word;
        }
    }
}

/// Room to lay the ring out flat: the row reversed, a wall, the row, a wall, the row reversed.
struct Ring(Vec<u64>);

impl Ring {
    #[inline(always)]
    fn new(width: usize) -> Self {
        Self(vec![0; 3 * width + 4])
    }

    /// Moves the 64 rows held in `words`, one word for each column, `rows` rows down.
    #[inline(always)]
    fn jump(&mut self, words: &mut [u64], rows: u64) {
        let width = words.len();
        let half = width + 1;
        for power in set_bits(rows) {
            let around = ((1_u64 << power) % (2 * half as u64)) as usize;
            let offset = around.min(2 * half - around);

            let (before, rest) = self.0[1..].split_at_mut(half);
            let (middle, after) = rest.split_at_mut(half);
            middle[..width].copy_from_slice(words);
            for ((before, after), &word) in before.iter_mut().zip(after).zip(words.iter().rev()) {
                (*before, *after) = (word, word);
            }
            let (left, right) = (&self.0[half + 1 - offset..], &self.0[half + 1 + offset..]);
            for ((word, left), right) in words.iter_mut().zip(left).zip(right) {
                *word = left ^ right;
            }
        }
    }
}
