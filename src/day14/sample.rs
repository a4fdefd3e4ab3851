//! Seeded inputs: robots are placed as they are at the picture's second, then run back to 0.

use std::collections::HashSet;
use std::fmt::Write;

use super::{Motion, Room, outline};
use crate::random::Random;
use crate::text::grouped;
use crate::{Error, Limit};

pub(crate) const LIMIT: Limit = super::ROBOTS;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Typical,
    NoPicture,
    /// A bare outline at another second, as well as the tree.
    TwoPictures,
    /// The outline lacks one tile.
    Gap,
    /// The outline runs over an edge of the room.
    Wrapped,
    /// The outline touches two edges of the room.
    Corner,
    /// The picture's robots all move alike, so that it shows at many seconds.
    Rigid,
    /// Many robots are copies of others.
    Stacked,
    Crowded,
    /// Velocities far larger than the room.
    Fast,
    /// A room of another size.
    OtherRoom,
    /// No two robots share a tile at the picture's second, as in real inputs. From 500 robots on in
    /// the standard room, it is also the first such second.
    NoOverlap,
    /// An outline with a gap stands still in a room about 64 wide. Two robots are on each of its
    /// tiles, so that no count of a row or column rules out any second.
    StillGap,
    /// The same, and also a whole outline that stands across the room's right edge.
    StillWrapped,
    /// Like `StillGap`, but all robots move as one.
    GlidingGap,
}

impl Shape {
    /// Whether every frame nearly has the outline.
    fn is_decoy(self) -> bool {
        matches!(self, Self::StillGap | Self::StillWrapped | Self::GlidingGap)
    }
}

pub(crate) const SHAPES: &[(&str, Shape)] = &[
    ("typical", Shape::Typical),
    ("no-picture", Shape::NoPicture),
    ("two-pictures", Shape::TwoPictures),
    ("gap", Shape::Gap),
    ("wrapped", Shape::Wrapped),
    ("corner", Shape::Corner),
    ("rigid", Shape::Rigid),
    ("stacked", Shape::Stacked),
    ("crowded", Shape::Crowded),
    ("fast", Shape::Fast),
    ("other-room", Shape::OtherRoom),
    ("no-overlap", Shape::NoOverlap),
    ("still-gap", Shape::StillGap),
    ("still-wrapped", Shape::StillWrapped),
    ("gliding-gap", Shape::GlidingGap),
];

const REAL_ROBOTS: u32 = 500;
const REAL_SPEED: u32 = 99;
const DECOY_ROBOTS: u32 = 2 * (outline::LENGTH as u32 - 1);

/// The tree's rows from the top, as tiles on each side of its axis. With the outline it takes 353
/// robots, like the picture of a real input.
const TREE: [u32; 25] =
    [0, 1, 0, 1, 2, 3, 4, 2, 3, 4, 5, 6, 7, 4, 5, 6, 7, 8, 9, 10, 11, 1, 1, 1, 1];
const TREE_TOP: u32 = 4;

