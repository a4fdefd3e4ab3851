//! The library as its users see it.

mod agreement;
mod cases;
mod day09;
mod day14;
mod day18;
mod errors;
mod forms;
mod registry;
mod rooms;
mod samples;

use aoc_lab::registry::{Input, Question, VARIANTS};
use aoc_lab::{Answer, Day, Error, Level, Part};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn parse(day: Day, text: &str) -> Result<Input, Error> {
    Input::parse(day, text, None, Level::current()?)
}

/// The answer on which all variants that do not decline agree at every SIMD level.
fn agreed_answer(day: Day, part: Part, input: &Input, question: Question) -> Answer {
    let mut agreed = None;
    for variant in VARIANTS.iter().filter(|variant| variant.solves(day, part)) {
        let is_naive = variant.name() == "v1";
        for level in Level::available().take(if is_naive { 1 } else { usize::MAX }) {
            match variant.run(input, question, level) {
                Err(Error::Declined(_)) if !variant.is_tuned() => {}
                result => {
                    let expected = *agreed.get_or_insert_with(|| result.clone().unwrap());
                    assert_eq!(result, Ok(expected), "{} at {level}, {question:?}", variant.name());
                }
            }
        }
    }
    agreed.unwrap()
}
