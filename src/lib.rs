//! Three Advent of Code puzzles, each solved in several variants from naive to tuned.
//!
//! Parse a day's text, then call any variant with any row count, knot count, second or room size.
//! A variant gives the exact answer, or an [`Error`] that says why not.
//!
//! ```
//! use aoc_lab::{Level, day18};
//!
//! fn main() -> Result<(), aoc_lab::Error> {
//!     let level = Level::current()?; // the best SIMD level of this processor
//!     let row = day18::parse(".^^.^.^^^^", level)?; // the puzzle's example
//!
//!     assert_eq!(day18::naive::safe_tiles(&row, 10)?, 38);
//!     assert_eq!(
//!         day18::tuned::safe_tiles(&row, 400_000, level)?,
//!         day18::bitmask::safe_tiles(&row, 400_000)?,
//!     );
//!     Ok(())
//! }
//! ```
//!
//! | Module | Holds |
//! |---|---|
//! | [`day09`], [`day14`], [`day18`] | A puzzle each, with one module for each method |
//! | [`registry`] | All variants as data, to run them alike |
//! | [`input`] | Reading files in any accepted encoding, and telling their day |
//!
//! [`Recipe`] generates inputs. The default `cli` feature builds the `aoc-lab` binary, which checks
//! and ranks these variants or those of any Rust project. A library user can turn it off.

mod answer;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod canvas;
mod cores;
mod day;
pub mod day09;
pub mod day14;
pub mod day18;
mod error;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod for_the_lab;
pub mod input;
mod limit;
mod part;
#[doc(hidden)]
mod random;
pub mod registry;
mod simd;
#[doc(hidden)]
mod text;

pub use answer::Answer;
pub use day::Day;
pub use error::Error;
pub use limit::Limit;
pub use part::Part;
pub use registry::recipe::Recipe;
pub use simd::Level;

// cargo-aoc allows one year for each crate. `Day::year` has the true ones.
aoc_runner_derive::aoc_lib! { year = 2024 }
