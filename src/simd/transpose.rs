//! Turning *windows* of 16 bytes on their side, so that each gets one lane of 16 vectors.
//!
//! ```text
//! for offset in 0..16:  for lane in 0..lanes:  vectors[offset][lane] = windows[lane][offset]
//! ```
//!
//! Sixteen windows are a matrix of 16 by 16 bytes, which four
//! [perfect shuffles](https://en.wikipedia.org/wiki/Faro_shuffle) transpose. In each round, vector
//! `i` of the first half is interleaved with vector `i` of the second half, to give vectors `2i`
//! and `2i + 1`. A matrix of 4 by 4 takes two rounds:
//!
//! ```text
//! a0 a1 a2 a3        a0 c0 a1 c1        a0 b0 c0 d0
//! b0 b1 b2 b3   ->   a2 c2 a3 c3   ->   a1 b1 c1 d1
//! c0 c1 c2 c3        b0 d0 b1 d1        a2 b2 c2 d2
//! d0 d1 d2 d3        b2 d2 b3 d3        a3 b3 c3 d3
//! ```
//!
//! A wider vector holds two or four such matrices side by side, one in each *group* of 16 lanes.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// The bytes of a window, which are those of the narrowest vector.
const WINDOW: usize = 16;

type Window = [u8; WINDOW];

/// For each offset in a window: that byte of `window(lane)` in each lane.
#[inline(always)]
pub(crate) fn transposed<'a, S: Simd>(
    simd: S,
    window: impl Fn(usize) -> &'a Window,
) -> [S::u8s; WINDOW] {
    let group_of_lane = S::u8s::from_fn(simd, |lane| (lane / WINDOW) as u8);
    let mut vectors = [S::u8s::splat(simd, 0); WINDOW];
    for (index, vector) in vectors.iter_mut().enumerate() {
        for group in 0..S::u8s::LEN / WINDOW {
            let bytes = u8x16::load_array_ref(simd, window(group * WINDOW + index));
            *vector =
                group_of_lane.simd_eq(group as u8).select(S::u8s::block_splat(bytes), *vector);
        }
    }
    transpose_groups::<S>(vectors)
}

/// Transposes the matrix in each group of lanes. Doing that twice changes nothing.
#[inline(always)]
pub(crate) fn transpose_groups<S: Simd>(vectors: [S::u8s; WINDOW]) -> [S::u8s; WINDOW] {
    // As a loop, the four rounds would pass their vectors through memory.
    shuffled::<S>(shuffled::<S>(shuffled::<S>(shuffled::<S>(vectors))))
}

#[inline(always)]
fn shuffled<S: Simd>(vectors: [S::u8s; WINDOW]) -> [S::u8s; WINDOW] {
    let mut shuffled = vectors;
    for (index, two) in shuffled.as_chunks_mut().0.iter_mut().enumerate() {
        *two = interleave_groups::<S>(vectors[index], vectors[index + WINDOW / 2]);
    }
    shuffled
}

/// Interleaves each group of `a` with the same group of `b`. The first result has the first 16
/// bytes of each outcome, and the second has the rest. Only x86 has vectors of more than one group.
#[inline(always)]
fn interleave_groups<S: Simd>(a: S::u8s, b: S::u8s) -> [S::u8s; 2] {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let simd = a.token();
        let a = a.as_slice();
        let b = b.as_slice();
        if let Some(avx512) = simd.level().as_avx512() {
            let [low, high] = x86::unpack_64(avx512, a, b);
            return [S::u8s::from_slice(simd, &low), S::u8s::from_slice(simd, &high)];
        } else if let Some(avx2) = simd.level().as_avx2() {
            let [low, high] = x86::unpack_32(avx2, a, b);
            return [S::u8s::from_slice(simd, &low), S::u8s::from_slice(simd, &high)];
        }
    }
    a.interleave(b).into()
}

/// The portable `interleave` crosses groups, which takes twice the instructions.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86 as arch;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64 as arch;

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u8x32, u8x64};

    kernel!(
        #[inline(always)]
        pub(super) fn unpack_32(avx2: Avx2, a: &[u8], b: &[u8]) -> [[u8; 32]; 2] {
            let a = u8x32::from_slice(avx2, a).into();
            let b = u8x32::from_slice(avx2, b).into();
            let low = arch::_mm256_unpacklo_epi8(a, b);
            let high = arch::_mm256_unpackhi_epi8(a, b);
            [u8x32::simd_from(avx2, low).to_array(), u8x32::simd_from(avx2, high).to_array()]
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn unpack_64(avx512: Avx512, a: &[u8], b: &[u8]) -> [[u8; 64]; 2] {
            let a = u8x64::from_slice(avx512, a).into();
            let b = u8x64::from_slice(avx512, b).into();
            let low = arch::_mm512_unpacklo_epi8(a, b);
            let high = arch::_mm512_unpackhi_epi8(a, b);
            [u8x64::simd_from(avx512, low).to_array(), u8x64::simd_from(avx512, high).to_array()]
        }
    );
}

#[cfg(test)]
mod tests {
    use std::array;

    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::random::Random;

    #[test]
    fn lanes_and_offsets_change_places() {
        let mut random = Random::new(1);
        let windows: [Window; 64] = array::from_fn(|_| array::from_fn(|_| random.below(256) as u8));
        for level in Level::available() {
            let vectors = dispatch!(level.proof, simd => {
                transposed(simd, |lane| &windows[lane]).map(|vector| vector.as_slice().to_vec())
            });
            for (offset, vector) in vectors.iter().enumerate() {
                assert!(vector.iter().zip(windows).all(|(&byte, window)| byte == window[offset]));
            }
        }
    }
}
