#![no_main]

use aoc_lab::registry::Question;
use aoc_lab::{Day, Part};
use aoc_lab_fuzz::{number, parse, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(input) = parse(Day::Traps, bytes) else { return };
    solve(Day::Traps, Part::Two, &input, Question::SafeTiles(number(bytes) % 10_000), Some("v1"));
});
