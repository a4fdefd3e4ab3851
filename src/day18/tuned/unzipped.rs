//! A row of up to 128 tiles as two words: its even tiles and its odd tiles.
//!
//! The bitmask variant shifts 128 bits to both sides, and each shift must carry a bit from one word
//! to the other. But the two neighbours of an even tile are both odd, and those of an odd tile are
//! both even. Once the row is *unzipped* into those two kinds, the neighbours of a tile are side by
//! side in the other word. So one shift and one XOR make a word of the next row, and nothing is
//! carried. With six tiles, lowest bit first:
//!
//! ```text
//! row         a    b    c    d    e    f
//! even        a         c         e
//! odd              b         d         f
//! next even   b        b^d       d^f           odd ^ odd << 1
//! next odd        a^c       c^e        e       even ^ even >> 1
//! ```
//!
//! # Two rows in a vector
//! Each word comes from one word of the row above, so the words form two chains that never meet.
//! The chains run side by side in the two lanes of a vector. The second is one row ahead, so both
//! lanes always hold the same kind of word and take the same shift:
//!
//! ```text
//!             evens          odds           evens          odds
//! lane 0      even 0   ->    odd 1    ->    even 2   ->    odd 3
//! lane 1      even 1   ->    odd 2    ->    even 3   ->    odd 4
//! ```
//!
//! Those are the words of rows 0 to 3, except that odd 4 stands in for odd 0. The count is put
//! right for that at the end.
//!
//! SSE2 has no instruction that counts bits, and takes a dozen to count a vector. So eight vectors
//! at a time are added up position by position, and only their one vector of carries is counted.
//!
//! # Walls
//! A wall must stay safe, and clearing it with a mask makes each step wait longer for the last. A
//! wall just past either end of the 128 bits needs no mask, since the shifts bring in zeros there.
//! So the row lies against one end, the one that puts its other wall on an even bit. Then only the
//! even word is masked. With 8 bits in place of 128, and `|` for a wall:
//!
//! ```text
//! bit             0 1 2 3 4 5 6 7
//! even width    | a b c d |
//! odd width           | a b c d e |
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u64x2;

use crate::day18::Row;
use crate::simd::{add_to_digits, low_bits};

/// The tiles that two words hold.
pub(super) const WIDEST: usize = u128::BITS as usize;
/// The binary digits that count the traps at each position.
const DIGITS: usize = 3;
/// The rows that are added to those digits together. They make as many vectors.
const BATCH: usize = 1 << DIGITS;

/// Counts the traps in the first `rows` rows.
#[inline(always)]
pub(super) fn traps<S: Simd>(simd: S, row: &Row, rows: u64) -> u64 {
    let mut words = Unzipped::of(row);
    let mut traps = 0;
    for _ in 0..rows % BATCH as u64 {
        traps += u64::from(words.even.count_ones() + words.odd.count_ones());
        words = words.next();
    }
    traps + in_batches(simd, words, rows / BATCH as u64)
}

/// The traps in so many batches of rows, from the row `first` on.
#[inline(always)]
fn in_batches<S: Simd>(simd: S, first: Unzipped, batches: u64) -> u64 {
    let zero = u64x2::splat(simd, 0);
    let mut evens = u64x2::simd_from(simd, [first.even, first.next().even]);
    let mut odds = u64x2::simd_from(simd, [0, first.odd]);
    let mut digits: [_; DIGITS] = [odds, zero, zero];
    let mut traps = zero;
    for _ in 0..batches {
        let mut batch = [zero; BATCH];
        for two_rows in batch.as_chunks_mut().0 {
            odds = evens ^ evens >> 1;
            *two_rows = [odds, evens];
            evens = two_rows_down(evens, first.even_floor);
        }
        traps += add_to_digits(&mut digits, batch).count_ones();
    }
    // A carry is worth twice the highest digit, and each digit twice the one below.
    for digit in digits.iter().rev() {
        traps = (traps << 1) + digit.count_ones();
    }
    // The first row's odd word went into the digits at the start. The last one is a row too far.
    traps.reduce_sum() - u64::from(odds[1].count_ones())
}

/// Takes even words two rows down without waiting for the odd words between.
///
/// In the diagram at the top, `c` becomes `(a^c) ^ (c^e)`, which is `a^e`. So each tile is the XOR
/// of its two neighbours in its own word. Only `a`, in the lowest bit, does not cancel out.
#[inline(always)]
fn two_rows_down<S: Simd>(evens: u64x2<S>, even_floor: u64) -> u64x2<S> {
    let neighbours = evens << 1 ^ evens >> 1;
    (neighbours & even_floor) ^ (evens & (even_floor & 1))
}

/// One row, with a set bit for each trap.
#[derive(Clone, Copy)]
struct Unzipped {
    even: u64,
    odd: u64,
    /// The bits of `even` that lie between the walls.
    even_floor: u64,
}

impl Unzipped {
    #[inline(always)]
    fn of(row: &Row) -> Self {
        let (bits, even_floor) = if row.width.is_multiple_of(2) {
            (row.first_tiles(), low_bits(row.width / 2))
        } else {
            let spare = WIDEST - row.width;
            (row.first_tiles() << spare, !low_bits(spare.div_ceil(2)))
        };
        let (low, high) = (bits as u64, (bits >> 64) as u64);
        let even = even_bits(low) | even_bits(high) << 32;
        let odd = even_bits(low >> 1) | even_bits(high >> 1) << 32;
        Self { even, odd, even_floor }
    }

    #[inline(always)]
    fn next(self) -> Self {
        let Self { even, odd, even_floor } = self;
        Self { even: (odd ^ odd << 1) & even_floor, odd: even ^ even >> 1, even_floor }
    }
}

/// Bits 0, 2, 4 and so on of `word`, moved together into its low half. Each round closes every
/// second gap, so the runs of wanted bits double in length:
///
/// ```text
/// a . b . c . d .   ->   a b . . c d . .   ->   a b c d . . . .
/// ```
#[inline(always)]
fn even_bits(word: u64) -> u64 {
    let mut bits = word & runs_of(1);
    for length in [1, 2, 4, 8, 16] {
        bits = (bits | bits >> length) & runs_of(2 * length);
    }
    bits
}

/// A word in which `length` set bits and `length` clear bits take turns, such as `0x3333…` for 2.
/// Adding it to itself, shifted by `length`, fills the word, so it is a quotient of the full word.
#[inline(always)]
fn runs_of(length: u32) -> u64 {
    u64::MAX / ((1 << length) + 1)
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    #[test]
    fn each_even_bit_moves_to_half_its_position() {
        for bit in 0..64 {
            assert_eq!(even_bits(1 << bit), if bit % 2 == 0 { 1 << (bit / 2) } else { 0 });
        }
    }

    #[test]
    fn two_words_step_as_tiles_do() {
        for row in (1..=WIDEST).map(plain::random_row) {
            for rows in [0, 1, 7, 8, 40, 203] {
                let expected = plain::count_and_step(&mut plain::tiles(&row), rows);
                at_every_level!(simd => assert_eq!(traps(simd, &row, rows), expected));
            }
        }
    }
}
