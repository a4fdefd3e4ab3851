//! v2: knots moved in place, and a bitmap of the cells.
//!
//! A knot that stays put leaves all those behind it where they are, so a step can stop there. No
//! knot leaves the box round the head's path, so a bit for each cell of that box replaces hashing.

use super::geometry::Vector;
use super::{Knots, Move, Moves};
use crate::{Error, Limit};

pub(crate) const AREA: Limit = Limit::new(2_000_000_000, "cells spanned");
pub(crate) const WORK: Limit = Limit::new(1_000_000_000, "steps × knots");

/// Counts the cells that the tail visits.
///
/// # Errors
/// Declines past a box of 2 × 10⁹ cells, or 10⁹ steps times knots.
pub fn visited(moves: &Moves, knots: Knots) -> Result<u64, Error> {
    let bounds = moves.bounds();
    AREA.decline_past(bounds.area())?;
    WORK.decline_past(u128::from(moves.steps()) * knots.count() as u128)?;

    let mut bitmap = vec![0_u64; bounds.area().div_ceil(64) as usize];
    let mut visited = 0;
    let mut visit = |cell: Vector| {
        let index = (cell.y as u64 * bounds.width() + cell.x as u64) as usize;
        let word = &mut bitmap[index / 64];
        let bit = 1 << (index % 64);
        visited += u64::from(*word & bit == 0);
        *word |= bit;
    };

    let mut rope = vec![bounds.start(); knots.count()];
    visit(bounds.start());
    for Move { direction, steps } in moves.iter() {
        for _ in 0..steps {
            if let Some(tail) = step(&mut rope, direction.step()) {
                visit(tail);
            }
        }
    }
    Ok(visited)
}

/// Moves the head, and returns the tail's new cell if it moved too.
fn step(rope: &mut [Vector], head_step: Vector) -> Option<Vector> {
    let (head, followers) = rope.split_first_mut()?;
    *head += head_step;
    followers.iter_mut().try_fold(*head, |ahead, knot| {
        let step = (ahead - *knot).pull();
        *knot += step;
        (step != Vector::ZERO).then_some(*knot)
    })
}
