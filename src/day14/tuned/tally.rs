//! A counter for each bit of a vector, which tells when it has reached a given number.
//!
//! ```text
//! for each addend and bit:  counts[bit] += addend[bit]
//! for each bit:             is_full[bit] = counts[bit] >= needed
//! ```
//!
//! The counts are *bit-sliced*: one vector holds the lowest binary digit of them all, the next
//! vector holds the second digit, and so on. A
//! [carry-save adder](https://en.wikipedia.org/wiki/Carry-save_adder) adds two addends to a digit
//! in five logical operations, and leaves one carry for the next digit. So the work halves at each
//! digit:
//!
//! ```text
//! 16 addends -> digit 0 -> 8 carries -> digit 1 -> 4 -> digit 2 -> 2 -> digit 3 -> 1 -> the rest
//! ```
//!
//! Nothing is compared. The counts start at `128 - needed`, so a count is full just when a carry
//! leaves its seventh digit.

use fearless_simd::prelude::*;

use crate::simd::{full_add, set_bits};

/// Enough to count to 128. The sieve needs 70.
const DIGITS: usize = 7;
/// The addends that go in together.
pub(super) const BATCH: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    digits: [S::u8s; DIGITS],
    pub(super) is_full: S::u8s,
}

impl<S: Simd> Tally<S> {
    /// Counts that are full on reaching `needed`, which is from 1 to 128.
    #[inline(always)]
    pub(super) fn new(simd: S, needed: u32) -> Self {
        let zero = S::u8s::splat(simd, 0);
        let mut digits = [zero; DIGITS];
        for digit in set_bits((1 << DIGITS) - u64::from(needed)) {
            digits[digit] = !zero;
        }
        Self { digits, is_full: zero }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, mut addends: [S::u8s; BATCH]) {
        let (low, high) = self.digits.split_at_mut(BATCH.ilog2() as usize);
        for (index, digit) in low.iter_mut().enumerate() {
            for pair in 0..BATCH >> (index + 1) {
                addends[pair] = add_two::<S>(digit, addends[2 * pair], addends[2 * pair + 1]);
            }
        }
        let mut carry = addends[0];
        for digit in high {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.is_full |= carry;
    }
}

/// Adds `a` and `b` to `digit`, and returns the carries.
///
/// An SSE instruction overwrites an operand, so for 16 bytes this uses a form that never needs one
/// again: the carry is the new digit if the three bits are all alike, and else its opposite.
#[inline(always)]
fn add_two<S: Simd>(digit: &mut S::u8s, a: S::u8s, b: S::u8s) -> S::u8s {
    if S::u8s::LEN > 16 {
        return full_add(digit, a, b);
    }
    let is_mixed = (a ^ b) | (b ^ *digit);
    *digit ^= a ^ b;
    is_mixed ^ *digit
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::random::Random;

    fn assert_plain_counts<S: Simd>(simd: S, needed: u32) {
        let mut random = Random::new(needed.into());
        let (mut tally, mut counts) = (Tally::new(simd, needed), vec![0; 8 * S::u8s::LEN]);
        let bit_of = |vector: S::u8s, bit: usize| u32::from(vector[bit / 8] >> (bit % 8) & 1);
        for _ in 0..40 {
            let addends = [(); BATCH].map(|()| S::u8s::from_fn(simd, |_| random.below(256) as u8));
            tally.add(addends);
            for (bit, count) in counts.iter_mut().enumerate() {
                *count += addends.iter().map(|&addend| bit_of(addend, bit)).sum::<u32>();
                assert_eq!(bit_of(tally.is_full, bit) == 1, *count >= needed);
            }
        }
    }

    #[test]
    fn a_count_is_full_from_the_needed_number_on() {
        for level in Level::available() {
            for needed in [1, 66, 70, 128] {
                dispatch!(level.proof, simd => assert_plain_counts(simd, needed));
            }
        }
    }
}
