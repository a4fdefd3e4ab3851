//! Two knots, a whole move at a time.
//!
//! **Runs.** During a move the tail first waits: no step if it is behind the head, one if it is
//! level with it, two if it is in front. From then on it takes each cell that the head has just
//! left. So a move marks one straight run of cells, which is one OR into a word of bits.
//!
//! **States.** The tail is in one of nine places round the head. A move's nine outcomes are packed
//! into one word, and a state is the bit position of its field, so the next state is one shift.
//!
//! **Tiles.** The box is cut into tiles of 32 by 32 cells. Each has 32 lines that are its columns,
//! for vertical runs, then 32 that are its rows, for horizontal ones. At the end the columns are
//! transposed, a vector of tiles at a time, and the union with the rows is counted.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::trace::Trace;
use crate::day09::bounds::Bounds;
use crate::day09::geometry::Vector;
use crate::day09::moves::short;
use crate::simd::BitCounter;

const SIDE: usize = 32;
const STATE_BITS: u32 = 6;

/// What one short move does.
#[derive(Clone, Copy)]
struct Effect {
    /// In each state's field: the state after the move.
    next_states: u64,
    /// In each state's field: the steps that the tail waits.
    waits: u64,
    /// For each wait: the tail's cells, as bits from the move's upper or left end.
    runs: [u32; 4],
}

static EFFECTS: [Effect; short::COUNT] = {
    let mut effects = [Effect::of(0); short::COUNT];
    let mut byte = 0;
    while byte < short::COUNT {
        effects[byte] = Effect::of(byte as u8);
        byte += 1;
    }
    effects
};

/// The state in which the head is `gap` from the tail.
const fn state(gap: Vector) -> u64 {
    (3 * (gap.y + 1) + gap.x + 1) as u64 * STATE_BITS as u64
}

impl Effect {
    const fn of(byte: u8) -> Self {
        let (step, steps) = (short::unpack(byte).direction.step(), short::unpack(byte).steps);
        let (mut next_states, mut waits, mut runs) = (0, 0, [0; 4]);
        let is_backward = step.x + step.y < 0;
        let mut place = 0;
        while place < 9 {
            let gap = Vector { x: place % 3 - 1, y: place / 3 - 1 };
            let wait = (1 - (gap.x * step.x + gap.y * step.y)) as u32;
            let slack =
                Vector { x: gap.x + step.x * steps as i64, y: gap.y + step.y * steps as i64 };
            next_states |= state(if steps > wait { step } else { slack }) << state(gap);
            waits |= (wait as u64) << state(gap);
            let cells = (1 << steps.saturating_sub(wait)) - 1;
            runs[wait as usize] = cells << if is_backward { 1 } else { wait };
            place += 1;
        }
        Self { next_states, waits, runs }
    }
}

/// Counts the cells that the second knot visits.
#[simd]
pub(super) fn visited<S: Simd>(simd: S, moves: &[u8], trace: &Trace) -> u64 {
    let mut tiles = Tiles::new::<S>(trace.bounds);
    tiles.mark(tiles.address([0, 0], [0, 0]), 1);

    let ends = trace.xs.windows(2).zip(trace.ys.windows(2));
    let mut addresses = vec![0; trace.xs.len() - 1];
    for (address, (xs, ys)) in addresses.iter_mut().zip(ends) {
        *address = tiles.address([xs[0], xs[1]], [ys[0], ys[1]]);
    }

    let mut tail = state(Vector::ZERO);
    for (&byte, &address) in moves.iter().zip(&addresses) {
        let effect = &EFFECTS[usize::from(byte) % short::COUNT];
        // Only the lowest six bits count in a shift, so the fields above need no masking.
        let wait = effect.waits.wrapping_shr(tail as u32) as usize % 4;
        tail = effect.next_states.wrapping_shr(tail as u32);
        tiles.mark(address, effect.runs[wait]);
    }
    tiles.count(simd)
}

/// The marked cells: line 0 of every tile, then line 1 of every tile, and so on.
struct Tiles {
    /// A line's low half is in its own tile; its high half is what ran over into the next.
    lines: Vec<u64>,
    /// The tiles in a row of the box.
    across: usize,
    /// The tiles in all, rounded up to whole vectors.
    count: usize,
    /// The top left cell.
    corner: Vector,
}

