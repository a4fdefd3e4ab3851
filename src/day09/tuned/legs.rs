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
//! vectors at a time, from a *piece* of 16 steps of each leg.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::simd::{transpose_groups, transposed};

/// The vectors of a bar. This many steps of one leg are one copy of the narrowest vector.
pub(super) const BAR: usize = 16;

/// Gives each lane its leg of `steps`, which must fill a whole number of bars. The result is the
/// bytes of one vector after another.
#[simd]
pub(super) fn into_lanes<S: Simd>(simd: S, steps: &[u8]) -> Vec<u8> {
    let pieces = steps.as_chunks::<BAR>().0;
    let count = pieces.len() / S::u8s::LEN;
    let mut vectors = Vec::with_capacity(steps.len());
    for index in 0..count {
        for vector in transposed(simd, |lane| &pieces[lane * count + index]) {
            vectors.extend_from_slice(vector.as_slice());
        }
    }
    vectors
}

/// The reverse of [`into_lanes`].
#[simd]
pub(super) fn out_of_lanes<S: Simd>(simd: S, vectors: &[u8], steps: &mut [u8]) {
    let lanes = S::u8s::LEN;
    let pieces = steps.as_chunks_mut::<BAR>().0;
    let count = pieces.len() / lanes;
    for (index, bytes) in vectors.chunks_exact(BAR * lanes).enumerate() {
        let mut bar = [S::u8s::splat(simd, 0); BAR];
        for (vector, bytes) in bar.iter_mut().zip(bytes.chunks_exact(lanes)) {
            *vector = S::u8s::from_slice(simd, bytes);
        }
        // The first vector now has the pieces of lanes 0, 16, 32 and 48, as far as it reaches.
        for (first_lane, vector) in transpose_groups::<S>(bar).iter().enumerate() {
            for (group, piece) in vector.as_slice().as_chunks().0.iter().enumerate() {
                let lane = first_lane + group * BAR;
                pieces[lane * count + index] = *piece;
            }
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
        let vectors = into_lanes(simd, &steps);
        for (index, &step) in steps.iter().enumerate() {
            assert_eq!(vectors[index % leg * S::u8s::LEN + index / leg], step);
        }
        let mut again = vec![0; steps.len()];
        out_of_lanes(simd, &vectors, &mut again);
        assert_eq!(again, steps);
    }

    #[test]
    fn each_lane_gets_one_leg() {
        at_every_level!(simd => assert_there_and_back(simd));
    }
}
