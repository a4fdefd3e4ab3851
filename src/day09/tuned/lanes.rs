//! Long ropes, with a part of the path in every byte of a vector.
//!
//! The plain loop takes the head's steps one by one, and for each pulls the knots one by one. Every
//! pull waits for the last. This method breaks both chains.
//!
//! # All knots at once
//! A knot's state is only its *gap* to the knot ahead. In one *beat*, each knot takes the step that
//! its gap pulls it by (see `steps.rs`), and then the gap grows by the step that the knot ahead
//! took in the same beat:
//!
//! ```text
//! own = pull(gap);   gap = gap + step_of_the_knot_ahead - own
//! ```
//!
//! No pull depends on another of the same beat. Each knot answers its leader one beat late, but it
//! sees the same gaps as ever and takes the same steps. So a rope with `n` knots behind the head
//! needs `n` more beats at the end, in which the head stands still.
//!
//! # All parts of the path at once
//! The steps are cut into one *leg* for each byte, or *lane*, of a vector (see `legs.rs`). A lane
//! cannot know the gaps that its leg starts with, so in the first *pass* it starts with them
//! closed. In each later pass it starts with the gaps that its left neighbour ended with. A rope
//! forgets its past once it is pulled taut, so a wrong start (`x`) is usually right (`-`) before
//! the leg ends:
//!
//! ```text
//!            lane 0      lane 1      lane 2      lane 3
//! pass 1     --------    xxx-----    xxxxxxxx    xx------
//! pass 2     --------    --------    --------    xxxx----
//! pass 3     ----        ----        ----        ----        and from here as in pass 2
//! ```
//!
//! The gaps are saved every 16 beats. When all lanes meet the gaps that they had there in the last
//! pass, the rest of this pass would repeat the last. Every lane then ends as it did before, so
//! each did start as its neighbour ends, and the steps are exact. Lane 0 is right from the start
//! and each pass puts at least one more lane right, so this always happens.
//!
//! The last knot's steps, without the beats in which it stood still, can lead the next knots in
//! turn. That is how a rope of any length is pulled.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;

use super::legs::{BAR, into_lanes, out_of_lanes};
use super::steps::{self, closed_gap, pull};
use crate::day09::Knots;
use crate::simd::Compressed;

/// The knots pulled together: part 2's nine followers, whose gaps all fit in registers.
const GROUP: usize = 9;
/// A byte that no gap has at any level, so that the first pass never seems to repeat one.
const IMPOSSIBLE_GAP: u8 = 128;

/// The steps of the tail when the head makes these short moves.
#[simd]
pub(super) fn tail_steps<S: Simd>(simd: S, moves: &[u8], knots: Knots) -> Vec<u8> {
    let mut steps = steps::of_head(simd, moves, GROUP + BAR * S::u8s::LEN);
    let followers = knots.count() - 1;
    for pulled in (0..followers).step_by(GROUP) {
        steps = follow_by(simd, steps, GROUP.min(followers - pulled));
    }
    steps
}

/// The steps of the knot that is `knots` behind the one that takes `steps`, up to [`GROUP`].
#[simd]
fn follow_by<S: Simd>(simd: S, mut steps: Vec<u8>, knots: usize) -> Vec<u8> {
    // Steps of nothing fill up the lanes and give the late tail time to finish.
    steps.resize((steps.len() + knots).next_multiple_of(BAR * S::u8s::LEN), 0);
    let leader = into_lanes(simd, &steps);
    // A whole group gets a copy of the loop in which the number of knots is a constant.
    let tail = match knots {
        GROUP => settle(simd, &leader, GROUP),
        fewer => settle(simd, &leader, fewer),
    };
    out_of_lanes(simd, &tail, &mut steps);

    let mut taken = Compressed::with_capacity(steps.len());
    for steps in steps.as_chunks::<64>().0 {
        let steps = u8x64::load_array_ref(simd, steps);
        taken.push(steps, steps.simd_ne(0).to_bitmask());
    }
    taken.into_bytes()
}

/// Runs passes until every lane starts as its left neighbour ends, and returns the tail's steps.
#[inline(always)]
fn settle<S: Simd>(simd: S, leader: &[u8], knots: usize) -> Vec<u8> {
    let lanes = S::u8s::LEN;
    let mut tail = vec![0; leader.len()];
    let mut gaps = [S::u8s::splat(simd, closed_gap::<S>()); GROUP];
    let impossible = [S::u8s::splat(simd, IMPOSSIBLE_GAP); GROUP];
    let mut last_pass = vec![impossible; leader.len() / (BAR * lanes)];
    'passes: loop {
        let bars = leader.chunks_exact(BAR * lanes).zip(tail.chunks_exact_mut(BAR * lanes));
        for ((leader, tail), last_pass) in bars.zip(&mut last_pass) {
            if are_equal::<S>(simd, &gaps, last_pass) {
                // The rest of this pass would repeat the last, and so would the whole next one.
                break 'passes;
            }
            *last_pass = gaps;
            for (steps, tail) in leader.chunks_exact(lanes).zip(tail.chunks_exact_mut(lanes)) {
                beat::<S>(&mut gaps, knots, S::u8s::from_slice(simd, steps)).store_slice(tail);
            }
        }
        for gap in &mut gaps {
            *gap = gap.shift_elements_right::<1>(closed_gap::<S>());
        }
    }
    tail
}

/// Moves the first `knots` knots once, and returns the last one's step.
#[inline(always)]
fn beat<S: Simd>(gaps: &mut [S::u8s; GROUP], knots: usize, mut ahead: S::u8s) -> S::u8s {
    // Slicing the array by `knots` would force it out of the registers.
    for (index, gap) in gaps.iter_mut().enumerate() {
        if index == knots {
            break;
        }
        let own = pull::<S>(*gap);
        *gap = *gap + ahead - own;
        ahead = own;
    }
    ahead
}

#[inline(always)]
fn are_equal<S: Simd>(simd: S, these: &[S::u8s], those: &[S::u8s]) -> bool {
    let mut differences = S::u8s::splat(simd, 0);
    for (&this, &that) in these.iter().zip(those) {
        differences |= this ^ that;
    }
    differences.simd_eq(0).all_true()
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    /// Moves of up to 3 steps seldom pull the rope taut, and so take many passes.
    #[test]
    fn the_tail_takes_the_steps_of_a_plain_rope() {
        for (count, longest) in [(1, 0), (9, 31), (3000, 3), (500, 31)] {
            let moves = plain::short_moves(count, longest);
            let mut expected = plain::head_steps(&moves);
            for knots in (1..=21).map(Knots) {
                at_every_level!(simd => {
                    assert_eq!(tail_steps(simd, &moves, knots), steps::bytes_of(simd, &expected));
                });
                expected = plain::follow(&expected);
            }
        }
    }
}
