//! Text in blocks of 64 bytes, for the fast parsers.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::simd::low_bits;

const BLOCK: usize = 64;
/// How far a parser may look back from any byte.
const HISTORY: usize = 5;

type Window = [u8; HISTORY + BLOCK];

/// A text, seen with newlines before it and one newline after it.
pub(crate) struct Blocks<'a> {
    text: &'a [u8],
    /// Padded copies of the blocks that reach past the text.
    first: Window,
    last: Window,
}

/// 64 bytes of text, and the few before them.
pub(crate) struct Block<'a> {
    window: &'a Window,
    /// A bit for each byte that is not past the final newline.
    pub(crate) live: u64,
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub(crate) fn new(text: &'a [u8]) -> Self {
        let last_start = text.len() - text.len() % BLOCK;
        Self { text, first: padded(text, 0), last: padded(text, last_start) }
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Block<'_>> {
        (0..self.text.len() / BLOCK + 1).map(|index| {
            let start = index * BLOCK;
            let inside = self.text.get(start.wrapping_sub(HISTORY)..).and_then(<[u8]>::first_chunk);
            match inside {
                Some(window) => Block { window, live: u64::MAX },
                None => Block {
                    window: if index == 0 { &self.first } else { &self.last },
                    live: low_bits(self.text.len() + 1 - start),
                },
            }
        })
    }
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
