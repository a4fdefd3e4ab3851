//! Adding up vectors with a count for each bit position.
//!
//! The counts are *bit-sliced*: one vector holds the lowest binary digit of them all, the next
//! vector holds the second digit, and so on. A
//! [carry-save adder](https://en.wikipedia.org/wiki/Carry-save_adder) adds two addends to a digit
//! in five logical operations, and leaves one carry for the next digit. So the work halves at each
//! digit:
//!
//! ```text
//! 8 addends -> digit 0 -> 4 carries -> digit 1 -> 2 carries -> digit 2 -> 1 carry, worth 8
//! ```

use fearless_simd::prelude::*;

use super::full_add;

/// Adds `2^N` addends to `N` digits, and returns the carries that leave the last digit.
#[inline(always)]
pub(crate) fn add_to_digits<S: Simd, V: SimdInt<S>, const N: usize, const ADDENDS: usize>(
    digits: &mut [V; N],
    mut addends: [V; ADDENDS],
) -> V {
    const { assert!(ADDENDS == 1 << N) };
    for (index, digit) in digits.iter_mut().enumerate() {
        for pair in 0..ADDENDS >> (index + 1) {
            addends[pair] = add_two(digit, addends[2 * pair], addends[2 * pair + 1]);
        }
    }
    addends[0]
}

/// Adds `a` and `b` to `digit`, and returns the carries.
///
/// AVX-512 does that in two instructions. Narrower vectors use a form that reads `a` only once, so
/// that it needs no register: the carry is the new digit if the three bits are all alike, and else
/// its opposite. That also suits SSE, whose instructions overwrite an operand.
#[inline(always)]
fn add_two<S: Simd, V: SimdInt<S>>(digit: &mut V, a: V, b: V) -> V {
    if size_of::<V>() == 64 {
        return full_add(digit, a, b);
    }
    let is_mixed = (a ^ b) | (b ^ *digit);
    *digit ^= a ^ b;
    is_mixed ^ *digit
}

#[cfg(test)]
mod tests {
    use std::array;

    use fearless_simd::u8x16;

    use super::*;
    use crate::random::Random;
    use crate::simd::at_every_level;

    fn assert_plain_sums<S: Simd, V: SimdInt<S, Element = u8>>(simd: S) {
        let mut random = Random::new(1);
        let mut vector = |_| V::from_fn(simd, |_| random.below(256) as u8);
        let before: [V; 3] = array::from_fn(&mut vector);
        let addends: [V; 8] = array::from_fn(&mut vector);
        let mut after = before;
        let carry = add_to_digits(&mut after, addends);
        for position in 0..8 * V::LEN {
            let bit = |vector: V| vector[position / 8] >> (position % 8) & 1;
            let count = |[ones, twos, fours]: [V; 3]| bit(ones) + 2 * bit(twos) + 4 * bit(fours);
            let added: u8 = addends.map(bit).iter().sum();
            assert_eq!(count(after) + 8 * bit(carry), count(before) + added);
        }
    }

    fn assert_both_widths<S: Simd>(simd: S) {
        assert_plain_sums::<S, S::u8s>(simd);
        assert_plain_sums::<S, u8x16<S>>(simd);
    }

    #[test]
    fn the_digits_and_the_carry_hold_the_sum() {
        at_every_level!(simd => assert_both_widths(simd));
    }
}
