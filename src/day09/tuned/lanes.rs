//! Long ropes, with a stretch of the path in every byte of a vector.
//!
//! **Knots.** A knot's state is its gap to the knot ahead. The gap grows by that knot's step and
//! shrinks by its own, which `steps.rs` looks up from the gap. All knots act at once, each on the
//! step that its leader took a beat earlier, so none waits for another. The tail takes the same
//! steps as ever, only a few beats late.
//!
//! **Lanes.** The steps are cut into one stretch for each byte, or *lane*. A lane cannot know what
//! its rope looks like at first, so it guesses. Then all lanes run again, each from the rope that
//! its left neighbour ended with, until nothing changes. The first lane starts right and each pass
//! puts at least one more right, so the result is exact. A rope forgets its past once it is pulled
//! taut, so a few passes are usually enough, and the last stops early.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;

use super::steps::{self, closed_gap, pull};
use crate::day09::Knots;
use crate::simd::Compressed;

/// The knots pulled together: part 2's nine followers, whose gaps all fit in registers.
const GROUP: usize = 9;
/// The beats between two checks on whether a pass still changes anything.
const BAR: usize = 16;

/// One step for each lane, for each of [`BAR`] beats.
type Bar<S> = [<S as Simd>::u8s; BAR];

/// The steps of the tail when the head makes these short moves.
#[simd]
pub(super) fn tail_steps<S: Simd>(simd: S, moves: &[u8], knots: Knots) -> Vec<u8> {
    let mut steps = steps::of_head(simd, moves, GROUP + BAR * S::u8s::LEN);
    let followers = knots.count() - 1;
    for _ in 0..followers / GROUP {
        steps = follow_by::<S, GROUP>(simd, steps);
    }
    for _ in 0..followers % GROUP {
        steps = follow_by::<S, 1>(simd, steps);
    }
    steps
}

#[simd]
fn follow_by<S: Simd, const KNOTS: usize>(simd: S, mut steps: Vec<u8>) -> Vec<u8> {
    // Steps of nothing fill up the lanes and give the late tail time to finish.
    steps.resize((steps.len() + KNOTS).next_multiple_of(BAR * S::u8s::LEN), 0);
    let leader = into_lanes(simd, &steps);
    let tail = settle::<S, KNOTS>(simd, &leader);
    out_of_lanes(simd, &tail, &mut steps);

    let mut taken = Compressed::with_capacity(steps.len());
    for steps in steps.as_chunks::<64>().0 {
        let steps = u8x64::load_array_ref(simd, steps);
        taken.push(steps, steps.simd_ne(0).to_bitmask());
    }
    taken.into_bytes()
}

/// Runs passes until every lane starts as its left neighbour ends, and returns the tail's steps.
#[simd]
fn settle<S: Simd, const KNOTS: usize>(simd: S, leader: &[Bar<S>]) -> Vec<Bar<S>> {
    let mut tail = leader.to_vec();
    let mut gaps = [S::u8s::splat(simd, closed_gap::<S>()); KNOTS];
    let impossible = [S::u8s::splat(simd, u8::MAX); KNOTS];
    let mut last_pass = vec![impossible; leader.len()];
    'passes: loop {
        for ((leader, tail), last_pass) in leader.iter().zip(&mut tail).zip(&mut last_pass) {
            if are_equal::<S>(simd, &gaps, last_pass) {
                // The rest of this pass would repeat the last, and so would the whole next one.
                break 'passes;
            }
            *last_pass = gaps;
            for (&step, tail) in leader.iter().zip(tail) {
                *tail = beat::<S>(&mut gaps, step);
            }
        }
        for gap in &mut gaps {
            *gap = gap.shift_elements_right::<1>(closed_gap::<S>());
        }
    }
    tail
}

/// Moves every knot once, and returns the tail's step.
#[inline(always)]
fn beat<S: Simd>(gaps: &mut [S::u8s], mut ahead: S::u8s) -> S::u8s {
    for gap in gaps {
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

/// Gives each lane its stretch of `steps`: a piece of each is copied into a bar, then transposed.
#[simd]
fn into_lanes<S: Simd>(simd: S, steps: &[u8]) -> Vec<Bar<S>> {
    let pieces = steps.as_chunks::<BAR>().0;
    let count = pieces.len() / S::u8s::LEN;
    let mut bars = Vec::with_capacity(count);
    for index in 0..count {
        let mut bar = [S::u8s::splat(simd, 0); BAR];
        let mut at = index;
        for vector in &mut bar {
            for piece in vector.as_mut_slice().as_chunks_mut().0 {
                *piece = pieces[at];
                at += count;
            }
        }
        riffle::<S>(&mut bar, S::u8s::LEN.ilog2());
        bars.push(bar);
    }
    bars
}

/// The reverse of [`into_lanes`].
#[simd]
fn out_of_lanes<S: Simd>(_: S, bars: &[Bar<S>], steps: &mut [u8]) {
    let pieces = steps.as_chunks_mut::<BAR>().0;
    for (mut at, mut bar) in bars.iter().copied().enumerate() {
        riffle::<S>(&mut bar, BAR.ilog2());
        for vector in &bar {
            for piece in vector.as_slice().as_chunks().0 {
                pieces[at] = *piece;
                at += bars.len();
            }
        }
    }
}

/// Interleaves the two halves of the bar's bytes, `times` times. Each time moves the top bit of a
/// byte's position to the bottom, so `n` times transposes a matrix of 2ⁿ rows.
#[inline(always)]
fn riffle<S: Simd>(bar: &mut Bar<S>, times: u32) {
    for _ in 0..times {
        let before = *bar;
        for i in 0..BAR / 2 {
            (bar[2 * i], bar[2 * i + 1]) = before[i].interleave(before[BAR / 2 + i]);
        }
    }
}
