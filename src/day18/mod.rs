//! 2016 day 18: rows of traps.
//!
//! The input is one row of safe tiles (`.`) and traps (`^`). A tile of the next row is a trap when
//! exactly one of the two tiles diagonally above it is; beyond the walls all is safe. Both parts
//! count the safe tiles in a number of rows, the given one included.
//!
//! # The variants, in reading order
//! 1. [`naive`] (v1) makes each tile from the three above it.
//! 2. [`bitmask`] (v2) holds the row in 128 bits, so that two shifts and an XOR make the next row.
//! 3. [`tuned`] (v3) jumps ahead to start a band of rows in every bit of a vector, steps all bands
//!    together, and counts three tiles at a time. Narrow rows skip their cycle instead.
//!
//! ```
//! use aoc_lab::{Level, day18};
//!
//! let row = day18::parse("..^^.", Level::current()?)?; // the puzzle's example
//! assert_eq!(day18::naive::safe_tiles(&row, 3)?, 6);
//! # Ok::<(), aoc_lab::Error>(())
//! ```

pub mod bitmask;
pub mod naive;
mod parse;
#[cfg(feature = "cli")]
pub(crate) mod picture;
mod row;
pub(crate) mod sample;
pub mod tuned;

use aoc_runner_derive::{aoc, aoc_generator};
pub use parse::parse;
pub use row::{Row, Tile};

use crate::{Error, Level, Limit};

/// The rows that part 1 counts.
pub const PART1_ROWS: u64 = 40;
/// The rows that part 2 counts.
pub const PART2_ROWS: u64 = 400_000;

pub(crate) const LIMIT: Limit = Limit::new(100_000_000_000_000, "tiles");

/// Refuses a job past the limit of the whole day.
pub(crate) fn check_limit(row: &Row, rows: u64) -> Result<(), Error> {
    LIMIT.refuse_past(row.tiles_in(rows))
}

#[aoc_generator(day18)]
fn generator(text: &str) -> Result<Row, Error> {
    parse(text, Level::current()?)
}

#[aoc(day18, part1, v1)]
fn part1_v1(row: &Row) -> Result<u64, Error> {
    naive::safe_tiles(row, PART1_ROWS)
}

#[aoc(day18, part1, v2)]
fn part1_v2(row: &Row) -> Result<u64, Error> {
    bitmask::safe_tiles(row, PART1_ROWS)
}

#[aoc(day18, part1, v3)]
fn part1_v3(row: &Row) -> Result<u64, Error> {
    tuned::safe_tiles(row, PART1_ROWS, Level::current()?)
}

#[aoc(day18, part2, v1)]
fn part2_v1(row: &Row) -> Result<u64, Error> {
    naive::safe_tiles(row, PART2_ROWS)
}

#[aoc(day18, part2, v2)]
fn part2_v2(row: &Row) -> Result<u64, Error> {
    bitmask::safe_tiles(row, PART2_ROWS)
}

#[aoc(day18, part2, v3)]
fn part2_v3(row: &Row) -> Result<u64, Error> {
    tuned::safe_tiles(row, PART2_ROWS, Level::current()?)
}
