//! The box round the head's path. No knot ever leaves it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::geometry::Vector;
use super::moves::short;
use super::{Direction, Knots, Move};

/// This many short moves cannot carry the head past what an `i16` holds.
const MOVES_PER_LEG: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds {
    min: Vector,
    max: Vector,
}

impl Bounds {
    pub(super) fn of(moves: impl Iterator<Item = Move>) -> Self {
        let (mut bounds, mut head) = (Self::default(), Vector::ZERO);
        for Move { direction, steps } in moves {
            head += direction.step() * steps.into();
            bounds.include(head);
        }
        bounds
    }

    /// The same for short moves, a vector of them at a time.
    #[simd]
    pub(super) fn of_short<S: Simd>(simd: S, moves: &[u8]) -> Self {
        let (mut bounds, mut head) = (Self::default(), Vector::ZERO);
        for leg in moves.chunks(MOVES_PER_LEG) {
            let mut padded = [0; MOVES_PER_LEG];
            padded[..leg.len()].copy_from_slice(leg);
            let padded = &padded[..leg.len().next_multiple_of(S::u8s::LEN)];
            let x = Reach::along(simd, padded, Direction::Right, Direction::Left);
            let y = Reach::along(simd, padded, Direction::Down, Direction::Up);
            bounds.include(head + Vector { x: x.min, y: y.min });
            bounds.include(head + Vector { x: x.max, y: y.max });
            head += Vector { x: x.end, y: y.end };
        }
        bounds
    }

    /// Where the rope starts, counted from the top left corner.
    pub(super) fn start(self) -> Vector {
        Vector::ZERO - self.min
    }

    pub(super) fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x) + 1
    }

    pub(super) fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y) + 1
    }

    pub(super) fn area(self) -> u128 {
        u128::from(self.width()) * u128::from(self.height())
    }

    /// Whether the head stays too near for the tail to stir. Each knot's box is at least one cell
    /// smaller on every side than that of the knot ahead, until only the start is left.
    pub(super) fn pins_tail(self, knots: Knots) -> bool {
        [-self.min.x, -self.min.y, self.max.x, self.max.y].iter().all(|&far| far < knots.0.into())
    }

    fn include(&mut self, cell: Vector) {
        self.min = Vector { x: self.min.x.min(cell.x), y: self.min.y.min(cell.y) };
        self.max = Vector { x: self.max.x.max(cell.x), y: self.max.y.max(cell.y) };
    }
}

/// How far one leg goes along one axis.
struct Reach {
    min: i64,
    max: i64,
    end: i64,
}

impl Reach {
    #[inline(always)]
    fn along<S: Simd>(simd: S, moves: &[u8], forward: Direction, back: Direction) -> Self {
        let zero = S::i16s::splat(simd, 0);
        let (mut min, mut max, mut end) = (zero, zero, zero);
        for moves in moves.chunks_exact(S::u8s::LEN) {
            let moves = S::u8s::from_slice(simd, moves);
            let changes = steps_toward::<S>(moves, forward) - steps_toward::<S>(moves, back);
            // Summing pairs of moves halves the work; the first of a pair is found by going back.
            let pairs: S::i16s = changes.bitcast();
            let (first, second) = ((pairs << 8) >> 8, pairs >> 8);
            let sums = running_sums::<S>(first + second);
            let places = end + sums;
            min = min.min(places.min(places - second));
            max = max.max(places.max(places - second));
            end += sums[S::i16s::LEN - 1];
        }
        Self { min: min.reduce_min().into(), max: max.reduce_max().into(), end: end[0].into() }
    }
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
