//! A bitmap in which both horizontal and vertical runs are neighbouring bits.
//!
//! A plain bitmap keeps each row together, so a vertical run would need one OR for each cell. Here
//! every cell has two bits: one in a row, for horizontal runs, and one in a column, for vertical
//! runs. At the end the columns are transposed into rows, and the union of both is counted.
//!
//! # Memory
//! The box is cut into *squares* of 32 by 32 cells, numbered row by row. A square has 64 *lines*:
//! lines 0 to 31 are its columns, from the left, and lines 32 to 63 are its rows, from the top. Bit
//! 0 of a line is its top or left cell. Each line is a `u64`. Its low half holds the square's own
//! 32 cells, and its high half takes what runs over into the next square down or to the right. So a
//! run, which is under 32 cells long, never needs a second OR.
//!
//! Line 0 of every square comes first, then line 1 of every square, and so on. A vector thus loads
//! the same line of several squares, and all of them are transposed at once. For a box that is
//! three squares across and two down:
//!
//! ```text
//! the box     | padding | line 0      | line 1      | ... | line 63
//! 0 1 2       | - - -   | 0 1 2 3 4 5 | 0 1 2 3 4 5 | ... | 0 1 2 3 4 5
//! 3 4 5                     ^     ^                           ^ ^
//!                 square 4's column takes the              square 2's row takes the
//!                 high half from 3 words before            high half from 1 word before
//! ```
//!
//! Squares on the top or left edge have no square before them, and read a word of some square on
//! the bottom or right edge instead. That does no harm, since nothing runs out of the box. Only
//! line 0 has nothing at all before it, and gets a row of empty words as padding.
//!
//! # Transposing
//! To [transpose](https://en.wikipedia.org/wiki/Transpose) a square of bits, swap its upper right
//! quarter with its lower left one, and then do the same within each quarter. All blocks of one
//! size are swapped together by shifts and masks, so 32 lines take five rounds. Four take two:
//!
//! ```text
//! a b c d                 a b i j                 a e i m
//! e f g h    blocks of    e f m n    blocks of    b f j n
//! i j k l    2 by 2 ->    c d k l    1 by 1 ->    c g k o
//! m n o p                 g h o p                 d h l p
//! ```

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::day09::bounds::Bounds;
use crate::day09::geometry::Vector;
use crate::simd::BitCounter;

/// Half a `u64`, which is room for the longest short move.
const SIDE: usize = 32;

/// A set of cells.
pub(super) struct Squares {
    lines: Vec<u64>,
    /// The squares in a row of the box, and so also the words of padding.
    across: usize,
    /// The squares in all, rounded up to whole vectors of `u32`.
    count: usize,
    /// The top left cell.
    corner: Vector,
}

impl Squares {
    #[inline(always)]
    pub(super) fn new<S: Simd>(bounds: Bounds) -> Self {
        let across = (bounds.width() as usize).div_ceil(SIDE);
        let count = across * (bounds.height() as usize).div_ceil(SIDE);
        let count = count.next_multiple_of(S::u32s::LEN);
        Self { lines: vec![0; across + 2 * SIDE * count], across, count, corner: bounds.min }
    }

    /// Where the upper or left end of a move between two cells is: `SIDE` times the index of its
    /// word, counted from the end of the padding, plus its bit in that word. The cells are in the
    /// plane's coordinates, in either order. A move of no steps counts as vertical.
    #[inline(always)]
    pub(super) fn address(&self, xs: [i16; 2], ys: [i16; 2]) -> u32 {
        // Sixteen-bit numbers and no branches let the compiler vectorise a loop over this.
        const SIDE: u16 = self::SIDE as u16;
        let x = xs[0].min(xs[1]).wrapping_sub(self.corner.x as i16).cast_unsigned();
        let y = ys[0].min(ys[1]).wrapping_sub(self.corner.y as i16).cast_unsigned();
        let (line, along) = if xs[0] == xs[1] { (x % SIDE, y) } else { (SIDE + y % SIDE, x) };
        let square = u32::from(y / SIDE) * u32::from(self.across as u16) + u32::from(x / SIDE);
        (u32::from(line) * self.count as u32 + square) * u32::from(SIDE) + u32::from(along % SIDE)
    }

    /// Adds the cells of `run`, whose bit 0 is the cell at `address`.
    #[inline(always)]
    pub(super) fn mark(&mut self, address: u32, run: u32) {
        let address = address as usize;
        self.lines[self.across..][address / SIDE] |= u64::from(run) << (address % SIDE);
    }

