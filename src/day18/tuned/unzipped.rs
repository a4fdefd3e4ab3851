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

use crate::day18::Row;
use crate::simd::low_bits;

/// The tiles that two words hold.
pub(super) const WIDEST: usize = u128::BITS as usize;
/// The rows between two tests for the end. The compiler unrolls a loop of this length.
const BATCH: u64 = 8;

/// Counts the traps in the first `rows` rows. This is always inlined, so that the caller can
/// compile it for a level that counts the bits of a word in one instruction.
#[inline(always)]
pub(super) fn traps(row: &Row, rows: u64) -> u64 {
    let (bits, even_floor) = if row.width.is_multiple_of(2) {
        (row.first_tiles(), low_bits(row.width / 2))
    } else {
        let spare = WIDEST - row.width;
        (row.first_tiles() << spare, !low_bits(spare.div_ceil(2)))
    };
    let mut tiles = unzip(bits);
    let mut traps = 0;
    let mut count_and_step = |rows: u64| {
        for _ in 0..rows {
            traps += u64::from(tiles.count_ones());
            let (even, odd) = split(tiles);
            tiles = join((odd ^ odd << 1) & even_floor, even ^ even >> 1);
        }
    };
    for _ in 0..rows / BATCH {
        count_and_step(BATCH);
    }
    count_and_step(rows % BATCH);
    traps
}

/// The even bits in the low word, and the odd bits in the high word. They stay one number because
/// the compiler would keep two words in a vector, and spend most of each step moving them about.
#[inline(always)]
fn unzip(bits: u128) -> u128 {
    let (low, high) = split(bits);
    let even = even_bits(low) | even_bits(high) << 32;
    let odd = even_bits(low >> 1) | even_bits(high >> 1) << 32;
    join(even, odd)
}

#[inline(always)]
fn split(bits: u128) -> (u64, u64) {
    (bits as u64, (bits >> 64) as u64)
}

#[inline(always)]
fn join(low: u64, high: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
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
            for rows in [0, 1, 40, 203] {
                let expected = plain::count_and_step(&mut plain::tiles(&row), rows);
                at_every_level!(_ => assert_eq!(traps(&row, rows), expected));
            }
        }
    }
}
