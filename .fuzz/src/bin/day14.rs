#![no_main]

use aoc_lab::registry::{Input, Question};
use aoc_lab::{Day, Part};
use aoc_lab_fuzz::{number, parse, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(input @ Input::Robots(robots)) = &parse(Day::Robots, bytes) else { return };
    solve(Day::Robots, Part::One, input, Question::SafetyFactor(number(bytes) % 300), Some("v1"));
    solve(Day::Robots, Part::One, input, Question::SafetyFactor(number(bytes)), None);

    // The search takes time in proportion to the room, so large rooms would starve the fuzzer.
    let cycle = robots.room().cycle();
    if cycle < 20_000 {
        let reference = if cycle < 200 { "v1" } else { "v2" };
        solve(Day::Robots, Part::Two, input, Question::PictureSecond, Some(reference));
    }
});
