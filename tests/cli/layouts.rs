//! `--crate` on projects without cargo-aoc: their layouts, their signatures, and what does not fit.

use serde_json::Value;

use crate::{Outcome, Sandbox};

const LENGTH: &str = "fn part1(text: &str) -> usize { text.len() }\n";

/// The day, part, variant and answer of each row.
pub fn answers(outcome: &Outcome) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let row = |row: &Value| {
        format!("{}.{} {} {}", row["day"], row["part"], text(&row["variant"]), text(&row["answer"]))
    };
    outcome.rows().iter().map(row).collect()
}

/// What `list` says in JSON. It must not have taken a build.
fn listed(sandbox: &Sandbox, status: i32) -> Value {
    let outcome = sandbox.run("list --crate . --format json").exits(status);
    assert!(!sandbox.path().join("target").exists());
    serde_json::from_str(&outcome.out).expect(&outcome.err)
}

/// One field of each element of a `list`.
fn each(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), |it| it.replace('\\', "/"));
    list.as_array().unwrap().iter().map(|element| text(&element[field])).collect()
}

#[test]
fn list_tells_the_calls_the_inputs_and_what_is_passed_over_before_any_build() {
    let program = r#"fn part1(text: &str) -> usize { text.len() }
        fn main() { print!("{}", part1(&std::fs::read_to_string("two.txt").unwrap()) / 2) }"#;
    let sandbox = Sandbox::new()
        .with_package(".", "days", "")
        .with("src/lib.rs", "mod day1_0; mod day1_1;")
        .with("src/day1_0.rs", "pub fn first(text: &str) -> usize { text.len() }")
        .with("src/day1_1.rs", "pub fn second(text: &str) -> usize { text.len() }")
        .with("inputs/day1-puzzle.txt", "abc")
        .with("inputs/day1-example.txt", "a")
        .with("src/bin/day2.rs", program);
    let list = listed(&sandbox, 0);
    assert_eq!(each(&list["variants"], "call"), ["first(text)", "second(text)", "main()"]);
    assert_eq!(each(&list["variants"], "part"), ["1", "2", "1"]);
    assert_eq!(each(&list["variants"], "reads"), ["null", "null", "two.txt"]);
    assert_eq!(each(&list["inputs"], "input"), ["inputs/day1-puzzle.txt", "null"]);
    assert!(each(&list["inputs"], "examples")[0].contains("day1-example.txt"));
    assert!(each(&list["passed_over"], "reason")[0].starts_with("main calculates with its result"));
    sandbox.run("list --crate .").exits(0).prints("There is no input; save it as two.txt");
}

#[test]
fn a_binary_a_day_whose_main_comes_from_a_macro() {
    let sandbox = Sandbox::new()
        .with_package(".", "template", "")
        .with(".cargo/config.toml", "[env]\nAOC_YEAR = \"2023\"\n")
        .with("src/lib.rs", "#[macro_export] macro_rules! solution { () => { fn main() {} } }")
        .with(
            "src/bin/01.rs",
            "//! Line ends.\ntemplate::solution!();
            pub fn part_one(text: &str) -> Option<usize> { Some(text.matches('\\n').count()) }
            fn part_one_again(text: &str) -> Option<usize> { Some(text.lines().count()) }
            pub fn part_two(_: &str) -> Option<u8> { None } // No line end follows.",
        )
        .with("data/inputs/01.txt", "a\nb\nc\n")
        .with("data/examples/01.txt", "a\n")
        .with("data/examples/01.answers", "1\n");

    let outcome = sandbox.run("compare --crate . --format json").exits(0);
    let expected = [
        "1.1 again 1",
        "1.1 default 1",
        "1.2 default -",
        "1.1 again 3",
        "1.1 default 3",
        "1.2 default -",
    ];
    assert_eq!(answers(&outcome), expected);
    let is_timed: Vec<bool> = outcome.column("rank").iter().map(Value::is_u64).collect();
    assert_eq!(is_timed, [false, false, false, true, true, false]);
    assert_eq!(outcome.column("threads")[3], false);
    outcome.remarks("default is not written yet");
    sandbox.run("list --crate .").exits(0).prints("Day 1 (2023)").prints("01.rs:4");
    assert_eq!(sandbox.run("solve --crate . --format json").exits(0).rows().len(), 3);

    let sandbox = sandbox.with("data/inputs/01.answers", "3\n5\n");
    sandbox.run("check --crate .").exits(1).prints("default: is not written yet");
}

