//! The sieve's first step: the column phases at which many robots share a bin.
//!
//! Put column `x` in bin `x % 10`. The outline's sides are 30 apart, so they share a bin, and so do
//! two columns between them. That bin holds at least 70 robots, where chance gives about 50 of 500.
//!
//! ```text
//! ###############################      The columns marked ^ are in one bin.
//! #                             #
//! ###############################
//! ^33       ^2        ^2        ^33    33 + 2 + 2 + 33 = 70 robots
//! ```
//!
//! Any number of bins that divides 30 will do. Fewer bins make shorter timetables, which are
//! quicker to add up, but chance fills more of them, and each full bin must be followed up:
//!
//! | Bins | The outline puts in one | Chance puts in each, of 500 robots | Of 700 |
//! |--:|--:|--:|--:|
//! | 6 | 74 | 83 | 117 |
//! | 10 | 70 | 50 | 70 |
//! | 15 | 68 | 33 | 47 |
//!
//! So the 500 robots of a real input get 10 bins, and a larger number gets 15.

use fearless_simd::prelude::*;

use super::timetable::{FullBins, LINES, Timetables};
use crate::day14::outline;
use crate::day14::squad::{self, Squad, WIDTH};

const FEW_BINS: usize = 10;
const MANY_BINS: usize = 15;
/// Up to this many robots, the few bins are faster in spite of those that chance fills.
const FEW_ROBOTS: usize = 540;

static FEW: Timetables<WIDTH, FEW_BINS> = Timetables::new(&bins_by_column(FEW_BINS));
/// A spare bin makes each phase two whole bytes. Else the lists would outgrow their offsets.
static MANY: Timetables<WIDTH, { MANY_BINS + 1 }> = Timetables::new(&bins_by_column(MANY_BINS));

/// The number of bins that suits the robots, and the phases and bins that could hold the sides.
#[inline(always)]
pub(super) fn full_bins<S: Simd>(simd: S, squads: &[Squad]) -> (u8, FullBins) {
    let absent = squads.last().map_or(0, |last| last.present.count_zeros());
    let robots = squads.len() * squad::SIZE - absent as usize;
    if robots <= FEW_ROBOTS {
        (FEW_BINS as u8, among(simd, &FEW, squads, robots, outline_in_one_of(FEW_BINS)))
    } else {
        (MANY_BINS as u8, among(simd, &MANY, squads, robots, outline_in_one_of(MANY_BINS)))
    }
}

/// The phases and bins of `timetables` that hold `needed` or more of the squads' `robots`.
#[inline(always)]
fn among<S: Simd, const BINS: usize>(
    simd: S,
    timetables: &Timetables<WIDTH, BINS>,
    squads: &[Squad],
    robots: usize,
    needed: u32,
) -> FullBins {
    // Zeros would be allocated by `calloc`, which is slower for so small a list.
    let mut offsets = vec![[u16::MAX; _]; squads.len()];
    for (squad, offsets) in squads.iter().zip(&mut offsets) {
        timetables.locate(simd, &squad.x, offsets);
    }
    let mut offsets = offsets.into_flattened();
    offsets.truncate(robots);
    timetables.full_bins(simd, offsets, needed)
}

/// The tiles of both sides, and the top and bottom tiles of the bin's columns between them.
const fn outline_in_one_of(bins: usize) -> u32 {
    let columns_between = outline::ACROSS / bins as u32 - 1;
    2 * outline::HEIGHT + 2 * columns_between
}

/// For each column, the bit of its bin.
const fn bins_by_column(bins: usize) -> [u16; LINES] {
    assert!((outline::ACROSS as usize).is_multiple_of(bins));
    let mut by_column = [0; LINES];
    let mut x = 0;
    while x < WIDTH as usize {
        by_column[x] = 1 << (x % bins);
        x += 1;
    }
    by_column
}
