//! Counting the robots in a few sets of lines, at all phases of an axis at once.
//!
//! A *line* is a column or a row, a *bin* is a set of lines, and a *phase* is a second modulo the
//! number of lines. This file finds the bins that hold many robots, in place of this loop:
//!
//! ```text
//! for each robot, phase and bin:
//!     if the bin has the line (start + speed * phase) % side:  counts[phase][bin] += 1
//! ```
//!
//! A robot's *timetable* is all that it adds to those counts, as a string of bits: bit
//! `phase * BINS + bin` is set if the robot is in that bin at that phase. [`tally`] adds timetables
//! up, a vector of bits at a time.
//!
//! No timetable has to be computed at run time. The side is prime, so a moving robot visits every
//! line, and all robots of one speed visit them in the same order. Their timetables are therefore
//! slices of one *list*, the timetable of a robot that starts on line 0, continued for several
//! laps. Take a side of 5, a speed of 2, and the two bins A = {0, 2, 4} and B = {1, 3}:
//!
//! ```text
//! second   0  1  2  3 | 4  5  6  7 | 8  9 10 11 |12 13 14 15 |16 17 18 19 |20
//! line     0  2  4  1 | 3  0  2  4 | 1  3  0  2 | 4  1  3  0 | 2  4  1  3 | 0
//! bits AB 10 10 10 01 |01 10 10 10 |01 01 10 10 |10 01 01 10 |10 10 01 01 |10
//!           byte 0       byte 1       byte 2       byte 3       byte 4
//! ```
//!
//! A robot that starts on line 1 has the timetable `01 01 10 10 10`. That is in the list from
//! second 3 on, but a load must begin at a whole byte, so the copy from second 8 on is used. Every
//! line begins a byte sooner or later: here bytes 0 to 4 begin with the lines 0, 3, 1, 4 and 2. A
//! table gives that byte's offset for each speed and start. A robot that stands still never changes
//! its bins, and gets a timetable of its own.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use smallvec::SmallVec;

use super::tally::{self, QUAD, SPAN};
use crate::simd::set_bits;

/// More than the lines or speeds of either axis. As a power of two, it makes bounds checks cheap.
pub(super) const LINES: usize = 128;
/// The bytes of the longest timetable: 101 phases of 16 bins, rounded up to the widest vectors.
const LONGEST: usize = 256;
/// A timetable may begin at any `u16`, so that no load needs a bounds check.
const BYTES: usize = u16::MAX as usize + LONGEST;
/// The offset of a timetable that is in no bin, since the bytes from here on stay zero. It fills
/// up the last quad.
const NOWHERE: u16 = u16::MAX;

/// A robot's motion along one axis, as its index among all motions: `speed * LINES + start`. Both
/// numbers are below the side.
#[inline(always)]
pub(super) fn motion_index(start: u8, speed: u8) -> u16 {
    u16::from(speed) * LINES as u16 + u16::from(start)
}

/// Phases, each with a bin. A real input has only a few, which need no allocation.
pub(super) type FullBins = SmallVec<[(u8, u8); 16]>;

/// The timetables of all motions along an axis of `SIDE` lines, for `BINS` bins.
pub(super) struct Timetables<const SIDE: u8, const BINS: usize> {
    /// The lists, one after another. Bit 0 is the lowest bit of byte 0.
    bytes: [u8; BYTES],
    /// For each speed and start: where in `bytes` its timetable begins.
    offsets: [[u16; LINES]; LINES],
}

impl<const SIDE: u8, const BINS: usize> Timetables<SIDE, BINS> {
    const SIDE: usize = SIDE as usize;
    /// The fewest seconds that fill whole bytes: 4 seconds of 10 bins are 5 bytes. After `k`
    /// strides a list is on line `k * STRIDE * speed % SIDE`.
    const STRIDE: usize = 8_usize.div_ceil(1 << BINS.trailing_zeros());
    /// The seconds of a list. The last timetable begins after `SIDE - 1` strides.
    const LIST: usize = (Self::SIDE - 1) * Self::STRIDE + Self::SIDE;
    /// The bits of a timetable. Its last vector has more, which mean nothing.
    const BITS: usize = Self::SIDE * BINS;

    /// Takes, for each line, a bit for each bin that has it.
    pub(super) const fn new(bins: &[u16; LINES]) -> Self {
        let mut all = Self { bytes: [0; _], offsets: [[NOWHERE; _]; _] };
        let mut end = 0;

        let mut speed = 1;
        while speed < Self::SIDE {
            let mut second = 0;
            while second < Self::SIDE * Self::STRIDE {
                all.offsets[speed][speed * second % Self::SIDE] = (end + second * BINS / 8) as u16;
                second += Self::STRIDE;
            }
            end = all.write_list(end, bins, 0, speed, Self::LIST);
            speed += 1;
        }

        // Standing robots with the same bins share a timetable, or the offsets would outgrow `u16`.
        let mut start = 0;
        while start < Self::SIDE {
            let mut alike = 0;
            while bins[alike] != bins[start] {
                alike += 1;
            }
            if alike == start {
                all.offsets[0][start] = end as u16;
                end = all.write_list(end, bins, start, 0, Self::SIDE);
            }
            all.offsets[0][start] = all.offsets[0][alike];
            start += 1;
        }
        assert!(end <= NOWHERE as usize && Self::BITS <= 8 * LONGEST);
        all
    }

