//! Finding the picture in the standard room, by tests that the outline cannot fail.
//!
//! 1. **Columns.** The outline's sides are 30 apart, so they fall in the same bin when columns are
//!    binned modulo 15. That bin holds at least 66 robots, where chance gives about 33.
//!    `timetable.rs` finds the phases with such a bin, and exact counts then name the two columns.
//! 2. **Rows.** The robots of those two columns are binned again, by bands of rows so laid that the
//!    outline lies wholly in one. Again that bin holds at least 66, and this gives the row phase.
//! 3. **Frame.** The two phases make a second, whose frame is checked tile by tile.
//!
//! On a real input one candidate passes each step. Where more do, all are checked.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};
use fearless_simd_macros::simd;

use super::timetable::{Bins, Timetables};
use crate::day14::outline;
use crate::day14::squad::{self, HEIGHT, Motions, Squad, WIDTH};
use crate::simd::{Compressed, set_bits};

/// From the outline's left side to its right, and from its top to its bottom.
const ACROSS: u8 = outline::WIDTH as u8 - 1;
const DOWN: u8 = outline::HEIGHT as u8 - 1;
/// The tiles of the left and right sides.
const ON_SIDES: u32 = 2 * outline::HEIGHT;

const COLUMN_BINS: usize = ACROSS as usize / 2;
/// A band starts every so many rows, and holds the outlines whose top is in its first so many.
const BAND_STEP: usize = 5;

static COLUMNS: Timetables<WIDTH> = {
    let mut bins: Bins = [0; _];
    let mut x = 0;
    while x < WIDTH as usize {
        bins[x] = 1 << (x % COLUMN_BINS);
        x += 1;
    }
    Timetables::new(&bins)
};

static ROWS: Timetables<HEIGHT> = {
    let mut bins: Bins = [0; _];
    let mut top = 0;
    while top < (HEIGHT - DOWN) as usize {
        let mut y = top;
        while y <= top + DOWN as usize {
            bins[y] |= 1 << (top / BAND_STEP);
            y += 1;
        }
        top += 1;
    }
    Timetables::new(&bins)
};

#[simd]
pub(super) fn picture_second<S: Simd>(simd: S, squads: &[Squad]) -> Option<u64> {
    let mut earliest = None;
    for (column_phase, bins) in column_phases(simd, squads) {
        let xs = Places::at(simd, squads, |squad| &squad.x, column_phase);
        let lefts =
            set_bits(bins.into()).flat_map(|bin| (bin as u8..WIDTH - ACROSS).step_by(COLUMN_BINS));
        for left in lefts {
            if xs.count(simd, left).min(xs.count(simd, left + ACROSS)) < outline::HEIGHT {
                continue;
            }
            for (row_phase, _) in row_phases(simd, squads, &xs, left) {
                let second = second_with(column_phase, row_phase);
                if earliest.is_some_and(|known| known <= second) {
                    continue;
                }
                let ys = Places::at(simd, squads, |squad| &squad.y, row_phase);
                if has_outline(simd, &xs, &ys, left) {
                    earliest = Some(second);
                }
            }
        }
    }
    earliest
}

/// The column phases at which some bins hold enough robots, with the bits of those bins.
#[simd]
fn column_phases<S: Simd>(simd: S, squads: &[Squad]) -> Vec<(u64, u16)> {
    let mut timetables = vec![[0; squad::SIZE]; squads.len()];
    for (squad, timetables) in squads.iter().zip(&mut timetables) {
        COLUMNS.look_up(&squad.x.starts, &squad.x.speeds, timetables);
    }
    let mut timetables = timetables.into_flattened();
    timetables.truncate(squads.iter().map(|squad| squad.present.count_ones() as usize).sum());
    COLUMNS.full_bins(simd, timetables, ON_SIDES)
}

