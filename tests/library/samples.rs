//! Generated inputs.

use aoc_lab::day14::{Robot, tuned};
use aoc_lab::registry::{Input, Question};
use aoc_lab::{Answer, Day, Level, Part, Recipe};

use crate::agreement::sample;
use crate::{agreed_answer, parse};

/// FNV-1a, since the standard hasher may change between releases.
fn fingerprint(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The fingerprint of the inputs of seed 7 in each of `shapes`.
fn fingerprint_of(day: Day, shapes: &[&str]) -> u32 {
    let texts = shapes.iter().map(|shape| sample(day, 7, shape, None));
    fingerprint(&texts.collect::<String>())
}

#[test]
fn a_seed_keeps_its_bytes() {
    for (day, shapes, expected) in [
        (Day::Rope, 0..7, 3_279_660_498),
        (Day::Robots, 0..11, 367_163_335),
        (Day::Robots, 11..12, 1_706_390_582),
        (Day::Robots, 12..15, 4_073_483_771),
        (Day::Traps, 0..7, 2_580_256_317),
    ] {
        let shapes = &Recipe::shapes(day)[shapes];
        assert_eq!(fingerprint_of(day, shapes), expected, "{shapes:?}");
    }
}

#[test]
fn the_picture_is_the_first_frame_without_overlaps() {
    for seed in 0..40 {
        let input = parse(Day::Robots, &sample(Day::Robots, seed, "no-overlap", None)).unwrap();
        let Input::Robots(robots) = &input else { panic!() };
        let is_apart = |second: &u32| {
            let mut taken = [[false; 101]; 103];
            robots.iter().all(|Robot { x, y }| {
                let x = (x.start + x.speed * second) % 101;
                let y = (y.start + y.speed * second) % 103;
                !std::mem::replace(&mut taken[y as usize][x as usize], true)
            })
        };
        let picture = tuned::picture_second(robots, Level::current().unwrap()).unwrap();
        assert_eq!((0..10_403).find(is_apart).map(u64::from), picture, "seed {seed}");
    }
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
    let changes: [fn(&mut Recipe); 6] = [
        |recipe| (recipe.shape, recipe.count) = ("no-overlap".to_owned(), Some(10_404)),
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
