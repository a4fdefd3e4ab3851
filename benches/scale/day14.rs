//! The jobs of day 14.

use aoc_lab::Day;
use aoc_lab::day14::Room;
use aoc_lab::registry::Question::{PictureSecond, SafetyFactor};
use criterion::BenchmarkGroup;
use criterion::measurement::WallTime;

use crate::{job, sample};

pub fn jobs(group: &mut BenchmarkGroup<WallTime>) {
    let robots = |count| sample(Day::Robots, count, |_| {});
    let large_room = || sample(Day::Robots, 500, |recipe| recipe.room = Room::new(1000, 999).ok());
    for (part, question) in [(1, SafetyFactor(100)), (2, PictureSecond)] {
        let mut job = |name: &str, text: &dyn Fn() -> String| {
            job(group, &format!("part {part}, {name}"), Day::Robots, question, text);
        };
        for count in [500, 700, 5000, 15_000, 1_000_000] {
            job(&format!("{count} robots"), &|| robots(count));
        }
        job("2000 copies of 500 robots", &|| robots(500).repeat(2000));
        job("room 1000x999", &large_room);
    }
    job(group, "part 1, 10^18 seconds", Day::Robots, SafetyFactor(10_u64.pow(18)), || robots(500));
    long_searches(group);
}

/// Inputs on which the tests of rows and columns rule out few seconds, or none.
fn long_searches(group: &mut BenchmarkGroup<WallTime>) {
    let mut job = |name: &str, text: &dyn Fn() -> String| {
        job(group, &format!("part 2, {name}"), Day::Robots, PictureSecond, text);
    };
    for count in [1000, 3500, 5000, 20_000] {
        job(&format!("{count} robots, no picture"), &|| shaped("no-picture", count, None));
    }
    job("standing band", &|| band(|y| y <= 60 && y != 16 && y != 40, |_| vec![0]));
    job("sliding bands", &|| band(|y| y % 30 != 29, |y| vec![y, y + 7]));

    job("gap, room 1024x1023", &|| include_str!("../../tests/cases/slow/gap_1024x1023.txt").into());
    job("wrapped, room 317x331", &|| {
        include_str!("../../tests/cases/slow/wrapped_317x331.txt").into()
    });
    job("gliding gap, room 256x255", &|| shaped("gliding-gap", 246, Room::new(256, 255).ok()));
    job("crowd, room 150x149", &|| shaped("no-picture", 9000, Room::new(150, 149).ok()));
}

fn shaped(shape: &str, count: u32, room: Option<Room>) -> String {
    sample(Day::Robots, count, |recipe| (recipe.shape, recipe.room) = (shape.to_owned(), room))
}

/// Fills some rows of the standard room. Each tile gets a robot for each of its row's `speeds`.
fn band(is_filled: fn(u32) -> bool, speeds: fn(u32) -> Vec<u32>) -> String {
    let tiles = (0..103).filter(|&y| is_filled(y)).flat_map(|y| (0..101).map(move |x| (x, y)));
    let robots = |(x, y)| speeds(y).into_iter().map(move |dx| format!("p={x},{y} v={dx},0\n"));
    tiles.flat_map(robots).collect()
}
