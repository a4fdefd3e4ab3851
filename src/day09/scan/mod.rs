//! The fast parsers, for text in the canonical form: a letter, a space and a count on each line.
//!
//! Real inputs have only short moves, which vectors read several times as fast as the scalar
//! parser for any moves does. Whatever neither takes goes to the careful parser.

mod any_moves;
mod short_moves;

use fearless_simd::dispatch;

use super::{MOVES, Moves};
use crate::Level;

/// Reads `text`, which lacks its final newline.
pub(super) fn fast(text: &[u8], level: Level) -> Option<Moves> {
    let short = dispatch!(level.proof, simd => short_moves::scan(simd, text));
    short.or_else(|| any_moves::scan(text)).filter(|moves| moves.len() as u64 <= MOVES.most())
}
