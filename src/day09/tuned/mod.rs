//! v3: never one step and one knot at a time.
//!
//! | Input | Method |
//! |---|---|
//! | Short moves, 2 knots | `runs.rs`: each move gives the tail one straight run of bits |
//! | Short moves, other ropes | `lanes.rs`: every byte of a vector pulls a rope of its own |
//! | Anything else | `segments.rs`: paths as line segments, whatever their length |
//!
//! The first two keep a bit for each cell of the box round the path, so they take only inputs
//! whose box is small for their number of moves.

mod lanes;
mod runs;
pub(super) mod segments;
mod steps;
mod trace;
mod union;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::moves::Stored;
use super::{Knots, Moves, PART1_KNOTS, PART2_KNOTS, admit, tail_stays};
use crate::{Error, Level};
use trace::Trace;

/// The largest box for a bitmap is this many cells, plus [`CELLS_PER_MOVE`] for each move.
const FREE_CELLS: u128 = 1 << 18;
/// A real input spans about 30 cells a move, and seldom more than 120.
const CELLS_PER_MOVE: u128 = 400;

/// Counts the cells that the tail visits.
///
/// # Errors
/// Refuses more than 2.5 × 10⁷ moves times knots, unless there are more knots than steps.
pub fn visited(moves: &Moves, knots: Knots, level: Level) -> Result<u64, Error> {
    admit(moves, knots)?;
    // Adding the steps up takes a pass of its own, which the puzzle's short ropes are spared.
    if knots.count() > PART2_KNOTS.count() && tail_stays(moves, knots) {
        return Ok(1);
    }
    if let Stored::Short(short) = &moves.0
        && let Some(count) = dispatch!(level.proof, simd => by_bitmap(simd, short, knots))
    {
        return Ok(count);
    }
    Ok(segments::visited(moves, knots))
}

#[simd]
fn by_bitmap<S: Simd>(simd: S, moves: &[u8], knots: Knots) -> Option<u64> {
    let trace = Trace::of(simd, moves)?;
    let bounds = trace.bounds;
    if bounds.area() > FREE_CELLS + CELLS_PER_MOVE * moves.len() as u128 {
        None
    } else if knots == PART1_KNOTS {
        Some(runs::visited(simd, moves, &trace))
    } else {
        let tail = lanes::tail_steps(simd, moves, knots);
        Some(steps::visited(simd, &tail, bounds))
    }
}
