//! Days, parts and variants as data: one list behind the binary, the benchmarks and the tests.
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

mod job;
mod variant;

pub use job::{Input, Question};
pub(crate) use variant::Solver::{PictureSecond, SafeTiles, SafetyFactor, Visited};
pub use variant::Variant;

use crate::{Part, day09, day14, day18};

/// Every variant. Each also has its `#[aoc]` attribute in its day's `mod.rs`.
pub static VARIANTS: &[Variant] = &[
    Variant::new("v1", "fold, hash set", Visited(|m, knots, _| day09::naive::visited(m, knots)))
        .limited_to(&[day09::naive::STEPS, day09::naive::WORK]),
    Variant::new("v2", "bitmap", Visited(|m, knots, _| day09::bitmap::visited(m, knots)))
        .limited_to(&[day09::bitmap::AREA, day09::bitmap::WORK]),
    Variant::new("v3", "straight runs", Visited(day09::tuned::visited))
        .only(Part::One)
        .tuned(&[day09::LIMIT]),
    Variant::new("v3", "SIMD lanes", Visited(day09::tuned::visited))
        .only(Part::Two)
        .tuned(&[day09::LIMIT]),
    Variant::new("v1", "stepping", SafetyFactor(|r, t, _| day14::stepping::safety_factor(r, t)))
        .limited_to(&[day14::stepping::LIMIT]),
    Variant::new(
        "v2",
        "closed form",
        SafetyFactor(|r, t, level| Ok(day14::closed_form::safety_factor(r, t, level))),
    )
    .tuned(&[]),
    Variant::new("v1", "border scan", PictureSecond(|r, _| day14::border_scan::picture_second(r)))
        .limited_to(&[day14::border_scan::AREA, day14::border_scan::WORK]),
    Variant::new("v2", "CRT", PictureSecond(|r, _| day14::crt::picture_second(r)))
        .limited_to(&[day14::crt::LIMIT]),
    Variant::new("v3", "SIMD sieve", PictureSecond(day14::tuned::picture_second))
        .tuned(&[day14::SEARCH_LIMIT]),
    Variant::new("v1", "tile by tile", SafeTiles(|row, n, _| day18::naive::safe_tiles(row, n)))
        .limited_to(&[day18::naive::LIMIT]),
    Variant::new("v2", "128-bit mask", SafeTiles(|row, n, _| day18::bitmask::safe_tiles(row, n)))
        .limited_to(&[day18::bitmask::WIDTH, day18::bitmask::ROWS]),
    Variant::new("v3", "mask, popcount", SafeTiles(day18::tuned::safe_tiles))
        .only(Part::One)
        .tuned(&[day18::LIMIT]),
    Variant::new("v3", "bit slicing", SafeTiles(day18::tuned::safe_tiles))
        .only(Part::Two)
        .tuned(&[day18::LIMIT]),
];
