//! v3: never one step and one knot at a time.
//!
//! | Job | Method |
//! |---|---|
//! | Short moves, 2 knots | `runs.rs`: each move gives the tail one straight run of bits |
//! | Short moves, other ropes | `lanes.rs`: every byte of a vector pulls a rope of its own |
//! | Anything else | `segments.rs`: paths as line segments, whatever their length |
//!
//! A move is *short* if it has up to 31 steps, as in real inputs. Somewhat longer moves are cut
//! into short ones. The first two methods keep a bit for each cell of the box round the head's
//! path, which `trace.rs` finds, so they take only jobs whose box is small for their moves.

mod effects;
mod lanes;
mod legs;
mod runs;
pub(super) mod segments;
mod squares;
mod steps;
mod trace;
mod trail;
mod union;

use std::borrow::Cow;

use fearless_simd::dispatch;
use trace::Trace;

use super::moves::{Stored, short};
use super::{Knots, MOVES, Moves, PART1_KNOTS, PART2_KNOTS, check_limit, tail_stays};
use crate::{Error, Level};

/// Longer moves are cut up if that makes at most this many short ones of each, on average. Past
/// that, segments were measured to be as fast.
const PIECES_PER_MOVE: u64 = 3;

/// The largest box that a bitmap may have.
struct BoxLimit {
    /// Where clearing and counting the bitmap was measured to take about as long as segments do. A
    /// real input spans about 30 cells a move, and seldom more than 120.
    cells_per_move: u128,
    /// What fits in 256 MiB.
    cells: u128,
}

/// Runs take four bits for each cell, and lanes take one.
const RUNS_BOX: BoxLimit = BoxLimit { cells_per_move: 1500, cells: 1 << 29 };
const LANES_BOX: BoxLimit = BoxLimit { cells_per_move: 8000, cells: 1 << 31 };

impl BoxLimit {
    fn allows(&self, trace: &Trace, moves: &Moves) -> bool {
        trace.bounds.area() <= self.cells.min(self.cells_per_move * moves.len() as u128)
    }
}

/// Counts the cells that the tail visits.
///
/// # Errors
/// Refuses more than 2.5 × 10⁷ moves times knots, unless there are more knots than steps.
pub fn visited(moves: &Moves, knots: Knots, level: Level) -> Result<u64, Error> {
    check_limit(moves, knots)?;
    Ok(match Method::choose(moves, knots, level) {
        Method::TailStays => 1,
        Method::Runs(short, trace) => {
            dispatch!(level.proof, simd => runs::visited(simd, &short, &trace))
        }
        Method::Lanes(short, trace) => dispatch!(level.proof, simd => {
            trail::visited(simd, &lanes::tail_steps(simd, &short, knots), trace.bounds)
        }),
        Method::Segments => segments::visited(moves, knots),
    })
}

/// The label of the method that [`visited`] uses for this job.
#[cfg(any(feature = "cli", test))]
pub(crate) fn method(moves: &Moves, knots: Knots, level: Level) -> &'static str {
    match Method::choose(moves, knots, level) {
        Method::TailStays => "tail stays put",
        Method::Runs(..) => "straight runs",
        Method::Lanes(..) => "SIMD lanes",
        Method::Segments => "line segments",
    }
}

/// A method, with the short moves and their trace where it needs them.
enum Method<'a> {
    TailStays,
    Runs(Cow<'a, [u8]>, Trace),
    Lanes(Cow<'a, [u8]>, Trace),
    Segments,
}

impl<'a> Method<'a> {
    fn choose(moves: &'a Moves, knots: Knots, level: Level) -> Self {
        // Adding the steps up takes a pass of its own, which the puzzle's short ropes are spared.
        if knots.count() > PART2_KNOTS.count() && tail_stays(moves, knots) {
            return Self::TailStays;
        }
        Self::with_bitmap(moves, knots, level).unwrap_or(Self::Segments)
    }

    fn with_bitmap(moves: &'a Moves, knots: Knots, level: Level) -> Option<Self> {
        let short = as_short(moves)?;
        let trace = dispatch!(level.proof, simd => Trace::of(simd, &short))?;
        if knots == PART1_KNOTS {
            RUNS_BOX.allows(&trace, moves).then_some(Self::Runs(short, trace))
        } else {
            LANES_BOX.allows(&trace, moves).then_some(Self::Lanes(short, trace))
        }
    }
}

/// The same path in short moves, unless that takes too many. `R 70` becomes `R 31`, `R 31`, `R 8`.
fn as_short(moves: &Moves) -> Option<Cow<'_, [u8]>> {
    const FULL: u32 = short::MAX_STEPS as u32;
    let long = match &moves.0 {
        Stored::Short(bytes) => return Some(bytes.into()),
        Stored::Long(long) => long,
    };
    let count: u64 = long.iter().map(|m| u64::from(m.steps / FULL + 1)).sum();
    if count > MOVES.most().min(PIECES_PER_MOVE * long.len() as u64) {
        return None;
    }
    let mut pieces = Vec::with_capacity(count as usize);
    for m in long {
        let mut steps = m.steps;
        while steps > FULL {
            pieces.push(short::pack(m.direction, short::MAX_STEPS));
            steps -= FULL;
        }
        pieces.push(short::pack(m.direction, steps as u8));
    }
    Some(pieces.into())
}

/// The plain code that the unit tests compare with.
#[cfg(test)]
mod plain {
    use std::collections::HashSet;
    use std::iter;

    use crate::day09::geometry::Vector;
    use crate::day09::moves::short;
    use crate::day09::{Direction, Move};
    use crate::random::Random;

    pub fn short_moves(count: usize, longest: u32) -> Vec<u8> {
        let mut random = Random::new(count as u64);
        let one = |_| short::pack(random.pick(&Direction::ALL), random.within(0..=longest) as u8);
        (0..count).map(one).collect()
    }

    pub fn head_steps(moves: &[u8]) -> Vec<Vector> {
        let spell = |m: Move| iter::repeat_n(m.direction.step(), m.steps as usize);
        moves.iter().map(|&byte| short::unpack(byte)).flat_map(spell).collect()
    }

    /// The steps of the knot behind the one that takes `leader`.
    pub fn follow(leader: &[Vector]) -> Vec<Vector> {
        let mut gap = Vector::ZERO;
        let mut steps = Vec::new();
        for &ahead in leader {
            let own = (gap + ahead).pull();
            gap += ahead - own;
            steps.extend((own != Vector::ZERO).then_some(own));
        }
        steps
    }

    /// The number of cells on a path.
    pub fn cells(steps: &[Vector]) -> u64 {
        let mut at = Vector::ZERO;
        let mut cells = HashSet::from([at]);
        for &step in steps {
            at += step;
            cells.insert(at);
        }
        cells.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::day09::parse;

    #[test]
    fn each_job_has_its_method() {
        let level = Level::current().unwrap();
        let label = |text, knots| method(&parse(text, level).unwrap(), Knots(knots), level);
        assert_eq!(label("R 31\nU 4", 2), "straight runs");
        assert_eq!(label("R 31\nU 4", 10), "SIMD lanes");
        assert_eq!(label("R 150\nU 4", 10), "SIMD lanes");
        assert_eq!(label("R 300\nU 4", 10), "line segments");
        assert_eq!(label("R 31\nU 4", 36), "tail stays put");
    }
}