/// The row phases at which enough robots of the outline's two columns share a band.
#[simd]
fn row_phases<S: Simd>(simd: S, squads: &[Squad], xs: &Places, left: u8) -> Vec<(u64, u16)> {
    let capacity = squads.len() * squad::SIZE;
    let (mut starts, mut speeds) =
        (Compressed::with_capacity(capacity), Compressed::with_capacity(capacity));
    for (squad, xs) in squads.iter().zip(&xs.0) {
        let on_sides = on_line(simd, xs, left) | on_line(simd, xs, left + ACROSS);
        starts.push(u8x64::load_array_ref(simd, &squad.y.starts), on_sides);
        speeds.push(u8x64::load_array_ref(simd, &squad.y.speeds), on_sides);
    }
    let (starts, speeds) = (starts.into_bytes(), speeds.into_bytes());
    let mut timetables = vec![0; starts.len()];
    ROWS.look_up(&starts, &speeds, &mut timetables);
    ROWS.full_bins(simd, timetables, ON_SIDES)
}

/// The second of the cycle that has both phases. Each lap of the width takes 2 from the row phase,
/// and multiplying by half of `HEIGHT + 1` divides by 2 modulo `HEIGHT`.
fn second_with(column_phase: u64, row_phase: u64) -> u64 {
    const _: () = assert!(HEIGHT - WIDTH == 2);
    let height = u64::from(HEIGHT);
    let laps = (column_phase + height - row_phase) * height.div_ceil(2) % height;
    column_phase + laps * u64::from(WIDTH)
}

#[simd]
fn has_outline<S: Simd>(simd: S, xs: &Places, ys: &Places, left: u8) -> bool {
    let on_both_sides = xs.covered(simd, left, ys) & xs.covered(simd, left + ACROSS, ys);
    let mut tops = run_starts(on_both_sides, outline::HEIGHT);
    while tops != 0 {
        let top = tops.trailing_zeros() as u8;
        let on_both_ends = ys.covered(simd, top, xs) & ys.covered(simd, top + DOWN, xs);
        if run_starts(on_both_ends, outline::WIDTH) >> left & 1 == 1 {
            return true;
        }
        tops &= tops - 1;
    }
    false
}

/// The bits that begin a run of `length` set bits.
#[inline(always)]
fn run_starts(mut bits: u128, length: u32) -> u128 {
    let mut proved = 1;
    while proved < length {
        let further = proved.min(length - proved);
        bits &= bits >> further;
        proved += further;
    }
    bits
}

/// Where every robot is along one axis, squad by squad.
struct Places(Vec<[u8; squad::SIZE]>);

impl Places {
    /// The place of a robot that is not present.
    const ABSENT: u8 = u8::MAX;

    #[inline(always)]
    fn at<S: Simd, const SIDE: u8>(
        simd: S,
        squads: &[Squad],
        axis: impl Fn(&Squad) -> &Motions<SIDE>,
        second: u64,
    ) -> Self {
        let absent = u8x64::splat(simd, Self::ABSENT);
        let mut places = Vec::with_capacity(squads.len());
        for squad in squads {
            let present = mask8x64::from_bitmask(simd, squad.present);
            places.push(present.select(axis(squad).at(simd, second), absent).to_array());
        }
        Self(places)
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, line: u8) -> u32 {
        let mut count = 0;
        for places in &self.0 {
            count += on_line(simd, places, line).count_ones();
        }
        count
    }

    /// A bit for each tile of `line` that has a robot, given their places on the `other` axis.
    #[simd]
    fn covered<S: Simd>(&self, simd: S, line: u8, other: &Self) -> u128 {
        let mut tiles = Compressed::with_capacity(self.0.len() * squad::SIZE);
        for (places, other) in self.0.iter().zip(&other.0) {
            tiles.push(u8x64::load_array_ref(simd, other), on_line(simd, places, line));
        }
        tiles.into_bytes().iter().fold(0, |covered, &tile| covered | 1 << tile)
    }
}

#[inline(always)]
fn on_line<S: Simd>(simd: S, places: &[u8; squad::SIZE], line: u8) -> u64 {
    u8x64::load_array_ref(simd, places).simd_eq(line).to_bitmask()
}
