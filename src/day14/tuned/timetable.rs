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
//! second 3 on, but a load must begin at a whole byte, so the copy from second 8 on is used.
//!
//! A *stride* is the fewest seconds that fill whole bytes, here 4. In each stride the list moves on
//! by `4 * speed` lines, which is 3 modulo 5, so its strides begin with the lines 0, 3, 1, 4 and 2.
//! A robot's timetable therefore begins after `start / 3` strides, modulo 5. To divide by 3 is to
//! multiply by its [modular inverse], which is 2. A small table has the inverse for each speed.
//!
//! A robot that stands still never changes its bins, and gets a timetable of its own.
//!
//! [modular inverse]: https://en.wikipedia.org/wiki/Modular_multiplicative_inverse

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;
use smallvec::SmallVec;

use super::tally::{self, QUAD, SPAN};
use crate::day14::squad::{self, Motions};
use crate::simd::{has_shuffle, set_bits};

/// More than the lines or speeds of either axis. As a power of two, it makes bounds checks cheap.
pub(super) const LINES: usize = 128;
/// The bytes of the longest timetable: 101 phases of 16 bins, rounded up to the widest vectors.
const LONGEST: usize = 256;
/// A timetable may begin at any `u16`, so that no load needs a bounds check.
const BYTES: usize = u16::MAX as usize + LONGEST;
/// The offset of a timetable that is in no bin, since the bytes from here on stay zero. It fills
/// up the last quad.
const NOWHERE: u16 = u16::MAX;

/// Phases, each with a bin. A real input has only a few, which need no allocation.
pub(super) type FullBins = SmallVec<[(u8, u8); 16]>;

/// The timetables of all motions along an axis of `SIDE` lines, for `BINS` bins.
pub(super) struct Timetables<const SIDE: u8, const BINS: usize> {
    /// The list of each speed from 1 on, and then the timetables of standing robots. Bit 0 is the
    /// lowest bit of byte 0.
    bytes: [u8; BYTES],
    /// For each speed from 1 on: the modular inverse of the lines that it covers in a stride.
    inverses: [u8; LINES],
    /// For each line: where in `bytes` the timetable of a robot that stands on it begins.
    standing: [u16; LINES],
}

impl<const SIDE: u8, const BINS: usize> Timetables<SIDE, BINS> {
    const SIDE: usize = SIDE as usize;
    /// The seconds and the bytes of a stride: 4 seconds of 10 bins are 5 bytes.
    const STRIDE: usize = 8_usize.div_ceil(1 << BINS.trailing_zeros());
    const STRIDE_BYTES: u16 = (Self::STRIDE * BINS / 8) as u16;
    /// The seconds and the bytes of a list. The last timetable begins after `SIDE - 1` strides.
    const LIST: usize = (Self::SIDE - 1) * Self::STRIDE + Self::SIDE;
    const LIST_BYTES: u16 = (Self::LIST * BINS).div_ceil(8) as u16;
    /// The bits of a timetable. Its last vector has more, which mean nothing.
    const BITS: usize = Self::SIDE * BINS;

    /// Takes, for each line, a bit for each bin that has it.
    pub(super) const fn new(bins: &[u16; LINES]) -> Self {
        let mut all = Self { bytes: [0; _], inverses: [0; _], standing: [NOWHERE; _] };
        let mut end = 0;

        let mut speed = 1;
        while speed < Self::SIDE {
            while all.inverses[speed] as usize * Self::STRIDE * speed % Self::SIDE != 1 {
                all.inverses[speed] += 1;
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
                all.standing[start] = end as u16;
                end = all.write_list(end, bins, start, 0, Self::SIDE);
            }
            all.standing[start] = all.standing[alike];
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

    /// Where a robot's timetable begins. Both numbers are below the side.
    #[inline(always)]
    pub(super) fn offset(&self, start: u8, speed: u8) -> u16 {
        match speed {
            0 => self.standing[usize::from(start)],
            _ => Self::offset_in_list(start, speed, self.inverses[usize::from(speed)]),
        }
    }

    /// Writes the [`offset`](Self::offset) of each lane. The compiler vectorises the first loop.
    #[inline(always)]
    pub(super) fn locate<S: Simd>(
        &self,
        simd: S,
        motions: &Motions<SIDE>,
        offsets: &mut [u16; squad::SIZE],
    ) {
        let speeds = u8x64::load_array_ref(simd, &motions.speeds);
        let inverses = looked_up(&self.inverses, speeds);
        for (lane, offset) in offsets.iter_mut().enumerate() {
            *offset = Self::offset_in_list(motions.starts[lane], speeds[lane], inverses[lane]);
        }
        for lane in set_bits(speeds.simd_eq(0).to_bitmask()) {
            offsets[lane] = self.offset(motions.starts[lane], 0);
        }
    }

    /// The offset of a moving robot. For a speed of 0 it means nothing.
    #[inline(always)]
    fn offset_in_list(start: u8, speed: u8, inverse: u8) -> u16 {
        let strides = u16::from(start) * u16::from(inverse) % u16::from(SIDE);
        u16::from(speed.saturating_sub(1)) * Self::LIST_BYTES + strides * Self::STRIDE_BYTES
    }

    /// Each phase and bin that holds `needed` or more robots, in order. Each robot is given by its
    /// [`offset`](Self::offset), and `needed` is from 1 to 128.
    #[simd]
    pub(super) fn full_bins<S: Simd>(&self, simd: S, offsets: Vec<u16>, needed: u32) -> FullBins {
        let mut offsets = offsets;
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

/// `table[index]` in each lane.
#[inline(always)]
fn looked_up<S: Simd>(table: &[u8; LINES], indices: u8x64<S>) -> u8x64<S> {
    let simd = indices.token();
    if !has_shuffle::<S>() {
        return u8x64::from_fn(simd, |lane| table[usize::from(indices[lane])]);
    }
    let (low, high) = table.split_at(LINES / 2);
    u8x64::from_slice(simd, low).concat_swizzle_dyn(u8x64::from_slice(simd, high), indices)
}

#[cfg(test)]
mod tests {
    use std::array;

    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::random::Random;
    use crate::simd::at_every_level;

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
                let offsets = robots
                    .iter()
                    .map(|&[start, speed]| timetables.offset(start as u8, speed as u8))
                    .collect();
                let found =
                    dispatch!(level.proof, simd => timetables.full_bins(simd, offsets, needed));
                assert_eq!(found[..], plain, "{count} robots at {level}");
            }
        }
    }

    #[test]
    fn lanes_are_located_like_single_robots() {
        let timetables = Timetables::<101, 10>::new(&array::from_fn(|line| 1 << (line % 10)));
        for first in (0..101 * 101).step_by(squad::SIZE) {
            let starts = array::from_fn(|lane| ((first + lane) % 101) as u8);
            let speeds = array::from_fn(|lane| ((first + lane) / 101 % 101) as u8);
            let mut offsets = [0; _];
            at_every_level!(simd => {
                timetables.locate(simd, &Motions { starts, speeds }, &mut offsets);
                assert_eq!(offsets, array::from_fn(|i| timetables.offset(starts[i], speeds[i])));
            });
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
