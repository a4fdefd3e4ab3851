//! What helps while a puzzle is being solved: prints, a warning of overflow, and a careful record.

use std::fs;

use crate::habits::HABITS;
use crate::{Outcome, Sandbox};

#[test]
fn solve_shows_prints_and_warns_of_overflow_and_its_json_stays_clean() {
    let outcome = HABITS
        .run("solve --crate . --day 9 --part 1 --format json")
        .exits(0)
        .remarks("text.parse().unwrap() = 100000\nclear \\u{1b}[2J\n")
        .remarks("arithmetic overflows at src");
    assert!(outcome.rows()[0]["overflow"].as_str().unwrap().contains("lib.rs:"));
}

#[test]
fn the_answer_comes_before_the_look_at_overflow() {
    let sandbox = Sandbox::new();
    let both = fs::File::create(sandbox.path().join("both")).unwrap();
    let mut command = HABITS.command("check --crate . --day 9 --part 1");
    assert!(command.stdout(both.try_clone().unwrap()).stderr(both).status().unwrap().success());
    let said = fs::read_to_string(sandbox.path().join("both")).unwrap();
    assert!(said.find("1410065408").unwrap() < said.find("overflows at").unwrap(), "{said}");
    assert!(!said.contains("clear"), "{said}");
}

#[test]
fn a_flood_is_cut_off_and_check_shows_only_its_end() {
    let solved = HABITS.run("solve --crate . --day 9 --part 2").exits(1);
    let solved = solved.remarks("step 0\n").remarks("lines are left out").remarks("step 99999\n");
    assert!(!solved.err.contains("step 50000") && !solved.out.contains("step"));

    let checked = HABITS.run("check --crate . --day 9 --part 2").exits(1).prints("step 99999\n");
    assert!(checked.out.lines().count() < 25 && !checked.err.contains("step"), "{}", checked.out);
}

#[test]
fn nothing_is_recorded_from_code_that_missed_a_known_answer() {
    let inputs = Sandbox::new().with("a/day7.txt", "ab").with("b/day7.txt", "abc");
    let record = |known: &str| {
        fs::write(inputs.path().join("a/day7.answers"), known).unwrap();
        let mut command = HABITS.command("check --crate . --skip endless --record -r");
        Outcome::of(command.arg(inputs.path()))
    };
    record("5\n").exits(1).remarks("not recorded, since default missed the known answer of");
    assert!(!inputs.path().join("b/day7.answers").exists());
    record("2\n").exits(0);
    assert_eq!(fs::read_to_string(inputs.path().join("b/day7.answers")).unwrap(), "3\n-\n");
}
