//! Generated inputs.

use aoc_lab::registry::Question;
use aoc_lab::{Answer, Day, Part, Recipe};

use crate::{agreed_answer, parse};

/// FNV-1a, since the standard hasher may change between releases.
fn fingerprint(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[test]
fn a_seed_keeps_its_bytes() {
    let of_all_shapes = |&day: &Day| {
        let texts = Recipe::shapes(day).into_iter().map(|shape| {
            let mut recipe = Recipe::new(day, 7);
            recipe.shape = shape.to_owned();
            recipe.generate().unwrap()
        });
        fingerprint(&texts.collect::<String>())
    };
    assert_eq!(
        Day::ALL.iter().map(of_all_shapes).collect::<Vec<_>>(),
        [3_279_660_498, 367_163_335, 2_580_256_317]
    );
}

#[test]
fn the_picture_is_at_the_second_asked_for() {
    for second in [0, 2024, 10_402] {
        let mut recipe = Recipe::new(Day::Robots, second);
        recipe.second = Some(second);
        let input = parse(Day::Robots, &recipe.generate().unwrap()).unwrap();
        let found = agreed_answer(Day::Robots, Part::Two, &input, Question::PictureSecond);
        assert_eq!(found, Answer::Number(second.into()));
    }
}

#[test]
fn impossible_recipes_are_refused() {
    let changes: [fn(&mut Recipe); 5] = [
        |recipe| recipe.second = Some(10_403),
        |recipe| (recipe.second, recipe.count) = (Some(1), Some(123)),
        |recipe| recipe.count = Some(0),
        |recipe| recipe.count = Some(u32::MAX),
        |recipe| recipe.shape = "round".to_owned(),
    ];
    for change in changes {
        let mut recipe = Recipe::new(Day::Robots, 0);
        change(&mut recipe);
        assert!(recipe.generate().is_err(), "{recipe:?}");
    }
}
