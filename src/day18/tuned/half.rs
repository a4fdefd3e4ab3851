//! One colour of the floor's chessboard, between its walls.
//!
//! A tile depends only on the two tiles diagonally above it. So if the floor is coloured like a
//! chessboard, the two colours never mix, and each *half* can be stepped and counted alone. That
//! lets `sweep.rs` keep all it needs in registers. A half stores one row in *slots*, one vector for
//! every second column. Each bit of a vector is a *lane*, with a row of its own (see `sliced.rs`).
//! The columns count from 1, and the walls are columns 0 and `width + 1`.
//!
//! # Anchors
//! The sweep counts three columns at a time, round an *anchor* in every third column. An anchor
//! must not fall on a wall, or the sweep would count tiles beyond it. So the first anchor is column
//! 1, unless the width is a multiple of 3: then that series would hit the right wall, and the first
//! anchor is column 2. Both halves have the same anchors.
//!
//! # Groups
//! The sweep takes three slots at a time. Such a *group* serves two anchors: one between its first
//! two slots and one on its third. The half that has a slot on the floor's first anchor therefore
//! starts with an anchor outside the floor, and a half may have to end with one. These are not
//! counted. For a width of 10, with anchors in columns 1, 4, 7 and 10:
//!
//! ```text
//!                              wall                             wall
//! column   -7 -6 -5 -4 -3 -2 -1  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17
//! anchor                   x        A        A        A        A        x
//! even half          o     o    [o     o     o]   [o     o     o]    o     o
//! odd half  o     o    [o     o     o]   [o     o     o]   [o     o     o]    o     o
//! ```
//!
//! The sweep also reads a margin of two slots on either side of the groups.
//!
//! # Walls
//! The sweep knows nothing of walls. As `jump.rs` explains, a wall acts as a mirror, so before each
//! sweep a slot on a wall is emptied, and a slot `d` columns beyond a wall gets a copy of the slot
//! `d` columns within it. Four rows down, a tile depends on columns up to four away, so only the
//! wall and the three columns beyond it matter. That is two slots on each side.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::sweep::{Ends, GROUP, MARGIN, SWEEP_ROWS, sweep};
use crate::simd::{BitCounter, low_bits};

/// The columns from one anchor to the next.
const ANCHOR_SPACING: isize = 3;
/// The columns from one slot to the next.
const SLOT_SPACING: isize = 2;
/// The anchors that a group serves.
const GROUP_ANCHORS: usize = 2;
/// The ways out of the floor, as steps in columns.
const LEFTWARD: isize = -1;
const RIGHTWARD: isize = 1;

/// A slot on or beyond a wall, and the slot that it copies before each sweep.
#[derive(Clone, Copy)]
struct Image {
    slot: usize,
    original: usize,
}

impl Image {
    /// The images on and beyond the column `wall`, in a half whose slot 0 is the column `origin`.
    fn at_wall(wall: isize, outward: isize, origin: isize, empty_slot: usize) -> [Self; MARGIN] {
        let slot_of = |column: isize| ((column - origin) / SLOT_SPACING) as usize;
        let mirrored = |distance: isize| Self {
            slot: slot_of(wall + outward * distance),
            original: slot_of(wall - outward * distance),
        };
        let has_slot_on_wall = (wall - origin) % SLOT_SPACING == 0;
        if has_slot_on_wall {
            [Self { slot: slot_of(wall), original: empty_slot }, mirrored(2)]
        } else {
            [mirrored(1), mirrored(3)]
        }
    }
}

/// The current row of every lane, in the columns of one parity.
pub(super) struct Half<S: Simd> {
    /// A margin, the groups, a margin, and one slot that stays empty for the walls to copy.
    slots: Vec<S::u64s>,
    /// The column of slot 0.
    origin: isize,
    /// The images at the left wall and at the right wall.
    images: [[Image; MARGIN]; 2],
    ends: Ends,
}

impl<S: Simd> Half<S> {
    /// The two halves of an empty floor that is at least 7 wide, so that each has two groups.
    #[inline(always)]
    pub(super) fn both(simd: S, width: usize) -> [Self; 2] {
        let first_anchor = if width as isize % ANCHOR_SPACING == 0 { 2 } else { 1 };
        [first_anchor, first_anchor - ANCHOR_SPACING].map(|at| Self::new(simd, width as isize, at))
    }

