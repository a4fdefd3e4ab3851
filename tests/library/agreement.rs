//! Every variant and SIMD level against the naive variant, on both sides of each fast path's edge.

use aoc_lab::day09::Knots;
use aoc_lab::day14::Room;
use aoc_lab::registry::{Input, Question, VARIANTS};
use aoc_lab::{Answer, Day, Level, Part, Recipe};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{agreed_answer, parse, seeded};

/// Checks the variants of each part that takes `question`, and that the naive one was among them.
fn assert_agreement(day: Day, text: &str, question: Question) -> Answer {
    let input: Input = parse(day, text).unwrap();
    let parts: &[Part] = match question {
        Question::SafetyFactor(_) => &[Part::One],
        Question::PictureSecond => &[Part::Two],
        _ => Part::BOTH,
    };
    let naive = VARIANTS.iter().find(|v| v.solves(day, parts[0]) && v.name() == "v1").unwrap();
    let expected = naive.run(&input, question, Level::current().unwrap()).unwrap();
    for &part in parts {
        assert_eq!(agreed_answer(day, part, &input, question), expected);
    }
    expected
}

fn sample(day: Day, seed: u64, shape: &str, count: Option<u32>) -> String {
    let mut recipe = Recipe::new(day, seed);
    (recipe.shape, recipe.count) = (shape.to_owned(), count);
    recipe.generate().unwrap()
}

fn rope(text: &str, knots: u32) -> Answer {
    assert_agreement(Day::Rope, text, Question::Visited(Knots::new(knots).unwrap()))
}

fn floor(seed: u64, width: u32, rows: u64) {
    let text = sample(Day::Traps, seed, "typical", Some(width));
    assert_agreement(Day::Traps, &text, Question::SafeTiles(rows));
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

#[test]
fn floors_of_every_width_round_the_start_of_slicing() {
    for width in 1..=200 {
        for rows in [0, 1, 1023, 1024, 1027, 8192, 8196] {
            floor(rows, width, rows);
        }
    }
}

/// These floors are too large for the naive variant, but their only trap spreads just 1,030 tiles.
#[test]
fn floors_round_the_widest_that_is_sliced() {
    const ROWS: u64 = 1030;
    let row = |width: u64| ".".repeat(width as usize - 1) + "^";
    let Answer::Number(safe) = assert_agreement(Day::Traps, &row(ROWS), Question::SafeTiles(ROWS))
    else {
        panic!()
    };
    for width in [1 << 20, (1 << 20) + 1] {
        let input = parse(Day::Traps, &row(width)).unwrap();
        let answer = agreed_answer(Day::Traps, Part::Two, &input, Question::SafeTiles(ROWS));
        assert_eq!(answer, Answer::Number(safe + u128::from((width - ROWS) * ROWS)));
    }
}

#[test]
fn ropes_round_the_largest_bitmap() {
    // 36 moves may span 276,544 cells. These span 528 by 521 to 528.
    for last in 24..=31 {
        let text = "R 31\n".repeat(17) + &"D 31\n".repeat(16) + &format!("D {last}\nL 31\nU 31");
        for knots in [1, 2, 10] {
            rope(&text, knots);
        }
    }
}

#[test]
fn ropes_round_the_farthest_traced_cell() {
    for direction in ["R", "L", "U", "D"] {
        for last in [0, 1, 31] {
            for moves in [1056, 1057, 1058] {
                let text = format!("{direction} 31\n").repeat(moves)
                    + &format!("{direction} {last}\nR 3\nU 3");
                rope(&text, 2);
                rope(&text, 10);
            }
        }
    }
}

#[test]
fn ropes_round_the_longest_whose_tail_stirs() {
    assert_eq!([19, 20, 21, 22].map(|knots| rope("R 20", knots)), [3, 2, 1, 1].map(Answer::Number));
}

#[test]
fn crowds_round_the_edges_of_the_sieve() {
    for count in [123, 124, 1024, 1025, 5000, 6000, 6001, 6100, 20_000] {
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

fn moves() -> impl Strategy<Value = String> {
    select(&[2_u32, 5, 12, 31, 32, 90][..]).prop_flat_map(|longest| {
        let line = (select(&["U", "D", "L", "R"][..]), 0..=longest)
            .prop_map(|(d, n)| format!("{d} {n}\n"));
        (prop::collection::vec(line, 1..150), 1..4_usize)
            .prop_map(|(lines, laps)| lines.concat().repeat(laps))
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_floors(seed: u64, width in 1..400_u32, rows in 0..20_000_u64) {
        floor(seed, width, rows);
    }

    #[test]
    fn random_ropes(text in moves(), knots in 1..40_u32) {
        for knots in [2, 10, knots] {
            rope(&text, knots);
        }
    }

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
    #![proptest_config(seeded(60))]

    #[test]
    fn random_pictures(seed: u64, shape in select(Recipe::shapes(Day::Robots))) {
        let text = sample(Day::Robots, seed, shape, None);
        assert_agreement(Day::Robots, &text, Question::PictureSecond);
    }
}
