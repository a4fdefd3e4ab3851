//! Part 1, v2: straight to the second.
//!
//! A robot's place on each axis is `start + speed * second`, modulo the side, so no steps are
//! needed:
//!
//! ```text
//! for each robot:
//!     x = (x.start + x.speed * second) % width, and y likewise
//!     unless x or y is the middle line:  quadrants[x is past the middle][y is past it] += 1
//! ```
//!
//! In the standard room the places of 64 robots are computed at once. Comparing them with the
//! middle gives a bit mask for each half of the room, and a quadrant is the AND of two of those:
//!
//! ```text
//! x       7  50  93  12      left       1 0 0 1
//! y      80   3   9  40      top        0 1 1 1
//!                            top left   0 0 0 1      one robot
//! ```

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Robots;
use super::robots::Stored;
use super::squad::{Motions, Squad};
use crate::Level;

/// Multiplies the numbers of robots in the four quadrants after `seconds`.
pub fn safety_factor(robots: &Robots, seconds: u64, level: Level) -> u128 {
    match &robots.stored {
        Stored::Standard(squads) => dispatch!(level.proof, simd => by_squad(simd, squads, seconds)),
        Stored::Other(room, robots) => {
            room.safety_factor(robots.iter().map(|robot| robot.at(seconds, *room)))
        }
    }
}

#[simd]
fn by_squad<S: Simd>(simd: S, squads: &[Squad], seconds: u64) -> u128 {
    let mut quadrants = [0; 4];
    for squad in squads {
        let [left, right] = halves(simd, &squad.x, seconds);
        let [top, bottom] = halves(simd, &squad.y, seconds);
        let inside = [top & left, top & right, bottom & left, bottom & right];
        for (count, inside) in quadrants.iter_mut().zip(inside) {
            *count += (inside & squad.present).count_ones();
        }
    }
    quadrants.into_iter().map(u128::from).product()
}

/// The robots before the middle line, and those after it.
#[inline(always)]
fn halves<S: Simd, const SIDE: u8>(simd: S, motions: &Motions<SIDE>, seconds: u64) -> [u64; 2] {
    let places = motions.at(simd, seconds);
    [places.simd_lt(SIDE / 2).to_bitmask(), places.simd_gt(SIDE / 2).to_bitmask()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::day14::{Motion, Robot, Room};

    #[test]
    fn squads_count_like_single_robots() {
        let motion = |index: u32, step: u32, side: u32| Motion {
            start: index * step % side,
            speed: index % side,
        };
        let robot = |index| Robot { x: motion(index, 7, 101), y: motion(index, 11, 103) };
        let robots = Robots::new((0..150).map(robot).collect(), Room::STANDARD);
        for second in 0..300 {
            let places = robots.iter().map(|robot| robot.at(second, Room::STANDARD));
            let plain = Room::STANDARD.safety_factor(places);
            assert!(Level::available().all(|level| safety_factor(&robots, second, level) == plain));
        }
    }
}
