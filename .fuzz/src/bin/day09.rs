#![no_main]

use aoc_lab::day09::Knots;
use aoc_lab::registry::{Input, Question};
use aoc_lab::{Day, Part};
use aoc_lab_fuzz::{number, parse, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(input @ Input::Moves(moves)) = &parse(Day::Rope, bytes) else { return };
    let reference = (moves.steps() < 20_000).then_some("v1");
    for knots in [2, 10, 1 + (number(bytes) % 60) as u32] {
        solve(
            Day::Rope,
            Part::One,
            input,
            Question::Visited(Knots::new(knots).unwrap()),
            reference,
        );
    }
});
