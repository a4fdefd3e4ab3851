//! Part 1, v2: straight to the second.
//!
//! A robot's place on each axis is `start + speed * second`, modulo the side. In the standard room
//! that is computed for 64 robots at once. Comparing with the middle then gives a bit mask for each
//! half of the room, and a quadrant is the AND of two of them.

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
