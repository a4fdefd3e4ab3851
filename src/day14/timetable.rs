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
/// Timetables start below this. It is a power of two, so a mask can stand in for a bounds check.
const STARTS: usize = 1 << 15;
/// The start of a timetable that is in no bin.
const NOWHERE: u16 = STARTS as u16 - 1;

/// The binary digits of a count.
const DIGITS: usize = 7;
/// The timetables that go into the adder together.
const BATCH: usize = 16;

/// The bins of each line.
pub(super) type Bins = [u16; PHASES];

pub(super) struct Timetables {
    side: usize,
    words: [u16; STARTS + PHASES],
    /// For each speed and each place at second 0: where its timetable starts in `words`.
    starts: [[u16; PHASES]; PHASES],
}

impl Timetables {
    /// The side must be prime, so that a moving robot passes every line.
    pub(super) const fn new(side: u8, bins: &Bins) -> Self {
        let side = side as usize;
        let mut tables = Self { side, words: [0; STARTS + PHASES], starts: [[0; PHASES]; PHASES] };
        let mut written = 0;
        let mut index = 0;
        while index < side {
            written = tables.write(written, bins, index, 0, side);
            if index > 0 {
                written = tables.write(written, bins, 0, index, 2 * side);
            }
            index += 1;
        }
        assert!(written <= NOWHERE as usize);
        tables
    }

    /// Writes, from `at`, the words of a robot for some `seconds`. Returns where they end.
    const fn write(
        &mut self,
        at: usize,
        bins: &Bins,
        start: usize,
        speed: usize,
        seconds: usize,
    ) -> usize {
        let mut second = seconds;
        while second > 0 {
            second -= 1;
            let place = (start + speed * second) % self.side;
            self.words[at + second] = bins[place];
            self.starts[speed][place] = (at + second) as u16;
        }
        at + seconds
    }

    /// Appends the starts of the timetables of some robots.
    #[inline(always)]
    pub(super) fn look_up(&self, places: &[u8], speeds: &[u8], starts: &mut Vec<u16>) {
        let index = |byte: &u8| usize::from(*byte) % PHASES;
        starts.extend(places.iter().zip(speeds).map(|(p, s)| self.starts[index(s)][index(p)]));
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
        for first in (0..self.side).step_by(S::u16s::LEN) {
            let words = &self.words[first % PHASES..][..STARTS - 1 + S::u16s::LEN];
            let mut counter = Counter::new(simd, needed);
            for batch in starts.as_chunks::<BATCH>().0 {
                let mut timetables = [counter.is_full; BATCH];
                for (timetable, &start) in timetables.iter_mut().zip(batch) {
                    let start = usize::from(start) % STARTS;
                    *timetable = S::u16s::from_slice(simd, &words[start..start + S::u16s::LEN]);
                }
                counter.add(timetables);
            }
            let full = counter.is_full;
            let lanes =
                set_bits(full.simd_ne(0).to_bitmask()).filter(|lane| first + lane < self.side);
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
