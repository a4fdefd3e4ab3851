//! Finding the picture in the standard room, by cheap tests that the outline cannot fail.
//!
//! The plain search tries every corner in each of 10,403 frames. But the robots' columns repeat
//! after 101 seconds and their rows after 103, so each axis can be searched on its own. The sieve
//! does that in four steps, each of which keeps only the candidates that could still be the
//! outline.
//!
//! 1. **Column bins.** Put column `x` in bin `x % 10`. The outline's sides are 30 apart, so they
//!    share a bin, and so do two columns between them. That bin holds at least 70 robots, where
//!    chance gives about 50 of 500. [`timetable`](super::timetable) counts all bins at all column
//!    phases at once.
//!
//!    ```text
//!    ###############################      The columns marked ^ are in one bin.
//!    #                             #
//!    ###############################
//!    ^33       ^2        ^2        ^33    33 + 2 + 2 + 33 = 70 robots
//!    ```
//! 2. **Sides.** In each such bin, look for two columns 30 apart with at least 33 robots each.
//!    One of the two must be among columns 30 to 70, so those are counted first.
//! 3. **Row bins.** Take only the robots of those two columns. The row bins are four overlapping
//!    bands, rows 0 to 49, 18 to 67, 36 to 85 and 54 to 102, so any 33 rows in a run lie wholly in
//!    one. That bin holds at least 66 of these robots, and the timetables give the row phases at
//!    which one does.
//! 4. **Frame.** A column phase and a row phase make one second. Its frame is checked exactly.
//!
//! On a real input about four candidates pass the first step, and one passes each of the others.
//! All candidates are followed up, so the second that is found is the earliest. Robots can be
//! arranged so that most frames pass, and then the sieve gives up.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;

use super::places::Places;
use super::timetable::{LINES, Timetables, motion_index};
use crate::day14::outline::{self, run_starts};
use crate::day14::squad::{self, HEIGHT, Squad, WIDTH};

const ACROSS: u8 = outline::ACROSS as u8;
const DOWN: u8 = outline::DOWN as u8;
/// The tiles of the left and right sides.
const ON_SIDES: u32 = 2 * outline::HEIGHT;

/// Fewer bins make shorter timetables, but their number must divide [`ACROSS`]. With the next
/// divisor, 6, chance would put 83 of 500 robots in a bin where the outline puts 74.
const COLUMN_BINS: usize = 10;
/// The sides, and the top and bottom tiles of the bin's columns between them.
const IN_COLUMN_BIN: u32 = ON_SIDES + 2 * (ACROSS as u32 / COLUMN_BINS as u32 - 1);

/// The most bins for which a timetable of 103 phases fits in 64 bytes.
const ROW_BINS: usize = 4;
/// The rows that can be the outline's top are dealt to the bins this many at a time.
const TOPS_PER_BIN: usize = ((HEIGHT - DOWN) as usize).div_ceil(ROW_BINS);

/// The frames that the sieve checks before it gives up. By then it may have spent a few
/// milliseconds, which is what [`layers`](super::layers) takes for all frames.
const MOST_FRAMES: u32 = 500;

static COLUMNS: Timetables<WIDTH, COLUMN_BINS> = {
    let mut bins = [0; LINES];
    let mut x = 0;
    while x < WIDTH as usize {
        bins[x] = 1 << (x % COLUMN_BINS);
        x += 1;
    }
    Timetables::new(&bins)
};

static ROWS: Timetables<HEIGHT, ROW_BINS> = {
    let mut bins = [0; LINES];
    let mut top = 0;
    while top < (HEIGHT - DOWN) as usize {
        let mut y = top;
        while y <= top + DOWN as usize {
            bins[y] |= 1 << (top / TOPS_PER_BIN);
            y += 1;
        }
        top += 1;
    }
    Timetables::new(&bins)
};

/// Too many frames passed the sieve.
#[derive(Debug, PartialEq)]
pub(super) struct Clogged;

/// The earliest second of the picture, for up to 255 squads.
#[simd]
pub(super) fn picture_second<S: Simd>(simd: S, squads: &[Squad]) -> Result<Option<u64>, Clogged> {
    let mut frame = Frame::default();
    let mut frames_left = MOST_FRAMES;
    let mut earliest = None;
    for (column_phase, bin) in full_column_bins(simd, squads) {
        frame.xs.go_to(simd, squads, |squad| &squad.x, column_phase);
        let mut central_columns = (ACROSS + bin..WIDTH - ACROSS).step_by(COLUMN_BINS);
        if !central_columns.any(
            #[inline(always)]
            |x| frame.xs.count(simd, x) >= outline::HEIGHT,
        ) {
            continue;
        }
        for left in (bin..WIDTH - ACROSS).step_by(COLUMN_BINS) {
            if !frame.choose_sides(simd, left) {
                continue;
            }
            for row_phase in row_phases(simd, squads, &frame.on_sides) {
                let second = second_with(column_phase, row_phase);
                if earliest.is_some_and(|known| known <= second) {
                    continue;
                }
                frames_left = frames_left.checked_sub(1).ok_or(Clogged)?;
                frame.ys.go_to(simd, squads, |squad| &squad.y, row_phase);
                if frame.has_outline(simd, left) {
                    earliest = Some(second);
                }
            }
        }
    }
    Ok(earliest)
}

