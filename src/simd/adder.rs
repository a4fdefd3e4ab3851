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
//!
//! AVX-512 does those five operations in two instructions. The other levels take the addends in
//! [`Pair`]s, and add two pairs at once in eight operations. The two carries come out as a pair, so
//! only the first digit pays for making pairs. That is 4.5 operations for each addend in all.

use std::ops::BitXor;

use fearless_simd::prelude::*;

use super::full_add;

/// Adds `2^N` addends to `N` digits, and returns the carries that leave the last digit.
#[inline(always)]
pub(crate) fn add_to_digits<S: Simd, V: SimdInt<S>, const N: usize, const ADDENDS: usize>(
    digits: &mut [V; N],
    addends: [V; ADDENDS],
) -> V {
    const { assert!(ADDENDS == 1 << N) };
    let is_avx512 = size_of::<V>() == 64;
    if is_avx512 { by_full_adders(digits, addends) } else { by_pairs(digits, addends) }
}

#[inline(always)]
fn by_full_adders<S: Simd, V: SimdInt<S>, const N: usize, const ADDENDS: usize>(
    digits: &mut [V; N],
    mut addends: [V; ADDENDS],
) -> V {
    for (index, digit) in digits.iter_mut().enumerate() {
        for carry in 0..ADDENDS >> (index + 1) {
            addends[carry] = full_add(digit, addends[2 * carry], addends[2 * carry + 1]);
        }
    }
    addends[0]
}

#[inline(always)]
fn by_pairs<S: Simd, V: SimdInt<S>, const N: usize, const ADDENDS: usize>(
    digits: &mut [V; N],
    addends: [V; ADDENDS],
) -> V {
    let mut pairs = [Pair::of(addends[0], addends[1]); ADDENDS];
    for (pair, &[a, b]) in pairs.iter_mut().zip(addends.as_chunks().0) {
        *pair = Pair::of(a, b);
    }
    for (index, digit) in digits[..N - 1].iter_mut().enumerate() {
        for carries in 0..ADDENDS >> (index + 2) {
            pairs[carries] = add_two_pairs(digit, pairs[2 * carries], pairs[2 * carries + 1]);
        }
    }
    add_pair(&mut digits[N - 1], pairs[0])
}

/// Two addends. Where they `differ` their sum is 1, and elsewhere it is twice the `first`.
#[derive(Clone, Copy)]
struct Pair<V> {
    first: V,
    differ: V,
}

impl<V: Copy + BitXor<Output = V>> Pair<V> {
    #[inline(always)]
    fn of(first: V, second: V) -> Self {
        Self { first, differ: first ^ second }
    }
}

/// Adds a pair to `digit`, and returns the carry. That is the new digit if all three bits were
/// alike, and its opposite if they were mixed.
#[inline(always)]
fn add_pair<S: Simd, V: SimdInt<S>>(digit: &mut V, pair: Pair<V>) -> V {
    let is_mixed = pair.differ | (pair.first ^ *digit);
    *digit ^= pair.differ;
    is_mixed ^ *digit
}

/// Adds two pairs to `digit`, and returns their two carries as a pair.
///
/// Both carries are told by how they differ from the digit between the two additions. The first
/// differs if its three bits were mixed. The second differs if both its addends do.
#[inline(always)]
fn add_two_pairs<S: Simd, V: SimdInt<S>>(digit: &mut V, a: Pair<V>, b: Pair<V>) -> Pair<V> {
    let between = *digit ^ a.differ;
    let first_differs = a.differ | (a.first ^ *digit);
    let second_differs = !b.differ & (b.first ^ between);
    *digit = between ^ b.differ;
    Pair { first: first_differs ^ between, differ: first_differs ^ second_differs }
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