    /// The number of cells in the set.
    #[simd]
    pub(super) fn count<S: Simd>(&self, simd: S) -> u64 {
        let mut cells = BitCounter::new(simd);
        let mut waiting = [S::u64s::splat(simd, 0); SIDE / 4];
        for square in (0..self.count).step_by(S::u32s::LEN) {
            let mut lines = [S::u32s::splat(simd, 0); SIDE];
            for (x, column) in lines.iter_mut().enumerate() {
                *column = self.line(simd, x, square, self.across);
            }
            transpose::<S>(&mut lines);
            for (y, row) in lines.iter_mut().enumerate() {
                *row |= self.line(simd, SIDE + y, square, 1);
            }
            // The counter takes `u64`s, so the lines are cast. The order of their bits then depends
            // on the target, but their number does not.
            for (&[a, b, c, d], waiting) in lines.as_chunks().0.iter().zip(&mut waiting) {
                cells.add_four([[a.bitcast(), b.bitcast()], [c.bitcast(), d.bitcast()]], waiting);
            }
        }
        cells.total(&waiting)
    }

    /// One line of a vector of squares, with what ran over from the squares `behind` places before.
    #[inline(always)]
    fn line<S: Simd>(&self, simd: S, line: usize, square: usize, behind: usize) -> S::u32s {
        let at = self.across + line * self.count + square;
        let own = &self.lines[at..][..S::u32s::LEN];
        let before = &self.lines[at - behind..][..S::u32s::LEN];
        let half = S::u64s::LEN;
        let first = S::u64s::from_slice(simd, &own[..half])
            | S::u64s::from_slice(simd, &before[..half]) >> SIDE as u32;
        let second = S::u64s::from_slice(simd, &own[half..])
            | S::u64s::from_slice(simd, &before[half..]) >> SIDE as u32;
        first.narrow(second)
    }
}

/// Transposes the bits of each square.
#[inline(always)]
fn transpose<S: Simd>(lines: &mut [S::u32s; SIDE]) {
    for block in [16, 8, 4, 2, 1] {
        // `block` set bits, then `block` clear ones, and so on: 0x0000FFFF, 0x00FF00FF, ...
        let left_blocks = u32::MAX / ((1 << block) + 1);
        for pair in lines.chunks_exact_mut(2 * block) {
            let (upper, lower) = pair.split_at_mut(block);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                // Flipping the bits in which two blocks differ, in both, swaps them.
                let differences = ((*upper >> block as u32) ^ *lower) & left_blocks;
                *upper ^= differences << block as u32;
                *lower ^= differences;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::random::Random;
    use crate::simd::at_every_level;

    fn assert_transposes<S: Simd>(simd: S) {
        let bits =
            |line: usize, square: usize| 0x9e37_79b9_u32.wrapping_pow((line + 40 * square) as u32);
        let mut lines = std::array::from_fn(|line| S::u32s::from_fn(simd, |at| bits(line, at)));
        transpose::<S>(&mut lines);
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            for (square, line) in lines[y].as_slice().iter().enumerate() {
                assert_eq!(line >> x & 1, bits(x, square) >> y & 1);
            }
        }
    }

    #[test]
    fn transposing_swaps_rows_and_columns() {
        at_every_level!(simd => assert_transposes(simd));
    }

    fn assert_counts_like_a_set<S: Simd>(simd: S) {
        let bounds = Bounds { min: Vector { x: -40, y: -40 }, max: Vector { x: 151, y: 151 } };
        let mut squares = Squares::new::<S>(bounds);
        let mut cells = HashSet::new();
        let mut random = Random::new(1);
        for (dx, dy) in [(1, 0), (0, 1)].repeat(300) {
            let [x, y] = [dx, dy].map(|d| random.within(0..=191 - 31 * d as u32) as i16 - 40);
            let run = random.within(0..=u32::MAX - 1);
            squares.mark(squares.address([x + 31 * dx, x], [y, y + 31 * dy]), run);
            cells.extend((0..32).filter(|i| run >> i & 1 == 1).map(|i| (x + i * dx, y + i * dy)));
        }
        assert_eq!(squares.count(simd), cells.len() as u64);
    }

    #[test]
    fn squares_count_the_cells_of_crossing_runs() {
        at_every_level!(simd => assert_counts_like_a_set(simd));
    }
}
