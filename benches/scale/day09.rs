//! The jobs of day 9.

use aoc_lab::Day;
use aoc_lab::day09::Knots;
use aoc_lab::registry::Question::Visited;
use criterion::BenchmarkGroup;
use criterion::measurement::WallTime;

use crate::{job, sample};

/// A shape, a number of moves, the steps of the longest, and the ropes to pull.
const JOBS: &[(&str, u32, u32, &[u32])] = &[
    ("typical", 2000, 19, &[2, 10, 1000]),
    ("typical", 20_000, 19, &[2, 10]),
    ("typical", 1_000_000, 19, &[2, 10]),
    // Moves that are cut into short ones, and then moves that are too long for that.
    ("typical", 2000, 40, &[2, 10]),
    ("typical", 2000, 190, &[2, 10]),
    ("typical", 2000, 600, &[2, 10]),
    ("typical", 2000, 1_000_000_000, &[2, 10]),
    ("typical", 1_000_000, 1_000_000_000, &[10]),
    // A corner at every move gives the most diagonal cells.
    ("circling", 25, 1_000_000_000, &[1_000_000]),
    ("circling", 2_000_000, 4_000_000_000, &[12]),
];

pub fn jobs(group: &mut BenchmarkGroup<WallTime>) {
    for &(shape, moves, longest, ropes) in JOBS {
        let text = || {
            sample(Day::Rope, moves, |recipe| {
                (recipe.shape, recipe.longest) = (shape.to_owned(), Some(longest));
            })
        };
        for &knots in ropes {
            let name = format!("{moves} {shape} moves up to {longest}, {knots} knots");
            job(group, &name, Day::Rope, Visited(Knots::new(knots).unwrap()), text);
        }
    }
}