    /// The half that has slots on both sides of the column `opening`, the first anchor of its first
    /// group. That is the floor's first anchor for one half, and three columns earlier for the
    /// other.
    fn new(simd: S, width: isize, opening: isize) -> Self {
        let anchors = ((width - opening) / ANCHOR_SPACING + 1) as usize;
        let groups = anchors.div_ceil(GROUP_ANCHORS);
        // With an odd number of anchors, the last group's second one is outside the floor.
        let counts_last = anchors.is_multiple_of(GROUP_ANCHORS);
        let ends = Ends { counts_first: opening > 0, counts_last };

        // The first group begins just left of its first anchor, and the margin comes before that.
        let origin = (opening - 1) - SLOT_SPACING * MARGIN as isize;
        let empty_slot = MARGIN + GROUP * groups + MARGIN;
        let images = [
            Image::at_wall(0, LEFTWARD, origin, empty_slot),
            Image::at_wall(width + 1, RIGHTWARD, origin, empty_slot),
        ];
        Self { slots: vec![S::u64s::splat(simd, 0); empty_slot + 1], origin, images, ends }
    }

    /// Sets 64 lanes, the vectors' word number `word`, from a word for each column of the floor.
    /// `columns[0]` is column 1.
    #[inline(always)]
    pub(super) fn fill_lanes(&mut self, word: usize, columns: &[u64]) {
        let first_column = if self.origin % SLOT_SPACING == 0 { 2 } else { 1 };
        let first_slot = ((first_column - self.origin) / SLOT_SPACING) as usize;
        let own_columns =
            columns[first_column as usize - 1..].iter().step_by(SLOT_SPACING as usize);
        for (slot, &bits) in self.slots[first_slot..].iter_mut().zip(own_columns) {
            slot[word] = bits;
        }
    }

    /// Empties all lanes but the first `count`.
    #[inline(always)]
    pub(super) fn keep_lanes(&mut self, simd: S, count: usize) {
        let kept = S::u64s::from_fn(simd, |word| low_bits(count.saturating_sub(64 * word)));
        for slot in &mut self.slots {
            *slot &= kept;
        }
    }

    /// Counts this half's traps in the next `rows` rows of every lane, and moves on past them.
    /// `rows` is a multiple of [`SWEEP_ROWS`].
    #[simd]
    pub(super) fn count_and_step(&mut self, simd: S, rows: u64) -> u64 {
        let missed = self.anchor_traps(simd);
        let mut triples = BitCounter::new(simd);
        let mut waiting = vec![S::u64s::splat(simd, 0); self.slots.len() / GROUP];
        let slots = &mut self.slots[..];
        let images = self.images;
        let ends = self.ends;
        for _ in 0..rows / SWEEP_ROWS {
            for image in images.as_flattened() {
                slots[image.slot] = slots[image.original];
            }
            sweep(slots, ends, &mut triples, &mut waiting);
        }
        missed + 2 * triples.total(&waiting) - self.anchor_traps(simd)
    }

    /// The traps that the current row has on anchors. Those are the third slots of the groups,
    /// except the last if it is outside the floor.
    #[inline(always)]
    fn anchor_traps(&self, simd: S) -> u64 {
        let groups = self.slots[MARGIN..self.slots.len() - MARGIN].as_chunks::<GROUP>().0;
        let mut traps = S::u64s::splat(simd, 0);
        for [.., anchor] in &groups[..groups.len() - usize::from(!self.ends.counts_last)] {
            traps += anchor.count_ones();
        }
        traps.reduce_sum()
    }
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    /// The widths take every remainder by 6, and so every kind of end.
    #[test]
    fn the_halves_together_count_the_floor() {
        for width in 7..=30 {
            let columns = plain::random_row(64 * width).words.to_vec();
            let expected = plain::count_and_step(&mut columns.clone(), 40);
            at_every_level!(simd => {
                let mut traps = 0;
                for mut half in Half::both(simd, width) {
                    half.fill_lanes(1, &columns);
                    traps += half.count_and_step(simd, 12) + half.count_and_step(simd, 28);
                }
                assert_eq!(traps, expected, "width {width}");
            });
        }
    }
}