pub(crate) fn generate(
    random: &mut Random,
    shape: Shape,
    count: Option<u32>,
    room: Option<Room>,
    second: Option<u64>,
) -> Result<String, Error> {
    let room = room.unwrap_or_else(|| match shape {
        Shape::OtherRoom => {
            Room { width: random.within(28..=120), height: random.within(30..=120) }
        }
        _ if shape.is_decoy() => {
            let width = random.within(63..=65);
            Room { width, height: width - 1 }
        }
        _ => Room::STANDARD,
    });
    let count = count.unwrap_or_else(|| match shape {
        Shape::Stacked | Shape::Crowded => random.within(900..=3000),
        Shape::StillGap | Shape::GlidingGap => DECOY_ROBOTS,
        Shape::StillWrapped => DECOY_ROBOTS + outline::LENGTH as u32,
        _ => REAL_ROBOTS,
    }) as usize;
    let outline_fits =
        count >= outline::LENGTH && room.width >= outline::WIDTH && room.height >= outline::HEIGHT;
    let has_picture = outline_fits && shape != Shape::NoPicture && !shape.is_decoy();
    if let Some(second) = second.filter(|&second| !has_picture || second >= room.cycle()) {
        return Err(Error::Refused(format!(
            "cannot put a picture at second {second}: that takes a shape with a picture, 124 \
             robots, a room of at least 31x33 and a second within its cycle of {}",
            room.cycle()
        )));
    }

    if shape == Shape::NoOverlap && count as u64 > room.area() {
        return Err(Error::Refused(format!(
            "cannot give {} robots a tile each in a room of {room}; lower the count to {} or less",
            grouped(count as u128),
            grouped(room.area().into())
        )));
    }

    // With fewer robots or more room, frames without overlaps are too common to avoid. At puzzle
    // size only a few scenes in a hundred have one by chance.
    let must_be_first_apart =
        shape == Shape::NoOverlap && room == Room::STANDARD && count >= REAL_ROBOTS as usize;
    loop {
        let mut scene = Scene { random, shape, room, lines: Vec::new() };
        let second = if has_picture { scene.add_pictures(second) } else { 0 };
        if outline_fits && shape.is_decoy() {
            scene.add_decoys();
        }
        scene.fill_to(count, second);
        if !must_be_first_apart || scene.overlaps_until(second) {
            return Ok(scene.into_text());
        }
    }
}

fn tree() -> impl Iterator<Item = (u32, u32)> {
    let axis = outline::WIDTH / 2;
    let rows = (TREE_TOP..).zip(TREE);
    rows.flat_map(move |(y, reach)| (axis - reach..=axis + reach).map(move |x| (x, y)))
}

/// Where a robot is after `seconds`, along an axis of `side` tiles.
fn moved(start: u32, velocity: i64, seconds: u64, side: u32) -> u32 {
    Motion { start, speed: velocity.rem_euclid(side.into()) as u32 }.at(seconds, side)
}

struct Scene<'a> {
    random: &'a mut Random,
    shape: Shape,
    room: Room,
    /// x, y, dx and dy of each robot.
    lines: Vec<[i64; 4]>,
}

