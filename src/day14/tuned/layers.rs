//! Drawing every frame of the standard room, at a cost that hardly depends on the number of robots.
//!
//! ```text
//! for each second:  draw every robot, then look for the outline
//! ```
//!
//! Take only the seconds that have one row phase: `r`, `r + 103`, `r + 206` and so on. In all of
//! them each robot is in the same row. So the robots of one horizontal speed keep their formation,
//! and only slide sideways. Call their drawing a *layer*. A frame is then the OR of at most 101
//! layers, each slid by its speed times the second, and a robot is drawn 103 times in place of
//! 10,403.
//!
//! A layer is a list of columns, each with a bit for each row. The list is written out twice, so
//! that sliding it round the room is just taking a slice. In a room 5 wide:
//!
//! ```text
//! layer of speed 2     a b c d e a b c d e
//! second 0                       a b c d e      the slice from 5
//! second 1                   d e a b c          the slice from 5 - 2
//! second 2               b c d e a              the slice from 5 - 4
//! ```
//!
//! Most frames are dropped after drawing only a *sketch*: columns 30 to 70 of three *slabs* of ten
//! rows. Wherever the outline is, one of its sides is among those columns and runs right through a
//! slab.
//!
//! ```text
//! the outline's top      0 to 23     24 to 47    48 to 70
//! its sides cover rows   23 to 32    47 to 56    71 to 80
//! bits of the sketch     0 to 9      10 to 19    20 to 29
//! ```

use std::array;
use std::ops::BitOrAssign;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::earliest::Earliest;
use crate::day14::Room;
use crate::day14::outline::{self, run_starts};
use crate::day14::squad::Squad;

const WIDTH: usize = Room::STANDARD.width as usize;
const HEIGHT: usize = Room::STANDARD.height as usize;
const ACROSS: usize = outline::ACROSS as usize;
const DOWN: usize = outline::DOWN as usize;

/// The slabs, and the most rows that each can have if a column of the sketch is to fit 32 bits.
const SLABS: usize = 3;
const SLAB_ROWS: usize = u32::BITS as usize / SLABS;
/// The tops from which a side covers one given slab. The three slabs serve all 71.
const TOPS_PER_SLAB: usize = outline::HEIGHT as usize - SLAB_ROWS + 1;
const _: () = assert!(SLABS * TOPS_PER_SLAB >= HEIGHT - DOWN);

/// The columns that are drawn together, as a *strip* that stays in the vector registers: all those
/// of the sketch, or an eighth of those of a whole frame.
const SKETCH_STRIP: usize = (WIDTH - 2 * ACROSS).next_multiple_of(2);
const WHOLE_STRIP: usize = WIDTH.div_ceil(8);
/// The length of a layer: its columns twice, and room for the last strip to overshoot.
const LAYER: usize = WIDTH + WIDTH.next_multiple_of(WHOLE_STRIP);

/// Records the earliest picture among the seconds with the given `row_phases`, which must ascend.
#[simd]
pub(super) fn search<S: Simd>(
    simd: S,
    squads: &[Squad],
    row_phases: impl Iterator<Item = usize>,
    earliest: &Earliest,
) {
    let slides = Slides::new(squads);
    let mut sketch = Layers::new(&slides, sketch_bit);
    let mut whole = Layers::new(&slides, Column::with_row);
    for row_phase in row_phases.take_while(|&phase| earliest.is_after(phase as u64)) {
        for second in (row_phase..WIDTH * HEIGHT).step_by(HEIGHT) {
            if !earliest.is_after(second as u64) {
                break;
            }
            sketch.draw(simd, squads, row_phase);
            if !has_full_slab(&sketch.strip::<SKETCH_STRIP>(ACROSS, second)) {
                continue;
            }
            whole.draw(simd, squads, row_phase);
            if has_outline(&whole.frame(second)) {
                earliest.record(second as u64);
            }
        }
    }
}

/// The bit of row `y` in a column of the sketch, or 0 if the row is in no slab.
fn sketch_bit(y: usize) -> u32 {
    let first_row = |slab| (slab + 1) * TOPS_PER_SLAB - 1;
    let mut rows = (0..SLABS).flat_map(|slab| first_row(slab)..first_row(slab) + SLAB_ROWS);
    rows.position(|row| row == y).map_or(0, |bit| 1 << bit)
}

#[inline(always)]
fn has_full_slab(columns: &[u32]) -> bool {
    let first_bits: u32 = (0..SLABS).map(|slab| 1 << (slab * SLAB_ROWS)).sum();
    let runs = columns.iter().fold(0, |runs, &column| runs | run_starts(column, SLAB_ROWS as u32));
    runs & first_bits != 0
}

/// A column with a bit for every row. The compiler makes vector code of two words, but not of a
/// `u128`.
#[derive(Clone, Copy, Default)]
struct Column([u64; 2]);

impl Column {
    fn with_row(y: usize) -> Self {
        Self(array::from_fn(|word| u64::from(y / 64 == word) << (y % 64)))
    }

    fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }
}

