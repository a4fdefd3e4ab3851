//! Counting the robots in 16 sets of lines, at all phases of an axis at once.
//!
//! Call a set of lines a *bin*, and let a 16-bit word say which bins a line is in. A robot's
//! *timetable* is that word for its line at each phase. Robots of one speed pass the same lines in
//! the same order, only earlier or later, so their timetables are slices of one list, written out
//! twice. All lists are made at compile time, and a timetable costs a few vector loads.
//!
//! Adding the timetables up, bit by bit in a carry-save adder, counts every bin at every phase.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::simd::{full_add, set_bits};

/// The phases of either axis, rounded up to whole vectors. What lies past the side is ignored.
const PHASES: usize = 128;
/// There is room for a timetable to start at any `u16`, so that no load needs a bounds check.
const STARTS: usize = 1 << u16::BITS;
/// The start of a timetable that is in no bin.
const NOWHERE: u16 = u16::MAX;

/// The binary digits of a count.
const DIGITS: usize = 7;
/// The timetables that go into the adder together.
const BATCH: usize = 16;

/// The bins of each line.
pub(super) type Bins = [u16; PHASES];

/// The lists for an axis of `SIDE` lines, which must be prime so that a moving robot passes them
/// all: first one for each speed, then one for each place of a robot that stands still.
pub(super) struct Timetables<const SIDE: u8> {
    words: [u16; STARTS + PHASES],
    /// For each speed: the seconds after which such a robot is one line further.
    paces: [u8; 256],
}

impl<const SIDE: u8> Timetables<SIDE> {
    const SIDE: usize = SIDE as usize;
    /// The length of a speed's list.
    const LIST: usize = 2 * Self::SIDE;
    const STANDING: usize = Self::SIDE * Self::LIST;

    pub(super) const fn new(bins: &Bins) -> Self {
        let (mut words, mut paces) = ([0; STARTS + PHASES], [0; 256]);
        let mut index = 0;
        while index < Self::STANDING {
            let (speed, second) = (index / Self::LIST, index % Self::LIST);
            let place = speed * second % Self::SIDE;
            words[index] = bins[place];
            words[Self::STANDING + index] = bins[speed];
            if place == 1 {
                paces[speed] = (second % Self::SIDE) as u8;
            }
            index += 1;
        }
        Self { words, paces }
    }

    /// Where the timetables of some robots start. A speed's list starts on line 0, so it comes to a
    /// robot's place after the place times the pace.
    #[inline(always)]
    pub(super) fn look_up(&self, places: &[u8], speeds: &[u8], starts: &mut [u16]) {
        for (start, &speed) in starts.iter_mut().zip(speeds) {
            *start = self.paces[usize::from(speed)].into();
        }
        for ((start, &place), &speed) in starts.iter_mut().zip(places).zip(speeds) {
            let (place, speed, pace) = (u16::from(place), u16::from(speed), *start);
            let list = if speed == 0 { u16::from(SIDE) + place } else { speed };
            *start = list * Self::LIST as u16 + place * pace % u16::from(SIDE);
        }
    }

    /// Each phase at which some bins hold `needed` robots or more, with the bits of those bins.
    #[simd]
    pub(super) fn full_bins<S: Simd>(
        &self,
        simd: S,
        mut starts: Vec<u16>,
        needed: u32,
    ) -> Vec<(u64, u16)> {
        starts.resize(starts.len().next_multiple_of(BATCH), NOWHERE);
        let mut found = Vec::new();
        for first in (0..Self::SIDE).step_by(S::u16s::LEN) {
            // The remainder changes nothing, but shows the compiler that the slice fits.
            let words = &self.words[first % PHASES..][..STARTS - 1 + S::u16s::LEN];
            let mut counter = Counter::new(simd, needed);
            for batch in starts.as_chunks::<BATCH>().0 {
                let mut timetables = [S::u16s::splat(simd, 0); BATCH];
                for (timetable, &start) in timetables.iter_mut().zip(batch) {
                    let start = usize::from(start);
                    *timetable = S::u16s::from_slice(simd, &words[start..start + S::u16s::LEN]);
                }
                counter.add(timetables);
            }
            let full = counter.is_full;
            let lanes =
                set_bits(full.simd_ne(0).to_bitmask()).filter(|lane| first + lane < Self::SIDE);
            found.extend(lanes.map(|lane| ((first + lane) as u64, full[lane])));
        }
        found
    }
}

/// A count for each bit of a vector, held as one vector for each binary digit.
struct Counter<S: Simd> {
    digits: [S::u16s; DIGITS],
    is_full: S::u16s,
}

impl<S: Simd> Counter<S> {
    /// Starts all counts so that they overflow on reaching `needed`.
    #[inline(always)]
    fn new(simd: S, needed: u32) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let mut digits = [zero; DIGITS];
        for digit in set_bits((1 << DIGITS) - u64::from(needed)) {
            digits[digit] = !zero;
        }
        Self { digits, is_full: zero }
    }

    /// Each digit takes in pairs of addends and passes half as many carries on to the next.
    #[inline(always)]
    fn add(&mut self, mut addends: [S::u16s; BATCH]) {
        let (low, high) = self.digits.split_at_mut(BATCH.ilog2() as usize);
        for (place, digit) in low.iter_mut().enumerate() {
            for pair in 0..BATCH >> (place + 1) {
                addends[pair] = full_add(digit, addends[2 * pair], addends[2 * pair + 1]);
            }
        }
        let mut carry = addends[0];
        for digit in high {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.is_full |= carry;
    }
}
