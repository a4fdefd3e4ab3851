//! Steps and gaps as single bytes, so that a vector holds many.
//!
//! The plain code keeps an `x` and a `y`, and pulls a knot with comparisons. Here the byte for
//! (x, y) is `5 * x + y`, wrapping below zero. That is linear, so adding two bytes adds what they
//! stand for. The *gap* from a knot to the one ahead is from -2 to 2 on each axis, and is stored
//! plus (2, 2). So the 25 gaps are the bytes 0 to 24, and one shuffle looks up the step of each:
//!
//! ```text
//!               the gap's byte             the step that it pulls
//!        x:  -2  -1   0   1   2            -2  -1   0   1   2
//! y: -2       0   5  10  15  20            -6  -6  -1   4   4
//!    -1       1   6  11  16  21            -6   0   0   0   4
//!     0       2   7  12  17  22            -5   0   0   0   5
//!     1       3   8  13  18  23            -4   0   0   0   6
//!     2       4   9  14  19  24            -4  -4   1   6   6
//! ```
//!
//! SSE4.2 and AVX2 shuffle only 16 bytes at a time. But the opposite gap pulls the opposite step,
//! so half of the table will do. They store a gap as it is, from -12 to 12, look up its size, and
//! give the result the gap's sign.
//!
//! A level without a shuffle uses `16 * x + y` instead. That gives each axis half a byte, which can
//! be masked out and compared.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use fearless_simd_macros::simd;

use crate::day09::Direction;
use crate::day09::geometry::Vector;
use crate::day09::moves::short;
use crate::simd::{has_shuffle, has_sign, times_sign};

/// The values that a gap can have on one axis.
const GAPS: i64 = 5;
/// The place of the closed gap in the table.
const CENTRE: usize = (GAPS * GAPS / 2) as usize;

/// The right-hand table above, padded to the widest vector.
const PULLS: [u8; 64] = {
    let mut table = [0; 64];
    let mut gap = 0;
    while gap < GAPS * GAPS {
        let step = Vector { x: gap / GAPS - 2, y: gap % GAPS - 2 }.pull();
        table[gap as usize] = (GAPS * step.x + step.y) as u8;
        gap += 1;
    }
    table
};

/// The byte of a step.
#[inline(always)]
pub(super) fn byte_of<S: Simd>(step: Vector) -> u8 {
    (if has_shuffle::<S>() { GAPS } else { 16 } * step.x + step.y) as u8
}

/// The byte of the gap between two knots on one cell.
#[inline(always)]
pub(super) fn closed_gap<S: Simd>() -> u8 {
    if has_sign::<S>() { 0 } else { byte_of::<S>(Vector { x: 2, y: 2 }) }
}

/// The step that each gap pulls its knot by.
#[inline(always)]
pub(super) fn pull<S: Simd>(gaps: S::u8s) -> S::u8s {
    let simd = gaps.token();
    let len = S::u8s::LEN;
    let table = S::u8s::from_slice(simd, &PULLS[..len]);
    if !has_shuffle::<S>() {
        // An axis is two cells apart if it reads 0 or 4. Held between 1 and 3, it reads as its
        // sign.
        let is_apart = (gaps & 0x30).simd_eq(0) | (gaps & 0x03).simd_eq(0);
        let signs = (gaps & 0xF0).max(0x10).min(0x30) | (gaps & 0x0F).max(0x01).min(0x03);
        is_apart.select(signs - closed_gap::<S>(), S::u8s::splat(simd, 0))
    } else if has_sign::<S>() {
        let upper_half = S::u8s::block_splat(u8x16::from_slice(simd, &PULLS[CENTRE..][..16]));
        let gaps: S::i8s = gaps.bitcast();
        let steps = upper_half.swizzle_dyn_within_blocks(gaps.abs().bitcast::<S::u8s>());
        times_sign::<S>(steps.bitcast(), gaps).bitcast()
    } else if len == 16 {
        table.concat_swizzle_dyn(S::u8s::from_slice(simd, &PULLS[16..32]), gaps)
    } else {
        table.swizzle_dyn(gaps)
    }
}

/// The steps of the head, in a list that can grow by `spare` steps without moving.
///
/// A loop over a move's steps would end unpredictably. So each move writes 32 steps in one store,
/// and the next move starts where this one really ends, overwriting the surplus.
#[simd]
pub(super) fn of_head<S: Simd>(_: S, moves: &[u8], spare: usize) -> Vec<u8> {
    const FULL: usize = short::MAX_STEPS as usize + 1;
    let full_moves = Direction::ALL.map(|direction| [byte_of::<S>(direction.step()); FULL]);
    let total: u32 = moves.iter().map(|&byte| short::unpack(byte).steps).sum();
    let mut steps = vec![0; total as usize + FULL + spare];
    let mut free = &mut steps[..];
    for &byte in moves {
        free[..FULL].copy_from_slice(&full_moves[usize::from(byte >> short::STEP_BITS) % 4]);
        free = &mut free[usize::from(byte & short::MAX_STEPS)..];
    }
    steps.truncate(total as usize);
    steps
}

#[cfg(test)]
pub(super) fn bytes_of<S: Simd>(_: S, steps: &[Vector]) -> Vec<u8> {
    steps.iter().map(|&step| byte_of::<S>(step)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    fn assert_pulls<S: Simd>(simd: S, gap: Vector) {
        let gaps = S::u8s::splat(simd, closed_gap::<S>().wrapping_add(byte_of::<S>(gap)));
        assert_eq!(pull::<S>(gaps).as_slice(), vec![byte_of::<S>(gap.pull()); S::u8s::LEN]);
    }

    #[test]
    fn every_gap_pulls_by_the_rule() {
        for gap in (-2..=2).flat_map(|x| (-2..=2).map(move |y| Vector { x, y })) {
            at_every_level!(simd => assert_pulls(simd, gap));
        }
    }

    #[test]
    fn moves_are_spelled_out_step_by_step() {
        let moves = plain::short_moves(200, 31);
        let steps = plain::head_steps(&moves);
        at_every_level!(simd => assert_eq!(of_head(simd, &moves, 0), bytes_of(simd, &steps)));
    }
}