impl Scene<'_> {
    /// Adds the shape's pictures, and returns the second of the one with the tree.
    fn add_pictures(&mut self, second: Option<u64>) -> u64 {
        let second = second.unwrap_or_else(|| self.random.below(self.room.cycle()));
        self.add_picture(outline::tiles().chain(tree()), second);
        if self.shape == Shape::TwoPictures {
            let second = self.random.below(self.room.cycle());
            self.add_picture(outline::tiles(), second);
        }
        second
    }

    fn add_picture(&mut self, tiles: impl Iterator<Item = (u32, u32)>, second: u64) {
        let left = self.first_line(self.room.width - outline::WIDTH);
        let top = self.first_line(self.room.height - outline::HEIGHT);
        let gap = (self.shape == Shape::Gap).then(|| self.random.below(outline::LENGTH as u64));
        let shared = (self.shape == Shape::Rigid).then(|| self.velocity());
        for (_, (x, y)) in (0..).zip(tiles).filter(|&(index, _)| Some(index) != gap) {
            let velocity = shared.unwrap_or_else(|| self.velocity());
            self.add_robot((left + x, top + y), velocity, second);
        }
    }

    fn add_decoys(&mut self) {
        let velocity = if self.shape == Shape::GlidingGap { self.velocity() } else { [0, 0] };
        let gap = self.random.below(outline::LENGTH as u64);
        for (_, tile) in (0..).zip(outline::tiles()).filter(|&(index, _)| index != gap) {
            self.add_robot(tile, velocity, 0);
            self.add_robot(tile, velocity, 0);
        }
        if self.shape == Shape::StillWrapped {
            let Room { width, height } = self.room;
            for (x, y) in outline::tiles() {
                let tile = ((width - outline::WIDTH + 1 + x) % width, height - outline::HEIGHT + y);
                self.add_robot(tile, velocity, 0);
            }
        }
    }

    /// Where the outline starts on an axis on which it can start at `last` at the most.
    fn first_line(&mut self, last: u32) -> u32 {
        match self.shape {
            Shape::Wrapped => last + 1,
            Shape::Corner => self.random.pick(&[0, last]),
            _ => self.random.within(0..=last),
        }
    }

    /// Drops robots or adds strays until there are `count`. The picture is at `second`.
    fn fill_to(&mut self, count: usize, second: u64) {
        self.lines.truncate(count);
        if self.shape == Shape::NoOverlap {
            return self.add_strays_apart(count, second);
        }
        while self.lines.len() < count {
            self.add_stray();
        }
    }

    /// Adds strays on tiles that are free at `second`, until there are `count` robots.
    fn add_strays_apart(&mut self, count: usize, second: u64) {
        let mut taken: HashSet<_> = self.places(second).collect();
        while self.lines.len() < count {
            let place = self.place();
            if taken.insert(place) {
                let velocity = self.velocity();
                self.add_robot(place, velocity, second);
            }
        }
    }

    /// Whether two robots share a tile at every second before `end`.
    fn overlaps_until(&self, end: u64) -> bool {
        let mut last_visits = vec![None; self.room.area() as usize];
        (0..end).all(|second| {
            self.places(second).any(|(x, y)| {
                last_visits[(y * self.room.width + x) as usize].replace(second) == Some(second)
            })
        })
    }

    fn places(&self, second: u64) -> impl Iterator<Item = (u32, u32)> {
        let Room { width, height } = self.room;
        self.lines.iter().map(move |&[x, y, dx, dy]| {
            (moved(x as u32, dx, second, width), moved(y as u32, dy, second, height))
        })
    }

    fn add_stray(&mut self) {
        if self.shape == Shape::Stacked && !self.lines.is_empty() {
            let copy = self.random.pick(&self.lines);
            return self.lines.push(copy);
        }
        let place = self.place();
        let velocity = self.velocity();
        self.add_robot(place, velocity, 0);
    }

    fn place(&mut self) -> (u32, u32) {
        let Room { width, height } = self.room;
        (self.random.within(0..=width - 1), self.random.within(0..=height - 1))
    }

    fn velocity(&mut self) -> [i64; 2] {
        let most = if self.shape == Shape::Fast { 1_000_000_000 } else { REAL_SPEED };
        [(); 2].map(|()| i64::from(self.random.within(0..=2 * most)) - i64::from(most))
    }

    /// Adds the robot that is at `(x, y)` at `second`.
    fn add_robot(&mut self, (x, y): (u32, u32), [dx, dy]: [i64; 2], second: u64) {
        let Room { width, height } = self.room;
        let x = moved(x, -dx, second, width);
        let y = moved(y, -dy, second, height);
        self.lines.push([x.into(), y.into(), dx, dy]);
    }

    /// Whether the text would have other answers without its room's size. That is so in the
    /// standard room too, if chance has made the robots look like the puzzle's example. Copies of
    /// one robot need no header, since they have the same answers in any room.
    fn needs_header(&self) -> bool {
        let starts = self.lines.iter().map(|&[x, y, ..]| (x as u32, y as u32));
        let are_copies = self.lines.iter().all(|line| *line == self.lines[0]);
        self.room != Room::STANDARD || (Room::is_example_implied_by(starts) && !are_copies)
    }

    fn into_text(mut self) -> String {
        self.random.shuffle(&mut self.lines);
        let header = self.needs_header().then(|| format!("# {}\n", self.room));
        self.lines.iter().fold(header.unwrap_or_default(), |mut text, [x, y, dx, dy]| {
            let _ = writeln!(text, "p={x},{y} v={dx},{dy}");
            text
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(lines: Vec<[i64; 4]>) -> String {
        let random = &mut Random::new(0);
        Scene { random, shape: Shape::Typical, room: Room::STANDARD, lines }.into_text()
    }

    #[test]
    fn robots_that_look_like_the_example_get_the_standard_room_in_a_header() {
        let up_to = |last| (7..=last).map(|x| [x, 6, 1, 1]).collect();
        assert!(text_of(up_to(10)).starts_with("# 101x103\n"));
        assert!(text_of(up_to(11)).starts_with("p="));
        assert!(text_of(vec![[1, 2, 3, 4]; 4]).starts_with("p="));
    }
}
