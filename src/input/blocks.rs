//! Text in blocks of 64 bytes, for the fast parsers.
//!
//! A parser loads each block as a vector, and again a few bytes earlier to see what comes before
//! each byte. So that it needs no special cases, the text seems to have newlines before and after
//! it. Only the first and last blocks are copied for that; the others are read in place.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;

use crate::simd::{Compressed, low_bits};

const BLOCK: usize = 64;
/// How far a parser may look back from any byte: from the end of `\nR 17` to its start.
const HISTORY: usize = 5;

type Window = [u8; HISTORY + BLOCK];

/// 64 bytes of text, and the few before them.
pub(crate) struct Block<'a> {
    window: &'a Window,
    /// A bit for each byte that is not past the final newline.
    pub(crate) live: u64,
}

/// Visits the blocks of `text`, seen with newlines before it and one newline after it.
#[inline(always)]
pub(crate) fn for_each_block(text: &[u8], mut visit: impl FnMut(Block)) {
    let last = text.len() - text.len() % BLOCK;
    let first_window = padded(text, 0);
    let last_window = padded(text, last);
    if last > 0 {
        visit(Block { window: &first_window, live: u64::MAX });
        let mut rest = &text[BLOCK - HISTORY..];
        while let Some(window) = rest.first_chunk() {
            visit(Block { window, live: u64::MAX });
            rest = &rest[BLOCK..];
        }
    }
    visit(Block { window: &last_window, live: low_bits(text.len() - last + 1) });
}

/// `text` without each CR that comes before a newline or at the end.
#[simd]
pub(super) fn crlf_to_lf<S: Simd>(simd: S, text: &[u8]) -> Vec<u8> {
    let mut kept = Compressed::with_capacity(text.len());
    // Each byte decides on the one before it, and the very first has none.
    let mut inside = !1;
    for_each_block(
        text,
        #[inline(always)]
        |block| {
            let before = block.back(simd, 1);
            let dropped = (before.simd_eq(b'\r') & block.back(simd, 0).simd_eq(b'\n')).to_bitmask();
            kept.push(before, !dropped & block.live & std::mem::replace(&mut inside, u64::MAX));
        },
    );
    kept.into_bytes()
}

impl Block<'_> {
    /// For each byte of the block, the byte `distance` before it.
    #[inline(always)]
    pub(crate) fn back<S: Simd>(&self, simd: S, distance: usize) -> u8x64<S> {
        u8x64::from_slice(simd, &self.window[HISTORY - distance..][..BLOCK])
    }
}

fn padded(text: &[u8], start: usize) -> Window {
    let mut window = [b'\n'; HISTORY + BLOCK];
    let history = start.min(HISTORY);
    let present = &text[start - history..text.len().min(start + BLOCK)];
    window[HISTORY - history..][..present.len()].copy_from_slice(present);
    window
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::at_every_level;

    #[test]
    fn only_a_cr_at_the_end_of_a_line_is_dropped() {
        let whole = "a\r\n\r\r\nbc\rd\n".repeat(20);
        for text in (0..whole.len()).map(|length| &whole[..length]) {
            let expected = text.strip_suffix('\r').unwrap_or(text).replace("\r\n", "\n");
            at_every_level!(simd => assert_eq!(crlf_to_lf(simd, text.as_bytes()), expected.as_bytes()));
        }
    }
}
