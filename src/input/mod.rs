//! From bytes to text, and from text to the day it belongs to.
//!
//! Each day has a fast parser for the canonical form, which hands anything else to a careful one.
//! The careful parsers share one reader of lines and fields, so all days accept the same forms and
//! word their errors alike.

mod blocks;
mod decode;
mod line;
mod lines;
#[cfg(test)]
pub(crate) mod mutations;
mod sniff;

use blocks::crlf_to_lf;
pub(crate) use blocks::{Block, for_each_block};
pub use decode::read;
use fearless_simd::dispatch;
pub(crate) use line::Line;
pub(crate) use lines::Lines;
pub use sniff::detect;

use crate::{Day, Error, Level, Limit};

/// The size of an input.
pub(crate) const BYTES: Limit = Limit::new(64 << 20, "bytes (64 MiB)");

/// Parses `text` with `fast`, if need be with its CRLF line ends made LF, or else with `careful`.
/// An error gains a word on what the text looks like if that is not an input of `day`.
#[inline]
pub(crate) fn parse<T>(
    text: &str,
    day: Day,
    level: Level,
    fast: impl Fn(&[u8], Level) -> Option<T>,
    careful: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    BYTES.refuse_past(text.len() as u128)?;
    let body = text.strip_suffix('\n').unwrap_or(text).as_bytes();
    let without_crs = || {
        let bytes = body
            .contains(&b'\r')
            .then(|| dispatch!(level.proof, simd => crlf_to_lf(simd, body)))?;
        fast(&bytes, level)
    };
    match fast(body, level).or_else(without_crs) {
        Some(parsed) => Ok(parsed),
        None => careful(text).map_err(|error| sniff::diagnose(error, text, day)),
    }
}
