//! The robots at one candidate's phases, and the exact test for the outline among them.
//!
//! The plain test draws all robots and then looks at the outline's tiles. But only the robots on
//! its four lines matter, about a quarter of them. So this one compares the places of a whole squad
//! with two parallel lines, and draws only the robots that are on them.
//!
//! ```text
//! x         12  40  42  12   7  42      The sides would be columns 12 and 42.
//! y          5   9  61   6  80  60
//! tile       5     189   6     188      Each y, plus 128 if the robot is on the second side.
//! ```
//!
//! The sides are drawn first. Each run of 33 rows that both cover gives a top and a bottom, which
//! are then drawn in the same way.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::places::Places;
use super::timetable::LINES;
use crate::day14::outline::{self, run_starts};
use crate::day14::squad::Squad;
use crate::simd::set_bits;

pub(super) const ACROSS: u8 = outline::ACROSS as u8;
pub(super) const DOWN: u8 = outline::DOWN as u8;

pub(super) struct Frame<'a, S: Simd> {
    squads: &'a [Squad],
    xs: Places<S>,
    ys: Places<S>,
}

impl<'a, S: Simd> Frame<'a, S> {
    #[inline(always)]
    pub(super) fn new(squads: &'a [Squad]) -> Self {
        Self { squads, xs: Places::new(), ys: Places::new() }
    }

    #[inline(always)]
    pub(super) fn set_column_phase(&mut self, simd: S, phase: u8) {
        self.xs.go_to(simd, self.squads, |squad| &squad.x, phase);
    }

    #[inline(always)]
    pub(super) fn set_row_phase(&mut self, simd: S, phase: u8) {
        self.ys.go_to(simd, self.squads, |squad| &squad.y, phase);
    }

    /// The number of robots in column `x`.
    #[inline(always)]
    pub(super) fn robots_in(&self, simd: S, x: u8) -> u32 {
        self.xs.count(simd, x)
    }

    /// Calls `visit` with the vertical start and speed of each robot in column `x`.
    #[inline(always)]
    pub(super) fn for_each_in(&self, x: u8, mut visit: impl FnMut(u8, u8)) {
        for (Squad { y, .. }, xs) in self.squads.iter().zip(self.xs.by_squad()) {
            for lane in set_bits(xs.simd_eq(x).to_bitmask()) {
                visit(y.starts[lane], y.speeds[lane]);
            }
        }
    }

    /// Whether there is a whole outline whose left side is in the column `left`.
    #[inline(always)]
    pub(super) fn has_outline(&self, simd: S, left: u8) -> bool {
        let rows = covered_on_both(simd, &self.xs, [left, left + ACROSS], &self.ys);
        let mut tops = run_starts(rows, outline::HEIGHT);
        while tops != 0 {
            let top = tops.trailing_zeros() as u8;
            let columns = covered_on_both(simd, &self.ys, [top, top + DOWN], &self.xs);
            if run_starts(columns, outline::WIDTH) >> left & 1 == 1 {
                return true;
            }
            tops &= tops - 1;
        }
        false
    }
}

/// A bit for each place `along` two lines of the axis `across` at which both have a robot.
#[inline(always)]
fn covered_on_both<S: Simd>(
    simd: S,
    across: &Places<S>,
    [first, second]: [u8; 2],
    along: &Places<S>,
) -> u128 {
    let mut covered = [0_u8; 2 * LINES];
    for (&across, &along) in across.by_squad().iter().zip(along.by_squad()) {
        let on_first = across.simd_eq(first);
        let on_second = across.simd_eq(second);
        let tiles = on_second.select(along + LINES as u8, along).to_array();
        for lane in set_bits((on_first | on_second).to_bitmask()) {
            covered[usize::from(tiles[lane])] = 1;
        }
    }
    let mut on_both = 0;
    for half in [0, 64] {
        let one = u8x64::from_slice(simd, &covered[half..][..64]);
        let other = u8x64::from_slice(simd, &covered[LINES + half..][..64]);
        on_both |= u128::from((one & other).simd_eq(1).to_bitmask()) << half;
    }
    on_both
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::day14::Robot;
    use crate::day14::squad::WIDTH;
    use crate::day14::tuned::tests::{plain_cases, squads_of, standing};
    use crate::simd::at_every_level;

    #[test]
    fn the_motions_are_those_of_the_robots_in_the_column() {
        let (robots, _) = &plain_cases()[1];
        at_every_level!(simd => {
            let mut frame = Frame::new(squads_of(robots));
            frame.set_column_phase(simd, 3);
            for x in 0..WIDTH {
                let inside = robots.iter().filter(|robot| robot.x.at(3, 101) == u32::from(x));
                let mut found = Vec::new();
                frame.for_each_in(x, |start, speed| found.push((start.into(), speed.into())));
                assert!(inside.map(|Robot { y, .. }| (y.start, y.speed)).eq(found), "column {x}");
            }
        });
    }

    /// The tile that is left out is made up for by a second robot on another, so no count tells.
    #[test]
    fn an_outline_needs_each_of_its_tiles() {
        for (left, top) in [(0, 0), (40, 50), (70, 70)] {
            for gap in outline::tiles().map(Some).chain([None]) {
                let tiles = || outline::tiles().filter(|&tile| Some(tile) != gap);
                let robots = standing(tiles().chain(tiles()).map(|(x, y)| (left + x, top + y)));
                at_every_level!(simd => {
                    let mut frame = Frame::new(squads_of(&robots));
                    frame.set_column_phase(simd, 3);
                    frame.set_row_phase(simd, 5);
                    assert_eq!(frame.has_outline(simd, left as u8), gap.is_none(), "{gap:?}");
                });
            }
        }
    }
}
