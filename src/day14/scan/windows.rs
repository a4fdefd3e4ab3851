//! Copying the 32 bytes round each newline.
//!
//! ```text
//! for each offset at which the text has a newline:
//!     seams.push(text[offset - 15..offset + 17])
//! ```
//!
//! Such a *seam* is two windows: the end of one line with its newline, and the first 16 bytes of
//! the next. So a line has the second window of one seam and the first window of the next.
//!
//! One comparison finds the newlines of a block of 64 bytes, as the set bits of a word. A loop over
//! the bits would end at a point that the processor cannot predict. So four seams are copied
//! whatever the block holds, and the surplus is overwritten by the next block.
//!
//! The text is read as if a newline came before it and after it, and `=` without end beyond those.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::day14::squad;

/// The bytes of a window.
pub(super) const WINDOW: usize = 16;
/// The offset of the newline in its seam.
const NEWLINE: usize = WINDOW - 1;
/// The bytes of the shortest valid line.
pub(super) const SHORTEST_LINE: usize = "p=0,0 v=0,0\n".len();

const SEAM: usize = 2 * WINDOW;
const BLOCK: usize = 64;
/// A real line has about 17 bytes, so a block rarely has more newlines than this.
const USUAL_NEWLINES: usize = 4;
/// The most newlines that a block of valid text can have. Any more are dropped, and the caller then
/// finds bytes that it cannot account for.
const MOST_NEWLINES: usize = BLOCK.div_ceil(SHORTEST_LINE);
/// The bytes of a span before the text at its block's offset. A block starts one byte before that
/// offset, so that the first one has the newline before the text.
const HISTORY: usize = NEWLINE + 1;
/// The seams round one squad's lines. The last is also the first of the next squad.
const BATCH: usize = squad::SIZE + 1;

pub(super) type Window = [u8; WINDOW];
/// The windows of a line's place and of its velocity.
pub(super) type Line = [Window; 2];
/// The windows of a line's velocity and of the next line's place.
type Seam = [Window; 2];
/// The bytes that a block's seams can cover. A surplus seam is that of offset 64.
type Span = [u8; BLOCK + SEAM];

/// The windows of a text, handed out for one squad at a time.
#[repr(C, align(32))]
pub(super) struct Lines<'a> {
    /// These are aligned, since a store across two cache lines is slow. There is room for one
    /// more block's seams past the end of a batch.
    seams: [Seam; squad::SIZE + MOST_NEWLINES],
    /// The seams that wait for the next batch, from index `squad::SIZE` on.
    waiting: usize,
    text: &'a [u8],
    /// The offset of the next block.
    offset: usize,
}

impl<'a> Lines<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, seams: [[[0; _]; _]; _], waiting: 0 }
    }

    /// The next lines, and how many of them there are. Only the last batch can be short.
    #[inline(always)]
    pub(super) fn next_batch<S: Simd>(
        &mut self,
        simd: S,
    ) -> Option<(&mut [Line; squad::SIZE], usize)> {
        let text = self.text;
        let mut offset = self.offset;
        let mut len = self.waiting;
        self.seams.copy_within(squad::SIZE.., 0);
        while len < BATCH && offset <= text.len() + 1 {
            // The inner loop runs through all spans that lie inside the text, or one padded span.
            let mut bytes = match text.get(offset.wrapping_sub(HISTORY)..) {
                Some(rest) if rest.len() >= size_of::<Span>() => rest,
                _ => &padded_span(text, offset),
            };
            while len < BATCH
                && let Some(span) = bytes.first_chunk()
            {
                len += copy_seams(simd, span, &mut self.seams[len..][..MOST_NEWLINES]);
                bytes = &bytes[BLOCK..];
                offset += BLOCK;
            }
        }
        (self.offset, self.waiting) = (offset, len.saturating_sub(squad::SIZE));
        let (lines, _) = self.seams.as_flattened_mut()[1..].as_chunks_mut();
        (len > 1).then_some((lines.first_chunk_mut()?, len.min(BATCH).saturating_sub(1)))
    }
}

/// Copies the seams of one block to `free`, and returns their number.
#[inline(always)]
fn copy_seams<S: Simd>(simd: S, span: &Span, free: &mut [Seam]) -> usize {
    let bytes = u8x64::from_slice(simd, &span[NEWLINE..][..BLOCK]);
    let mut newlines = bytes.simd_eq(b'\n').to_bitmask();
    let mut count = newlines.count_ones() as usize;
    let mut copy_next = |seam: &mut Seam| {
        let start = newlines.trailing_zeros() as usize;
        seam.as_flattened_mut().copy_from_slice(&span[start..][..SEAM]);
        newlines &= newlines.wrapping_sub(1);
    };
    free[..USUAL_NEWLINES].iter_mut().for_each(&mut copy_next);
    if count > USUAL_NEWLINES {
        count = count.min(MOST_NEWLINES);
        free[USUAL_NEWLINES..count].iter_mut().for_each(copy_next);
    }
    count
}

/// The span of the block at `offset`, where it reaches past an end of the text.
#[cold]
fn padded_span(text: &[u8], offset: usize) -> Span {
    let mut span = [b'='; _];
    if offset == 0 {
        span[NEWLINE] = b'\n';
    }
    let history = offset.min(HISTORY);
    let present = &text[offset - history..];
    let free = &mut span[HISTORY - history..];
    let (inside, past) = free.split_at_mut(present.len().min(free.len()));
    inside.copy_from_slice(&present[..inside.len()]);
    if let Some(end) = past.first_mut() {
        *end = b'\n';
    }
    span
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::simd::at_every_level;

    #[test]
    fn each_line_gets_the_windows_at_its_ends() {
        let mut random = Random::new(1);
        for count in 1..200 {
            let mut padded = vec![b'='; WINDOW];
            let mut plain = Vec::new();
            padded[WINDOW - 1] = b'\n';
            for _ in 0..count {
                plain.push(padded.len());
                padded.extend((0..random.within(11..=19)).map(|_| random.pick(b"0123456789,- v=")));
                plain.push(padded.len() - NEWLINE);
                padded.push(b'\n');
            }
            let text = padded[WINDOW..padded.len() - 1].to_vec();
            padded.extend([b'='; WINDOW]);
            let plain: Vec<&[u8]> = plain.iter().map(|&start| &padded[start..][..WINDOW]).collect();

            at_every_level!(simd => {
                let mut lines = Lines::new(&text);
                let mut found = Vec::new();
                while let Some((batch, len)) = lines.next_batch(simd) {
                    found.extend_from_slice(batch[..len].as_flattened());
                }
                assert_eq!(found, plain, "{count} lines");
            });
        }
    }
}
