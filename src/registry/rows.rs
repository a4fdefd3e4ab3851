//! The table of typed variants.

use super::Variant;
use super::variant::SolveFn::{PictureSecond, SafeTiles, SafetyFactor, Visited};
use crate::Part::{One, Two};
use crate::day09::{self, bitmap};
use crate::day14::{self, border_scan, closed_form, crt, stepping};
use crate::day18::{self, bitmask};

/// Every typed variant. Each also has its `#[aoc]` attribute in its day's `mod.rs`. The first row
/// of a part is its naive variant, which is the reference.
pub static VARIANTS: &[Variant] = &[
    // Day 9.
    Variant::new("v1", "fold, hash set", Visited(|m, knots, _| day09::naive::visited(m, knots)))
        .limited_to(&[day09::naive::STEPS, day09::naive::WORK]),
    Variant::new("v2", "bitmap", Visited(|moves, knots, _| bitmap::visited(moves, knots)))
        .limited_to(&[bitmap::AREA, bitmap::WORK]),
    Variant::new("v3", "straight runs", Visited(day09::tuned::visited))
        .only(One)
        .tuned(&[day09::LIMIT]),
    Variant::new("v3", "SIMD lanes", Visited(day09::tuned::visited))
        .only(Two)
        .tuned(&[day09::LIMIT]),
    // Day 14.
    Variant::new("v1", "stepping", SafetyFactor(|r, t, _| stepping::safety_factor(r, t)))
        .limited_to(&[stepping::LIMIT]),
    Variant::new(
        "v2",
        "closed form",
        SafetyFactor(|r, t, level| Ok(closed_form::safety_factor(r, t, level))),
    )
    .tuned(&[]),
    Variant::new("v1", "border scan", PictureSecond(|r, _| border_scan::picture_second(r)))
        .limited_to(&[border_scan::AREA, border_scan::WORK]),
    Variant::new("v2", "CRT", PictureSecond(|r, _| crt::picture_second(r)))
        .limited_to(&[crt::LIMIT]),
    Variant::new("v3", "SIMD sieve", PictureSecond(day14::tuned::picture_second))
        .tuned(&[day14::SEARCH_LIMIT]),
    // Day 18.
    Variant::new("v1", "tile by tile", SafeTiles(|r, rows, _| day18::naive::safe_tiles(r, rows)))
        .limited_to(&[day18::naive::LIMIT]),
    Variant::new("v2", "128-bit mask", SafeTiles(|row, rows, _| bitmask::safe_tiles(row, rows)))
        .limited_to(&[bitmask::WIDTH, bitmask::ROWS]),
    Variant::new("v3", "mask, popcount", SafeTiles(day18::tuned::safe_tiles))
        .only(One)
        .tuned(&[day18::LIMIT]),
    Variant::new("v3", "bit slicing", SafeTiles(day18::tuned::safe_tiles))
        .only(Two)
        .tuned(&[day18::LIMIT]),
];
