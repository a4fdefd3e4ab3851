//! The parsed input, and the length of the rope.

use super::bounds::Bounds;
use super::geometry::Vector;
use crate::Error;
use crate::text::grouped;

/// The most steps that a move can have.
pub(super) const MAX_STEPS: u32 = 4_000_000_000;

/// Where the head goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// `R`
    Right,
    /// `L`
    Left,
    /// `D`
    Down,
    /// `U`
    Up,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];

    pub(super) const fn letter(self) -> u8 {
        b"RLDU"[self as usize]
    }

    pub(super) const fn step(self) -> Vector {
        let (x, y) = [(1, 0), (-1, 0), (0, 1), (0, -1)][self as usize];
        Vector { x, y }
    }
}

/// One line of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the head goes.
    pub direction: Direction,
    /// How many cells it goes.
    pub steps: u32,
}

impl Move {
    /// From the head's cell before the move to its cell after it.
    pub(super) fn way(self) -> Vector {
        self.direction.step() * self.steps.into()
    }
}

/// A move of up to 31 steps in one byte: the steps, with the direction in the two bits above them.
pub(super) mod short {
    use super::{Direction, Move};

    pub const STEP_BITS: u32 = 5;
    pub const MAX_STEPS: u8 = (1 << STEP_BITS) - 1;
    /// The number of different short moves.
    pub const COUNT: usize = 4 << STEP_BITS;

    pub const fn pack(direction: Direction, steps: u8) -> u8 {
        (direction as u8) << STEP_BITS | steps
    }

    pub const fn unpack(byte: u8) -> Move {
        let direction = Direction::ALL[(byte >> STEP_BITS) as usize % 4];
        Move { direction, steps: (byte & MAX_STEPS) as u32 }
    }
}

/// The moves of the head: one or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves(pub(super) Stored);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stored {
    /// Every move is [`short`], as in real inputs.
    Short(Vec<u8>),
    Long(Vec<Move>),
}

impl Moves {
    pub(super) fn new(moves: Vec<Move>) -> Self {
        Self(if moves.iter().all(|m| m.steps <= short::MAX_STEPS.into()) {
            Stored::Short(moves.iter().map(|m| short::pack(m.direction, m.steps as u8)).collect())
        } else {
            Stored::Long(moves)
        })
    }

    /// The moves in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        (0..self.len()).map(|index| match &self.0 {
            Stored::Short(bytes) => short::unpack(bytes[index]),
            Stored::Long(moves) => moves[index],
        })
    }

    /// The steps of all moves together.
    pub fn steps(&self) -> u64 {
        self.iter().map(|m| u64::from(m.steps)).sum()
    }

    pub(super) fn len(&self) -> usize {
        match &self.0 {
            Stored::Short(bytes) => bytes.len(),
            Stored::Long(moves) => moves.len(),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::of(self.iter().map(Move::way))
    }
}

/// How many knots a rope has, head and tail included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knots(pub(super) u32);

impl Knots {
    const MOST: u32 = 1_000_000;

    /// A rope of `count` knots.
    ///
    /// # Errors
    /// [`Error::Refused`] unless `count` is from 1 to 1,000,000.
    pub fn new(count: u32) -> Result<Self, Error> {
        if (1..=Self::MOST).contains(&count) {
            return Ok(Self(count));
        }
        let most = grouped(Self::MOST.into());
        Err(Error::Refused(format!("expected 1 to {most} knots, found {count}")))
    }

    /// The number of knots.
    pub fn count(self) -> usize {
        self.0 as usize
    }
}
