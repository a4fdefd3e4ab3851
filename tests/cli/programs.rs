//! Days that are programs, and parts that print their answers.

use std::fs;
use std::sync::LazyLock;

use crate::{Outcome, Sandbox};

const DAY_1: &str = r#"fn main() {
    let text = std::fs::read_to_string("data/day1.txt").unwrap();
    eprintln!("Part 1: 99");
    println!("Part 1: {} (2.5 ms)\ntook 3 ms", text.lines().count());
    print!("Part 2: {:?}", text.lines().max());
    std::process::exit(0);
}"#;

const DAY_10: &str = r#"fn main() -> std::process::ExitCode {
    println!("Part 1: {}\nPart 2: 0", std::io::stdin().lines().count());
    std::process::ExitCode::FAILURE
}"#;

static PROGRAMS: LazyLock<Sandbox> = LazyLock::new(|| {
    let sandbox = Sandbox::kept("programs")
        .with_package(".", "programs", "[workspace]\n")
        .with("src/lib.rs", include_str!("fixture/programs.rs"))
        .with("src/bin/day1.rs", DAY_1)
        .with("src/bin/day10.rs", DAY_10)
        .with("src/bin/day12.rs", r#"fn main() { println!("Part 1: {}", 6 * 7) }"#);
    with_inputs(sandbox, "data", "oak\nbirch\nelm\n")
});

fn with_inputs(sandbox: Sandbox, folder: &str, text: &str) -> Sandbox {
    (1..=11).fold(sandbox, |sandbox, day| sandbox.with(&format!("{folder}/day{day}.txt"), text))
}

/// For each day, the answers of its parts, or their statuses where there is no answer.
fn by_day(outcome: &Outcome) -> Vec<String> {
    let rows = outcome.rows();
    let of_day = |day: u64| {
        let rows = rows.iter().filter(|row| row["day"] == day);
        let words = rows.filter_map(|row| row["answer"].as_str().or(row["status"].as_str()));
        Vec::from_iter(words).join(" ")
    };
    (1..=12).map(of_day).collect()
}

#[test]
fn each_shape_of_program_gives_what_it_prints() {
    let outcome = PROGRAMS.run("solve --format json").exits(1).remarks("thinking hard");
    let days = by_day(&outcome);
    assert_eq!(days[..5], ["3 oak", "3 oakbirchelm", "3 14", "3 14", "3 14"]);
    assert_eq!(days[6..8], ["3 error", "14 declined"]);
    let (first, second) = days[8].split_once(' ').unwrap();
    assert!(first == second && first.parse::<u32>().is_ok(), "{first} {second}");
    assert_eq!(days[9..], ["error error", "14 3", "42 declined"]);

    let rows = outcome.rows();
    assert_eq!(rows[0]["answer_line"], "Part 1: 3 (2.5 ms)");
    let unpicked = rows.iter().find(|row| row["day"] == 6).unwrap();
    assert!(unpicked["answer"].is_null(), "{unpicked}");
    assert!(unpicked["output"].as_str().unwrap().ends_with("5 trees\nat 1 I see 3 trees\n"));
}

#[test]
fn another_input_reaches_a_program_or_is_declined_and_leaves_no_trace() {
    let others = with_inputs(Sandbox::new(), ".", "a\nbb\n");
    let outcome = Outcome::of(PROGRAMS.command("solve --format json").arg(others.path()));
    let days = by_day(&outcome);
    assert_eq!(days[..5], ["2 bb", "2 abb", "2 5", "declined declined", "2 5"]);
    assert_eq!(days[6..8], ["2 error", "declined declined"]);
    assert_eq!(days[10], "declined 2");

    // Day 8 reads the copy of day 2's input, and day 4 has its own compiled in.
    assert_eq!(by_day(&PROGRAMS.run("solve --format json"))[7], "14 declined");
    assert_eq!(fs::read(PROGRAMS.path().join("data/day1.txt")).unwrap().len(), 14);
}

#[test]
fn a_program_is_timed_and_profiled_although_it_ends_its_process() {
    let row =
        PROGRAMS.run("compare --day 1 --part 2 --time 0.1 --format json").exits(0).row("main");
    assert!(
        row["total_ns"].as_f64().unwrap() > 0.0 && row["allocations"].as_u64() > Some(0),
        "{row}"
    );
    let parts = PROGRAMS.run("compare --day 5,11 --time 0.01 --format json");
    assert_eq!(parts.column("keeps_state"), [false; 4]);
    assert_eq!(parts.rows()[0]["allocations"], 0);
    PROGRAMS.run("profile --day 1 --part 2 --time 0.05").exits(0).prints("gave \"oak\"");
}

#[test]
fn an_edited_program_is_shrunk_against_its_revision_and_an_unedited_one_is_not_timed_twice() {
    let program = |count: &str| {
        let read = "let lines: Vec<String> = std::io::stdin().lines().flatten().collect();";
        format!("fn main() {{ {read} println!(\"Part 1: {{}}\", lines.iter(){count}.count()) }}\n")
    };
    let sandbox = Sandbox::new()
        .with_package(".", "aoc", "[workspace]\n")
        .with("src/bin/day1.rs", program(""))
        .with("src/bin/day2.rs", program(""))
        .with("data/day1.txt", "oak\n")
        .with("data/day1.answers", "1\n")
        .with("data/day2.txt", "oak\nbirch\nelm\n");
    ["init", "add .", "commit -m first"].iter().for_each(|line| drop(sandbox.git(line)));
    let sandbox = sandbox
        .with("src/bin/day1.rs", program("") + "// A comment.")
        .with("src/bin/day2.rs", program(".filter(|line| line.len() < 5)"));

    let outcome = sandbox.run("compare --part 1 --against HEAD --fail-if-slower 0 --format json");
    let times = outcome.exits(1).remarks("| birch\n").column("total_ns");
    assert!(times[0].is_number() && times[0] == times[1], "{times:?}");
}
