//! Where all robots are along one axis, and how many are on a line.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use smallvec::SmallVec;

use crate::day14::squad::{self, Motions, Squad};

/// The most robots that can be counted, since each lane of a vector of 16 counts in a byte.
pub(super) const MOST_ROBOTS: usize = 255 * 16 / squad::SIZE * squad::SIZE;
/// The place of a lane that holds no robot, which is on no line.
const ABSENT: u8 = u8::MAX;

/// The line of each robot at one phase, squad by squad.
pub(super) struct Places<S: Simd> {
    phase: Option<u8>,
    /// A real input has eight squads, which need no allocation.
    lines: SmallVec<[u8x64<S>; 8]>,
}

impl<S: Simd> Places<S> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { phase: None, lines: SmallVec::new() }
    }

    /// Moves to `phase`, unless the places are those already.
    #[inline(always)]
    pub(super) fn go_to<const SIDE: u8>(
        &mut self,
        simd: S,
        squads: &[Squad],
        axis: impl Fn(&Squad) -> &Motions<SIDE>,
        phase: u8,
    ) {
        if self.phase.replace(phase) == Some(phase) {
            return;
        }
        self.lines.resize(squads.len(), u8x64::splat(simd, 0));
        for (lines, squad) in self.lines.iter_mut().zip(squads) {
            let mut places = axis(squad).at(simd, phase.into());
            if squad.present != u64::MAX {
                // SSE2 is slow to make a mask of bits, and the robots are in the first lanes.
                let lanes = u8x64::from_fn(simd, |lane| lane as u8);
                let present = lanes.simd_lt(squad.present.count_ones() as u8);
                places = present.select(places, u8x64::splat(simd, ABSENT));
            }
            *lines = places;
        }
    }

    /// The lines of each squad's robots.
    #[inline(always)]
    pub(super) fn by_squad(&self) -> &[u8x64<S>] {
        &self.lines
    }

    /// The number of robots on `line`.
    #[inline(always)]
    pub(super) fn count(&self, simd: S, line: u8) -> u32 {
        let mut counts = S::u8s::splat(simd, 0);
        for of_squad in &self.lines {
            for lines in of_squad.chunks_exact(S::u8s::LEN) {
                let is_on_line = S::u8s::from_slice(simd, lines).simd_eq(line);
                // A true lane of a mask is -1.
                counts -= is_on_line.to_vector().bitcast::<S::u8s>();
            }
        }
        counts.pairwise_widening_add().reduce_sum().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::day14::tuned::tests::squads_of;
    use crate::day14::{Motion, Robot, Robots, Room};
    use crate::simd::at_every_level;

    #[test]
    fn robots_are_counted_by_line() {
        let motions = (0..300).map(|index| Motion { start: index % 7, speed: index % 11 });
        let robots = Robots::new(motions.map(|x| Robot { x, y: x }).collect(), Room::STANDARD);
        at_every_level!(simd => {
            let mut places = Places::new();
            places.go_to(simd, squads_of(&robots), |squad| &squad.x, 3);
            for line in 0..40 {
                let on_line = robots.iter().filter(|robot| robot.x.at(3, 101) == u32::from(line));
                assert_eq!(places.count(simd, line) as usize, on_line.count());
            }
        });
    }
}
