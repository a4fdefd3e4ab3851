//! The user's other tools: their unit tests, and their profiler.

use serde_json::{Value, json};

use crate::builds::project;
use crate::{Outcome, Sandbox};

#[test]
fn the_chosen_days_unit_tests_run_and_a_failed_one_shows_its_message() {
    let first = r#"fn part1(text: &str) -> usize { text.len() }
        #[test] fn example() { assert_eq!(part1("ab"), 2); }
        #[test] #[ignore] fn later() { panic!() }"#;
    let second = r#"fn part1(text: &str) -> usize { text.len() }
        #[cfg(test)] mod tests {
            #[test] fn aborts() { std::process::abort() }
            #[test] fn example() { assert_eq!(super::part1("ab"), 3, "out of luck"); }
        }"#;
    let third =
        "fn part1(_: &str) -> u8 { 3 }\n#[test] fn hangs() { loop { std::thread::park() } }";
    let sandbox = project("", "")
        .with("aoc/src/lib.rs", "#![deny(warnings)]\nmod day1; mod day2; mod day3;")
        .with("aoc/src/day1.rs", first)
        .with("aoc/src/day2.rs", second)
        .with("aoc/src/day3.rs", third)
        .with("aoc/input/day2.txt", "a")
        .with("aoc/input/day3.txt", "a");
    let outcome = sandbox.run("check --crate aoc --day 1,2 --tests --format json").exits(1);
    let expected = json!([
        { "day": 1, "name": "day1::example", "passed": true },
        { "day": 2, "name": "day2::tests::aborts", "passed": false },
        { "day": 2, "name": "day2::tests::example", "passed": false },
    ]);
    let tests = serde_json::from_str::<Value>(&outcome.out).unwrap()["tests"].take();
    let fields = |test: &Value| json!({ "day": test["day"], "name": test["name"], "passed": test["passed"] });
    assert_eq!(Value::from_iter(tests.as_array().unwrap().iter().map(fields)), expected);

    sandbox
        .run("check --crate aoc --day 1,2 --tests")
        .exits(1)
        .prints("out of luck")
        .prints("src/day2.rs:4");
    sandbox
        .run("check --crate aoc --day 1,3 --tests --timeout 1")
        .exits(1)
        .prints("timed out after 1 s");
    Outcome::of(
        sandbox.command("check --day 1 --tests").current_dir(sandbox.path().join("aoc/src")),
    )
    .exits(0);
    assert!(!sandbox.path().join("aoc/Cargo.lock").exists());
}

#[test]
fn our_tuned_variant_is_profiled_unless_another_is_named() {
    let sandbox = Sandbox::new().with_case("a.txt", "day09_example_large");
    let profile = |options: &str| {
        sandbox.run(&format!("profile a.txt --day 9 --part 2 --time 0.01 {options}"))
    };
    profile("").exits(0).prints("day 9 part 2 v3: ").prints("\"36\"").remarks("--under");
    profile("--variant v1").exits(0).prints("day 9 part 2 v1: ");
    profile("--under no-such-profiler").exits(2).remarks("is not installed");
}

#[cfg(unix)]
#[test]
fn a_profiler_gets_a_worker_whose_symbols_lead_to_the_users_files() {
    let source = r#"fn part1_slow(_: &str) -> u8 { 1 }
        fn part1(_: &str) -> String {
            let trace = format!("{:#}", std::backtrace::Backtrace::force_capture());
            let frame = trace.lines().skip_while(|line| !line.contains("day1::part1")).nth(1);
            std::fs::write(std::env::var("FRAME").unwrap(), frame.unwrap()).unwrap();
            "done".to_owned()
        }"#;
    let sandbox = project("", "").with("aoc/src/day1.rs", source);
    let line = "profile --crate aoc --day 1 --part 1 --time 0.01";
    sandbox.run(line).exits(2).remarks("choose one variant with --variant: default or slow");

    let mut command = sandbox.command(&format!("{line} --variant default --under"));
    command.arg(r#"sh -c 'echo "$0" > worker; "$0"'"#).env("FRAME", sandbox.path().join("frame"));
    Outcome::of(&mut command).exits(0).prints("\"done\"");
    let read = |name| std::fs::read_to_string(sandbox.path().join(name)).unwrap();
    let file = std::fs::canonicalize(sandbox.path().join("aoc/src/day1.rs")).unwrap();
    assert!(
        read("frame").trim().starts_with(&format!("at {}:3", file.display())),
        "{}",
        read("frame")
    );
    let program = std::fs::read(read("worker").trim()).expect("it outlives the command");
    let symbol = b"4day15part1";
    assert!(program.windows(symbol.len()).any(|piece| piece == symbol));
}
