//! Bit slicing: one vector for each column, one far-apart row in each of its bits.
//!
//! **Lanes.** The rows are cut into equal stretches, one for each bit position, or *lane*, of a
//! vector. `jump.rs` finds the first row of each. A column of the next row of every stretch is then
//! one XOR of the neighbouring columns, without any shift.
//!
//! **Two rows a step.** Applying the rule twice gives `x[j - 2] ^ x[j + 2]`, as the middle terms
//! cancel. So the odd rows need never be made. A sweep over the columns takes two such steps in
//! registers, and so counts four rows for one load and one store of each column.
//!
//! **Three tiles a count.** For bits, `a + b + (a ^ b) = 2 (a | b)`. Call every third column an
//! *anchor*. The two tiles beside an anchor and the tile below the anchor are such a triple, and
//! these triples cover the floor, except that they miss the anchors of the first row and take in
//! those of the row after the last.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::jump::far_apart_rows;
use crate::day18::Row;
use crate::simd::{BitCounter, low_bits, not_all_equal};

/// The rows that one sweep counts in each lane.
pub(super) const SWEEP: u64 = 4;
/// Stretches are rounded up to this, since a length with few set bits is quicker to jump.
const STRETCH_UNIT: u64 = 4 * SWEEP;
/// The columns from one anchor to the next.
const TRIPLE: usize = 3;
/// The anchors that one turn of the inner loop passes.
const GROUP: usize = 4;

/// Counts the traps in `rows` rows, a positive multiple of [`SWEEP`].
#[simd]
pub(super) fn traps<S: Simd>(simd: S, row: &Row, rows: u64) -> u64 {
    let lanes = 64 * S::u64s::LEN as u64;
    let stretch = rows.div_ceil(lanes).next_multiple_of(STRETCH_UNIT);
    let (full_lanes, last_stretch) = ((rows / stretch) as usize, rows % stretch);

    let mut floor = Floor::new(simd, row, stretch);
    floor.keep_lanes(simd, full_lanes + 1);
    let traps = floor.count_and_step(simd, last_stretch);
    floor.keep_lanes(simd, full_lanes);
    traps + floor.count_and_step(simd, stretch - last_stretch)
}

/// The current row of every lane.
struct Floor<S: Simd> {
    /// The tiles are `columns[first..][..width]`. A sweep starts before the first anchor and ends
    /// a triple after the last, and the margins make room for that.
    columns: Vec<S::u64s>,
    first: usize,
    width: usize,
}

/// Where the first anchor is in [`Floor::columns`].
const FIRST_ANCHOR: usize = 7;
/// The triples that fill the windows before the first anchor.
const LEAD_IN: usize = 3;
/// A sweep reads up to this many columns past an anchor.
const REACH: usize = SWEEP as usize;

impl<S: Simd> Floor<S> {
    #[inline(always)]
    fn new(simd: S, row: &Row, stretch: u64) -> Self {
        // Placed so that no anchor falls on a wall: on the first tile if the width is 1 mod 3,
        // else on the second.
        let first = FIRST_ANCHOR - usize::from(row.width % TRIPLE != 1);
        let last_anchor = FIRST_ANCHOR + TRIPLE * (row.width.div_ceil(TRIPLE) - 1);
        let mut columns = vec![S::u64s::splat(simd, 0); last_anchor + TRIPLE + REACH + 1];
        far_apart_rows(simd, row, stretch, &mut columns[first..][..row.width]);
        Self { columns, first, width: row.width }
    }

    /// Empties all lanes but the first `count`. An empty row stays empty.
    #[inline(always)]
    fn keep_lanes(&mut self, simd: S, count: usize) {
        let kept = S::u64s::from_fn(simd, |word| low_bits(count.saturating_sub(64 * word)));
        for column in &mut self.columns {
            *column &= kept;
        }
    }

    /// Counts the traps in the next `rows` rows of every lane, and moves on past them.
    #[simd]
    fn count_and_step(&mut self, simd: S, rows: u64) -> u64 {
        let missed = self.anchor_traps(simd);
        let mut triples = BitCounter::new(simd);
        for _ in 0..rows / SWEEP {
            self.mirror_at_walls(simd);
            self.sweep(simd, &mut triples);
        }
        missed + 2 * triples.total() - self.anchor_traps(simd)
    }

