//! From bytes to text, and from text to the day it belongs to.
//!
//! Each day has a fast parser for the canonical form, which hands anything else to a careful one.
//! The careful parsers share one reader of lines and fields, so all days accept the same forms and
//! word their errors alike.

mod blocks;
pub(crate) mod decode;
mod detect;
pub(crate) mod grammar;
#[doc(hidden)]
pub(crate) mod impostors;
#[doc(hidden)]
pub(crate) mod line;
#[doc(hidden)]
pub(crate) mod lines;
#[cfg(test)]
pub(crate) mod mutations;
pub(crate) mod size_line;

use blocks::crlf_to_lf;
pub(crate) use blocks::{Block, for_each_block};
pub use decode::read;
pub use detect::detect;
use fearless_simd::dispatch;
pub(crate) use line::Line;
pub(crate) use lines::Lines;

use crate::{Error, Level, Limit};

/// The size of an input.
pub(crate) const BYTES: Limit = Limit::new(64 << 20, "bytes (64 MiB)");

/// Parses `text` with `fast`, if need be with its CRLF line ends made LF, or else with `careful`.
/// `fast` sees the text without its final line ends.
#[inline]
pub(crate) fn parse<T>(
    text: &str,
    level: Level,
    fast: impl Fn(&[u8], Level) -> Option<T>,
    careful: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    BYTES.refuse_past(text.len() as u128)?;
    let body = text.trim_end_matches(['\n', '\r']).as_bytes();
    let without_crs = || {
        let bytes = body
            .contains(&b'\r')
            .then(|| dispatch!(level.proof, simd => crlf_to_lf(simd, body)))?;
        fast(&bytes, level)
    };
    match fast(body, level).or_else(without_crs) {
        Some(parsed) => Ok(parsed),
        None => careful(text),
    }
}
