//! Copying the 16 bytes round each link.
//!
//! ```text
//! for each offset at which the text has a space or a newline:
//!     windows.push(text[offset - 7..offset + 9])
//! ```
//!
//! One comparison finds those offsets for a block of 64 bytes, as the set bits of a word. A loop
//! over the bits would end at a point that the processor cannot predict. So eight windows are
//! copied whatever the block holds, and the surplus is overwritten by the next block.
//!
//! Other control characters and bytes past ASCII get windows too, where they fail as links. The
//! text is read as if `\np` came after it, and `=` without end on both sides of that.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::day14::squad;

/// The bytes of a window.
pub(super) const WINDOW: usize = 16;
/// The offset of the link in its window, which leaves room for the longest pair.
pub(super) const LINK: usize = "100,100".len();
/// The bytes of the shortest valid line.
pub(super) const SHORTEST_LINE: usize = "p=0,0 v=0,0\n".len();

const BLOCK: usize = 64;
/// A real line has two links in about 17 bytes, so a block rarely has more than this.
const USUAL_LINKS: usize = 8;
/// The most links that a block of valid text can have: two for each line that it touches. Any more
/// are dropped, and the caller then finds bytes that it cannot account for.
const MOST_LINKS: usize = 2 * BLOCK.div_ceil(SHORTEST_LINE);
/// The windows of one squad's lines.
const BATCH: usize = 2 * squad::SIZE;

pub(super) type Window = [u8; WINDOW];
/// The windows of a line's place and of its velocity.
pub(super) type Line = [Window; 2];
/// The bytes that a block's windows can cover. A surplus window is that of offset 64.
type Span = [u8; BLOCK + WINDOW];

/// The windows of a text, handed out for one squad at a time.
#[repr(C, align(16))]
pub(super) struct Lines<'a> {
    /// These are aligned, since a store across two cache lines is slow. There is room for one
    /// more block's links past the end of a batch.
    windows: [Window; BATCH + MOST_LINKS],
    len: usize,
    text: &'a [u8],
    /// The offset of the next block.
    offset: usize,
}

impl<'a> Lines<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, windows: [[0; _]; _], len: 0 }
    }

    /// The next lines, and how many of them there are. Only the last batch can be short, and a
    /// final window that has no partner is dropped.
    #[inline(always)]
    pub(super) fn next_batch<S: Simd>(
        &mut self,
        simd: S,
    ) -> Option<(&mut [Line; squad::SIZE], usize)> {
        // Windows past the end of the last batch begin this one.
        let (text, mut offset, mut len) = (self.text, self.offset, self.len.saturating_sub(BATCH));
        self.windows.copy_within(BATCH.., 0);
        while len < BATCH && offset <= text.len() {
            let inside = text.get(offset.wrapping_sub(LINK)..).and_then(<[u8]>::first_chunk);
            let span = match inside {
                Some(span) => span,
                None => &padded_span(text, offset),
            };
            len += copy_windows(simd, span, &mut self.windows[len..][..MOST_LINKS]);
            offset += BLOCK;
        }
        (self.offset, self.len) = (offset, len);
        let lines = len.min(BATCH) / 2;
        Some((self.windows.as_chunks_mut().0.first_chunk_mut()?, lines)).filter(|_| lines > 0)
    }
}

/// Copies the windows of one block to `free`, and returns their number.
#[inline(always)]
fn copy_windows<S: Simd>(simd: S, span: &Span, free: &mut [Window]) -> usize {
    let bytes = u8x64::from_slice(simd, &span[LINK..][..BLOCK]).cast_signed();
    let mut links = bytes.simd_lt(b'!' as i8).to_bitmask();
    let count = (links.count_ones() as usize).min(MOST_LINKS);
    let mut copy_next = |window: &mut Window| {
        window.copy_from_slice(&span[links.trailing_zeros() as usize..][..WINDOW]);
        links &= links.wrapping_sub(1);
    };
    free[..USUAL_LINKS].iter_mut().for_each(&mut copy_next);
    if count > USUAL_LINKS {
        free[USUAL_LINKS..count].iter_mut().for_each(copy_next);
    }
    count
}

/// The span of the block at `offset`, where it reaches past an end of the text.
#[cold]
fn padded_span(text: &[u8], offset: usize) -> Span {
    let mut span = [b'='; _];
    let history = offset.min(LINK);
    let (present, free) = (&text[offset - history..], &mut span[LINK - history..]);
    let (inside, past) = free.split_at_mut(present.len().min(free.len()));
    inside.copy_from_slice(&present[..inside.len()]);
    past.iter_mut().zip(b"\np").for_each(|(byte, link)| *byte = *link);
    span
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::random::Random;

    #[test]
    fn each_space_and_newline_gets_its_window() {
        let mut random = Random::new(1);
        for len in (0..1500).step_by(7) {
            let mut text = Vec::new();
            while text.len() < len {
                text.extend((0..random.within(5..=9)).map(|_| random.pick(b"0123456789,-pv=")));
                text.push(random.pick(b" \n"));
            }
            text.pop();
            let padded = [&[b'='; LINK][..], &text, b"\np", &[b'='; LINK]].concat();
            let plain: Vec<&[u8]> = padded.windows(WINDOW).filter(|w| w[LINK] <= b' ').collect();

            for level in Level::available() {
                let (mut lines, mut found) = (Lines::new(&text), Vec::new());
                dispatch!(level.proof, simd => {
                    while let Some((batch, len)) = lines.next_batch(simd) {
                        found.extend_from_slice(batch[..len].as_flattened());
                    }
                });
                assert_eq!(found, plain[..plain.len() / 2 * 2], "{len} bytes at {level}");
            }
        }
    }
}