    #[inline(always)]
    fn anchor_traps(&self, simd: S) -> u64 {
        let mut traps = BitCounter::new(simd);
        for &column in self.columns[FIRST_ANCHOR..self.first + self.width].iter().step_by(TRIPLE) {
            traps.add(column);
        }
        traps.total()
    }

    /// A wall acts as a mirror: between equal neighbours, it stays safe by the rule itself.
    #[inline(always)]
    fn mirror_at_walls(&mut self, simd: S) {
        let (left, right) = (self.first - 1, self.first + self.width);
        self.columns[left] = S::u64s::splat(simd, 0);
        self.columns[right] = S::u64s::splat(simd, 0);
        for distance in 1..REACH {
            self.columns[left - distance] = self.columns[left + distance];
            self.columns[right + distance] = self.columns[right - distance];
        }
    }

    /// Counts the triples of four rows, and replaces the columns by those four rows down.
    #[inline(always)]
    fn sweep(&mut self, simd: S, triples: &mut BitCounter<S>) {
        // The triples that end `REACH` columns past an anchor, and those that end at it. Writing
        // trails reading, so both can be in the same columns.
        let columns = Cell::from_mut(&mut self.columns[..]).as_slice_of_cells();
        let incoming = columns[FIRST_ANCHOR + REACH + 1 - (LEAD_IN + 1) * TRIPLE..].as_chunks().0;
        let outgoing = columns[FIRST_ANCHOR + 1 - TRIPLE..].as_chunks().0;
        let [lead_in @ .., lead_out] = incoming else { return };
        let (lead_in, anchored) = lead_in.split_at(LEAD_IN);

        let mut front = Front { row0: Window::new(simd), row2: Window::new(simd) };
        for triple in lead_in {
            front.advance(triple);
        }
        // Within a group of a fixed size, the windows slide without copying registers.
        let (groups, rest) = anchored.as_chunks::<GROUP>();
        for (group, out) in groups.iter().zip(outgoing.as_chunks::<GROUP>().0) {
            front.pass_anchors(group, out, triples);
        }
        front.pass_anchors(rest, &outgoing[GROUP * groups.len()..], triples);
        store::<S>(front.advance(lead_out), &outgoing[anchored.len()]);
    }
}

type Triple<S> = [<S as Simd>::u64s; TRIPLE];
type Slots<S> = [Cell<<S as Simd>::u64s>; TRIPLE];

#[inline(always)]
fn store<S: Simd>(triple: Triple<S>, slots: &Slots<S>) {
    for (slot, column) in slots.iter().zip(triple) {
        slot.set(column);
    }
}

/// Where a sweep has got to, in its first row and two rows down.
struct Front<S: Simd> {
    row0: Window<S>,
    row2: Window<S>,
}

impl<S: Simd> Front<S> {
    /// Takes in three columns of row 0, and returns three of row 4.
    #[inline(always)]
    fn advance(&mut self, [a, b, c]: &Slots<S>) -> Triple<S> {
        self.row2.slide(self.row0.slide([a.get(), b.get(), c.get()]))
    }

    #[inline(always)]
    fn pass_anchors(&mut self, row0: &[Slots<S>], row4: &[Slots<S>], triples: &mut BitCounter<S>) {
        for (incoming, outgoing) in row0.iter().zip(row4) {
            store::<S>(self.advance(incoming), outgoing);
            // Row 2's window trails row 0's by two columns.
            let ([a, b], [c, d]) = (self.row0.triples_at(2), self.row2.triples_at(4));
            triples.add_four([a, b, c, d]);
        }
    }
}

/// Seven neighbouring columns of one row, held in registers.
struct Window<S: Simd>([S::u64s; 7]);

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([S::u64s::splat(simd, 0); 7])
    }

    /// Moves right by three columns, and returns the middle three as they are two rows down.
    #[inline(always)]
    fn slide(&mut self, [e, f, g]: Triple<S>) -> Triple<S> {
        let [.., a, b, c, d] = self.0;
        self.0 = [a, b, c, d, e, f, g];
        [a ^ e, b ^ f, c ^ g]
    }

    /// Which lanes have traps in the triple at `anchor`, in this row and in the next. The next
    /// has none just where the three tiles that make its two are alike.
    #[inline(always)]
    fn triples_at(&self, anchor: usize) -> [S::u64s; 2] {
        let x = &self.0;
        [x[anchor - 1] | x[anchor + 1], not_all_equal(x[anchor - 2], x[anchor], x[anchor + 2])]
    }
}