impl Tiles {
    #[inline(always)]
    fn new<S: Simd>(bounds: Bounds) -> Self {
        let across = (bounds.width() as usize).div_ceil(SIDE);
        let count = across * (bounds.height() as usize).div_ceil(SIDE);
        let count = count.next_multiple_of(S::u32s::LEN);
        // Nothing runs over from the last tiles of a line, so they can pass for the tiles before
        // the first of the next line. Only line 0 needs a row of empty ones before it.
        Self { lines: vec![0; across + 2 * SIDE * count], across, count, corner: bounds.min }
    }

    /// Where the runs of the move between two cells start: `SIDE` times the index of their line,
    /// plus the place within it. Free of branches, so that a loop over it vectorises.
    #[inline(always)]
    fn address(&self, xs: [i16; 2], ys: [i16; 2]) -> u32 {
        const SIDE: u16 = self::SIDE as u16;
        let x = xs[0].min(xs[1]).wrapping_sub(self.corner.x as i16).cast_unsigned();
        let y = ys[0].min(ys[1]).wrapping_sub(self.corner.y as i16).cast_unsigned();
        let (line, along) = if xs[0] == xs[1] { (x % SIDE, y) } else { (SIDE + y % SIDE, x) };
        let tile = u32::from(y / SIDE) * u32::from(self.across as u16) + u32::from(x / SIDE);
        (u32::from(line) * self.count as u32 + tile) * u32::from(SIDE) + u32::from(along % SIDE)
    }

    #[inline(always)]
    fn mark(&mut self, address: u32, run: u32) {
        let address = address as usize;
        self.lines[self.across..][address / SIDE] |= u64::from(run) << (address % SIDE);
    }

    #[simd]
    fn count<S: Simd>(&self, simd: S) -> u64 {
        let mut cells = BitCounter::new(simd);
        let mut waiting = [S::u64s::splat(simd, 0); SIDE / 4];
        for tile in (0..self.count).step_by(S::u32s::LEN) {
            let mut columns = [S::u32s::splat(simd, 0); SIDE];
            for (line, column) in columns.iter_mut().enumerate() {
                *column = self.line(simd, line, tile, self.across);
            }
            transpose::<S>(&mut columns);
            for (line, row) in columns.iter_mut().enumerate() {
                *row |= self.line(simd, SIDE + line, tile, 1);
            }
            for (&[a, b, c, d], waiting) in columns.as_chunks().0.iter().zip(&mut waiting) {
                cells.add_four([[a.bitcast(), b.bitcast()], [c.bitcast(), d.bitcast()]], waiting);
            }
        }
        cells.total(&waiting)
    }

    /// One line of a vector of tiles, with what ran over from the tiles `behind` places before.
    #[inline(always)]
    fn line<S: Simd>(&self, simd: S, line: usize, tile: usize, behind: usize) -> S::u32s {
        let at = self.across + line * self.count + tile;
        let (own, before) =
            (&self.lines[at..][..S::u32s::LEN], &self.lines[at - behind..][..S::u32s::LEN]);
        let half = S::u64s::LEN;
        let low = S::u64s::from_slice(simd, &own[..half])
            | S::u64s::from_slice(simd, &before[..half]) >> SIDE as u32;
        let high = S::u64s::from_slice(simd, &own[half..])
            | S::u64s::from_slice(simd, &before[half..]) >> SIDE as u32;
        low.narrow(high)
    }
}

/// Transposes the bits of each tile: swaps the two off-diagonal blocks of 16, then of 8, and so on.
#[inline(always)]
fn transpose<S: Simd>(lines: &mut [S::u32s; SIDE]) {
    for block in [16, 8, 4, 2, 1] {
        let low_blocks = u32::MAX / ((1 << block) + 1);
        for pair in lines.chunks_exact_mut(2 * block) {
            let (upper, lower) = pair.split_at_mut(block);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = ((*upper >> block as u32) ^ *lower) & low_blocks;
                *upper ^= differences << block as u32;
                *lower ^= differences;
            }
        }
    }
}