    /// Writes a robot's bins for so many `seconds` at `offset`, and returns the next free offset.
    const fn write_list(
        &mut self,
        offset: usize,
        bins: &[u16; LINES],
        start: usize,
        speed: usize,
        seconds: usize,
    ) -> usize {
        let mut second = 0;
        while second < seconds {
            let byte = offset + second * BINS / 8;
            let shift = second * BINS % 8;
            let bits = bins[(start + speed * second) % Self::SIDE] << shift;
            self.bytes[byte] |= bits as u8;
            self.bytes[byte + 1] |= (bits >> 8) as u8;
            second += 1;
        }
        offset + (seconds * BINS).div_ceil(8)
    }

    /// Each phase and bin that holds `needed` or more robots, in order. The robots are given by
    /// [`motion_index`], and `needed` is from 1 to 128.
    #[simd]
    pub(super) fn full_bins<S: Simd>(&self, simd: S, motions: Vec<u16>, needed: u32) -> FullBins {
        let mut offsets = motions;
        for entry in &mut offsets {
            *entry = self.offsets.as_flattened()[usize::from(*entry) % (LINES * LINES)];
        }
        offsets.resize(offsets.len().next_multiple_of(QUAD), NOWHERE);

        let lanes = S::u8s::LEN;
        let vectors = Self::BITS.div_ceil(8 * lanes);
        let span = vectors.min(SPAN);
        let mut full = FullBins::new();
        for first in (0..vectors).step_by(span) {
            let bytes = &self.bytes[first * lanes..][..usize::from(u16::MAX) + span * lanes];
            let is_full = tally::full_bits(
                simd,
                offsets.as_chunks().0,
                span,
                #[inline(always)]
                |offset, index| {
                    S::u8s::from_slice(simd, &bytes[usize::from(offset) + index * lanes..][..lanes])
                },
                needed,
            );
            for (index, is_full) in (first..vectors).zip(&is_full) {
                Self::list_bins::<S>(is_full, index * lanes, &mut full);
            }
        }
        full
    }

    /// Appends the phase and bin of each set bit of a vector, `offset` bytes into a timetable.
    #[inline(always)]
    fn list_bins<S: Simd>(vector: &S::u8s, offset: usize, list: &mut FullBins) {
        for lane in set_bits(vector.simd_ne(0).to_bitmask()) {
            for bit in set_bits(vector[lane].into()) {
                let bit = 8 * (offset + lane) + bit;
                if bit < Self::BITS {
                    list.push(((bit / BINS) as u8, (bit % BINS) as u8));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::random::Random;

    fn assert_plain_counts<const SIDE: u8, const BINS: usize>() {
        let side = usize::from(SIDE);
        let mut random = Random::new(1);
        let bins: [u16; LINES] = array::from_fn(|line| 1 << (line % BINS) | u16::from(line < 7));
        let timetables = Timetables::<SIDE, BINS>::new(&bins);
        for (count, needed) in [(1, 1), (17, 3), (250, 66), (500, 60), (1200, 128)] {
            let robots: Vec<[usize; 2]> =
                (0..count).map(|_| [(); 2].map(|()| random.below(SIDE.into()) as usize)).collect();

            let mut plain = Vec::new();
            for (phase, bin) in (0..side).flat_map(|phase| (0..BINS).map(move |bin| (phase, bin))) {
                let lines = robots.iter().map(|[start, speed]| (start + speed * phase) % side);
                if lines.filter(|&line| bins[line] >> bin & 1 == 1).count() >= needed as usize {
                    plain.push((phase as u8, bin as u8));
                }
            }

            for level in Level::available() {
                let motions = robots
                    .iter()
                    .map(|&[start, speed]| motion_index(start as u8, speed as u8))
                    .collect();
                let found =
                    dispatch!(level.proof, simd => timetables.full_bins(simd, motions, needed));
                assert_eq!(found[..], plain, "{count} robots at {level}");
            }
        }
    }

    #[test]
    fn full_bins_are_those_of_plain_counts() {
        assert_plain_counts::<5, 2>();
        assert_plain_counts::<101, 10>();
        assert_plain_counts::<101, 16>();
        assert_plain_counts::<103, 4>();
    }
}
