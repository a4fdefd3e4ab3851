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

use aoc_lab::registry::{Input, Question, VARIANTS, Variant};
use aoc_lab::{Answer, Day, Error, Level, Part};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn parse(day: Day, text: &str) -> Result<Input, Error> {
    Input::parse(day, text, None, Level::current()?)
}

/// The answer on which all variants of a part that do not decline agree at every SIMD level.
fn agreed_answer(day: Day, part: Part, input: &Input, question: Question) -> Answer {
    let variants = VARIANTS.iter().filter(|variant| variant.solves(day, part));
    agreed_by(variants, None, input, question)
}

/// The answer on which `variants` agree with each other, and with the one that is `known`.
fn agreed_by<'a>(
    variants: impl Iterator<Item = &'a Variant>,
    known: Option<Answer>,
    input: &Input,
    question: Question,
) -> Answer {
    let mut agreed = known;
    for variant in variants {
        // These two take nearly all the time, and have no vector code.
        let ignores_level = !variant.is_tuned() && ["v1", "v2"].contains(&variant.name());
        for level in Level::available().take(if ignores_level { 1 } else { usize::MAX }) {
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
