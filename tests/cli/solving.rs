//! What helps while a puzzle is being solved: examples, prints, audits, and no waiting in vain.

use std::fs;
use std::sync::LazyLock;

use crate::habits::HABITS;
use crate::{Outcome, Sandbox};

/// A project in the middle of December. Day 3 has an input, but no code.
static DECEMBER: LazyLock<Sandbox> = LazyLock::new(|| {
    let pasted = "pub fn part1(text: &str) -> usize {
        debug_assert!(text.len() > 4);
        text.len() * 111
    }";
    let endless = "pub fn part1(_: &str) -> u8 { loop { std::thread::park() } }
        pub fn part2(_: &str) -> u8 { loop { std::thread::park() } }";
    let project = Sandbox::kept("december")
        .with_package(".", "december", "[workspace]\n")
        .with("src/lib.rs", "pub mod day01; pub mod day02;")
        .with("src/day01.rs", pasted)
        .with("src/day02.rs", endless)
        .with("examples/01.txt", "ab")
        .with("examples/02.txt", "ab");
    (1..=3).fold(project, |project, day| project.with(&format!("inputs/0{day}.txt"), "abcde"))
});

#[test]
fn a_pasted_example_is_shown_and_not_judged_and_a_false_assertion_is_named() {
    let outcome = DECEMBER.run("check --crate . --day 1,3 --format json").exits(0);
    assert_eq!(outcome.column("answer"), ["222", "555"]);
    assert_eq!(outcome.column("verdict"), ["not judged", "unconfirmed"]);
    outcome
        .remarks("debug assertion at src")
        .remarks("day01.rs:2")
        .remarks("no code for day 3 yet");
}

#[test]
fn an_endless_loop_is_waited_for_only_on_the_example() {
    let outcome = DECEMBER.run("check --day 2 --timeout 0.2 --format json");
    assert_eq!(outcome.column("status"), ["timeout", "timeout", "declined", "declined"]);
}

#[test]
fn a_subfolder_runs_its_project_unless_ours_are_asked_for() {
    let subfolder = Sandbox::at(DECEMBER.path().join("src"));
    subfolder.run("solve --day 1").exits(0).prints("555");
    assert_eq!(subfolder.run("solve --builtin -p 1 --format json").column("day"), [9, 14, 18]);
}

#[test]
fn profile_asks_for_a_variant_before_it_builds() {
    let source = "pub fn part1(_: &str) -> u8 { 1 } pub fn part1_fast(_: &str) -> u8 { 1 }";
    let sandbox = crate::builds::project("", "").with("aoc/src/day1.rs", source);
    sandbox.run("profile --crate aoc -d 1 -p 1").exits(2).remarks("--variant: default or fast");
    assert!(!sandbox.path().join("aoc/target").exists());
}

#[test]
fn solve_shows_prints_and_warns_of_overflow_and_its_json_stays_clean() {
    let outcome = HABITS
        .run("solve --crate . --day 9 --part 1 --format json")
        .exits(0)
        .remarks("text.parse().unwrap() = 100000\nclear \\u{1b}[2J\n")
        .remarks("default overflows at src");
    assert!(outcome.rows()[0]["overflow"].as_str().unwrap().contains("lib.rs:"));
}

#[test]
fn solve_gives_the_answer_before_it_looks_for_an_overflow() {
    let sandbox = Sandbox::new();
    let both = fs::File::create(sandbox.path().join("both")).unwrap();
    let mut command = HABITS.command("solve --day 9 --part 1");
    assert!(command.stdout(both.try_clone().unwrap()).stderr(both).status().unwrap().success());
    let said = fs::read_to_string(sandbox.path().join("both")).unwrap();
    assert!(said.find("1410065408").unwrap() < said.find("overflows at").unwrap(), "{said}");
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
