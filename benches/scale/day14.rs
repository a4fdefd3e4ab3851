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
        for count in [500, 5000, 15_000, 1_000_000] {
            job(&format!("{count} robots"), &|| robots(count));
        }
        job("2000 copies of 500 robots", &|| robots(500).repeat(2000));
        job("room 1000x999", &large_room);
    }
    job(group, "part 1, 10^18 seconds", Day::Robots, SafetyFactor(10_u64.pow(18)), || robots(500));
}