#[test]
fn private_modules_of_several_years() {
    let main = "#![forbid(unsafe_code)]\n#![deny(warnings, missing_docs)]
        macro_rules! year { ($year:ident) => { mod $year { mod day01; } } }
        year!(year2021); year!(year2023);
        fn main() {}";
    let sandbox = Sandbox::new()
        .with_package(".", "years", "")
        .with("src/main.rs", main)
        .with("src/year2021/day01.rs", LENGTH)
        .with("src/year2023/day01.rs", "fn part_2(text: &[u8]) -> u8 { text[0] }")
        .with("src/year2023/day02.rs", LENGTH)
        .with("input/year2021/day01.txt", "abcd\n")
        .with("input/year2023/day01.txt", "A\n");

    let outcome = sandbox.run("check --crate . --format json").exits(0).remarks("chose 2023");
    assert_eq!(answers(&outcome), ["1.2 default 65"]);
    outcome.remarks("day02.rs:1: it is left out of the build");
    let outcome = sandbox.run("check --crate . --year 2021 --format json").exits(0);
    assert_eq!(
        (answers(&outcome), outcome.err.contains("chose")),
        (vec!["1.1 default 5".to_owned()], false)
    );
    sandbox.run("check --crate . --year 2020").exits(2).remarks("only of 2021 and 2023");
}

#[test]
fn a_crate_a_day_in_which_one_day_does_not_compile() {
    for has_workspace in [true, false] {
        let mut sandbox = Sandbox::new()
            .with_package("day-01", "day-01", "")
            .with("day-01/src/lib.rs", "pub mod part1; pub mod part2;")
            .with("day-01/src/part1.rs", LENGTH.replace("fn part1", "pub fn process"))
            .with("day-01/src/part2.rs", "pub fn process(_: &str) -> u8 { todo!() }")
            .with("day-01/input.txt", "abc\n")
            .with_package("day-02", "second", "")
            .with("day-02/src/main.rs", "fn solve_p1(text: &str) -> usize { 2 }\nfn main() {}")
            .with("day-02/src/input.txt", "A\n")
            .with_package("day-03", "day-03", "")
            .with("day-03/src/main.rs", "fn part1(text: &str) -> usize { text }\nfn main() {}")
            .with_package("day-04", "day-04", "")
            .with("day-04/src/main.rs", "fn part1(text: &str) -> usize { let }\nfn main() {}");
        if has_workspace {
            sandbox = sandbox.with("Cargo.toml", "[workspace]\nmembers = [\"day-*\"]\n");
        }
        let expected = ["1.1 default 4", "1.2 default -", "2.1 default 2"];
        let outcome = sandbox.run("check --crate . --format json").exits(2);
        assert_eq!(
            answers(&outcome.remarks("cannot build days 3 and 4").remarks("src/main.rs:1")),
            expected
        );
        assert_eq!(
            answers(&sandbox.run("check --crate . --day 1-2 --format json").exits(0)),
            expected
        );
        assert_eq!(
            answers(&sandbox.run("solve --crate day-02 --format json").exits(0)),
            expected[2..]
        );
    }
}

#[test]
fn each_signature_is_called_and_a_misfit_breaks_nothing() {
    let day = r#"
        use std::fmt::Error;
        pub struct Words<'a>(Vec<&'a str>);
        #[derive(Debug)] struct Mute;
        type Bytes = &'static [u8];
        fn parse(text: &str) -> Words<'_> { Words(text.split_whitespace().collect()) }
        fn parse_slice(text: String) -> Result<Vec<u8>, Error> { Ok(text.into_bytes()) }
        fn part1_str(text: &str) -> &str { text.trim() }
        fn part1_bytes(text: Bytes) -> Option<char> { Some(text[0].into()) }
        fn part1_string(text: String) -> Result<String, Error> { Ok(text.trim().to_owned()) }
        fn part1_vector(text: Vec<u8>) -> impl std::fmt::Display { char::from(text[0]) }
        fn part1_reference<'a>(words: &Words<'a>) -> &'a str { words.0[0] }
        fn part1_mutable(words: &mut Words) -> Result<Option<String>, Mute> { Ok(words.0.pop().map(Into::into)) }
        fn part1_value(mut words: Words) -> String { words.0.remove(0).into() }
        fn part1_slice(bytes: &[u8]) -> char { bytes[0].into() }
        mod inner { fn part1(text: &str) -> &str { &text[..1] } }
        fn part1(text: &str) -> &str { &text[..1] }
        #[cfg(any())] fn part1_never(text: &str) -> u8 { 0 }
        fn part1_pair(text: &str) -> (u8, u8) { (0, 0) }
        fn part1_grid(grid: &[Vec<u8>]) -> u8 { 0 }
        fn part2(_: &str) -> Result<u8, Mute> { Err(Mute) }
        fn part2_deep(text: &str) -> usize { std::hint::black_box(part2_deep(text)) + 1 }
    "#;
    let sandbox = Sandbox::new()
        .with_package(".", "signatures", "")
        .with("src/lib.rs", "mod day5;")
        .with("src/day5.rs", format!("\u{feff}{}", day.replace('\n', "\r\n")))
        .with("inputs/5.txt", "x\n");

    let outcome = sandbox.run("compare --crate . --part 1 --time 0.01 --format json").exits(0);
    let names = [
        "bytes",
        "day5",
        "inner",
        "mutable",
        "reference",
        "slice",
        "str",
        "string",
        "value",
        "vector",
    ];
    assert_eq!(answers(&outcome), names.map(|name| format!("5.1 {name} x")));

    assert_eq!(outcome.row("vector")["allocations"], 0);

    let list: Value =
        serde_json::from_str(&sandbox.run("list --crate . --format json").exits(0).out).unwrap();
    let reason = |function: &str| {
        let mut all = list["passed_over"].as_array().unwrap().iter();
        all.find(|one| one["function"] == function).expect(function)["reason"].to_string()
    };
    assert!(reason("part1_never").contains("left out of the build"));
    assert!(reason("part1_pair").contains("Display"));
    assert!(reason("part1_grid").contains("the call part1_grid(&parse(text)) does not compile"));

    let outcome = sandbox.run("check --crate . --part 2 --format json").exits(1);
    let overflow =
        "crashed with a stack overflow: it needs over 256 MB of stack, as endless recursion does";
    assert_eq!(outcome.column("message"), [overflow, "failed: Mute"]);
}

