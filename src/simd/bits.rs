//! Adding and counting the bits of vectors.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

/// Adds `a` and `b` to `sum`, each bit on its own, and returns the carries. This is a
/// [full adder](https://en.wikipedia.org/wiki/Adder_(electronics)#Full_adder) at every bit
/// position.
#[inline(always)]
pub(crate) fn full_add<S: Simd, V: SimdInt<S>>(sum: &mut V, a: V, b: V) -> V {
    const ODD: i32 = A ^ B ^ C;
    const MAJORITY: i32 = A & B | A & C | B & C;
    let before = *sum;
    let differ = a ^ b;
    *sum = by_truth_table::<S, V, ODD>(before, a, b).unwrap_or(before ^ differ);
    by_truth_table::<S, V, MAJORITY>(a, b, before).unwrap_or((a & b) | (differ & before))
}

/// `(a ^ b) | c`.
#[inline(always)]
pub(crate) fn xor_or<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> V {
    by_truth_table::<S, V, { (A ^ B) | C }>(a, b, c).unwrap_or((a ^ b) | c)
}

/// The truth tables of the three arguments themselves. Any expression of them gives its own table.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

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
    let simd = a.token();
    let [a, b, c] = [a.to_bytes(), b.to_bytes(), c.to_bytes()];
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::at_every_level;

    fn assert_truth_tables<S: Simd>(simd: S) {
        let [a, b, c] = [A, B, C].map(|table| S::u8s::splat(simd, table as u8));
        let mut sum = c;
        let carry = full_add(&mut sum, a, b);
        let mixed = xor_or(a, b, c);
        for case in 0..8 {
            let [a, b, c, sum, carry, mixed] =
                [a, b, c, sum, carry, mixed].map(|v| v[9] >> case & 1);
            assert_eq!(2 * carry + sum, a + b + c);
            assert_eq!(mixed, (a ^ b) | c);
        }
    }

    #[test]
    fn functions_of_three_bits_hold_in_all_eight_cases() {
        at_every_level!(simd => assert_truth_tables(simd));
    }
}
