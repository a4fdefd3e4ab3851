//! Counting four rows in one pass over the columns.
//!
//! The plain loop makes every tile with an XOR and then counts it. Counting is the dearer part, so
//! the sweep counts three tiles at a time, and it makes only every second row.
//!
//! # Three tiles a count
//! Two tiles `a` and `b` and the tile `a ^ b` between and below them form a *triple*. A triple has
//! two traps or none, and any two of its tiles tell which: `a + b + (a ^ b) = 2 * (a | b)`. Call
//! every third column an *anchor*. The triples whose lower tile is on an anchor cover the floor.
//! Here each has a letter:
//!
//! ```text
//! anchor     v     v     v
//! row 0    A . A B . B C . C     The dots belong to no triple.
//! row 1    D A D E B E F C F
//! row 2    G D G H E H I F I
//! row 3      G     H     I       These lie past the three rows that are wanted.
//! ```
//!
//! So the traps in some rows are twice the triples that have traps, plus the traps on the anchors
//! of the first row, less those on the anchors of the row after the last.
//!
//! # Two rows a step
//! The sweep works on one colour of the chessboard (see `half.rs`), whose slots are every second
//! column. Call the slots of a row `y`. Two rows down they are `z[i] = y[i - 1] ^ y[i + 1]` (see
//! `jump.rs`). The row between is never stored. A *group* of three slots has two triples in these
//! two rows, `A` and `E` in both pictures. Here `y[3]` belongs to the next group:
//!
//! ```text
//! anchor       v           v
//! row 0   y[0]=A  y[1]=A  y[2]    y[3]        A has traps where y[0] | y[1].
//! row 1        A       E       E              E's left tile is y[1] ^ y[2],
//! row 2                   z[2]=E              so E has traps where (y[1] ^ y[2]) | z[2].
//! ```
//!
//! # Two steps a pass
//! The same is done again from `z` to the slots four rows down, which replace `y`. So a group takes
//! three loads, twelve operations and three stores, and gives four vectors of triples to count. It
//! needs `y[-2]` to `y[4]`. But the group before has read up to `y[1]` and made up to `z[0]`, so
//! `y[0]`, `y[1]`, `z[-1]` and `z[0]` are carried over in registers.

use std::cell::Cell;

use fearless_simd::prelude::*;

use crate::simd::{BitCounter, xor_or};

/// The rows that one sweep counts in each lane.
pub(super) const SWEEP_ROWS: u64 = 4;
/// The slots of a group: two anchors are six columns, of which a half has every second.
pub(super) const GROUP: usize = 3;
/// The slots that a sweep reads on either side of its groups: one for each step of two rows.
pub(super) const MARGIN: usize = SWEEP_ROWS as usize / 2;

/// Whether to count the triples on the first group's first anchor, and those on the last group's
/// last. Either may lie outside the floor.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) counts_first: bool,
    pub(super) counts_last: bool,
}

/// Adds the triples with traps in four rows to `triples`, and moves the groups four rows down.
/// `slots` holds a margin, two groups or more, and a margin. `waiting` holds one of the counter's
/// waiting places for each group.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    slots: &mut [S::u64s],
    ends: Ends,
    triples: &mut BitCounter<S>,
    waiting: &mut [S::u64s],
) {
    let none = [S::u64s::splat(slots[0].token(), 0); 2];
    let mut carried = Carried::<S> {
        y: [slots[MARGIN], slots[MARGIN + 1]],
        z: [slots[MARGIN - 2] ^ slots[MARGIN], slots[MARGIN - 1] ^ slots[MARGIN + 1]],
    };
    // Reading runs two slots ahead of writing, so both can use the same memory.
    let slots = Cell::from_mut(slots).as_slice_of_cells();
    let read = slots[2 * MARGIN..].as_chunks().0;
    let written = slots[MARGIN..].as_chunks().0;
    let [first, middle @ .., last] = read else { return };

    let [between, on] = carried.pass_group(first, &written[0]);
    triples.add_four([if ends.counts_first { between } else { none }, on], &mut waiting[0]);

    // With two groups a turn, the carried vectors swap registers and need not be copied.
    let (pairs, unpaired) = middle.as_chunks::<2>();
    let places = written[1..].as_chunks::<2>().0.iter().zip(waiting[1..].as_chunks_mut::<2>().0);
    for (read, (written, waiting)) in pairs.iter().zip(places) {
        triples.add_four(carried.pass_group(&read[0], &written[0]), &mut waiting[0]);
        triples.add_four(carried.pass_group(&read[1], &written[1]), &mut waiting[1]);
    }
    let end = read.len() - 1;
    if let [group] = unpaired {
        triples.add_four(carried.pass_group(group, &written[end - 1]), &mut waiting[end - 1]);
    }

    let [between, on] = carried.pass_group(last, &written[end]);
    triples.add_four([between, if ends.counts_last { on } else { none }], &mut waiting[end]);
}

