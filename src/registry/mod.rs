//! Days, parts and variants as data.
//!
//! ```
//! use aoc_lab::registry::{Input, Question, VARIANTS};
//! use aoc_lab::{Answer, Day, Level, Part};
//!
//! let level = Level::current()?;
//! let input = Input::parse(Day::Traps, ".^^.^.^^^^", None, level)?; // the puzzle's example
//! for variant in VARIANTS.iter().filter(|v| v.solves(Day::Traps, Part::One)) {
//!     assert_eq!(variant.run(&input, Question::SafeTiles(10), level)?, Answer::Number(38));
//! }
//! # Ok::<(), aoc_lab::Error>(())
//! ```

#[doc(hidden)]
pub mod attributes;
#[cfg(feature = "cli")]
pub(crate) mod factory;
mod job;
#[cfg(feature = "cli")]
pub(crate) mod picture;
pub(crate) mod recipe;
mod rows;
mod variant;

pub use job::{Input, Question};
pub use rows::VARIANTS;
pub use variant::Variant;
