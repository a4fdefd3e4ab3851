//! v1: a fold over the head's steps.
//!
//! The fold carries the knots and the set of cells visited so far. Each step makes a new rope from
//! the old one, knot by knot.

use std::collections::HashSet;
use std::iter;

use super::geometry::Vector;
use super::{Direction, Knots, Moves};
use crate::{Error, Limit};

pub(crate) const STEPS: Limit = Limit::new(5_000_000, "steps");
pub(crate) const WORK: Limit = Limit::new(200_000_000, "steps × knots");

/// Counts the cells that the tail visits.
///
/// # Errors
/// Declines past 5 × 10⁶ steps, or 2 × 10⁸ steps times knots.
pub fn visited(moves: &Moves, knots: Knots) -> Result<u64, Error> {
    let steps = u128::from(moves.steps());
    STEPS.decline_past(steps)?;
    WORK.decline_past(steps * knots.count() as u128)?;

    let start = (vec![Vector::ZERO; knots.count()], HashSet::from([Vector::ZERO]));
    let directions = moves.iter().flat_map(|m| iter::repeat_n(m.direction, m.steps as usize));
    let (_, visited) = directions.fold(start, |(rope, mut visited), direction| {
        let rope = pulled(rope, direction);
        visited.extend(rope.last());
        (rope, visited)
    });
    Ok(visited.len() as u64)
}

fn pulled(rope: Vec<Vector>, direction: Direction) -> Vec<Vector> {
    let follow = |ahead: &mut Option<Vector>, knot: Vector| {
        *ahead = Some(knot + ahead.map_or(direction.step(), |ahead| (ahead - knot).pull()));
        *ahead
    };
    rope.into_iter().scan(None, follow).collect()
}
