//! Cells of the plane, and the rule that pulls a knot.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A cell, or the way from one cell to another. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Vector {
    pub(super) x: i64,
    pub(super) y: i64,
}

impl Vector {
    pub(super) const ZERO: Self = Self { x: 0, y: 0 };

    /// The step of a knot when the knot ahead is this far from it.
    pub(super) const fn pull(self) -> Self {
        if self.x.abs() <= 1 && self.y.abs() <= 1 {
            Self::ZERO
        } else {
            Self { x: self.x.signum(), y: self.y.signum() }
        }
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<u64> for Vector {
    type Output = Self;
    fn mul(self, times: u64) -> Self {
        Self { x: self.x * times as i64, y: self.y * times as i64 }
    }
}
