//! Adding and counting the bits of vectors.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::is_avx512;

/// Adds `a` and `b` to `sum`, each bit on its own, and returns the carries.
#[inline(always)]
pub(crate) fn full_add<S: Simd, V: SimdInt<S>>(sum: &mut V, a: V, b: V) -> V {
    const ODD: i32 = 0b1001_0110;
    const MAJORITY: i32 = 0b1110_1000;
    let (before, differ) = (*sum, a ^ b);
    *sum = by_truth_table::<S, V, ODD>(before, a, b).unwrap_or(before ^ differ);
    by_truth_table::<S, V, MAJORITY>(a, b, before).unwrap_or((a & b) | (differ & before))
}

/// The bits in which the three vectors are not all alike.
#[inline(always)]
pub(crate) fn not_all_equal<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> V {
    const MIXED: i32 = 0b0111_1110;
    by_truth_table::<S, V, MIXED>(a, b, c).unwrap_or((a ^ b) | (b ^ c))
}

/// Any function of three bits in one instruction, if the level has it. Bit `4a + 2b + c` of `TABLE`
/// is the result. The compiler does not find these forms by itself.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn by_truth_table<S: Simd, V: SimdInt<S>, const TABLE: i32>(a: V, b: V, c: V) -> Option<V> {
    use std::arch::x86_64::_mm512_ternarylogic_epi64;

    use fearless_simd::u8x64;

    fearless_simd::kernel!(
        #[inline(always)]
        fn apply<const TABLE: i32>(avx512: Avx512, a: &[u8], b: &[u8], c: &[u8]) -> [u8; 64] {
            let [a, b, c] = [a, b, c].map(|bytes| u8x64::from_slice(avx512, bytes).into());
            u8x64::simd_from(avx512, _mm512_ternarylogic_epi64::<TABLE>(a, b, c)).to_array()
        }
    );
    let (simd, [a, b, c]) = (a.token(), [a.to_bytes(), b.to_bytes(), c.to_bytes()]);
    let bytes = apply::<TABLE>(simd.level().as_avx512()?, a.as_slice(), b.as_slice(), c.as_slice());
    Some(V::from_bytes(V::ByteVector::from_slice(simd, &bytes)))
}

#[cfg(not(target_arch = "x86_64"))]
fn by_truth_table<S: Simd, V: SimdInt<S>, const TABLE: i32>(_: V, _: V, _: V) -> Option<V> {
    None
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
    /// Four counts, so that no addition waits for another.
    counted: [S::u64s; 4],
    ones: S::u64s,
    twos: S::u64s,
    fours_counted: S::u64s,
}

impl<S: Simd> BitCounter<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        let zero = S::u64s::splat(simd, 0);
        Self { counted: [zero; 4], ones: zero, twos: zero, fours_counted: zero }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, bits: S::u64s) {
        self.counted[0] += bits.count_ones();
    }

    #[inline(always)]
    pub(crate) fn add_four(&mut self, four: [S::u64s; 4]) {
        if is_avx512::<S>() {
            for (counted, bits) in self.counted.iter_mut().zip(four) {
                *counted += bits.count_ones();
            }
        } else {
            let [a, b, c, d] = four;
            let (first, second) = (full_add(&mut self.ones, a, b), full_add(&mut self.ones, c, d));
            self.fours_counted += full_add(&mut self.twos, first, second).count_ones();
        }
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> u64 {
        let [a, b, c, d] = self.counted;
        let held = self.ones.count_ones() + (self.twos.count_ones() << 1);
        (a + b + c + d + held + (self.fours_counted << 2)).reduce_sum()
    }
}
