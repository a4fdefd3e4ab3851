//! Day 18 against its naive variant, on both sides of each fast path's edge.

use aoc_lab::day18::{self, bitmask, tuned};
use aoc_lab::registry::Question;
use aoc_lab::{Answer, Day, Error, Level, Part};
use proptest::prelude::*;

use crate::agreement::{assert_agreement, sample};
use crate::{agreed_answer, parse, seeded};

fn floor(seed: u64, width: u32, rows: u64) {
    let text = sample(Day::Traps, seed, "typical", Some(width));
    assert_agreement(Day::Traps, &text, Question::SafeTiles(rows));
}

#[test]
fn floors_of_every_width_round_the_start_of_slicing() {
    for width in 1..=200 {
        for rows in [0, 1, 1023, 1024, 1027] {
            floor(rows, width, rows);
        }
        // From 8,192 rows on, even the widest vectors have a band in every lane.
        floor(1, width, 8192 + 4 * u64::from(width % 2));
    }
}

/// These floors are too large for the naive variant, but their only trap spreads just 1,030 tiles.
#[test]
fn floors_round_the_widest_that_is_sliced_at_their_height() {
    const ROWS: u64 = 1030;
    let row = |width: u64| ".".repeat(width as usize - 1) + "^";
    let Answer::Number(safe) = assert_agreement(Day::Traps, &row(ROWS), Question::SafeTiles(ROWS))
    else {
        panic!()
    };
    for width in [8 * ROWS, 8 * ROWS + 1, 1 << 16, (1 << 16) + 1, (1 << 20) + 1] {
        let input = parse(Day::Traps, &row(width)).unwrap();
        let answer = agreed_answer(Day::Traps, Part::Two, &input, Question::SafeTiles(ROWS));
        assert_eq!(answer, Answer::Number(safe + u128::from((width - ROWS) * ROWS)));
    }
}

#[test]
fn narrow_floors_answer_at_the_largest_row_count() -> Result<(), Error> {
    let level = Level::current()?;
    let safe = |text: &str, rows| tuned::safe_tiles(&day18::parse(text, level)?, rows, level);
    // One trap is gone after a row, but on a floor two tiles wide it bounces for ever.
    assert_eq!(safe("^", 100_000_000_000_000)?, 99_999_999_999_999);
    assert_eq!(safe("^.", 50_000_000_000_000)?, 50_000_000_000_000);
    // Every row that is 16 wide comes back after 30 rows.
    let row = "^..^.^^^..^.^..^";
    assert_eq!(safe(row, 6_000_000_000_000)?, 200_000_000_000 * safe(row, 30)?);
    Ok(())
}

#[test]
fn a_floor_that_is_shared_among_the_cores() -> Result<(), Error> {
    const ROWS: u64 = 160_000_003;
    let row = day18::parse(&sample(Day::Traps, 1, "typical", Some(126)), Level::current()?)?;
    // Every row that is 126 wide comes back after 254 rows.
    let expected =
        ROWS / 254 * bitmask::safe_tiles(&row, 254)? + bitmask::safe_tiles(&row, ROWS % 254)?;
    for level in Level::available() {
        assert_eq!(tuned::safe_tiles(&row, ROWS, level)?, expected, "at {level}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_floors(seed: u64, width in 1..400_u32, rows in 0..20_000_u64) {
        floor(seed, width, rows);
    }
}
