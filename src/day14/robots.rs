//! The parsed input.

use super::squad::{self, Squad};
use super::{Room, outline};

/// A robot's motion along one axis. Both numbers are less than the room's side: a velocity of -1
/// in a room 101 wide is a speed of 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Motion {
    /// The place at second 0.
    pub start: u32,
    /// The tiles that it moves forward each second.
    pub speed: u32,
}

impl Motion {
    /// The place at `second`, in a room with this `side`.
    pub(super) fn at(self, second: u64, side: u32) -> u32 {
        let side = u64::from(side);
        ((u64::from(self.start) + u64::from(self.speed) * (second % side)) % side) as u32
    }

    /// Moves the start on by one second.
    pub(super) fn step(&mut self, side: u32) {
        self.start += self.speed;
        if self.start >= side {
            self.start -= side;
        }
    }
}

/// One line of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Robot {
    /// From left to right.
    pub x: Motion,
    /// From top to bottom.
    pub y: Motion,
}

impl Robot {
    pub(super) fn place(self) -> (u32, u32) {
        (self.x.start, self.y.start)
    }

    pub(super) fn at(self, second: u64, room: Room) -> (u32, u32) {
        (self.x.at(second, room.width), self.y.at(second, room.height))
    }

    pub(super) fn step(&mut self, room: Room) {
        self.x.step(room.width);
        self.y.step(room.height);
    }
}

/// A room and its robots: one or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Robots {
    pub(super) stored: Stored,
    pub(super) len: usize,
    /// Whether the room is the example's only because the robots all start inside that.
    pub(crate) is_room_inferred: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stored {
    /// In the standard room, where every number fits a byte.
    Standard(Vec<Squad>),
    Other(Room, Vec<Robot>),
}

impl Robots {
    pub(super) fn new(robots: Vec<Robot>, room: Room) -> Self {
        let len = robots.len();
        let stored = match room {
            Room::STANDARD => Stored::Standard(robots.chunks(squad::SIZE).map(squad_of).collect()),
            room => Stored::Other(room, robots),
        };
        Self { stored, len, is_room_inferred: false }
    }

    /// The room that they move in.
    pub fn room(&self) -> Room {
        match self.stored {
            Stored::Standard(_) => Room::STANDARD,
            Stored::Other(room, _) => room,
        }
    }

    /// The robots, in the input's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Robot> + '_ {
        (0..self.len).map(|index| match &self.stored {
            Stored::Standard(squads) => robot_in(&squads[index / squad::SIZE], index % squad::SIZE),
            Stored::Other(_, robots) => robots[index],
        })
    }

    /// Whether the robots are taken to be in the example's room, if no size is given.
    pub(super) fn are_like_the_example(&self) -> bool {
        Room::is_example_implied_by(self.iter().map(Robot::place))
    }

    /// Whether the outline fits the room and there are robots enough to cover it.
    pub(super) fn could_form_picture(&self) -> bool {
        let Room { width, height } = self.room();
        self.len >= outline::LENGTH && width >= outline::WIDTH && height >= outline::HEIGHT
    }

    /// The steps that all robots take in one cycle.
    pub(super) fn cycle_work(&self) -> u128 {
        self.len as u128 * u128::from(self.room().cycle())
    }
}

fn squad_of(robots: &[Robot]) -> Squad {
    let mut squad = Squad::standing_at_origin(robots.len());
    for (lane, Robot { x, y }) in robots.iter().enumerate() {
        squad.x.set(lane, x.start, x.speed);
        squad.y.set(lane, y.start, y.speed);
    }
    squad
}

fn robot_in(squad: &Squad, lane: usize) -> Robot {
    let motion = |(start, speed)| Motion { start, speed };
    Robot { x: motion(squad.x.get(lane)), y: motion(squad.y.get(lane)) }
}
