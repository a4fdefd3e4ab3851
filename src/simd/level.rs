//! Which instruction set runs.

use std::sync::LazyLock;
use std::{env, fmt, iter};

use crate::Error;
use crate::text::quoted;

/// The environment variable that caps the level.
const CAP: &str = "AOC_LAB_SIMD";
/// The levels from the lowest up. A level's *rank* is its index here.
const NAMES: [&str; 4] = ["baseline", "sse4", "avx2", "avx512"];

/// An instruction set that this processor has. Parsers and tuned solvers run at any of them and
/// give the same results.
///
/// | Name | Instruction set |
/// |---|---|
/// | `baseline` | SSE2 on x86-64, NEON on 64-bit Arm, and plain code elsewhere |
/// | `sse4` | SSE4.2, which can shuffle the bytes of a vector |
/// | `avx2` | AVX2, with the rest of x86-64-v3 |
/// | `avx512` | AVX-512 with the features of Ice Lake, which Zen 4 has too |
///
/// A build for a given processor, as with `-C target-cpu=native`, has no level below that
/// processor's, since the compiler uses its instructions everywhere.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub(crate) proof: fearless_simd::Level,
}

impl Level {
    /// The best level of this processor, capped by `AOC_LAB_SIMD=baseline|sse4|avx2|avx512`. A cap
    /// below the lowest level of this build gives that lowest level. The variable is read once.
    ///
    /// # Errors
    /// [`Error::Refused`] if the variable names no level.
    pub fn current() -> Result<Self, Error> {
        static CURRENT: LazyLock<Result<Level, Error>> = LazyLock::new(|| {
            Level::capped(&env::var_os(CAP).unwrap_or_default().to_string_lossy())
        });
        CURRENT.clone()
    }

    /// Every level of this processor and this build, lowest first, whatever `AOC_LAB_SIMD` says.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Self { proof: fearless_simd::Level::new() };
        iter::once(Self::LOWEST).chain(best.extensions().skip(Self::LOWEST.rank()))
    }

    const LOWEST: Self = Self { proof: fearless_simd::Level::baseline() };

    fn capped(name: &str) -> Result<Self, Error> {
        let cap = match name.trim() {
            "" => Some(NAMES.len()),
            name => NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)),
        };
        let Some(cap) = cap else {
            let found = quoted(name);
            let names = NAMES.join(", ");
            return Err(Error::Refused(format!(
                "{CAP} is {found}; unset it or choose from {names}"
            )));
        };
        Ok(Self::available().filter(|level| level.rank() <= cap).last().unwrap_or(Self::LOWEST))
    }

    fn rank(self) -> usize {
        self.extensions().count()
    }

    /// The levels above `baseline` that this one includes, lowest first.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    fn extensions(self) -> impl Iterator<Item = Self> {
        use fearless_simd::Simd;
        let proofs = [
            self.proof.as_sse4_2().map(Simd::level),
            self.proof.as_avx2().map(Simd::level),
            self.proof.as_avx512().map(Simd::level),
        ];
        proofs.into_iter().flatten().map(|proof| Self { proof })
    }

    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    fn extensions(self) -> impl Iterator<Item = Self> {
        iter::empty()
    }
}

/// `baseline`, `sse4`, `avx2` or `avx512`.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[self.rank()])
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use fearless_simd::prelude::*;

    use super::*;

    #[test]
    fn a_level_has_the_name_of_the_code_that_it_runs() {
        for level in Level::available() {
            let running = Level { proof: dispatch!(level.proof, simd => simd.level()) };
            assert_eq!(level.to_string(), running.to_string());
        }
    }

    #[test]
    fn every_name_is_a_cap() {
        let ranks: Vec<usize> = Level::available().map(Level::rank).collect();
        for (cap, name) in NAMES.into_iter().enumerate() {
            let expected = cap.clamp(ranks[0], ranks[ranks.len() - 1]);
            assert_eq!(Level::capped(&name.to_uppercase()).unwrap().rank(), expected);
        }
        assert!(Level::capped("neon").is_err());
    }
}
