//! A row of any width as a string of bits.
//!
//! This is the bitmask method over many words: each takes its edge bits from its two neighbours.
//! The words of a row do not depend on each other, so the compiler vectorises the loop.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::day18::Row;
use crate::simd::{count_ones, low_bits};

pub(in crate::day18) struct Packed {
    /// The row's words, between two that stay empty.
    words: Vec<u64>,
    spare: Vec<u64>,
    width: usize,
}

impl Packed {
    pub(in crate::day18) fn new(row: &Row) -> Self {
        let words = [&[0], &row.words[..], &[0]].concat();
        Self { spare: words.clone(), words, width: row.width }
    }

    pub(in crate::day18) fn row(&self) -> Row {
        Row { words: self.words[1..self.words.len() - 1].to_vec(), width: self.width }
    }

    /// Counts the traps in `rows` rows, and becomes the row after them.
    #[simd]
    pub(in crate::day18) fn count_and_step<S: Simd>(&mut self, simd: S, rows: u64) -> u64 {
        let mut traps = 0;
        for _ in 0..rows {
            traps += count_ones(simd, &self.words);
            self.step();
        }
        traps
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
