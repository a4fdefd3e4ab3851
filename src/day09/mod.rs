//! 2022 day 9: a rope of knots.
//!
//! Each line moves the head some steps up, down, left or right. After every step, each knot that no
//! longer touches the one ahead moves one cell toward it on each axis on which they differ. Both
//! parts count the cells that the last knot, the tail, visits.
//!
//! # The variants, in reading order
//! 1. [`naive`] (v1) makes a new rope for each step, and keeps the tail's cells in a hash set.
//! 2. [`bitmap`] (v2) moves the knots in place, stops at the first that stays put, and replaces the
//!    hash set by one bit for each cell.
//! 3. [`tuned`] (v3) no longer goes step by step. With two knots, a whole move marks one run of
//!    bits. With more, every byte of a vector pulls a rope along its own part of the path. Very
//!    long moves are followed as line segments.
//!
//! All three share the parser in `scan/`, which reads 64 bytes at a time.
//!
//! ```
//! use aoc_lab::{Level, day09};
//!
//! let level = Level::current()?;
//! let moves = day09::parse("R 1000000000\nU 5", level)?;
//! let knots = day09::Knots::new(3)?;
//! assert_eq!(day09::tuned::visited(&moves, knots, level)?, 1_000_000_002);
//! # Ok::<(), aoc_lab::Error>(())
//! ```

pub mod bitmap;
mod bounds;
mod geometry;
mod moves;
pub mod naive;
mod parse;
#[cfg(feature = "cli")]
pub(crate) mod picture;
pub(crate) mod sample;
mod scan;
pub mod tuned;

use aoc_runner_derive::{aoc, aoc_generator};
pub use moves::{Direction, Knots, Move, Moves};
pub use parse::parse;

use crate::{Error, Level, Limit};

/// The rope of part 1.
pub const PART1_KNOTS: Knots = Knots(2);
/// The rope of part 2.
pub const PART2_KNOTS: Knots = Knots(10);

const MOVES: Limit = Limit::new(2_000_000, "moves");
pub(crate) const LIMIT: Limit = Limit::new(25_000_000, "moves × knots");

/// Refuses a job past the limit of the whole day.
pub(crate) fn check_limit(moves: &Moves, knots: Knots) -> Result<(), Error> {
    let within = LIMIT.refuse_past(moves.len() as u128 * u128::from(knots.0));
    within.or_else(|error| if tail_stays(moves, knots) { Ok(()) } else { Err(error) })
}

/// Whether the rope is too long for its tail to stir, which takes no work to answer. No knot moves
/// on the first step of the one ahead, so each takes at least one step fewer.
fn tail_stays(moves: &Moves, knots: Knots) -> bool {
    u64::from(knots.0) > moves.steps()
}

#[aoc_generator(day9)]
fn generator(text: &str) -> Result<Moves, Error> {
    parse(text, Level::current()?)
}

#[aoc(day9, part1, v1)]
fn part1_v1(moves: &Moves) -> Result<u64, Error> {
    naive::visited(moves, PART1_KNOTS)
}

#[aoc(day9, part1, v2)]
fn part1_v2(moves: &Moves) -> Result<u64, Error> {
    bitmap::visited(moves, PART1_KNOTS)
}

#[aoc(day9, part1, v3)]
fn part1_v3(moves: &Moves) -> Result<u64, Error> {
    tuned::visited(moves, PART1_KNOTS, Level::current()?)
}

#[aoc(day9, part2, v1)]
fn part2_v1(moves: &Moves) -> Result<u64, Error> {
    naive::visited(moves, PART2_KNOTS)
}

#[aoc(day9, part2, v2)]
fn part2_v2(moves: &Moves) -> Result<u64, Error> {
    bitmap::visited(moves, PART2_KNOTS)
}

#[aoc(day9, part2, v3)]
fn part2_v3(moves: &Moves) -> Result<u64, Error> {
    tuned::visited(moves, PART2_KNOTS, Level::current()?)
}