/// Step 1: the column phases and bins with enough robots for the outline.
#[inline(always)]
fn full_column_bins<S: Simd>(simd: S, squads: &[Squad]) -> Vec<(u8, u8)> {
    let mut motions = vec![[0; squad::SIZE]; squads.len()];
    for (Squad { x, .. }, motions) in squads.iter().zip(&mut motions) {
        *motions = array::from_fn(|lane| motion_index(x.starts[lane], x.speeds[lane]));
    }
    let mut motions = motions.into_flattened();
    motions.truncate(squads.iter().map(|squad| squad.present.count_ones() as usize).sum());
    COLUMNS.full_bins(simd, motions, IN_COLUMN_BIN)
}

/// Step 3: the row phases at which enough of the robots `on_sides` share a bin.
#[inline(always)]
fn row_phases<S: Simd>(simd: S, squads: &[Squad], on_sides: &[usize]) -> Vec<u8> {
    let mut motions = Vec::with_capacity(on_sides.len() + squad::SIZE);
    motions.extend(on_sides.iter().map(|&robot| {
        let (y, lane) = (&squads[robot / squad::SIZE].y, robot % squad::SIZE);
        motion_index(y.starts[lane], y.speeds[lane])
    }));
    let full_bins = ROWS.full_bins(simd, motions, ON_SIDES);
    let mut phases: Vec<u8> = full_bins.into_iter().map(|(phase, _)| phase).collect();
    phases.dedup();
    phases
}

/// The second of the cycle that has both phases, by the
/// [Chinese remainder theorem](https://en.wikipedia.org/wiki/Chinese_remainder_theorem).
///
/// It is `column_phase + 101 * laps`. Each lap takes 2 from the row phase, since 101 is 103 - 2. So
/// `laps` is half the difference of the phases, and to halve modulo 103 is to multiply by 52, the
/// [modular inverse](https://en.wikipedia.org/wiki/Modular_multiplicative_inverse) of 2.
fn second_with(column_phase: u8, row_phase: u8) -> u64 {
    const _: () = assert!(HEIGHT - WIDTH == 2);
    let [column_phase, row_phase, height] = [column_phase, row_phase, HEIGHT].map(u64::from);
    let laps = (column_phase + height - row_phase) * height.div_ceil(2) % height;
    column_phase + laps * u64::from(WIDTH)
}

/// The robots at the candidate's phases.
#[derive(Default)]
struct Frame {
    xs: Places,
    ys: Places,
    /// The robots in the two columns that would be the outline's sides.
    on_sides: Vec<usize>,
    /// The robots in the two rows that would be its top and bottom.
    on_ends: Vec<usize>,
}

impl Frame {
    /// Step 2: whether an outline at `left` has enough robots for its sides. If so, lists them.
    #[inline(always)]
    fn choose_sides<S: Simd>(&mut self, simd: S, left: u8) -> bool {
        let has_enough = self.xs.count(simd, left) >= outline::HEIGHT
            && self.xs.count(simd, left + ACROSS) >= outline::HEIGHT;
        if has_enough {
            self.on_sides.reserve(LINES);
            self.xs.list(simd, [left, left + ACROSS], &mut self.on_sides);
        }
        has_enough
    }

    /// Step 4: whether the sides that were chosen at `left` are part of a whole outline.
    #[inline(always)]
    fn has_outline<S: Simd>(&mut self, simd: S, left: u8) -> bool {
        let Self { xs, ys, on_sides, on_ends } = self;
        let mut tops = run_starts(covered_on_both(simd, on_sides, xs, left, ys), outline::HEIGHT);
        on_ends.reserve(LINES);
        while tops != 0 {
            let top = tops.trailing_zeros() as u8;
            ys.list(simd, [top, top + DOWN], on_ends);
            if run_starts(covered_on_both(simd, on_ends, ys, top, xs), outline::WIDTH) >> left & 1
                == 1
            {
                return true;
            }
            tops &= tops - 1;
        }
        false
    }
}

/// A bit for each place `along` two parallel lines at which both have one of `robots`. Those are
/// all on line `first` of the axis `across`, or else on the other line.
#[inline(always)]
fn covered_on_both<S: Simd>(
    simd: S,
    robots: &[usize],
    across: &Places,
    first: u8,
    along: &Places,
) -> u128 {
    let mut covered = [[0_u8; LINES]; 2];
    for &robot in robots {
        covered[usize::from(across.of(robot) == first)][usize::from(along.of(robot)) % LINES] = 1;
    }
    let mut on_both = 0;
    for half in [0, 64] {
        let one = u8x64::from_slice(simd, &covered[0][half..][..64]);
        let other = u8x64::from_slice(simd, &covered[1][half..][..64]);
        on_both |= u128::from((one & other).simd_eq(1).to_bitmask()) << half;
    }
    on_both
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::day14::tuned::tests::{plain_cases, squads_of, standing};

    fn sieve(squads: &[Squad], level: Level) -> Result<Option<u64>, Clogged> {
        dispatch!(level.proof, simd => picture_second(simd, squads))
    }

    #[test]
    fn the_sieve_finds_what_the_border_scan_does() {
        for (robots, expected) in plain_cases() {
            for level in Level::available() {
                assert_eq!(sieve(squads_of(robots), level), Ok(*expected), "at {level}");
            }
        }
    }

    #[test]
    fn a_standing_outline_with_a_gap_clogs_it() {
        let broken = || outline::tiles().filter(|&tile| tile != (5, 0));
        let robots = standing(broken().chain(broken()));
        assert!(Level::available().all(|level| sieve(squads_of(&robots), level) == Err(Clogged)));
    }

    #[test]
    fn every_second_is_made_from_its_phases() {
        assert!((0..10_403).all(|t| second_with((t % 101) as u8, (t % 103) as u8) == t));
    }
}
