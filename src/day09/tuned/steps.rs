//! A path as a list of single steps, one byte each.
//!
//! The byte for (x, y) is `radix * x + y`, wrapping. That is linear, so adding bytes adds vectors,
//! and it tells apart all 25 gaps that can open between two knots.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::day09::Direction;
use crate::day09::bounds::Bounds;
use crate::day09::geometry::Vector;
use crate::day09::moves::short;
use crate::simd::{count_ones, has_shuffle};

/// Radix 5 keeps the table small. Radix 16 gives each axis half a byte, to be masked out.
#[inline(always)]
fn byte_of<S: Simd>(vector: Vector) -> u8 {
    (if has_shuffle::<S>() { 5 } else { 16 } * vector.x + vector.y) as u8
}

/// The byte of a gap of nothing. Gaps are counted from (-2, -2), so that none is negative.
#[inline(always)]
pub(super) fn closed_gap<S: Simd>() -> u8 {
    byte_of::<S>(Vector { x: 2, y: 2 })
}

/// The step that each gap pulls its knot by.
#[inline(always)]
pub(super) fn pull<S: Simd>(gaps: S::u8s) -> S::u8s {
    if has_shuffle::<S>() {
        let part = |start| S::u8s::from_slice(gaps.token(), &PULLS[start..][..S::u8s::LEN]);
        return match S::u8s::LEN {
            16 => part(0).concat_swizzle_dyn(part(16), gaps),
            _ => part(0).swizzle_dyn(gaps),
        };
    }
    // An axis is stretched if it reads 0 or 4. Held between 1 and 3, it reads as its sign.
    let is_stretched = (gaps & 0x30).simd_eq(0) | (gaps & 0x03).simd_eq(0);
    let signs = (gaps & 0xF0).max(0x10).min(0x30) | (gaps & 0x0F).max(0x01).min(0x03);
    is_stretched.select(signs - closed_gap::<S>(), S::u8s::splat(gaps.token(), 0))
}

const PULLS: [u8; 64] = {
    let mut table = [0; 64];
    let mut gap = 0;
    while gap < 25 {
        let step = Vector { x: gap / 5 - 2, y: gap % 5 - 2 }.pull();
        table[gap as usize] = (5 * step.x + step.y) as u8;
        gap += 1;
    }
    table
};

/// Spells short moves out. Each writes a full-length move, and the next overwrites the surplus.
/// The list can grow by `spare` steps without moving.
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

/// Counts the cells of a path within `bounds`.
#[simd]
pub(super) fn visited<S: Simd>(simd: S, steps: &[u8], bounds: Bounds) -> u64 {
    let index = |cell: Vector| (cell.y * bounds.width() as i64 + cell.x) as u32;
    let mut strides = [0; 256];
    for step in (0..9).map(|place| Vector { x: place % 3 - 1, y: place / 3 - 1 }) {
        strides[usize::from(byte_of::<S>(step))] = index(step);
    }

    // The low bits of a cell's index choose the word and the high ones the bit. Neighbours thus
    // never share a word, and no store has to wait for the one before.
    let words = (bounds.area() as usize).div_ceil(64).next_power_of_two();
    let mut bitmap = vec![0_u64; words];
    let mut mark = |cell: u32| {
        bitmap[cell as usize & (words - 1)] |= 1_u64.wrapping_shl(cell >> words.trailing_zeros());
    };
    let mut cell = index(bounds.start());
    mark(cell);
    for &step in steps {
        cell = cell.wrapping_add(strides[usize::from(step)]);
        mark(cell);
    }
    count_ones(simd, &bitmap)
}
