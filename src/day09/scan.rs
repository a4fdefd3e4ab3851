//! The fast parser, for short moves in the canonical form.
//!
//! Every byte is treated as the end of a line: the five bytes before it give the move that would
//! end there, or a mark that none does. Keeping only the results at newlines leaves the moves. Each
//! is checked back to the newline before it, so no byte goes unchecked.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};
use fearless_simd_macros::simd;

use super::moves::{Stored, short};
use super::{Direction, MOVES, Moves};
use crate::Level;
use crate::input::{Block, for_each_block};
use crate::simd::{Compressed, times_ten};

const INVALID: u8 = u8::MAX;

pub(super) fn fast(text: &[u8], level: Level) -> Option<Moves> {
    dispatch!(level.proof, simd => scan(simd, text))
}

#[simd]
fn scan<S: Simd>(simd: S, text: &[u8]) -> Option<Moves> {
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
    (all_valid && moves.len() as u64 <= MOVES.most()).then_some(Moves(Stored::Short(moves)))
}

#[inline(always)]
fn moves_ending_at<S: Simd>(simd: S, block: &Block) -> u8x64<S> {
    let invalid = u8x64::splat(simd, INVALID);
    let (units, tens) = (block.back(simd, 1) - b'0', block.back(simd, 2) - b'0');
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
