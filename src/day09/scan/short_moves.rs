//! Moves of up to 31 steps, 64 bytes of text at a time.
//!
//! The plain loop reads line after line, and must finish one to know where the next starts. Here
//! every byte is treated as if it ended a line. The five bytes before it give the move that would
//! end there, or a mark that none does. They are five loads of the same text at different offsets:
//!
//! ```text
//! bytes back         5     4     3     2     1     0
//! "U 4"                   \n     U   space   4    \n
//! "R 17"            \n     R   space   1     7    \n
//! ```
//!
//! The byte 2 back tells which of the two forms applies. Keeping only the results at real newlines
//! then leaves the moves, one byte each. Each is checked back to the newline before it, so no byte
//! of the text goes unchecked.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;

use crate::day09::moves::{Stored, short};
use crate::day09::{Direction, Moves};
use crate::input::{Block, for_each_block};
use crate::simd::Compressed;

/// The mark for no move. It is above every move, and stays as it is when ORed with any steps.
const INVALID: u8 = u8::MAX;

#[simd]
pub(super) fn scan<S: Simd>(simd: S, text: &[u8]) -> Option<Moves> {
    let mut moves = Compressed::with_capacity(text.len() + 1);
    for_each_block(
        text,
        #[inline(always)]
        |block| {
            let newlines = block.back(simd, 0).simd_eq(b'\n').to_bitmask() & block.live;
            moves.push(moves_ending_at(simd, &block), newlines);
        },
    );
    let moves = moves.into_bytes();
    let all_valid = moves.iter().fold(0, |worst, &byte| byte.max(worst)) != INVALID;
    all_valid.then_some(Moves(Stored::Short(moves)))
}

#[inline(always)]
fn moves_ending_at<S: Simd>(simd: S, block: &Block) -> u8x64<S> {
    let invalid = u8x64::splat(simd, INVALID);
    let units = block.back(simd, 1) - b'0';
    let tens = block.back(simd, 2) - b'0';
    let has_tens = tens.simd_le(short::MAX_STEPS / 10);
    let steps = has_tens.select(units + times_ten(tens), units);

    let space = has_tens.select(block.back(simd, 3), block.back(simd, 2));
    let letter = has_tens.select(block.back(simd, 4), block.back(simd, 3));
    let newline = has_tens.select(block.back(simd, 5), block.back(simd, 4));

    let mut direction = invalid;
    for known in Direction::ALL {
        let packed = u8x64::splat(simd, short::pack(known, 0));
        direction = letter.simd_eq(known.letter()).select(packed, direction);
    }
    let is_move = units.simd_le(9)
        & steps.simd_le(short::MAX_STEPS)
        & space.simd_eq(b' ')
        & newline.simd_eq(b'\n');
    is_move.select(direction | steps, invalid)
}

/// Ten times each byte, by additions: x86 cannot multiply or shift bytes.
#[inline(always)]
fn times_ten<S: Simd>(bytes: u8x64<S>) -> u8x64<S> {
    let twice = bytes + bytes;
    let five_times = twice + twice + bytes;
    five_times + five_times
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::day09::Move;
    use crate::simd::at_every_level;

    #[test]
    fn every_short_move_is_read_and_no_longer_one() {
        let line = |m: Move| format!("{} {}", char::from(m.direction.letter()), m.steps);
        let bytes: Vec<u8> = (0..short::COUNT as u8).collect();
        let lines: Vec<String> = bytes.iter().map(|&byte| line(short::unpack(byte))).collect();
        let text = lines.join("\n");
        at_every_level!(simd => {
            assert_eq!(scan(simd, text.as_bytes()), Some(Moves(Stored::Short(bytes.clone()))));
            for wrong in ["R 32", "R 100", "X 1", "R  1", "RR 1", "R", ""] {
                assert_eq!(scan(simd, format!("{text}\n{wrong}").as_bytes()), None, "{wrong}");
            }
        });
    }
}