type Slots<S> = [Cell<<S as Simd>::u64s>; GROUP];

/// What a group takes over from the one before: `y[0]` and `y[1]`, and `z[-1]` and `z[0]`.
struct Carried<S: Simd> {
    y: [S::u64s; 2],
    z: [S::u64s; 2],
}

impl<S: Simd> Carried<S> {
    /// Reads `y[2]` to `y[4]`, and writes the group as it is four rows down. Returns the two
    /// triples of the anchor between slots 0 and 1, and the two of the anchor on slot 2.
    #[inline(always)]
    fn pass_group(&mut self, read: &Slots<S>, written: &Slots<S>) -> [[S::u64s; 2]; 2] {
        let [y0, y1] = self.y;
        let [z_before, z0] = self.z;
        let [y2, y3, y4] = [read[0].get(), read[1].get(), read[2].get()];
        let [z1, z2, z3] = [y0 ^ y2, y1 ^ y3, y2 ^ y4];
        let four_down = [z_before ^ z1, z0 ^ z2, z1 ^ z3];
        for (slot, bits) in written.iter().zip(four_down) {
            slot.set(bits);
        }
        (self.y, self.z) = ([y3, y4], [z2, z3]);
        [[y0 | y1, z0 | z1], [xor_or(y1, y2, z2), xor_or(z1, z2, four_down[2])]]
    }
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    fn swept<S: Simd>(simd: S, slots: &[u64], ends: Ends) -> (u64, Vec<u64>) {
        let mut slots: Vec<_> = slots.iter().map(|&bits| S::u64s::splat(simd, bits)).collect();
        let mut triples = BitCounter::new(simd);
        let mut waiting = [S::u64s::splat(simd, 0); 5];
        sweep(&mut slots, ends, &mut triples, &mut waiting);
        let groups = slots[MARGIN..slots.len() - MARGIN].iter().map(|slot| slot[0]);
        (triples.total(&waiting) / S::u64s::LEN as u64, groups.collect())
    }

    #[test]
    fn a_sweep_counts_the_triples_of_four_rows() {
        // Five groups. Slot `i` is `tiles[2 * i]`, so the ten anchors are 5, 8, ... 32.
        let slots = plain::random_row(64 * (5 * GROUP + 2 * MARGIN)).words.to_vec();
        for (counts_first, counts_last) in [(true, true), (false, true), (true, false)] {
            let first = if counts_first { 5 } else { 8 };
            let last = if counts_last { 32 } else { 29 };
            let mut tiles: Vec<u64> = slots.iter().flat_map(|&bits| [bits, 0]).collect();
            let mut triples = 0;
            for _ in 0..SWEEP_ROWS {
                for anchor in (first..=last).step_by(3) {
                    triples += u64::from((tiles[anchor - 1] | tiles[anchor + 1]).count_ones());
                }
                plain::count_and_step(&mut tiles, 1);
            }
            let groups: Vec<u64> = tiles[4..34].iter().copied().step_by(2).collect();
            let ends = Ends { counts_first, counts_last };
            at_every_level!(simd => assert_eq!(swept(simd, &slots, ends), (triples, groups.clone())));
        }
    }
}
