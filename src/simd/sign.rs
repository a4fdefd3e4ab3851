//! Giving bytes the signs of others, which SSE4.2 and AVX2 do in one instruction.

use fearless_simd::prelude::*;

/// Whether the level has that instruction. The compiler folds this to a constant.
#[inline(always)]
pub(crate) fn has_sign<S: Simd>() -> bool {
    cfg!(target_arch = "x86_64") && super::has_shuffle::<S>() && !super::is_avx512::<S>()
}

/// Each of `values` times the sign of the same lane of `signs`, which is -1, 0 or 1.
#[inline(always)]
pub(crate) fn times_sign<S: Simd>(values: S::i8s, signs: S::i8s) -> S::i8s {
    #[cfg(target_arch = "x86_64")]
    if has_sign::<S>() {
        let simd = values.token();
        let values = values.as_slice();
        let signs = signs.as_slice();
        if let Some(avx2) = simd.level().as_avx2() {
            return S::i8s::from_slice(simd, &x86::sign_32(avx2, values, signs));
        } else if let Some(sse4) = simd.level().as_sse4_2() {
            return S::i8s::from_slice(simd, &x86::sign_16(sse4, values, signs));
        }
    }
    values * signs.max(-1).min(1)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm_sign_epi8, _mm256_sign_epi8};

    use fearless_simd::prelude::*;
    use fearless_simd::{i8x16, i8x32, kernel};

    kernel!(
        #[inline(always)]
        pub(super) fn sign_16(sse4: Sse4_2, values: &[i8], signs: &[i8]) -> [i8; 16] {
            let values = i8x16::from_slice(sse4, values).into();
            let signs = i8x16::from_slice(sse4, signs).into();
            i8x16::simd_from(sse4, _mm_sign_epi8(values, signs)).to_array()
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn sign_32(avx2: Avx2, values: &[i8], signs: &[i8]) -> [i8; 32] {
            let values = i8x32::from_slice(avx2, values).into();
            let signs = i8x32::from_slice(avx2, signs).into();
            i8x32::simd_from(avx2, _mm256_sign_epi8(values, signs)).to_array()
        }
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::at_every_level;

    fn assert_plain_products<S: Simd>(simd: S) {
        let values = S::i8s::from_fn(simd, |lane| lane as i8 - 9);
        let signs = S::i8s::from_fn(simd, |lane| lane as i8 % 5 - 2);
        let plain = S::i8s::from_fn(simd, |lane| values[lane] * signs[lane].signum());
        assert_eq!(times_sign::<S>(values, signs).as_slice(), plain.as_slice());
    }

    #[test]
    fn values_are_kept_cleared_or_negated() {
        at_every_level!(simd => assert_plain_products(simd));
    }
}
