//! The size of the room.

use std::cmp::Ordering::{Greater, Less};
use std::fmt;

use crate::Error;
use crate::text::grouped;

/// The room's width and height, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Room {
    /// The room of real inputs, 101 by 103.
    pub const STANDARD: Self = Self { width: 101, height: 103 };
    /// The room of the puzzle's example.
    pub(super) const EXAMPLE: Self = Self { width: 11, height: 7 };
    pub(super) const LONGEST_SIDE: u32 = 1_000_000;

    /// A room of the given size.
    ///
    /// # Errors
    /// [`Error::Refused`] unless both sides are from 1 to 1,000,000.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let room = Self { width, height };
        if [width, height].iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side)) {
            return Ok(room);
        }
        let most = grouped(Self::LONGEST_SIDE.into());
        Err(Error::Refused(format!("expected room sides from 1 to {most}, found {room}")))
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The seconds after which all motion repeats: the least common multiple of the sides.
    pub fn cycle(self) -> u64 {
        let mut divisor = self.width;
        let mut rest = self.height;
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.area() / u64::from(divisor)
    }

    /// Whether robots that start at `places` are in the example's room, if no size is given.
    ///
    /// Chance puts four robots of the standard room into that corner 3 times in a billion. Fewer
    /// robots leave a quadrant empty and draw no picture, so their answers are alike in any room.
    pub(super) fn is_example_implied_by(
        mut places: impl ExactSizeIterator<Item = (u32, u32)>,
    ) -> bool {
        let Self { width, height } = Self::EXAMPLE;
        places.len() >= 4 && places.all(|(x, y)| x < width && y < height)
    }

    /// The smallest room that has all of `places`.
    pub(super) fn around(places: impl Iterator<Item = (u32, u32)>) -> Self {
        places.fold(Self { width: 1, height: 1 }, |room, (x, y)| Self {
            width: room.width.max(x + 1),
            height: room.height.max(y + 1),
        })
    }

    /// Whether `other` is no wider and no taller than this room.
    pub(super) fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    pub(super) fn longer_side(self) -> u32 {
        self.width.max(self.height)
    }

    pub(super) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The product of the numbers of `places` in the four quadrants.
    pub(super) fn safety_factor(self, places: impl Iterator<Item = (u32, u32)>) -> u128 {
        // The middle line of an odd side is in neither half.
        let half = |place: u32, side: u32| match (2 * place + 1).cmp(&side) {
            Less => Some(0),
            Greater => Some(1),
            _ => None,
        };
        let mut quadrants = [0; 4];
        for (x, y) in places {
            if let (Some(x), Some(y)) = (half(x, self.width), half(y, self.height)) {
                quadrants[2 * y + x] += 1;
            }
        }
        quadrants.iter().product()
    }
}

/// Such as `101x103`.
impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
