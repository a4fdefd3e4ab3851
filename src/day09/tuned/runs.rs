//! Two knots, a whole move at a time.
//!
//! The plain loop moves the head, pulls the tail and marks a cell, for every step. But during a
//! move the tail first waits for up to two steps, and from then on takes each cell that the head
//! has just left. So it visits one straight *run* of cells, on the head's own line:
//!
//! ```text
//! before R 5    . T . . . . .       The tail is level with the head, so it waits one step.
//!               . H . . . . .
//!
//! after R 5     . . . . . . .       Then it visits the run of four cells from `#` to `T`.
//!               . . # # # T H
//! ```
//!
//! A run is a few neighbouring bits, so marking it is one OR. Three things make that work:
//!
//! 1. `trace.rs` finds where the head is before and after each move.
//! 2. `effects.rs` looks up the run's bits, from the move and from where the tail is.
//! 3. `squares.rs` stores the cells so that vertical runs are neighbouring bits too.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::effects::Tail;
use super::squares::Squares;
use super::trace::Trace;

/// Counts the cells that the second knot visits.
#[simd]
pub(super) fn visited<S: Simd>(simd: S, moves: &[u8], trace: &Trace) -> u64 {
    let mut squares = Squares::new::<S>(trace.bounds);
    squares.mark(squares.address([0, 0], [0, 0]), 1);

    // The addresses do not depend on the tail, so they get a loop of their own, which vectorises.
    let ends = trace.xs.windows(2).zip(trace.ys.windows(2));
    let mut addresses = vec![0; trace.xs.len() - 1];
    for (address, (xs, ys)) in addresses.iter_mut().zip(ends) {
        *address = squares.address([xs[0], xs[1]], [ys[0], ys[1]]);
    }

    let mut tail = Tail::UNDER_HEAD;
    for (&byte, &address) in moves.iter().zip(&addresses) {
        squares.mark(address, tail.follow(byte));
    }
    squares.count(simd)
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    #[test]
    fn runs_cover_the_cells_of_the_second_knot() {
        for (count, longest) in [(1, 0), (50, 2), (300, 31), (1000, 9)] {
            let moves = plain::short_moves(count, longest);
            let expected = plain::cells(&plain::follow(&plain::head_steps(&moves)));
            at_every_level!(simd => {
                assert_eq!(visited(simd, &moves, &Trace::of(simd, &moves).unwrap()), expected);
            });
        }
    }
}
