//! Where all robots are along one axis, and which of them are on given lines.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::day14::squad::{self, Motions, Squad};

/// The place of a lane that holds no robot, which is on no line.
const ABSENT: u8 = u8::MAX;

/// The line of each robot at one phase, squad by squad.
#[derive(Default)]
pub(super) struct Places {
    phase: Option<u8>,
    lines: Vec<[u8; squad::SIZE]>,
}

impl Places {
    /// Moves to `phase`, unless the places are those already.
    #[inline(always)]
    pub(super) fn go_to<S: Simd, const SIDE: u8>(
        &mut self,
        simd: S,
        squads: &[Squad],
        axis: impl Fn(&Squad) -> &Motions<SIDE>,
        phase: u8,
    ) {
        if self.phase.replace(phase) == Some(phase) {
            return;
        }
        self.lines.resize(squads.len(), [0; _]);
        for (lines, squad) in self.lines.iter_mut().zip(squads) {
            let mut places = axis(squad).at(simd, phase.into());
            if squad.present != u64::MAX {
                let present = mask8x64::from_bitmask(simd, squad.present);
                places = present.select(places, u8x64::splat(simd, ABSENT));
            }
            places.store_array(lines);
        }
    }

    /// The line of the robot with this `index`.
    #[inline(always)]
    pub(super) fn of(&self, index: usize) -> u8 {
        self.lines.as_flattened()[index]
    }

    /// The number of robots on `line`. Each lane counts in a byte, so this takes up to 255 squads.
    #[inline(always)]
    pub(super) fn count<S: Simd>(&self, simd: S, line: u8) -> u32 {
        let mut counts = u8x64::splat(simd, 0);
        for lines in &self.lines {
            // A true lane of a mask is -1.
            counts -= u8x64::load_array_ref(simd, lines).simd_eq(line).to_vector().cast_unsigned();
        }
        counts.pairwise_widening_add().reduce_sum().into()
    }

    /// Makes `robots` the indices of the robots that are on either of two lines.
    #[inline(always)]
    pub(super) fn list<S: Simd>(&self, simd: S, [first, second]: [u8; 2], robots: &mut Vec<usize>) {
        robots.clear();
        for (squad, lines) in self.lines.iter().enumerate() {
            let lines = u8x64::load_array_ref(simd, lines);
            let mut lanes = (lines.simd_eq(first) | lines.simd_eq(second)).to_bitmask();
            robots.extend((0..lanes.count_ones()).map(|_| {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                squad * squad::SIZE + lane
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::day14::tuned::tests::squads_of;
    use crate::day14::{Motion, Robot, Robots};

    #[test]
    fn robots_are_counted_and_listed_by_line() {
        let motions = (0..300).map(|index| Motion { start: index % 7, speed: index % 11 });
        let robots: Vec<Robot> = motions.map(|x| Robot { x, y: x }).collect();
        let stored = Robots::new(robots.clone(), None);
        let on = |lines: &[u8]| -> Vec<usize> {
            (0..300).filter(|&index| lines.contains(&(robots[index].x.at(3, 101) as u8))).collect()
        };
        for level in Level::available() {
            dispatch!(level.proof, simd => {
                let (mut places, mut listed) = (Places::default(), Vec::new());
                places.go_to(simd, squads_of(&stored), |squad| &squad.x, 3);
                for line in 0..40 {
                    assert_eq!(places.count(simd, line) as usize, on(&[line]).len());
                    places.list(simd, [line, line + 30], &mut listed);
                    assert_eq!(listed, on(&[line, line + 30]));
                }
            });
        }
    }
}
