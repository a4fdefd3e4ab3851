//! Looking for the outline at one second, in a room of any size.
//!
//! A room can be too large for a grid, so its tiles, row after row, are wound round a ring of bits
//! sized by the number of robots. There the outline is a fixed set of offsets from its corner, and
//! ANDing the ring with itself at those offsets tests 64 corners at once. Tiles may share a bit, so
//! a corner that passes is then checked against the robots themselves.

use std::collections::HashSet;

use crate::day14::{Robot, Room, outline};

const BITS_PER_ROBOT: u64 = 32;

pub(super) struct Frame {
    room: Room,
    second: u64,
    /// The robots, with their starts moved on to `second`.
    robots: Vec<Robot>,
    ring: Ring,
    /// The outline's tiles, as distances along the ring from its corner.
    offsets: Vec<usize>,
}

impl Frame {
    /// The frame of second 0.
    pub(super) fn new(robots: Vec<Robot>, room: Room) -> Self {
        let bits = room.area().min(BITS_PER_ROBOT * robots.len() as u64);
        let ring = Ring(vec![0; bits.div_ceil(64).next_power_of_two() as usize]);
        let offsets = outline::tiles().map(|tile| position(room, tile)).collect();
        Self { room, second: 0, robots, ring, offsets }
    }

    /// Moves on to a later second.
    pub(super) fn go_to(&mut self, second: u64) {
        let Self { room, robots, .. } = self;
        match second - std::mem::replace(&mut self.second, second) {
            1 => robots.iter_mut().for_each(|robot| robot.step(*room)),
            seconds => robots.iter_mut().for_each(|robot| {
                (robot.x.start, robot.y.start) = robot.at(seconds, *room);
            }),
        }
    }

    pub(super) fn has_outline(&mut self) -> bool {
        let Self { room, robots, ring, offsets, .. } = self;
        let places = || robots.iter().map(|robot| robot.place());
        ring.0.fill(0);
        places().for_each(|place| ring.set(position(*room, place)));

        let corners_from = |first: usize| {
            let still_possible = |corners: u64, offset: &usize| {
                Some(corners & ring.word_at(first.wrapping_add(*offset))).filter(|&left| left != 0)
            };
            offsets.iter().try_fold(u64::MAX, still_possible)
        };
        if (0..ring.0.len()).all(|word| corners_from(64 * word).is_none()) {
            return false;
        }

        let covered: HashSet<(u32, u32)> = places().collect();
        covered.iter().any(|&(left, top)| {
            outline::tiles().all(|(x, y)| covered.contains(&(left + x, top + y)))
        })
    }
}

fn position(room: Room, (x, y): (u32, u32)) -> usize {
    y.wrapping_mul(room.width).wrapping_add(x) as usize
}

/// Bits whose positions wrap round. The number of words is a power of two.
struct Ring(Vec<u64>);

impl Ring {
    fn index(&self, position: usize) -> usize {
        (position / 64) & (self.0.len() - 1)
    }

    fn set(&mut self, position: usize) {
        let index = self.index(position);
        self.0[index] |= 1 << (position % 64);
    }

    /// The 64 bits from `position` on.
    fn word_at(&self, position: usize) -> u64 {
        let [low, high] =
            [0, 64].map(|on| u128::from(self.0[self.index(position.wrapping_add(on))]));
        ((high << 64 | low) >> (position % 64)) as u64
    }
}
