//! The jobs of day 18.

use aoc_lab::Day;
use aoc_lab::registry::Question::SafeTiles;
use criterion::BenchmarkGroup;
use criterion::measurement::WallTime;

use crate::{job, sample};

/// A width and a number of rows.
const JOBS: &[(u32, u64)] = &[
    (99, 400_000),
    (100, 400_000),
    (101, 400_000),
    (1000, 400_000),
    (100, 4_000_000),
    // Rows whose cycle is skipped, at the largest row counts, and the narrowest that is sliced.
    (1, 100_000_000_000_000),
    (16, 6_250_000_000_000),
    (17, 400_000),
    // Jobs that are shared among the cores. The last is too wide to slice.
    (100, 10_000_000_000),
    (100_000, 400_000),
    (1 << 20, 400_000),
    (2_000_000, 40_000),
];

pub fn jobs(group: &mut BenchmarkGroup<WallTime>) {
    for &(width, rows) in JOBS {
        let name = format!("{width} wide, {rows} rows");
        job(group, &name, Day::Traps, SafeTiles(rows), || sample(Day::Traps, width, |_| {}));
    }
}
