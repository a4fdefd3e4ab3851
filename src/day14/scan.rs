//! The fast parser, for the standard room in the canonical form.
//!
//! **Numbers.** Every byte is treated as the end of a number, whose value the three bytes before it
//! give. Keeping only the values at commas, spaces and newlines leaves x, y, dx and dy in turn.
//! Numbers from -99 to 109 are taken, so each fits a signed byte.
//!
//! **Checks.** Each kind of byte gets a bit mask. A few rules on what follows what, applied to the
//! masks by shifts, then hold only for well-formed lines.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};
use fearless_simd_macros::simd;

use super::robots::Stored;
use super::squad::{self, HEIGHT, Motions, Squad, WIDTH};
use super::{ROBOTS, Robots, Room};
use crate::Level;
use crate::input::{Block, Blocks};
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
    let mut grammar = Grammar::new();
    for block in Blocks::new(text).iter() {
        let (values, too_long) = numbers_ending_at(simd, &block);
        let ends = grammar.check(block.back(simd, 0), block.live);
        grammar.faults |= too_long & ends;
        numbers.push(values, ends);
    }
    (grammar.faults == 0).then(|| numbers.into_bytes())
}

/// The number that ends before each byte, and a mask of those that have too many digits.
#[inline(always)]
fn numbers_ending_at<S: Simd>(simd: S, block: &Block) -> (u8x64<S>, u64) {
    let zero = u8x64::splat(simd, 0);
    let (second, third) = (block.back(simd, 2), block.back(simd, 3));
    let has_tens = is_digit(second);
    let has_hundreds = has_tens & is_digit(third);
    let is_negative = second.simd_eq(b'-') | third.simd_eq(b'-');

    let units = block.back(simd, 1) - b'0';
    let size = units + has_tens.select(times_ten(second - b'0'), zero);
    let value = has_hundreds.select(units + 100, is_negative.select(zero - size, size));

    let fourth = block.back(simd, 4);
    let is_ten_and_digit = third.simd_eq(b'1') & second.simd_eq(b'0');
    let stands_alone = fourth.simd_eq(b'=') | fourth.simd_eq(b',');
    (value, (has_hundreds & !(is_ten_and_digit & stands_alone)).to_bitmask())
}

#[inline(always)]
fn is_digit<S: Simd>(bytes: u8x64<S>) -> fearless_simd::mask8x64<S> {
    (bytes - b'0').simd_le(9)
}

/// The rules of a line, with what each remembers from the block before.
#[derive(Default)]
struct Grammar {
    faults: u64,
    after_newline: Follower,
    after_space: Follower,
    after_letter: Follower,
    after_opener: Follower,
    after_digit: Follower,
    after_break: Seeker,
    after_line: Seeker,
}

impl Grammar {
    /// The state at the start of a line.
    #[inline(always)]
    fn new() -> Self {
        let (after_break, after_line) = (Seeker(true), Seeker(true));
        Self { after_newline: Follower(1), after_break, after_line, ..Self::default() }
    }

    /// Notes the faults among the `live` bytes, and returns a mask of those that end a number.
    #[inline(always)]
    fn check<S: Simd>(&mut self, bytes: u8x64<S>, live: u64) -> u64 {
        let [p, v, equals, minus] = masks(bytes, *b"pv=-");
        let [comma, space, newline] = masks(bytes, *b", \n");
        let digit = is_digit(bytes).to_bitmask();
        let breaks = space | newline;
        let ends = comma | breaks;

        let unknown = !(p | v | equals | minus | digit | ends);
        let misplaced = (p ^ self.after_newline.of(newline))
            | (v ^ self.after_space.of(space))
            | (equals ^ self.after_letter.of(p | v))
            | (minus & !self.after_opener.of(equals | comma))
            | (ends & !self.after_digit.of(digit));
        // Commas alternate with breaks, and among the breaks spaces alternate with newlines.
        let out_of_turn = (comma ^ self.after_break.next(breaks, ends))
            | (space ^ self.after_line.next(newline, breaks));

        self.faults |= (unknown | misplaced | out_of_turn) & live;
        ends & live
    }
}

#[inline(always)]
fn masks<S: Simd, const N: usize>(bytes: u8x64<S>, wanted: [u8; N]) -> [u64; N] {
    let mut masks = [0; N];
    for (mask, byte) in masks.iter_mut().zip(wanted) {
        *mask = bytes.simd_eq(byte).to_bitmask();
    }
    masks
}

/// Finds the bytes right after those of a mask. Holds the mask's last bit for the next block.
#[derive(Default)]
struct Follower(u64);

impl Follower {
    #[inline(always)]
    fn of(&mut self, mask: u64) -> u64 {
        mask << 1 | std::mem::replace(&mut self.0, mask >> 63)
    }
}

/// Finds the next stop after each of some stops. Holds whether a search runs on into the next block.
#[derive(Default)]
struct Seeker(bool);

impl Seeker {
    /// Adding a one just after a start carries through the bytes that are no stops.
    #[inline(always)]
    fn next(&mut self, starts: u64, stops: u64) -> u64 {
        let (sum, runs_on) = (!stops | starts).overflowing_add(starts);
        let (sum, still_runs_on) = sum.overflowing_add(self.0.into());
        self.0 = runs_on | still_runs_on;
        sum & stops
    }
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