#[test]
fn the_text_loses_its_final_newline_where_the_projects_runner_takes_it_off() {
    let sandbox = Sandbox::new()
        .with_package(".", "day1", "[dependencies]\naoc-main = { path = \"runner\" }\n")
        .with("src/lib.rs", LENGTH)
        .with_package("runner", "aoc-main", "")
        .with("runner/src/lib.rs", "")
        .with("input/day1.txt", " bc\n\n");
    assert_eq!(sandbox.run("solve --crate . --format json").exits(0).column("answer"), ["4"]);
    sandbox.run("list --crate . --trim --format json").exits(0).prints("trim_end_matches");
}

#[test]
fn a_day_that_is_spelled_out_wins_over_a_number_and_the_plainest_input_is_taken() {
    let sandbox = Sandbox::new()
        .with_package("day05", "five", "")
        .with("day05/src/bin/1.rs", format!("{LENGTH}fn main() {{}}"))
        .with("day05/input-2.txt", "ab")
        .with("day05/input.txt", "abc")
        .with_package("d06", "six", "")
        .with("d06/src/lib.rs", LENGTH)
        .with("inputs/input06.txt", "a")
        .with_package("07-camp", "camp", "")
        .with("07-camp/src/lib.rs", LENGTH)
        .with("07-camp/data/input.txt", "ab")
        .with_package("d08", "eight", "")
        .with("d08/src/lib.rs", LENGTH)
        .with("d08/inputs/real.txt", "abcd");
    let inputs =
        ["day05/input.txt", "inputs/input06.txt", "07-camp/data/input.txt", "d08/inputs/real.txt"];
    assert_eq!(each(&listed(&sandbox, 0)["inputs"], "input"), inputs);
}

#[test]
fn where_nothing_fits_the_message_shows_what_would() {
    let day = "struct Day(u8); impl Day { fn part1(&self) -> u8 { 1 } }\nfn main() {}";
    let sandbox = Sandbox::new().with_package(".", "day7", "").with("src/main.rs", day);
    assert_eq!(each(&listed(&sandbox, 2)["passed_over"], "function"), ["part1"]);
    sandbox
        .run("check --crate .")
        .exits(2)
        .remarks("part1 at src/main.rs:1: it takes Day, and no parser")
        .remarks("fn part1(input: &str) -> usize {");
}

#[test]
fn the_year_makes_a_day_one_of_our_puzzles() {
    let day = "pub fn part1(text: &str) -> usize { text.len() }";
    let sandbox = Sandbox::new()
        .with_package(".", "traps", "")
        .with("src/lib.rs", "mod day18;")
        .with("src/day18.rs", day)
        .with_case("src/day18.txt", "day18_width_100");
    assert_eq!(
        sandbox.run("check --crate . --format json").exits(0).column("verdict"),
        ["unconfirmed"]
    );
    let outcome = sandbox.run("check --crate . --year 2016 --format json").exits(1);
    assert_eq!(outcome.column("variant"), ["default", "aoc-lab"]);
    assert_eq!(outcome.column("verdict"), ["wrong", "agrees"]);
    assert!(outcome.row("default")["shrunk"].as_str().unwrap().len() < 10);
    sandbox.run("check --day 9").exits(2).remarks("no code for day 9 yet").remarks("--builtin");
}

#[test]
fn a_friends_project_of_another_layout_runs_on_our_inputs() {
    let sandbox = Sandbox::new()
        .with_package("mine", "mine", "")
        .with("mine/src/bin/day3.rs", format!("{LENGTH}fn main() {{}}"))
        .with("mine/input/day3.txt", "abc")
        .with_package("theirs/03", "theirs", "")
        .with("theirs/03/src/lib.rs", LENGTH.replace("part1", "part_one_quick"));
    let outcome = sandbox.run("compare --crate mine --against theirs --time 0.01").exits(0);
    outcome.prints("The fastest (default beside quick@theirs)");
    assert!(
        !sandbox.path().join("theirs/target").exists()
            && !sandbox.path().join("theirs/03/Cargo.lock").exists()
    );
    sandbox.run("check --crate mine --against nobody").exits(2).remarks("not in a git repository");
}
