//! Which instruction set runs, and the few vector steps that differ between them.

mod bits;
mod compress;
mod level;

pub(crate) use bits::{BitCounter, count_ones, full_add, not_all_equal};
pub(crate) use compress::Compressed;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;
pub use level::Level;

/// Whether the level counts the bits of a vector, and compresses its bytes, in one instruction.
const fn is_avx512<S: Simd>() -> bool {
    S::u8s::LEN == 64
}

/// Whether the level can look bytes up in a table of 16 in one instruction. SSE2 and plain code
/// cannot; SSE4.2, NEON and all wider levels can. The compiler folds this to a constant.
#[inline(always)]
pub(crate) fn has_shuffle<S: Simd>() -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if std::any::TypeId::of::<S>() == std::any::TypeId::of::<fearless_simd::Sse2>() {
        return false;
    }
    S::u8s::LEN > 16 || !fearless_simd::Level::baseline().is_fallback()
}

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A word with its lowest `count` bits set, or all of them from 64 on.
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Ten times each byte, by additions: x86 cannot multiply or shift bytes.
#[inline(always)]
pub(crate) fn times_ten<S: Simd>(bytes: u8x64<S>) -> u8x64<S> {
    let twice = bytes + bytes;
    let five_times = twice + twice + bytes;
    five_times + five_times
}
