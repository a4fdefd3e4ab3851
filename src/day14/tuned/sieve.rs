//! Finding the picture in the standard room, by cheap tests that the outline cannot fail.
//!
//! The plain search tries every corner in each of 10,403 frames. But the robots' columns repeat
//! after 101 seconds and their rows after 103, so each axis can be searched on its own. The sieve
//! does that in four steps, each of which keeps only the candidates that could still be the
//! outline.
//!
//! 1. **Column bins.** [`columns`] deals the columns into bins so that the outline's sides share
//!    one, and finds the column phases at which a bin has enough robots for them.
//! 2. **Sides.** In each such bin, look for two columns 30 apart with at least 33 robots each. Cut
//!    the room into strips of 30 columns. The sides are in neighbouring strips, so just one of them
//!    is in an odd strip. Those columns are counted first, and nearly always rule the bin out.
//!
//!    ```text
//!    strip     0          1          2          3
//!    columns   0 to 29    30 to 59   60 to 89   90 to 100
//!    ```
//! 3. **Row bins.** Take only the robots of the emptier of those two columns. The row bins are four
//!    overlapping bands, rows 0 to 49, 18 to 67, 36 to 85 and 54 to 102, so any 33 rows in a run
//!    lie wholly in one. That bin holds at least 33 of these robots, and the timetables give the
//!    row phases at which one does.
//! 4. **Frame.** A column phase and a row phase make one second. Its [`Frame`] is checked exactly.
//!
//! On a real input about four candidates pass the first step, and one passes each of the others.
//! All candidates are followed up, so the second that is found is the earliest. Robots can be
//! arranged so that most frames pass, and then the sieve gives up.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::columns;
use super::frame::{ACROSS, DOWN, Frame};
use super::timetable::{LINES, Timetables};
use crate::day14::outline;
use crate::day14::squad::{HEIGHT, Squad, WIDTH};

/// The tiles of one side.
const ON_SIDE: u32 = outline::HEIGHT;
/// Strips 1 and 3, which have one side of any outline.
const ODD_STRIPS: [Range<u8>; 2] = [ACROSS..2 * ACROSS, 3 * ACROSS..WIDTH];

/// The most bins for which a timetable of 103 phases fits in 64 bytes.
const ROW_BINS: usize = 4;
/// The rows that can be the outline's top are dealt to the bins this many at a time.
const TOPS_PER_BIN: usize = ((HEIGHT - DOWN) as usize).div_ceil(ROW_BINS);

/// The frames that the sieve checks before it gives up. By then it may have spent a few
/// milliseconds, which is what [`layers`](super::layers) takes for all frames.
const MOST_FRAMES: u32 = 500;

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

/// The earliest second of the picture, for up to [`MOST_ROBOTS`](super::places::MOST_ROBOTS).
#[simd]
pub(super) fn picture_second<S: Simd>(simd: S, squads: &[Squad]) -> Result<Option<u64>, Clogged> {
    let (bins, full_bins) = columns::full_bins(simd, squads);
    let mut search = Search { frame: Frame::new(squads), frames_left: MOST_FRAMES, earliest: None };
    for &(column_phase, bin) in &full_bins {
        search.frame.set_column_phase(simd, column_phase);
        for strip in ODD_STRIPS {
            let mut side = strip.start + bin;
            while side < strip.end {
                search.try_side(simd, column_phase, side)?;
                side += bins;
            }
        }
    }
    Ok(search.earliest)
}

/// Its steps take the `column_phase` that the frame is at already.
struct Search<'a, S: Simd> {
    frame: Frame<'a, S>,
    frames_left: u32,
    earliest: Option<u64>,
}

impl<S: Simd> Search<'_, S> {
    /// Step 2, for the outlines that have either side in column `side`.
    #[inline(always)]
    fn try_side(&mut self, simd: S, column_phase: u8, side: u8) -> Result<(), Clogged> {
        let in_side = self.frame.robots_in(simd, side);
        if in_side < ON_SIDE {
            return Ok(());
        }
        for other in [side - ACROSS, side + ACROSS] {
            let in_other = if other < WIDTH { self.frame.robots_in(simd, other) } else { 0 };
            if in_other >= ON_SIDE {
                let emptier = if in_other < in_side { other } else { side };
                self.try_rows(simd, column_phase, side.min(other), emptier)?;
            }
        }
        Ok(())
    }

    /// Steps 3 and 4, for an outline at `left`, by the robots of its `emptier` side.
    #[inline(always)]
    fn try_rows(
        &mut self,
        simd: S,
        column_phase: u8,
        left: u8,
        emptier: u8,
    ) -> Result<(), Clogged> {
        let mut offsets = Vec::with_capacity(LINES);
        self.frame.for_each_in(emptier, |start, speed| offsets.push(ROWS.offset(start, speed)));
        let mut full_bins = ROWS.full_bins(simd, offsets, ON_SIDE);
        full_bins.dedup_by_key(|&mut (row_phase, _)| row_phase);
        for &(row_phase, _) in &full_bins {
            let second = second_with(column_phase, row_phase);
            if self.earliest.is_some_and(|known| known <= second) {
                continue;
            }
            self.frames_left = self.frames_left.checked_sub(1).ok_or(Clogged)?;
            self.frame.set_row_phase(simd, row_phase);
            if self.frame.has_outline(simd, left) {
                self.earliest = Some(second);
            }
        }
        Ok(())
    }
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

#[cfg(test)]
mod tests {
    use std::iter;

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

    /// The strays choose the number of bins, and add nothing to that of the sides.
    #[test]
    fn a_bare_outline_passes_at_every_left_and_top() {
        for (corner, strays) in (0..=70).flat_map(|corner| [(corner, 0), (corner, 600)]) {
            let tiles = outline::tiles().chain(iter::repeat_n((1, 1), strays));
            let robots = standing(tiles.map(|(x, y)| (corner + x, corner + y)));
            for level in Level::available() {
                assert_eq!(sieve(squads_of(&robots), level), Ok(Some(0)), "{corner} at {level}");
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
