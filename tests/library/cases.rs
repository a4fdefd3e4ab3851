//! Every row of `tests/cases/expected.tsv`, for every variant and SIMD level.

use std::fs::{self, File};

use aoc_lab::day09::Knots;
use aoc_lab::day14::Room;
use aoc_lab::registry::{Input, Question};
use aoc_lab::{Answer, Day, Error, Level, Part, input};

use crate::agreed_answer;

fn result(file: &str, day: Day, part: Part, option: &str) -> String {
    let mut question = Question::of(day, part);
    let mut size = None;
    match option.split_once(' ') {
        Some(("--rows", rows)) => question = Question::SafeTiles(rows.parse().unwrap()),
        Some(("--knots", n)) => {
            question = Question::Visited(Knots::new(n.parse().unwrap()).unwrap())
        }
        Some(("--size", "11x7")) => size = Room::new(11, 7).ok(),
        _ => assert_eq!(option, "-"),
    }
    let text = input::read(File::open(format!("tests/cases/{file}")).unwrap()).unwrap();
    let parsed: Vec<_> =
        Level::available().map(|level| Input::parse(day, &text, size, level)).collect();
    assert!(parsed.iter().all(|other| *other == parsed[0]), "{file}");
    match parsed[0].as_ref().map(|input| agreed_answer(day, part, input, question)) {
        Ok(Answer::NoPicture) => "none".to_owned(),
        Ok(number) => number.to_string(),
        Err(Error::Input { .. }) => "error".to_owned(),
        Err(other) => panic!("{file}: {other}"),
    }
}

#[test]
fn every_row_holds() {
    let table = fs::read_to_string("tests/cases/expected.tsv").unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 150);
    for row in rows {
        let [file, day, part, option, expected] = row[..] else { panic!("bad row {row:?}") };
        let day = *Day::ALL.iter().find(|known| known.number().to_string() == day).unwrap();
        let part = if part == "1" { Part::One } else { Part::Two };
        assert_eq!(result(file, day, part, option), expected, "{row:?}");
    }
}
