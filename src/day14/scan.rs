//! The fast parser, for the standard room in the canonical form.
//!
//! Every byte is treated as the end of a number, whose value the bytes before it give. Keeping only
//! the values at commas, spaces and newlines leaves x, y, dx and dy in turn. Numbers from -99 to
//! 109 are taken, so each fits a signed byte.
//!
//! Each number is checked back to the `,` or `=` that opens it, and each `=` back to the end of the
//! number before, so no byte goes unchecked. What remains is that spaces and newlines alternate.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};
use fearless_simd_macros::simd;

use super::robots::Stored;
use super::squad::{self, HEIGHT, Motions, Squad, WIDTH};
use super::{ROBOTS, Robots, Room};
use crate::Level;
use crate::input::{Block, for_each_block};
use crate::simd::{Compressed, low_bits, times_ten};

const NUMBERS_PER_ROBOT: usize = 4;

pub(super) fn fast(text: &[u8], size: Option<Room>, level: Level) -> Option<Robots> {
    if size.is_some_and(|room| room != Room::STANDARD) {
        return None;
    }
    let (squads, len) = dispatch!(level.proof, simd => into_squads(simd, numbers(simd, text)?))?;
    let robots = Robots { stored: Stored::Standard(squads), len, size_given: size.is_some() };
    (len as u64 <= ROBOTS.most()).then_some(robots)
}

#[simd]
fn numbers<S: Simd>(simd: S, text: &[u8]) -> Option<Vec<u8>> {
    let mut numbers = Compressed::with_capacity(text.len() + 1);
    let mut faults = 0;
    let mut awaits_space = true;
    for_each_block(
        text,
        #[inline(always)]
        |block| {
            let bytes = block.back(simd, 0);
            let (is_space, is_newline) = (bytes.simd_eq(b' '), bytes.simd_eq(b'\n'));
            let is_end = is_space | is_newline | bytes.simd_eq(b',');
            let (values, is_number) = numbers_ending_at(simd, &block);
            let is_fault =
                (is_end & !is_number) | (bytes.simd_eq(b'=') & !follows_key(simd, &block));
            let misplaced =
                out_of_turn(is_newline.to_bitmask(), is_space.to_bitmask(), &mut awaits_space);

            faults |= (is_fault.to_bitmask() | misplaced) & block.live;
            numbers.push(values, is_end.to_bitmask() & block.live);
        },
    );
    (faults == 0).then(|| numbers.into_bytes())
}

/// The number that ends before each byte, and whether it is a well-formed one for that byte to end:
/// one opened by `=` before a comma, and one opened by a comma before anything else.
#[inline(always)]
fn numbers_ending_at<S: Simd>(simd: S, block: &Block) -> (u8x64<S>, mask8x64<S>) {
    let (second, third, fourth) = (block.back(simd, 2), block.back(simd, 3), block.back(simd, 4));
    let (units, tens) = (block.back(simd, 1) - b'0', second - b'0');
    let has_tens = tens.simd_le(9);
    let has_hundred = third.simd_eq(b'1') & second.simd_eq(b'0');
    let is_negative = has_tens.select(third, second).simd_eq(b'-');

    let size = has_tens.select(units + times_ten(tens), units);
    let size = has_hundred.select(size + 100, size);
    let value = is_negative.select(u8x64::splat(simd, 0) - size, size);

    let has_prefix = is_negative | has_hundred;
    let opener = has_prefix.select(has_tens.select(fourth, third), has_tens.select(third, second));
    let comma = u8x64::splat(simd, b',');
    let wanted = block.back(simd, 0).simd_eq(comma).select(u8x64::splat(simd, b'='), comma);
    (value, units.simd_le(9) & opener.simd_eq(wanted))
}

/// Whether each byte follows a newline and `p`, or a space and `v`.
#[inline(always)]
fn follows_key<S: Simd>(simd: S, block: &Block) -> mask8x64<S> {
    let (gap, key) = (block.back(simd, 2), block.back(simd, 1));
    (gap.simd_eq(b'\n') & key.simd_eq(b'p')) | (gap.simd_eq(b' ') & key.simd_eq(b'v'))
}

/// The spaces and newlines that do not alternate.
///
/// Adding a one at a newline carries through the bytes after it up to the next space or newline.
/// Just the spaces should be reached that way. A carry out of the block is kept in `awaits_space`.
#[inline(always)]
fn out_of_turn(newlines: u64, spaces: u64, awaits_space: &mut bool) -> u64 {
    let sum = u128::from(!spaces) + u128::from(newlines) + u128::from(*awaits_space);
    *awaits_space = sum > u64::MAX.into();
    (sum as u64 & (newlines | spaces)) ^ spaces
}

/// Deals the numbers out to squads, and counts the robots. Fails if one is outside the room.
#[simd]
fn into_squads<S: Simd>(simd: S, mut numbers: Vec<u8>) -> Option<(Vec<Squad>, usize)> {
    const PER_SQUAD: usize = NUMBERS_PER_ROBOT * squad::SIZE;
    let len = numbers.len() / NUMBERS_PER_ROBOT;
    numbers.resize(numbers.len().next_multiple_of(PER_SQUAD), 0);

    let mut squads = Vec::with_capacity(numbers.len() / PER_SQUAD);
    for numbers in numbers.as_chunks::<PER_SQUAD>().0 {
        let quarter = |index: usize| u8x64::load_array_ref(simd, &numbers.as_chunks().0[index]);
        let (early_xs, early_ys) = quarter(0).deinterleave(quarter(1));
        let (late_xs, late_ys) = quarter(2).deinterleave(quarter(3));
        let x = motions::<S, WIDTH>(early_xs.deinterleave(late_xs))?;
        let y = motions::<S, HEIGHT>(early_ys.deinterleave(late_ys))?;
        squads.push(Squad { x, y, present: low_bits(len - squad::SIZE * squads.len()) });
    }
    Some((squads, len))
}

#[inline(always)]
fn motions<S: Simd, const SIDE: u8>(
    (starts, velocities): (u8x64<S>, u8x64<S>),
) -> Option<Motions<SIDE>> {
    // A negative velocity is a large byte, which wraps to a small one when the side is added.
    let speeds = Motions::<SIDE>::wrapped(velocities.min(velocities + SIDE));
    let motions = Motions { starts: starts.to_array(), speeds: speeds.to_array() };
    starts.simd_lt(SIDE).all_true().then_some(motions)
}
