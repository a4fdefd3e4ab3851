//! Robots of the standard room, 64 at a time, with each of their four numbers in a row of bytes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};

use super::{Motion, Robot, Room};
use crate::simd::low_bits;

pub(super) const SIZE: usize = 64;
pub(super) const WIDTH: u8 = Room::STANDARD.width as u8;
pub(super) const HEIGHT: u8 = Room::STANDARD.height as u8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Squad {
    pub(super) x: Motions<WIDTH>,
    pub(super) y: Motions<HEIGHT>,
    /// A bit for each place in the squad that holds a robot. The others hold zeros.
    pub(super) present: u64,
}

/// A squad's motions along an axis of `SIDE` tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Motions<const SIDE: u8> {
    pub(super) starts: [u8; SIZE],
    pub(super) speeds: [u8; SIZE],
}

impl Squad {
    pub(super) fn of(robots: &[Robot]) -> Self {
        let (x, y) = (robots.iter().map(|robot| robot.x), robots.iter().map(|robot| robot.y));
        Self { x: Motions::of(x), y: Motions::of(y), present: low_bits(robots.len()) }
    }

    pub(super) fn robot(&self, index: usize) -> Robot {
        Robot { x: self.x.get(index), y: self.y.get(index) }
    }
}

impl<const SIDE: u8> Motions<SIDE> {
    fn of(motions: impl Iterator<Item = Motion>) -> Self {
        let (mut starts, mut speeds) = ([0; SIZE], [0; SIZE]);
        for (index, motion) in motions.enumerate() {
            (starts[index], speeds[index]) = (motion.start as u8, motion.speed as u8);
        }
        Self { starts, speeds }
    }

    fn get(&self, index: usize) -> Motion {
        Motion { start: self.starts[index].into(), speed: self.speeds[index].into() }
    }

    /// The places at `second`. The products need 16 bits, so even and odd bytes go separately.
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, simd: S, second: u64) -> u8x64<S> {
        let phase = (second % u64::from(SIDE)) as u16;
        let starts: u16x32<S> = u8x64::load_array_ref(simd, &self.starts).bitcast();
        let speeds: u16x32<S> = u8x64::load_array_ref(simd, &self.speeds).bitcast();
        let even = Self::nearly_wrapped((starts & 0xFF) + (speeds & 0xFF) * phase);
        let odd = Self::nearly_wrapped((starts >> 8) + (speeds >> 8) * phase);
        Self::wrapped((even | odd << 8).bitcast())
    }

    /// Reduces numbers below `SIDE * SIDE` to below `2 * SIDE`, by a quotient that is at most one
    /// too small. It divides by 32 and then by `SIDE / 32`, so as to stay within 16 bits.
    #[inline(always)]
    fn nearly_wrapped<S: Simd>(places: u16x32<S>) -> u16x32<S> {
        let laps = ((places >> 5) * ((32 << 9) / u16::from(SIDE))) >> 9;
        places - laps * u16::from(SIDE)
    }

    /// Reduces bytes below `2 * SIDE` to below `SIDE`. One that is small already wraps to a large
    /// byte when the side is subtracted.
    #[inline(always)]
    pub(super) fn wrapped<S: Simd>(places: u8x64<S>) -> u8x64<S> {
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
        let all = (0..side * side).map(|i| Motion { start: i % side, speed: i / side });
        for some in all.collect::<Vec<_>>().chunks(SIZE) {
            let motions = Motions::<SIDE>::of(some.iter().copied());
            for second in 0..=u64::from(SIDE) {
                let places = dispatch!(level.proof, simd => motions.at(simd, second).to_array());
                let expected = some.iter().map(|motion| motion.at(second, side) as u8);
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
