//! The registry against the `#[aoc]` functions.

use aoc_lab::registry::attributes::{ATTRIBUTES, ArcStr};
use aoc_lab::registry::{Question, VARIANTS};
use aoc_lab::{Day, Level, Part, Recipe};

use crate::parse;

#[test]
fn each_row_has_its_attribute_and_each_part_one_tuned_row() {
    for &day in Day::ALL {
        for &part in Part::BOTH {
            let rows: Vec<_> = VARIANTS.iter().filter(|row| row.solves(day, part)).collect();
            assert_eq!(rows.iter().filter(|row| row.is_tuned()).count(), 1, "{day} {part}");
            assert_eq!(rows[0].name(), "v1", "the naive variant comes first, as the reference");
            for row in rows {
                let key = (day.number(), part, row.name());
                let has_attribute =
                    ATTRIBUTES.iter().any(|one| (one.day, one.part, one.name) == key);
                assert!(has_attribute, "{day} {part} {} has no #[aoc] attribute", row.name());
            }
        }
    }
}

/// A plain variant has no row, and is held to the naive one, on inputs like real ones.
#[test]
fn each_function_answers_like_its_row() {
    for &day in Day::ALL {
        for text in (0..2).map(|seed| Recipe::realistic(day, seed).generate().unwrap()) {
            let input = parse(day, &text).unwrap();
            for function in ATTRIBUTES.iter().filter(|one| one.day == day.number()) {
                let part = function.part;
                let name = function.name;
                let naive = || VARIANTS.iter().find(|row| row.solves(day, part));
                let row = function.row().or_else(naive).unwrap();
                let expected = row.run(&input, Question::of(day, part), Level::current().unwrap());
                let answer =
                    (function.factory)(ArcStr::from(&text)).and_then(|runner| runner.try_run());
                assert_eq!(
                    answer.unwrap().to_string(),
                    expected.unwrap().to_string(),
                    "{day} {part} {name}"
                );
            }
        }
    }
}
