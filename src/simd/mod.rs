//! Which instruction set runs, and the few vector steps that differ between them.

mod bits;
mod compress;

use std::sync::LazyLock;
use std::{env, fmt};

pub(crate) use bits::{BitCounter, count_ones, full_add, not_all_equal};
pub(crate) use compress::Compressed;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::Error;
use crate::text::quoted;

/// The environment variable that caps the level.
const CAP: &str = "AOC_LAB_SIMD";
const NAMES: [&str; 3] = ["baseline", "avx2", "avx512"];

/// An instruction set that this processor has. Parsers and tuned solvers run at any of them and
/// give the same results.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// An index into [`NAMES`].
    rank: usize,
    pub(crate) proof: fearless_simd::Level,
}

impl Level {
    /// The best level of this processor, capped by `AOC_LAB_SIMD=baseline|avx2|avx512`. The
    /// variable is read once.
    ///
    /// # Errors
    /// [`Error::Refused`] if the variable names no level.
    pub fn current() -> Result<Self, Error> {
        static CURRENT: LazyLock<Result<Level, Error>> = LazyLock::new(|| {
            Level::capped(&env::var_os(CAP).unwrap_or_default().to_string_lossy())
        });
        CURRENT.clone()
    }

    /// Every level of this processor, from the baseline up, whatever `AOC_LAB_SIMD` says.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let wider = {
            let best = fearless_simd::Level::new();
            [best.as_avx2().map(Simd::level), best.as_avx512().map(Simd::level)]
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let wider = [None];
        let proofs = [fearless_simd::Level::baseline()].into_iter();
        let proofs = proofs.chain(wider.into_iter().flatten());
        proofs.enumerate().map(|(rank, proof)| Self { rank, proof })
    }

    fn capped(name: &str) -> Result<Self, Error> {
        let cap = match name.trim() {
            "" => Some(NAMES.len()),
            name => NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)),
        };
        cap.and_then(|cap| Self::available().take(cap + 1).last()).ok_or_else(|| {
            let (found, names) = (quoted(name), NAMES.join(", "));
            Error::Refused(format!("{CAP} is {found}; unset it or choose from {names}"))
        })
    }
}

/// `baseline`, `avx2` or `avx512`.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[self.rank])
    }
}

/// Whether the level counts the bits of a vector, and compresses its bytes, in one instruction.
const fn is_avx512<S: Simd>() -> bool {
    S::u8s::LEN == 64
}

/// Whether the level looks bytes up in a table of 32 or more. SSE2 cannot look bytes up at all.
pub(crate) const fn has_shuffle<S: Simd>() -> bool {
    S::u8s::LEN >= 32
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
