//! Day 9 against its naive variant, on both sides of each fast path's edge.

use aoc_lab::day09::{self, Knots};
use aoc_lab::registry::Question;
use aoc_lab::{Answer, Day, Error, Level};
use proptest::prelude::*;
use proptest::sample::select;

use crate::agreement::assert_agreement;
use crate::seeded;

fn rope(text: &str, knots: u32) -> Answer {
    assert_agreement(Day::Rope, text, Question::Visited(Knots::new(knots).unwrap()))
}

/// A path of `moves` moves whose box is `width` cells wide and `height` tall.
fn corner(width: u32, height: u32, moves: usize) -> String {
    format!("R {}\nD {}\nL 31\nU 31\n", width - 1, height - 1) + &"R 1\n".repeat(moves - 4)
}

#[test]
fn ropes_round_the_largest_bitmaps() {
    // 100 moves may span 150,000 cells with two knots, and 800,000 with any other number.
    for (width, height) in [(500, 300), (500, 301), (1000, 800), (1000, 801)] {
        for knots in [1, 2, 10] {
            rope(&corner(width, height, 100), knots);
        }
    }
}

#[test]
fn ropes_round_the_longest_moves_that_are_cut_up() {
    for steps in [31, 32, 61, 62, 63, 92, 93] {
        let text = ["R", "D", "L", "D", "L", "U"].map(|d| format!("{d} {steps}\n")).concat()
            + &["R", "U", "L", "D"].map(|d| format!("{d} {steps}\n")).concat().repeat(30);
        rope(&text, 2);
        rope(&text, 10);
    }
}

#[test]
fn a_million_knots_cut_a_corner() -> Result<(), Error> {
    // The tail goes right, then diagonally, then up, and ends a rope's length behind the head.
    let level = Level::current()?;
    let moves = day09::parse("R 4000000000\nU 4000000000", level)?;
    let visited = day09::tuned::visited(&moves, Knots::new(1_000_000)?, level)?;
    assert_eq!(visited, 8_000_000_001 - 2 * 999_999);
    Ok(())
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

fn moves() -> impl Strategy<Value = String> {
    select(&[2_u32, 5, 12, 31, 32, 40, 90, 300][..]).prop_flat_map(|longest| {
        let line = (select(&["U", "D", "L", "R"][..]), 0..=longest)
            .prop_map(|(d, n)| format!("{d} {n}\n"));
        (prop::collection::vec(line, 1..150), 1..4_usize)
            .prop_map(|(lines, laps)| lines.concat().repeat(laps))
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_ropes(text in moves(), knots in 1..40_u32) {
        for knots in [2, 10, knots] {
            rope(&text, knots);
        }
    }
}
