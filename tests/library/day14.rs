//! Day 14 against its naive variant, on both sides of each fast path's edge.

use aoc_lab::day14::Room;
use aoc_lab::registry::{Input, Question};
use aoc_lab::{Answer, Day, Part, Recipe};
use proptest::prelude::*;
use proptest::sample::select;

use crate::agreement::{assert_agreement, sample};
use crate::{agreed_answer, parse, seeded};

#[test]
fn crowds_round_the_edges_of_the_sieve() {
    for count in [123, 124, 1024, 1025, 3500, 3501, 5000, 20_000] {
        let mut recipe = Recipe::new(Day::Robots, count.into());
        (recipe.count, recipe.second) = (Some(count), (count > 123).then_some(300));
        assert_agreement(Day::Robots, &recipe.generate().unwrap(), Question::PictureSecond);
    }
}

#[test]
fn an_outline_is_found_wherever_it_lies() {
    let tiles = || {
        (0..31)
            .flat_map(|x| (0..33).map(move |y| (x, y)))
            .filter(|(x, y)| x % 30 == 0 || y % 32 == 0)
    };
    for corner in 0..=70 {
        let robot = |(index, (x, y))| {
            format!("p={},{} v={index},{}\n", x + corner, y + 70 - corner, 7 * index)
        };
        let text: String = (0..).zip(tiles()).map(robot).collect();
        assert_eq!(
            assert_agreement(Day::Robots, &text, Question::PictureSecond),
            Answer::Number(0)
        );
    }
}

#[test]
fn standing_near_misses_are_no_picture() {
    for file in ["gap_256x255", "wrapped_317x331"] {
        let text = std::fs::read_to_string(format!("tests/cases/slow/{file}.txt")).unwrap();
        let input = parse(Day::Robots, &text).unwrap();
        let found = agreed_answer(Day::Robots, Part::Two, &input, Question::PictureSecond);
        assert_eq!(found, Answer::NoPicture, "{file}");
    }
}

#[test]
fn a_stray_robot_can_complete_a_near_miss() {
    let rooms = [(101, 103), (64, 63), (40, 97), (70, 70), (60, 90)];
    for (seed, (width, height)) in (0..).zip(rooms) {
        for shape in ["still-gap", "still-wrapped", "gliding-gap"] {
            let mut recipe = Recipe::new(Day::Robots, seed);
            (recipe.shape, recipe.count) = (shape.to_owned(), Some(380));
            recipe.room = Room::new(width, height).ok();
            assert_agreement(Day::Robots, &recipe.generate().unwrap(), Question::PictureSecond);
        }
    }
}

#[test]
fn searches_on_all_cores_find_the_earliest_picture() {
    for (seed, (width, height)) in (0..).zip([(400, 399), (33, 5000), (100_000, 100_000)]) {
        let mut recipe = Recipe::new(Day::Robots, seed);
        (recipe.shape, recipe.count) = ("two-pictures".to_owned(), Some(600));
        recipe.room = Room::new(width, height).ok();
        let input = parse(Day::Robots, &recipe.generate().unwrap()).unwrap();
        let found = agreed_answer(Day::Robots, Part::Two, &input, Question::PictureSecond);
        assert_ne!(found, Answer::NoPicture);
    }
}

#[test]
fn the_last_second_of_all_is_like_its_phase() {
    for text in
        [sample(Day::Robots, 1, "typical", None), sample(Day::Robots, 1, "other-room", None)]
    {
        let input = parse(Day::Robots, &text).unwrap();
        let Input::Robots(robots) = &input else { panic!() };
        let phase = Question::SafetyFactor(u64::MAX % robots.room().cycle());
        let last = agreed_answer(Day::Robots, Part::One, &input, Question::SafetyFactor(u64::MAX));
        assert_eq!(last, assert_agreement(Day::Robots, &text, phase));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_quadrants(
        seed: u64,
        count in 1..300_u32,
        sides in prop::option::of((1..200_u32, 1..200_u32)),
        seconds in 0..300_u64,
    ) {
        let mut recipe = Recipe::new(Day::Robots, seed);
        (recipe.count, recipe.room) = (Some(count), sides.map(|(w, h)| Room::new(w, h).unwrap()));
        assert_agreement(Day::Robots, &recipe.generate()?, Question::SafetyFactor(seconds));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn random_pictures(seed: u64, shape in select(Recipe::shapes(Day::Robots))) {
        let text = sample(Day::Robots, seed, shape, None);
        assert_agreement(Day::Robots, &text, Question::PictureSecond);
    }
}
