//! Which instruction set runs, and the few vector steps that differ between them.
//!
//! The solvers are written once, generic over a token `S: Simd` of the `fearless_simd` crate.
//! `dispatch!` turns a [`Level`] into such a token, and `#[simd]` compiles a function for each
//! level. A function without that attribute is marked `#[inline(always)]`, so that it becomes part
//! of one that has it.

mod adder;
mod bits;
mod compress;
mod counter;
mod level;
mod sign;
mod transpose;

pub(crate) use adder::add_to_digits;
pub(crate) use bits::{count_ones, full_add, xor_or};
pub(crate) use compress::Compressed;
pub(crate) use counter::BitCounter;
use fearless_simd::prelude::*;
pub use level::Level;
pub(crate) use sign::{has_sign, times_sign};
pub(crate) use transpose::{transpose_groups, transposed};

/// Whether the level counts the bits of a vector, and compresses its bytes, in one instruction.
pub(crate) const fn is_avx512<S: Simd>() -> bool {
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

/// Runs an expression with the token of each level that this processor has.
#[cfg(test)]
macro_rules! at_every_level {
    ($simd:pat => $body:expr) => {
        for level in $crate::Level::available() {
            fearless_simd::dispatch!(level.proof, $simd => $body);
        }
    };
}
#[cfg(test)]
pub(crate) use at_every_level;
