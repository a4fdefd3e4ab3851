//! Counting the set bits of a long stream of vectors.
//!
//! The plain loop counts the bits of each vector and adds them up. AVX-512 does just that, since it
//! has an instruction for it. On the other levels a count takes eight instructions or more, so most
//! counts are replaced by a [carry-save adder](https://en.wikipedia.org/wiki/Carry-save_adder), as
//! in the [Harley-Seal method](https://arxiv.org/abs/1611.07612).
//!
//! Each bit position keeps a two-digit binary count of its own, in the vectors `ones` and `twos`.
//! Three full adders take in four vectors and leave one vector of carries, in which each bit is
//! worth four. Only that vector is counted:
//!
//! ```text
//! ones + a + b  ->  ones, carry --+
//! ones + c + d  ->  ones, carry --+--  twos + both carries  ->  twos, fours
//! ```
//!
//! On x86 the vector units are now the bottleneck, while the scalar units, which can count a word
//! in one instruction, have nothing to do. So the `fours` go to them. Moving words straight out of
//! a vector would occupy the vector units again, so each vector waits in memory. The caller lends a
//! *waiting place* with each call, and the vector stored there is counted when the place is next
//! used.

use fearless_simd::prelude::*;

use super::{full_add, has_shuffle, is_avx512};

/// A running count of set bits.
pub(crate) struct BitCounter<S: Simd> {
    /// AVX-512's counts. There are four, so that no addition waits for another.
    counted: [S::u64s; 4],
    ones: S::u64s,
    twos: S::u64s,
    /// The fours that the vector units have counted.
    fours_by_vector: S::u64s,
    /// The fours that the scalar units have counted.
    fours_by_word: u64,
}

impl<S: Simd> BitCounter<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        let zero = S::u64s::splat(simd, 0);
        Self { counted: [zero; 4], ones: zero, twos: zero, fours_by_vector: zero, fours_by_word: 0 }
    }

    /// Counts two pairs of vectors. A waiting place must be empty at its first use.
    #[inline(always)]
    pub(crate) fn add_four(&mut self, [[a, b], [c, d]]: [[S::u64s; 2]; 2], waiting: &mut S::u64s) {
        if is_avx512::<S>() {
            for (counted, bits) in self.counted.iter_mut().zip([a, b, c, d]) {
                *counted += bits.count_ones();
            }
            return;
        }
        let first = full_add(&mut self.ones, a, b);
        let second = full_add(&mut self.ones, c, d);
        let fours = full_add(&mut self.twos, first, second);
        // On x86, the levels that can shuffle are also those that can count a word.
        if cfg!(target_arch = "x86_64") && has_shuffle::<S>() {
            self.fours_by_word += count_by_word(waiting.as_slice());
            *waiting = fours;
        } else {
            self.fours_by_vector += fours.count_ones();
        }
    }

    /// The count so far, given all the waiting places.
    #[inline(always)]
    pub(crate) fn total(&self, waiting: &[S::u64s]) -> u64 {
        let mut fours = self.fours_by_vector;
        for place in waiting {
            fours += place.count_ones();
        }
        let [a, b, c, d] = self.counted;
        let held = self.ones.count_ones() + (self.twos.count_ones() << 1) + (fours << 2);
        (a + b + c + d + held).reduce_sum() + 4 * self.fours_by_word
    }
}

/// Counts two words at a time as a `u128`, which keeps the compiler from vectorising the count.
#[inline(always)]
fn count_by_word(words: &[u64]) -> u64 {
    let mut count = 0;
    for &[low, high] in words.as_chunks().0 {
        count += (u128::from(high) << 64 | u128::from(low)).count_ones();
    }
    count.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::at_every_level;

    fn counted<S: Simd>(simd: S, words: &[u64]) -> u64 {
        let mut counter = BitCounter::new(simd);
        let vectors: Vec<_> =
            words.chunks(S::u64s::LEN).map(|words| S::u64s::from_slice(simd, words)).collect();
        let mut waiting = [S::u64s::splat(simd, 0); 3];
        for (turn, &[a, b, c, d]) in vectors.as_chunks().0.iter().enumerate() {
            counter.add_four([[a, b], [c, d]], &mut waiting[turn % 3]);
        }
        counter.total(&waiting)
    }

    #[test]
    fn the_counter_counts_every_bit() {
        for length in [0, 32, 96, 3200] {
            let words: Vec<u64> =
                (0..length).map(|i| 0xfedc_ba98_7654_3211_u64.wrapping_pow(i)).collect();
            let expected = words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            at_every_level!(simd => assert_eq!(counted(simd, &words), expected));
        }
    }
}
