//! 2024 day 14: robots in a room that wraps round.
//!
//! Each line gives a robot's place and velocity. Part 1 multiplies the numbers of robots in the
//! four quadrants after 100 seconds. Part 2 asks for the earliest second of the *picture*, when
//! robots cover the whole outline of a rectangle 31 wide and 33 tall that does not wrap.
//!
//! # The variants, in reading order
//! For part 1:
//! 1. [`stepping`] (v1) moves every robot every second.
//! 2. [`closed_form`] (v2) multiplies to jump straight to the second, for 64 robots at once.
//!
//! For part 2:
//! 1. [`border_scan`] (v1) draws every frame, and tries every corner in it.
//! 2. [`crt`] (v2) counts the robots on each axis alone, and draws only the frames whose rows and
//!    columns could both hold the outline.
//! 3. [`tuned`] (v3) makes those counts for all seconds at once, by adding up strings of bits that
//!    were computed at compile time. A crowd is drawn as sliding layers instead.
//!
//! All of them share the parser in `scan/`, which reads one line in each lane of a vector.
//!
//! ```
//! use aoc_lab::{Level, day14};
//!
//! let level = Level::current()?;
//! let text = "p=0,0 v=1,0\np=2,0 v=-1,0\np=0,2 v=0,0\np=2,2 v=3,3";
//! let robots = day14::parse(text, Some(day14::Room::new(3, 3)?), level)?;
//! assert_eq!(day14::closed_form::safety_factor(&robots, 3_000_000_000, level), 1);
//! assert_eq!(day14::tuned::picture_second(&robots, level)?, None);
//! # Ok::<(), aoc_lab::Error>(())
//! ```

pub mod border_scan;
pub mod closed_form;
mod comments;
pub mod crt;
mod header;
#[cfg(feature = "cli")]
pub(crate) mod options;
mod outline;
mod parse;
#[cfg(feature = "cli")]
pub(crate) mod picture;
mod robots;
mod room;
pub(crate) mod sample;
mod scan;
mod squad;
pub mod stepping;
pub mod tuned;

use aoc_runner_derive::{aoc, aoc_generator};
pub use parse::parse;
pub use robots::{Motion, Robot, Robots};
pub use room::Room;

use crate::{Answer, Error, Level, Limit};

/// The second that part 1 looks at.
pub const PART1_SECONDS: u64 = 100;

const ROBOTS: Limit = Limit::new(2_000_000, "robots");
pub(crate) const SEARCH_LIMIT: Limit = Limit::new(25_000_000_000, "robots × cycle seconds");

/// Refuses a search for the picture that is past the limit of the whole day.
pub(crate) fn check_search_limit(robots: &Robots) -> Result<(), Error> {
    if robots.could_form_picture() { SEARCH_LIMIT.refuse_past(robots.cycle_work()) } else { Ok(()) }
}

#[aoc_generator(day14)]
fn generator(text: &str) -> Result<Robots, Error> {
    parse(text, None, Level::current()?)
}

#[aoc(day14, part1, v1)]
fn part1_v1(robots: &Robots) -> Result<u128, Error> {
    stepping::safety_factor(robots, PART1_SECONDS)
}

#[aoc(day14, part1, v2)]
fn part1_v2(robots: &Robots) -> Result<u128, Error> {
    Ok(closed_form::safety_factor(robots, PART1_SECONDS, Level::current()?))
}

#[aoc(day14, part2, v1)]
fn part2_v1(robots: &Robots) -> Result<Answer, Error> {
    border_scan::picture_second(robots).map(Answer::from)
}

#[aoc(day14, part2, v2)]
fn part2_v2(robots: &Robots) -> Result<Answer, Error> {
    crt::picture_second(robots).map(Answer::from)
}

#[aoc(day14, part2, v3)]
fn part2_v3(robots: &Robots) -> Result<Answer, Error> {
    tuned::picture_second(robots, Level::current()?).map(Answer::from)
}
