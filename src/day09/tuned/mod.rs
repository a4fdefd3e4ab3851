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
    Ok(match (Method::choose(moves, knots, level), &moves.0) {
        (Method::TailStays, _) => 1,
        (Method::Runs(trace), Stored::Short(short)) => {
            dispatch!(level.proof, simd => runs::visited(simd, short, &trace))
        }
        (Method::Lanes(trace), Stored::Short(short)) => dispatch!(level.proof, simd => {
            steps::visited(simd, &lanes::tail_steps(simd, short, knots), trace.bounds)
        }),
        _ => segments::visited(moves, knots),
    })
}

/// The label of the method that [`visited`] uses for this job.
pub(crate) fn method(moves: &Moves, knots: Knots, level: Level) -> &'static str {
    match Method::choose(moves, knots, level) {
        Method::TailStays => "tail stays put",
        Method::Runs(_) => "straight runs",
        Method::Lanes(_) => "SIMD lanes",
        Method::Segments => "line segments",
    }
}

enum Method {
    TailStays,
    Runs(Trace),
    Lanes(Trace),
    Segments,
}

impl Method {
    fn choose(moves: &Moves, knots: Knots, level: Level) -> Self {
        // Adding the steps up takes a pass of its own, which the puzzle's short ropes are spared.
        if knots.count() > PART2_KNOTS.count() && tail_stays(moves, knots) {
            return Self::TailStays;
        }
        let Stored::Short(short) = &moves.0 else { return Self::Segments };
        let most_cells = FREE_CELLS + CELLS_PER_MOVE * short.len() as u128;
        match dispatch!(level.proof, simd => Trace::of(simd, short)) {
            Some(trace) if trace.bounds.area() > most_cells => Self::Segments,
            Some(trace) if knots == PART1_KNOTS => Self::Runs(trace),
            Some(trace) => Self::Lanes(trace),
            None => Self::Segments,
        }
    }
}
