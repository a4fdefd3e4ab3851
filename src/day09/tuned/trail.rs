//! Counting the cells of a path of single steps.
//!
//! This is the bitmap variant's loop with two changes. A cell is one number, `y * width + x`, so a
//! step is one addition from a table. And the bits are laid out the other way round: the low part
//! of a cell's number chooses the word, and the high part the bit. With four words:
//!
//! ```text
//!           bit 0  bit 1  bit 2 ...
//! word 0      0      4      8
//! word 1      1      5      9
//! word 2      2      6     10
//! word 3      3      7     11
//! ```
//!
//! Cells side by side thus lie in different words, so an OR need not wait for the one before. The
//! set bits are counted once, at the end.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::steps::byte_of;
use crate::day09::bounds::Bounds;
use crate::day09::geometry::Vector;
use crate::simd::count_ones;

/// Counts the cells of a path within `bounds`, which has under 2³² cells.
#[simd]
pub(super) fn visited<S: Simd>(simd: S, steps: &[u8], bounds: Bounds) -> u64 {
    let number = |cell: Vector| (cell.y * bounds.width() as i64 + cell.x) as u32;
    let mut strides = [0; 256];
    for step in (0..9).map(|place| Vector { x: place % 3 - 1, y: place / 3 - 1 }) {
        strides[usize::from(byte_of::<S>(step))] = number(step);
    }

    let words = (bounds.area() as usize).div_ceil(64).next_power_of_two();
    let mut bitmap = vec![0_u64; words];
    let mut mark = |cell: u32| {
        bitmap[cell as usize & (words - 1)] |= 1_u64.wrapping_shl(cell >> words.trailing_zeros());
    };
    let mut cell = number(bounds.start());
    mark(cell);
    for &step in steps {
        cell = cell.wrapping_add(strides[usize::from(step)]);
        mark(cell);
    }
    count_ones(simd, &bitmap)
}

#[cfg(test)]
mod tests {
    use super::super::{plain, steps};
    use super::*;
    use crate::day09::moves::short;
    use crate::simd::at_every_level;

    #[test]
    fn the_trail_has_each_cell_once() {
        for (count, longest) in [(1, 0), (50, 2), (1000, 9)] {
            let moves = plain::short_moves(count, longest);
            let bounds = Bounds::of(moves.iter().map(|&byte| short::unpack(byte).way()));
            let path = plain::follow(&plain::head_steps(&moves));
            at_every_level!(simd => {
                assert_eq!(visited(simd, &steps::bytes_of(simd, &path), bounds), plain::cells(&path));
            });
        }
    }
}
