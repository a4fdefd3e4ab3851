//! Seeded inputs: robots are placed as they are at the picture's second, then run back to 0.

use std::fmt::Write;

use super::{Motion, Room, outline};
use crate::random::Random;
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
];

const REAL_ROBOTS: u32 = 500;
const REAL_SPEED: u32 = 99;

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
        _ => Room::STANDARD,
    });
    let count = count.unwrap_or_else(|| match shape {
        Shape::Stacked | Shape::Crowded => random.within(900..=3000),
        _ => REAL_ROBOTS,
    }) as usize;
    let has_picture = shape != Shape::NoPicture
        && count >= outline::LENGTH
        && room.width >= outline::WIDTH
        && room.height >= outline::HEIGHT;
    if let Some(second) = second.filter(|&second| !has_picture || second >= room.cycle()) {
        return Err(Error::Refused(format!(
            "cannot put a picture at second {second}: that takes a shape with a picture, 124 \
             robots, a room of at least 31x33 and a second within its cycle of {}",
            room.cycle()
        )));
    }

    let mut scene = Scene { random, shape, room, lines: Vec::new() };
    if has_picture {
        let second = second.unwrap_or_else(|| scene.random.below(room.cycle()));
        scene.add_picture(outline::tiles().chain(tree()), second);
        if shape == Shape::TwoPictures {
            let second = scene.random.below(room.cycle());
            scene.add_picture(outline::tiles(), second);
        }
    }
    scene.lines.truncate(count);
    while scene.lines.len() < count {
        scene.add_stray();
    }
    Ok(scene.into_text())
}

fn tree() -> impl Iterator<Item = (u32, u32)> {
    let axis = outline::WIDTH / 2;
    let rows = (TREE_TOP..).zip(TREE);
    rows.flat_map(move |(y, reach)| (axis - reach..=axis + reach).map(move |x| (x, y)))
}

struct Scene<'a> {
    random: &'a mut Random,
    shape: Shape,
    room: Room,
    /// x, y, dx and dy of each robot.
    lines: Vec<[i64; 4]>,
}

impl Scene<'_> {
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

    /// Where the outline starts on an axis on which it can start at `last` at the most.
    fn first_line(&mut self, last: u32) -> u32 {
        match self.shape {
            Shape::Wrapped => last + 1,
            Shape::Corner => self.random.pick(&[0, last]),
            _ => self.random.within(0..=last),
        }
    }

    fn add_stray(&mut self) {
        if self.shape == Shape::Stacked && !self.lines.is_empty() {
            let copy = self.random.pick(&self.lines);
            return self.lines.push(copy);
        }
        let Room { width, height } = self.room;
        let place = (self.random.within(0..=width - 1), self.random.within(0..=height - 1));
        let velocity = self.velocity();
        self.add_robot(place, velocity, 0);
    }

    fn velocity(&mut self) -> [i64; 2] {
        let most = if self.shape == Shape::Fast { 1_000_000_000 } else { REAL_SPEED };
        [(); 2].map(|()| i64::from(self.random.within(0..=2 * most)) - i64::from(most))
    }

    /// Adds the robot that is at `(x, y)` at `second`.
    fn add_robot(&mut self, (x, y): (u32, u32), [dx, dy]: [i64; 2], second: u64) {
        let rewound = |start: u32, velocity: i64, side: u32| {
            let speed = (-velocity).rem_euclid(side.into()) as u32;
            i64::from(Motion { start, speed }.at(second, side))
        };
        self.lines.push([
            rewound(x, dx, self.room.width),
            rewound(y, dy, self.room.height),
            dx,
            dy,
        ]);
    }

    fn into_text(mut self) -> String {
        self.random.shuffle(&mut self.lines);
        let header = (self.room != Room::STANDARD).then(|| format!("# {}\n", self.room));
        self.lines.iter().fold(header.unwrap_or_default(), |mut text, [x, y, dx, dy]| {
            let _ = writeln!(text, "p={x},{y} v={dx},{dy}");
            text
        })
    }
}
