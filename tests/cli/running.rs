//! How a project's solver is run: its memory, its constants and the files that it writes.

use std::fs;
use std::sync::{LazyLock, Mutex};

use crate::{Outcome, Sandbox};

/// Part 1 takes 400 MB and waits. Part 2 reserves as much, but touches none of it.
const GREEDY: &str = "use std::{alloc::System, hint::black_box, thread, time::Duration};
#[global_allocator]
static OWN: System = System;
fn hold(bytes: Vec<u8>, seconds: f32) -> usize {
    thread::sleep(Duration::from_secs_f32(seconds));
    black_box(bytes).len()
}
fn part1(_: &str) -> usize { hold(black_box(vec![1; 400_000_000]), 30.0) }
fn part2(_: &str) -> usize { hold(black_box(vec![0; 400_000_000]), 0.2) }
fn main() {}";

static RUNNING: LazyLock<Sandbox> = LazyLock::new(|| {
    let sandbox = Sandbox::kept("running")
        .with_package(".", "running", "[workspace]\n")
        .with("src/lib.rs", include_str!("fixture/running.rs"))
        .with("src/bin/day5.rs", GREEDY)
        .with("log.txt", "old\n")
        .with("more/day1_a.txt", "a\nb\n")
        .with("more/day1_a.answers", "Part 1 (-11, true): -44\nPart 2 (6): 8\n")
        .with("more/day1_b.txt", "a\n")
        .with("more/day1_b.answers", "Part 1: 101\nPart 2 (6, 7): 7\n");
    (1..=5).fold(sandbox, |sandbox, day| sandbox.with(&format!("input/day{day}.txt"), "a\nb\nc\n"))
});

/// The commands take turns, since a file that is written during another's build counts as the
/// build's.
fn running(line: &str) -> Outcome {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    RUNNING.run(&format!("{line} --format json"))
}

#[test]
fn an_answers_file_replaces_the_constants_of_its_own_input() {
    let outcome = running("check --day 1 more");
    assert_eq!(outcome.column("verdict")[..3], ["matches"; 3], "{}", outcome.err);
    outcome.remarks("its call passes 1 constant, but the answers file gives 2");
}

#[test]
fn a_false_debug_assertion_is_named_with_its_line() {
    let source = include_str!("fixture/running.rs");
    let line = 1 + source.lines().position(|line| line.contains("debug_assert!")).unwrap();
    running("solve --day 2").remarks(&format!("lib.rs:{line}:9: \"too short\""));
}

#[test]
fn written_files_are_kept_and_spoil_no_later_call() {
    let kept = RUNNING.path().join("target/aoc-lab/written");
    let _ = fs::remove_dir_all(&kept);
    assert_eq!(running("solve --day 3").exits(0).remarks("last.txt").column("answer"), ["11"]);
    assert_eq!(fs::read_to_string(kept.join("frames/last.txt")).unwrap(), "a\nb\nc\n");
    assert_eq!(fs::read_to_string(kept.join("log.txt")).unwrap(), "old\ncalled\n");
    assert_eq!(running("check --day 3").exits(0).column("answer"), ["11"]);
    assert!(!RUNNING.path().join("frames").exists());
}

#[test]
fn making_the_lines_is_part_of_the_work() {
    let rows = running("compare --day 4 --time 0.05").exits(0).rows();
    assert!(rows.iter().all(|row| row["parse_ns"].as_f64() > Some(0.0)), "{rows:?}");
    // There is one allocation for each line, and one for each list.
    assert_eq!([&rows[0]["allocations"], &rows[1]["allocations"]], [4, 5]);
}

#[test]
fn memory_in_use_is_capped_whatever_the_allocator() {
    let outcome = running("solve --day 5 --memory 0.1").exits(1).remarks("out of memory");
    assert_eq!(outcome.column("status"), ["error", "ok"]);
}
