//! Any moves, as line segments.
//!
//! The plain loop takes as long as the moves have steps, and a move may have four thousand million.
//! But a path is a list of *segments*, each one step taken many times. Within a few steps of a
//! segment the knot behind is taut, and from then on it copies its leader. So only those few steps
//! are simulated, and the rest of the segment is taken over whole:
//!
//! ```text
//! head           R 1000                  U 1000
//! second knot    R 999       UR 1        U 998
//! third knot     R 998       UR 2        U 996
//! ```
//!
//! Doing so knot by knot gives the tail's path, whose cells `union.rs` counts.

use super::union::Union;
use crate::day09::geometry::Vector;
use crate::day09::{Knots, Move, Moves};

/// One step, taken `count` times. The step is kept small, since a path can have millions of these.
#[derive(Clone, Copy)]
pub(in crate::day09) struct Segment {
    step: [i8; 2],
    count: u64,
}

impl Segment {
    fn new(step: Vector, count: u64) -> Self {
        Self { step: [step.x as i8, step.y as i8], count }
    }

    fn step(self) -> Vector {
        Vector { x: self.step[0].into(), y: self.step[1].into() }
    }

    /// The way from its start to its end.
    pub(in crate::day09) fn way(self) -> Vector {
        self.step() * self.count
    }
}

/// Counts the cells that the tail visits.
pub(super) fn visited(moves: &Moves, knots: Knots) -> u64 {
    tail_cells(moves, knots, |_| {}).count()
}

/// The tail's cells. `inspect` sees the path of each knot from the head on, up to one that never
/// moves.
pub(in crate::day09) fn tail_cells(
    moves: &Moves,
    knots: Knots,
    mut inspect: impl FnMut(&[Segment]),
) -> Union {
    let segment = |m: Move| Segment::new(m.direction.step(), m.steps.into());
    let mut path: Vec<Segment> = moves.iter().map(segment).collect();
    inspect(&path);
    for _ in 1..knots.count() {
        if path.is_empty() {
            break;
        }
        path = follow(&path);
        inspect(&path);
    }
    Union::of_path(path.into_iter().map(Segment::way))
}

/// The path of the knot behind the one that takes `leader`.
fn follow(leader: &[Segment]) -> Vec<Segment> {
    let mut path: Vec<Segment> = Vec::with_capacity(leader.len());
    let mut extend = |step, count| match path.last_mut() {
        _ if step == Vector::ZERO => {}
        Some(last) if last.step() == step => last.count += count,
        _ => path.push(Segment::new(step, count)),
    };
    let mut gap = Vector::ZERO;
    for segment in leader {
        let step = segment.step();
        for left in (1..=segment.count).rev() {
            let own = (gap + step).pull();
            if own == step {
                // The gap stays as it is, so every later step of the segment goes the same way.
                extend(step, left);
                break;
            }
            extend(own, 1);
            gap += step - own;
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::super::plain;
    use super::*;

    #[test]
    fn following_segments_is_following_their_steps() {
        let mut steps = plain::head_steps(&plain::short_moves(300, 31));
        let equal_steps = steps.chunk_by(|a, b| a == b);
        let mut path: Vec<_> = equal_steps.map(|s| Segment::new(s[0], s.len() as u64)).collect();
        for _ in 0..12 {
            (path, steps) = (follow(&path), plain::follow(&steps));
            let spelled = path.iter().flat_map(|s| iter::repeat_n(s.step(), s.count as usize));
            assert_eq!(spelled.collect::<Vec<_>>(), steps);
        }
    }
}
