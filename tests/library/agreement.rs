//! Every variant and SIMD level against the naive variant.

use aoc_lab::registry::{Input, Question, VARIANTS};
use aoc_lab::{Answer, Day, Level, Part, Recipe};

use crate::{agreed_by, parse};

/// Holds the variants of each part that takes `question` to the naive one, which must not decline.
pub fn assert_agreement(day: Day, text: &str, question: Question) -> Answer {
    let input: Input = parse(day, text).unwrap();
    let parts: &[Part] = match question {
        Question::SafetyFactor(_) => &[Part::One],
        Question::PictureSecond => &[Part::Two],
        _ => Part::BOTH,
    };
    let mut variants = VARIANTS.iter().filter(|v| parts.iter().any(|&part| v.solves(day, part)));
    let naive = variants.next().unwrap().run(&input, question, Level::current().unwrap());
    agreed_by(variants, Some(naive.unwrap()), &input, question)
}

pub fn sample(day: Day, seed: u64, shape: &str, count: Option<u32>) -> String {
    let mut recipe = Recipe::new(day, seed);
    (recipe.shape, recipe.count) = (shape.to_owned(), count);
    recipe.generate().unwrap()
}

#[test]
fn every_shape_of_every_day() {
    for &day in Day::ALL {
        for (seed, shape) in (0..).zip(Recipe::shapes(day)) {
            for &part in Part::BOTH {
                assert_agreement(day, &sample(day, seed, shape, None), Question::of(day, part));
            }
        }
    }
}
