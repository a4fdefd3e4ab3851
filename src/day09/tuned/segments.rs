//! Any moves, as line segments.
//!
//! A path is a list of stretches, each some equal steps. Within two steps of a stretch the knot
//! behind is taut and copies its leader, so its path follows stretch by stretch, however long they
//! are. Doing so knot by knot gives the tail's path, whose cells `union.rs` counts.

use super::union::{Span, Union};
use crate::day09::geometry::Vector;
use crate::day09::{Knots, Move, Moves};

/// One step, taken `count` times.
#[derive(Clone, Copy)]
pub(in crate::day09) struct Stretch {
    pub(in crate::day09) step: Vector,
    pub(in crate::day09) count: u64,
}

/// Counts the cells that the tail visits.
pub(in crate::day09) fn visited(moves: &Moves, knots: Knots) -> u64 {
    let cells = cells(&tail_path(moves, knots, |_| {}));
    cells.count()
}

/// The tail's path. `inspect` sees that of each knot from the head on, up to one that never moves.
pub(in crate::day09) fn tail_path(
    moves: &Moves,
    knots: Knots,
    mut inspect: impl FnMut(&[Stretch]),
) -> Vec<Stretch> {
    let stretch = |m: Move| Stretch { step: m.direction.step(), count: m.steps.into() };
    let mut path: Vec<Stretch> = moves.iter().map(stretch).collect();
    inspect(&path);
    for _ in 1..knots.count() {
        if path.is_empty() {
            break;
        }
        path = follow(&path);
        inspect(&path);
    }
    path
}

/// The path of the knot behind the one that takes `leader`.
fn follow(leader: &[Stretch]) -> Vec<Stretch> {
    let mut path: Vec<Stretch> = Vec::with_capacity(leader.len());
    let mut extend = |step, count| match path.last_mut() {
        _ if step == Vector::ZERO => {}
        Some(last) if last.step == step => last.count += count,
        _ => path.push(Stretch { step, count }),
    };
    let mut gap = Vector::ZERO;
    for &Stretch { step, count } in leader {
        for left in (1..=count).rev() {
            let own = (gap + step).pull();
            if own == step {
                // The gap stays as it is, so every later step of the stretch goes the same way.
                extend(step, left);
                break;
            }
            extend(own, 1);
            gap += step - own;
        }
    }
    path
}

/// The cells of a path. Diagonals, which only corners make and the rope's length bounds, go in
/// cell by cell.
pub(in crate::day09) fn cells(path: &[Stretch]) -> Union {
    let (mut rows, mut columns) = (vec![Span::row(Vector::ZERO, Vector::ZERO)], Vec::new());
    let mut at = Vector::ZERO;
    for &Stretch { step, count } in path {
        let end = at + step * count;
        if step.y == 0 {
            rows.push(Span::row(at, end));
        } else if step.x == 0 {
            columns.push(Span::column(at, end));
        } else {
            rows.extend((1..=count).map(|taken| at + step * taken).map(|c| Span::row(c, c)));
        }
        at = end;
    }
    Union::new(rows, columns)
}
