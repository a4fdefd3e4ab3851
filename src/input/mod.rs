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

pub(crate) use blocks::{Block, for_each_block};
pub use decode::read;
pub(crate) use line::Line;
pub(crate) use lines::Lines;
pub use sniff::detect;

use crate::{Day, Error, Limit};

/// The size of an input.
pub(crate) const BYTES: Limit = Limit::new(64 << 20, "bytes (64 MiB)");

/// Parses `text` with `fast`, or else with `careful`, whose error gains a word on what the text
/// looks like if that is not an input of `day`.
#[inline]
pub(crate) fn parse<T>(
    text: &str,
    day: Day,
    fast: impl FnOnce(&[u8]) -> Option<T>,
    careful: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    BYTES.refuse_past(text.len() as u128)?;
    let body = text.strip_suffix('\n').unwrap_or(text);
    match fast(body.as_bytes()) {
        Some(parsed) => Ok(parsed),
        None => careful(text).map_err(|error| sniff::diagnose(error, text, day)),
    }
}