impl BitOrAssign for Column {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }
}

/// Which layers there are, and how far each has slid.
struct Slides {
    /// The horizontal speeds that some robot has.
    speeds: Vec<usize>,
    /// For each column phase and each of `speeds`: where that layer's slice begins among all
    /// layers.
    slices: Vec<Vec<u16>>,
}

impl Slides {
    fn new(squads: &[Squad]) -> Self {
        let is_used = |&speed: &usize| squads.iter().any(|s| s.x.speeds.contains(&(speed as u8)));
        let speeds: Vec<usize> = (0..WIDTH).filter(is_used).collect();
        let slice = |speed, phase| (speed * LAYER + WIDTH - speed * phase % WIDTH) as u16;
        let slices_at = |phase| speeds.iter().map(|&speed| slice(speed, phase)).collect();
        let slices = (0..WIDTH).map(slices_at).collect();
        Self { speeds, slices }
    }
}

/// The layer of each speed, with columns of type `C`.
struct Layers<'a, C> {
    slides: &'a Slides,
    /// For each row: a column with just that row's bit.
    row_bits: [C; HEIGHT],
    layers: Vec<[C; LAYER]>,
    row_phase: Option<usize>,
}

impl<'a, C: Copy + Default + BitOrAssign> Layers<'a, C> {
    fn new(slides: &'a Slides, row_bit: fn(usize) -> C) -> Self {
        let layers = vec![[C::default(); _]; WIDTH];
        Self { slides, row_bits: array::from_fn(row_bit), layers, row_phase: None }
    }

    /// Draws the layers of `row_phase`, unless they are those already.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, squads: &[Squad], row_phase: usize) {
        if self.row_phase.replace(row_phase) == Some(row_phase) {
            return;
        }
        let layers = &mut self.layers[..WIDTH];
        let speeds = &self.slides.speeds;
        speeds.iter().for_each(|&speed| layers[speed][..WIDTH].fill(C::default()));
        for Squad { x, y, present } in squads {
            let rows = y.at(simd, row_phase as u64).to_array();
            let robots = x.speeds.iter().zip(&x.starts).zip(&rows);
            for ((&speed, &start), &row) in robots.take(present.count_ones() as usize) {
                layers[usize::from(speed)][usize::from(start)] |= self.row_bits[usize::from(row)];
            }
        }
        speeds.iter().for_each(|&speed| layers[speed].copy_within(..WIDTH, WIDTH));
    }

    /// `COUNT` columns of the frame at `second`, from column `first` on.
    #[inline(always)]
    fn strip<const COUNT: usize>(&self, first: usize, second: usize) -> [C; COUNT] {
        let layers = &self.layers.as_flattened()[first..];
        let mut columns = [C::default(); COUNT];
        for &slice in &self.slides.slices[second % WIDTH] {
            let slid = &layers[usize::from(slice)..usize::from(slice) + COUNT];
            columns.iter_mut().zip(slid).for_each(|(column, &bits)| *column |= bits);
        }
        columns
    }
}

impl Layers<'_, Column> {
    /// All columns of the frame at `second`, with bit `y` for row `y`.
    #[inline(always)]
    fn frame(&self, second: usize) -> [u128; WIDTH] {
        let mut strips = [[Column::default(); WHOLE_STRIP]; WIDTH.div_ceil(WHOLE_STRIP)];
        for (index, strip) in strips.iter_mut().enumerate() {
            *strip = self.strip(index * WHOLE_STRIP, second);
        }
        array::from_fn(|x| strips.as_flattened()[x].bits())
    }
}

/// Tries each column as the left side, with all rows as the top at once.
fn has_outline(columns: &[u128; WIDTH]) -> bool {
    columns.windows(ACROSS + 1).any(|columns| {
        let tops = run_starts(columns[0] & columns[ACROSS], outline::HEIGHT);
        let with_both_ends =
            |tops: u128, column: &u128| Some(tops & column & column >> DOWN).filter(|&t| t != 0);
        columns.iter().try_fold(tops, with_both_ends).is_some()
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;
    use crate::day14::tuned::tests::{plain_cases, squads_of, standing};

    fn earliest(squads: &[Squad], row_phases: usize, level: Level) -> Option<u64> {
        Earliest::of(false, |_, _, earliest| {
            dispatch!(level.proof, simd => search(simd, squads, 0..row_phases, earliest));
        })
    }

    #[test]
    fn the_layers_find_what_the_border_scan_does() {
        for (robots, expected) in plain_cases() {
            for level in Level::available() {
                assert_eq!(earliest(squads_of(robots), HEIGHT, level), *expected, "at {level}");
            }
        }
    }

    #[test]
    fn every_outline_shows_in_the_sketch() {
        for (left, top) in (0..=70).flat_map(|i| [(i, 0), (i, 70), (0, i), (70, i)]) {
            let robots = standing(outline::tiles().map(|(x, y)| (left + x, top + y)));
            assert!(
                Level::available().all(|level| earliest(squads_of(&robots), 1, level) == Some(0))
            );
        }
    }
}
