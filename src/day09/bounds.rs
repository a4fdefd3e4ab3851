//! The box round the head's path. No knot ever leaves it.

use super::geometry::Vector;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds {
    pub(super) min: Vector,
    pub(super) max: Vector,
}

impl Bounds {
    /// The box round a path from the origin, given the way from each corner to the next.
    pub(super) fn of(ways: impl Iterator<Item = Vector>) -> Self {
        let mut bounds = Self::default();
        let mut head = Vector::ZERO;
        for way in ways {
            head += way;
            bounds.include(head);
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

    fn include(&mut self, cell: Vector) {
        self.min = Vector { x: self.min.x.min(cell.x), y: self.min.y.min(cell.y) };
        self.max = Vector { x: self.max.x.max(cell.x), y: self.max.y.max(cell.y) };
    }
}
