//! Day 9 against its naive variant, on both sides of each fast path's edge.

use aoc_lab::day09::Knots;
use aoc_lab::registry::Question;
use aoc_lab::{Answer, Day};
use proptest::prelude::*;
use proptest::sample::select;

use crate::agreement::assert_agreement;
use crate::seeded;

fn rope(text: &str, knots: u32) -> Answer {
    assert_agreement(Day::Rope, text, Question::Visited(Knots::new(knots).unwrap()))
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
    fn random_ropes(text in moves(), knots in 1..40_u32) {
        for knots in [2, 10, knots] {
            rope(&text, knots);
        }
    }
}
