//! Adding up strings of bits, to find the bits that many of them have set.
//!
//! ```text
//! for each addend and bit:  counts[bit] += addend[bit]
//! for each bit:             is_full[bit] = counts[bit] >= needed
//! ```
//!
//! The counts are bit-sliced, with one string for each binary digit, and [`add_to_digits`] halves
//! the work from each digit to the next:
//!
//! ```text
//! 4 addends -> digit 0 -> 2 carries -> digit 1 -> 1 four
//! 16 fours  -> digit 2 -> 8 carries -> digit 3 -> 4 -> digit 4 -> 2 -> digit 5 -> 1 -> digit 6
//! ```
//!
//! The first line is three quarters of the work. Its two digits are few enough to stay in
//! registers, for several vectors of each addend at once. The *fours*, in which a bit stands for a
//! count of four, wait in memory until there is a batch of them.
//!
//! Nothing is compared. The counts start at `128 - needed`, so a count is full just when a carry
//! leaves its seventh digit.

use std::array;

use fearless_simd::prelude::*;

use crate::simd::add_to_digits;

/// The addends that go in together.
pub(super) const QUAD: usize = 4;
/// The fours that go in together.
const BATCH: usize = 16;
/// The digits that take the addends, and those that take the fours.
const LOW_DIGITS: usize = QUAD.ilog2() as usize;
const HIGH_DIGITS: usize = BATCH.ilog2() as usize;
/// With one more digit on top, the counts reach 128. The sieve needs 70.
const DIGITS: usize = LOW_DIGITS + HIGH_DIGITS + 1;
/// The vectors of an addend that are read together. Their low digits take half of 16 registers.
pub(super) const SPAN: usize = 4;

/// The bits that are set in at least `needed` addends, which is from 1 to 128. Each key in
/// `quads` names an addend of so many `vectors`, at most [`SPAN`], which `load(key, index)` gives.
#[inline(always)]
pub(super) fn full_bits<S: Simd>(
    simd: S,
    quads: &[[u16; QUAD]],
    vectors: usize,
    load: impl Fn(u16, usize) -> S::u8s,
    needed: u32,
) -> [S::u8s; SPAN] {
    let zero = S::u8s::splat(simd, 0);
    let start = (1 << DIGITS) - needed;
    let digit = |index: usize| if start >> index & 1 == 1 { !zero } else { zero };
    let mut low = [array::from_fn::<_, LOW_DIGITS, _>(digit); SPAN];
    let mut high = [array::from_fn::<_, HIGH_DIGITS, _>(|index| digit(LOW_DIGITS + index)); SPAN];
    let mut top = [digit(DIGITS - 1); SPAN];
    let mut is_full = [zero; SPAN];

    let mut fours = [[zero; SPAN]; BATCH];
    for batch in quads.chunks(BATCH) {
        for (place, fours) in fours.iter_mut().enumerate() {
            let Some(&[a, b, c, d]) = batch.get(place) else {
                *fours = [zero; SPAN];
                continue;
            };
            for index in 0..vectors {
                let addends = [load(a, index), load(b, index), load(c, index), load(d, index)];
                fours[index] = add_to_digits(&mut low[index], addends);
            }
        }
        for index in 0..vectors {
            let addends: [_; BATCH] = array::from_fn(|place| fours[place][index]);
            let carry = add_to_digits(&mut high[index], addends);
            is_full[index] |= top[index] & carry;
            top[index] ^= carry;
        }
    }
    is_full
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::simd::at_every_level;

    fn assert_plain_counts<S: Simd>(simd: S, addends: u16, needed: u32) {
        let mut random = Random::new(addends.into());
        let mut vector = || S::u8s::from_fn(simd, |_| random.below(256) as u8);
        let strings: Vec<[S::u8s; SPAN]> =
            (0..addends).map(|_| array::from_fn(|_| vector())).collect();
        let keys: Vec<u16> = (0..addends).collect();
        let load = |key: u16, index: usize| strings[usize::from(key)][index];
        let is_full = full_bits(simd, keys.as_chunks().0, SPAN, load, needed);

        let has = |vector: S::u8s, bit: usize| vector[bit / 8] >> (bit % 8) & 1 == 1;
        for (index, is_full) in is_full.into_iter().enumerate() {
            for bit in 0..8 * S::u8s::LEN {
                let count = strings.iter().filter(|string| has(string[index], bit)).count();
                assert_eq!(has(is_full, bit), count >= needed as usize, "{addends} addends");
            }
        }
    }

    #[test]
    fn a_count_is_full_from_the_needed_number_on() {
        for (addends, needed) in [(0, 1), (4, 1), (64, 33), (140, 70), (256, 128), (600, 68)] {
            at_every_level!(simd => assert_plain_counts(simd, addends, needed));
        }
    }
}
