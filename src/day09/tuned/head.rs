//! The head's steps, written straight into their lanes.
//!
//! The plain loop spells each move out step by step, and `legs.rs` would then deal the steps to the
//! lanes. Here a move costs one store, however long it is. It *marks* only its first step, in the
//! place that this step has among the lanes, and marks the top of each further lane that it runs
//! into. Then every blank takes the step above it, in all lanes at once. For `R 3`, `U 4`, `L 2`
//! and legs of four steps, where `-` is a step of nothing:
//!
//! ```text
//!             marked        filled
//! lane        0 1 2 3       0 1 2 3
//! vector 0    R U L .       R U L -
//! vector 1    . . - .       R U - -
//! vector 2    . . . .       R U - -
//! vector 3    U L . .       U L - -
//! ```
//!
//! The top of a lane that the head never reaches stays a step of nothing. A move of no steps leaves
//! a mark too, but the next move overwrites it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::legs::BAR;
use super::steps::byte_of;
use crate::day09::Direction;
use crate::day09::moves::short;

/// A place with no mark.
const BLANK: u8 = 0;
/// The mark of a step of nothing. Any other mark is this plus its step, and so is never blank.
const STILL: u8 = 128;
/// The moves that are loaded together, which was measured to be quicker than one by one.
const BATCH: usize = 8;

/// The head's steps in lanes, with at least `spare` steps of nothing after them.
#[simd]
pub(super) fn in_lanes<S: Simd>(simd: S, moves: &[u8], spare: usize) -> Vec<u8> {
    let lanes = S::u8s::LEN;
    let total: u32 = moves.iter().map(|&byte| short::unpack(byte).steps).sum();
    let mut places = vec![BLANK; (total as usize + spare + 1).next_multiple_of(BAR * lanes)];
    mark::<S>(moves, &mut places);

    let mut above = S::u8s::splat(simd, STILL);
    for vector in places.chunks_exact_mut(lanes) {
        let marks = S::u8s::from_slice(simd, vector);
        above = marks.simd_eq(BLANK).select(above, marks);
        (above - STILL).store_slice(vector);
    }
    places
}

/// Marks where each move begins, and where the last one ends. There must be a place for that.
#[inline(always)]
fn mark<S: Simd>(moves: &[u8], places: &mut [u8]) {
    let lanes = S::u8s::LEN;
    let marks = Direction::ALL.map(|direction| STILL.wrapping_add(byte_of::<S>(direction.step())));
    let mut at = 0;
    let mut mark_move = |byte: u8| {
        let mark = marks[usize::from(byte >> short::STEP_BITS) % marks.len()];
        places[at] = mark;
        at += usize::from(byte & short::MAX_STEPS) * lanes;
        while at >= places.len() {
            // Past the bottom of one lane comes the top of the next.
            at = at - places.len() + 1;
            places[at % lanes] = mark;
        }
    };
    let (batches, rest) = moves.as_chunks::<BATCH>();
    for &batch in batches {
        batch.into_iter().for_each(&mut mark_move);
    }
    rest.iter().copied().for_each(mark_move);
    places[at] = STILL;
}

#[cfg(test)]
mod tests {
    use super::super::legs::into_lanes;
    use super::super::{plain, steps};
    use super::*;
    use crate::simd::at_every_level;

    /// Short lists have legs that one move crosses whole, or ends exactly with.
    #[test]
    fn the_lanes_hold_the_moves_step_by_step() {
        for (count, longest) in (1..100).map(|count| (count, 31)).chain([(1, 0), (2000, 2)]) {
            let moves = plain::short_moves(count, longest);
            at_every_level!(simd => {
                let found = in_lanes(simd, &moves, 9);
                let mut steps = steps::bytes_of(simd, &plain::head_steps(&moves));
                assert!(found.len() >= steps.len() + 9);
                steps.resize(found.len(), 0);
                assert_eq!(found, into_lanes(simd, &steps), "{count} moves");
            });
        }
    }
}
