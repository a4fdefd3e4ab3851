//! Adding and counting the bits of vectors.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::is_avx512;

/// Adds `a` and `b` to `sum`, each bit on its own, and returns the carries.
#[inline(always)]
pub(crate) fn full_add<S: Simd, V: SimdInt<S>>(sum: &mut V, a: V, b: V) -> V {
    let odd = a ^ b;
    let carry = (a & b) | (odd & *sum);
    *sum ^= odd;
    carry
}

/// The number of set bits in `words`, in a loop that the compiler vectorises for the level.
#[simd]
pub(crate) fn count_ones<S: Simd>(_: S, words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// A running count of set bits.
///
/// Below AVX-512 counting a vector is dear, so a carry-save adder keeps the two lowest binary
/// digits of the count at each bit position, and only their overflow is counted.
pub(crate) struct BitCounter<S: Simd> {
    counted: S::u64s,
    ones: S::u64s,
    twos: S::u64s,
    fours_counted: S::u64s,
}

impl<S: Simd> BitCounter<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        let zero = S::u64s::splat(simd, 0);
        Self { counted: zero, ones: zero, twos: zero, fours_counted: zero }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, bits: S::u64s) {
        self.counted += bits.count_ones();
    }

    #[inline(always)]
    pub(crate) fn add_four(&mut self, [a, b, c, d]: [S::u64s; 4]) {
        if is_avx512::<S>() {
            self.counted += (a.count_ones() + b.count_ones()) + (c.count_ones() + d.count_ones());
        } else {
            let (first, second) = (full_add(&mut self.ones, a, b), full_add(&mut self.ones, c, d));
            self.fours_counted += full_add(&mut self.twos, first, second).count_ones();
        }
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> u64 {
        let held = self.ones.count_ones() + (self.twos.count_ones() << 1);
        (self.counted + held + (self.fours_counted << 2)).reduce_sum()
    }
}
