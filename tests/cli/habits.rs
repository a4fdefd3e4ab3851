//! Ordinary mistakes and habits of solvers, with real workers. No test needs a quiet machine.

use std::sync::LazyLock;

use crate::{Outcome, Sandbox};

pub static HABITS: LazyLock<Sandbox> = LazyLock::new(|| {
    let sandbox = Sandbox::kept("habits")
        .with_package(".", "habits", "[workspace]\n")
        .with("src/lib.rs", include_str!("fixture/habits.rs"));
    (1..=9).fold(sandbox, |sandbox, day| sandbox.with(&format!("input/day{day}.txt"), "100000"))
});

fn habits(line: &str) -> Outcome {
    HABITS.run(&format!("{line} --crate . --format json"))
}

/// Only state is looked for here. Telling it from a cold start takes a clock, which the lab's own
/// tests make up.
#[test]
fn state_is_no_fault_but_is_named() {
    let outcome = habits("compare --day 1 --time 0.1").exits(0);
    assert_eq!(outcome.column("variant"), ["brief", "drains", "kept", "memo", "tires"]);
    assert_eq!(outcome.column("keeps_state"), [true; 5]);
}

#[test]
fn an_answer_that_varies_is_a_fault() {
    habits("check --day 2")
        .exits(1)
        .remarks("hash_order VARIES")
        .remarks("differently from call to call");
}

#[test]
fn variants_that_overflow_are_named_and_make_no_rival_right() {
    let outcome = habits("check --day 3").exits(1);
    assert_eq!(outcome.column("variant"), ["narrow", "summed", "wide"]);
    assert_eq!(outcome.column("verdict"), ["disputed"; 3]);
    let source = include_str!("fixture/habits.rs");
    for (variant, code) in [("narrow", "number * number"), ("summed", ".sum()")] {
        let line = 1 + source.lines().position(|line| line.contains(code)).unwrap();
        let place = outcome.row(variant)["overflow"].as_str().unwrap().replace('\\', "/");
        assert!(place.starts_with(&format!("src/lib.rs:{line}")), "{place}");
    }
    assert!(outcome.row("wide")["overflow"].is_null());
}

#[cfg(target_os = "linux")]
#[test]
fn a_variants_children_end_with_it() {
    let outcome = habits("check --day 4").exits(1);
    let message = outcome.row("default")["message"].to_string();
    let child: String =
        message.rsplit("child ").next().unwrap().chars().filter(char::is_ascii_digit).collect();
    let status = || std::fs::read_to_string(format!("/proc/{child}/status")).unwrap_or_default();
    assert!(!child.is_empty(), "{message}");
    crate::wait_until(&|| status().is_empty() || status().contains("zombie"));
}

#[test]
fn standard_input_is_empty() {
    assert_eq!(habits("compare --day 5").exits(0).column("answer"), ["0"]);
}

#[test]
fn making_the_answers_text_is_timed() {
    let row = habits("compare --day 6").exits(0).row("default");
    assert_eq!(row["allocations"], 1);
    assert!(row["total_ns"].as_f64().unwrap() > 1e6, "{row}");
}

#[test]
fn skipped_and_endless_variants_cost_neither_the_summary_nor_the_record() {
    let outcome = habits("compare --day 5,7 --summary --skip 7:endless,absent").exits(0);
    assert_eq!(outcome.err.matches("endless").count(), 1, "{}", outcome.err);
    let summary = &serde_json::from_str::<serde_json::Value>(&outcome.out).unwrap()["summary"];
    assert_eq!(summary["days"][1]["parts"][0]["variant"], "default");
    assert!(summary["days"][1]["parts"][1]["total_ns"].is_null());
    habits("check --day 1-7 --skip absent --variant default --part 2").exits(2);
    habits("check --day 7 --skip 7:absent,endless")
        .exits(0)
        .remarks("no variant of day 7 is called");

    let inputs = Sandbox::new().with("day7.txt", "abc");
    let mut command = HABITS.command("check --crate . --record --timeout 2");
    Outcome::of(command.arg(inputs.path())).exits(1).prints("endless TIMED OUT");
    assert_eq!(std::fs::read_to_string(inputs.path().join("day7.answers")).unwrap(), "3\n-\n");
}

#[test]
fn deep_recursion_has_room_and_endless_recursion_is_named() {
    let outcome = habits("solve --day 8").exits(1).remarks("over 256 MB");
    assert_eq!(outcome.rows()[0]["answer"], "50000");
}
