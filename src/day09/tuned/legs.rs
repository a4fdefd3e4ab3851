//! Cutting a list of steps into equal *legs*, one for each byte, or *lane*, of a vector.
//!
//! Vector `t` must hold step `t` of every leg. With four lanes and legs of four steps:
//!
//! ```text
//! steps      a b c d  e f g h  i j k l  m n o p
//! vectors    a e i m  b f j n  c g k o  d h l p
//! ```
//!
//! That is a transposition, which the plain loop does byte by byte. Here it is done a *bar* of 16
//! vectors at a time. First 16 steps of each leg are copied into the bar, one leg after another.
//! Then the bar is *riffled* like a pack of cards: its bytes are cut into two halves, which are
//! interleaved, as in a [perfect shuffle](https://en.wikipedia.org/wiki/Faro_shuffle).
//!
//! ```text
//! once       a i b j  c k d l  e m f n  g o h p
//! twice      a e i m  b f j n  c g k o  d h l p
//! ```
//!
//! A riffle moves the top bit of each byte's position to the bottom. A position starts with the
//! bits of the lane above the bits of the step. So one riffle for each bit of the lane swaps the
//! two, and one for each bit of the step swaps them back.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

/// The vectors of a bar. This many steps of one leg are one copy of the narrowest vector.
pub(super) const BAR: usize = 16;

/// The next [`BAR`] steps of every leg.
pub(super) type Bar<S> = [<S as Simd>::u8s; BAR];

/// Gives each lane its leg of `steps`, which must fill a whole number of bars.
#[simd]
pub(super) fn into_lanes<S: Simd>(simd: S, steps: &[u8]) -> Vec<Bar<S>> {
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
pub(super) fn out_of_lanes<S: Simd>(_: S, bars: &[Bar<S>], steps: &mut [u8]) {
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

#[inline(always)]
fn riffle<S: Simd>(bar: &mut Bar<S>, times: u32) {
    for _ in 0..times {
        let before = *bar;
        for i in 0..BAR / 2 {
            (bar[2 * i], bar[2 * i + 1]) = before[i].interleave(before[BAR / 2 + i]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::at_every_level;

    fn assert_there_and_back<S: Simd>(simd: S) {
        let leg = 3 * BAR;
        let steps: Vec<u8> = (0..leg * S::u8s::LEN).map(|index| (index % 251) as u8).collect();
        let bars = into_lanes(simd, &steps);
        for (index, &step) in steps.iter().enumerate() {
            assert_eq!(bars.as_flattened()[index % leg][index / leg], step);
        }
        let mut again = vec![0; steps.len()];
        out_of_lanes(simd, &bars, &mut again);
        assert_eq!(again, steps);
    }

    #[test]
    fn each_lane_gets_one_leg() {
        at_every_level!(simd => assert_there_and_back(simd));
    }
}
