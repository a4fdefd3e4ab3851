//! Where the head stops after each short move, and the box round those cells.
//!
//! The plain loop adds each move to the last place. On one axis that is a
//! [prefix sum](https://en.wikipedia.org/wiki/Prefix_sum) of the moves' changes, which a vector
//! finds by adding itself shifted by 1 element, then by 2, by 4 and so on. The changes fit in
//! bytes, but the sums need 16 bits. So two neighbouring changes are read as one 16-bit element and
//! added first, which also halves the work:
//!
//! ```text
//! changes of x        4  0   -3  0    0  2    5 -1
//! pairs                  4      -3       2       4
//! + shifted by 1         4       1      -1       6
//! + shifted by 2         4       1       3       7     the place after each pair
//! - second of pair    4       1       1       8        the place halfway through it
//! interleaved         4  4    1  1    1  3    8  7
//! ```
//!
//! The last sum of each vector is added to all of the next.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::day09::Direction;
use crate::day09::bounds::Bounds;
use crate::day09::geometry::Vector;
use crate::day09::moves::short;

/// The head's places: the start, then one for each move, then the last again as padding.
pub(super) struct Trace {
    pub(super) xs: Vec<i16>,
    pub(super) ys: Vec<i16>,
    pub(super) bounds: Bounds,
}

impl Trace {
    /// Fails if the head goes further than an `i16` holds.
    #[simd]
    pub(super) fn of<S: Simd>(simd: S, moves: &[u8]) -> Option<Self> {
        let mut padded = Vec::with_capacity(moves.len() + S::u8s::LEN);
        padded.extend_from_slice(moves);
        padded.resize(moves.len().next_multiple_of(S::u8s::LEN), 0);
        let (xs, left, right) = along(simd, &padded, Direction::Right, Direction::Left)?;
        let (ys, top, bottom) = along(simd, &padded, Direction::Down, Direction::Up)?;
        let min = Vector { x: left, y: top };
        let max = Vector { x: right, y: bottom };
        Some(Self { xs, ys, bounds: Bounds { min, max } })
    }
}

/// The places on one axis, and the least and greatest of them.
#[inline(always)]
fn along<S: Simd>(
    simd: S,
    moves: &[u8],
    forward: Direction,
    back: Direction,
) -> Option<(Vec<i16>, i64, i64)> {
    let zero = S::i16s::splat(simd, 0);
    let mut min = zero;
    let mut max = zero;
    let mut reached = zero;
    let mut places = vec![0; 1 + moves.len()];
    for (moves, places) in
        moves.chunks_exact(S::u8s::LEN).zip(places[1..].chunks_exact_mut(S::u8s::LEN))
    {
        let moves = S::u8s::from_slice(simd, moves);
        let changes = steps_toward::<S>(moves, forward) - steps_toward::<S>(moves, back);

        let pairs: S::i16s = changes.bitcast();
        let low = (pairs << 8) >> 8;
        let high = pairs >> 8;
        let (first, second) =
            if cfg!(target_endian = "little") { (low, high) } else { (high, low) };
        let sums = running_sums::<S>(first + second);
        let halfway = reached + sums - second;
        let whole = reached + sums;
        reached += sums[S::i16s::LEN - 1];

        min = min.min(halfway.min(whole));
        max = max.max(halfway.max(whole));
        let (early, late) = places.split_at_mut(S::i16s::LEN);
        halfway.zip_low(whole).store_slice(early);
        halfway.zip_high(whole).store_slice(late);
    }
    // A sum cannot wrap without first coming within one move of the edge.
    let safe = i64::from(i16::MAX) - i64::from(short::MAX_STEPS);
    let min = min.reduce_min().into();
    let max = max.reduce_max().into();
    (-safe <= min && max <= safe).then_some((places, min, max))
}

/// The steps of the moves in `direction`, and 0 for the others.
#[inline(always)]
fn steps_toward<S: Simd>(moves: S::u8s, direction: Direction) -> S::u8s {
    let is_toward = (moves & !short::MAX_STEPS).simd_eq(short::pack(direction, 0));
    is_toward.select(moves & short::MAX_STEPS, S::u8s::splat(moves.token(), 0))
}

/// Each element plus all before it. A shift past the vector's end adds nothing.
#[inline(always)]
fn running_sums<S: Simd>(mut sums: S::i16s) -> S::i16s {
    sums += sums.shift_elements_right::<1>(0);
    sums += sums.shift_elements_right::<2>(0);
    sums += sums.shift_elements_right::<4>(0);
    sums += sums.shift_elements_right::<8>(0);
    sums + sums.shift_elements_right::<16>(0)
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    #[test]
    fn the_trace_has_the_head_after_each_move() {
        for moves in [1, 2, 63, 64, 65, 1000].map(|count| plain::short_moves(count, 31)) {
            let unpacked = || moves.iter().map(|&byte| short::unpack(byte));
            at_every_level!(simd => {
                let trace = Trace::of(simd, &moves).unwrap();
                let mut head = Vector::ZERO;
                for (done, m) in (1..).zip(unpacked()) {
                    head += m.direction.step() * m.steps.into();
                    assert_eq!(Vector { x: trace.xs[done].into(), y: trace.ys[done].into() }, head);
                }
                assert_eq!(trace.bounds, Bounds::of(unpacked().map(|each| each.way())));
            });
        }
    }
}
