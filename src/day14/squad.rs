//! Robots of the standard room, 64 at a time, with each of their four numbers in a row of bytes.
//!
//! ```text
//! lane        0    1  ...  63        p=62,7 v=-5,81 is lane 0, and p=100,48 v=9,-33 is lane 1.
//! x.starts   62  100
//! x.speeds   96    9                 A speed is the velocity modulo the side: -5 + 101 = 96.
//! y.starts    7   48
//! y.speeds   81   70                 A row is one, two or four vectors, by the level.
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};

use super::Room;
use crate::simd::low_bits;

pub(super) const SIZE: usize = 64;
pub(super) const WIDTH: u8 = Room::STANDARD.width as u8;
pub(super) const HEIGHT: u8 = Room::STANDARD.height as u8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Squad {
    pub(super) x: Motions<WIDTH>,
    pub(super) y: Motions<HEIGHT>,
    /// A bit for each lane that holds a robot. Those lanes come first, and the others hold zeros.
    pub(super) present: u64,
}

/// A squad's motions along an axis of `SIDE` tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Motions<const SIDE: u8> {
    pub(super) starts: [u8; SIZE],
    pub(super) speeds: [u8; SIZE],
}

impl Squad {
    /// A squad of `len` robots whose numbers are all 0.
    #[inline(always)]
    pub(super) fn standing_at_origin(len: usize) -> Self {
        Self { x: Motions::ZEROS, y: Motions::ZEROS, present: low_bits(len) }
    }
}

impl<const SIDE: u8> Motions<SIDE> {
    const ZEROS: Self = Self { starts: [0; SIZE], speeds: [0; SIZE] };

    /// The start and the speed in one lane.
    pub(super) fn get(&self, lane: usize) -> (u32, u32) {
        (self.starts[lane].into(), self.speeds[lane].into())
    }

    /// Sets one lane. Both numbers are below the side.
    pub(super) fn set(&mut self, lane: usize, start: u32, speed: u32) {
        (self.starts[lane], self.speeds[lane]) = (start as u8, speed as u8);
    }

    /// The places at `second`: `(start + speed * second) % SIDE` in each lane.
    ///
    /// The products need 16 bits, so the low and the high byte of each 16-bit lane go separately.
    /// Each returns to the half that it came from, so the target's byte order does not matter.
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, simd: S, second: u64) -> u8x64<S> {
        let phase = (second % u64::from(SIDE)) as u32;
        let speeds: u16x32<S> = u8x64::load_array_ref(simd, &self.speeds).bitcast();
        let low = Self::distances(speeds & 0x00FF, phase) >> 8;
        let high = Self::distances(speeds >> 8, phase) & 0xFF00;
        Self::wrapped(
            u8x64::load_array_ref(simd, &self.starts) + (low | high).bitcast::<u8x64<S>>(),
        )
    }

    /// `speed * phase % SIDE` in the high byte of each lane.
    ///
    /// Vectors cannot divide, so the distance is measured in laps of the room, in fixed point with
    /// all 16 bits for the fraction. Whole laps then overflow and are gone. The fraction that
    /// remains, times the side, is the distance in tiles.
    ///
    /// Rounding the phase up adds less than one unit of the fraction for each of at most 102 of
    /// speed. A tile is over 636 units, so the result stays on the right tile.
    #[inline(always)]
    fn distances<S: Simd>(speeds: u16x32<S>, phase: u32) -> u16x32<S> {
        let laps_per_speed = (phase << u16::BITS).div_ceil(SIDE.into()) as u16;
        let mut lanes = speeds * laps_per_speed;
        // The compiler makes this loop one instruction for each vector.
        for fraction in lanes.as_mut_slice() {
            *fraction = ((u32::from(*fraction) * (u32::from(SIDE) << 8)) >> u16::BITS) as u16;
        }
        lanes
    }

    /// Reduces bytes below `2 * SIDE` to below `SIDE`. One that is small already wraps to a large
    /// byte when the side is subtracted.
    #[inline(always)]
    pub(super) fn wrapped<S: Simd, V: SimdInt<S, Element = u8>>(places: V) -> V {
        places.min(places - SIDE)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;

    fn assert_exact<const SIDE: u8>(level: Level) {
        let side = u32::from(SIDE);
        let all: Vec<_> = (0..side * side).map(|i| (i % side, i / side)).collect();
        for some in all.chunks(SIZE) {
            let mut motions = Motions::<SIDE>::ZEROS;
            for (lane, &(start, speed)) in some.iter().enumerate() {
                motions.set(lane, start, speed);
            }
            for second in 0..=side {
                let places =
                    dispatch!(level.proof, simd => motions.at(simd, second.into()).to_array());
                let expected =
                    some.iter().map(|(start, speed)| ((start + speed * second) % side) as u8);
                assert!(expected.eq(places.into_iter().take(some.len())), "second {second}");
            }
        }
    }

    #[test]
    fn places_are_exact_for_every_motion_and_phase() {
        for level in Level::available() {
            assert_exact::<WIDTH>(level);
            assert_exact::<HEIGHT>(level);
        }
    }
}
