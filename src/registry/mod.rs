//! Days, parts and variants as data. This is the one place that lists the three puzzles.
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

pub(crate) mod answer;
#[doc(hidden)]
pub mod attributes;
pub(crate) mod day;
pub(crate) mod detect;
mod job;
#[cfg(feature = "cli")]
pub(crate) mod options;
#[cfg(feature = "cli")]
pub(crate) mod picture;
pub(crate) mod recipe;
mod variant;

pub use job::{Input, Question};
pub(crate) use variant::Solver;
pub use variant::Variant;

use crate::{day09, day14, day18};

/// Every typed variant. Each also has its `#[aoc]` attribute in its day's `mod.rs`.
pub static VARIANTS: &[Variant] = &{
    const DAYS: [&[Variant]; 3] =
        [day09::variants::ROWS, day14::variants::ROWS, day18::variants::ROWS];
    let mut all = [DAYS[0][0]; DAYS[0].len() + DAYS[1].len() + DAYS[2].len()];
    let (mut rest, mut day) = (all.as_mut_slice(), 0);
    while day < DAYS.len() {
        let (rows, later) = rest.split_at_mut(DAYS[day].len());
        rows.copy_from_slice(DAYS[day]);
        (rest, day) = (later, day + 1);
    }
    all
};
