//! `solve`, `check`, `compare`, `list` and `generate` on good input.

use std::process::{Command, Stdio};

use aoc_lab::Level;
use serde_json::Value;

use crate::{Outcome, Sandbox};

#[test]
fn the_bare_command_ranks_all_days_within_80_columns() {
    let outcome = Sandbox::new().run("--variant v1,v2,v3 --time 0.01").exits(0);
    assert_eq!(outcome.err.contains("debug build"), cfg!(debug_assertions));
    assert_eq!(outcome.out.matches('×').count(), 17);
    assert!(outcome.out.lines().all(|line| line.chars().count() <= 80), "{}", outcome.out);
    outcome.prints("Day 18 (2016)").prints("generated (typical, seed 0)").prints("rustc 1.");
}

#[test]
fn the_default_input_is_the_one_of_cargo_aoc() {
    let sandbox = Sandbox::new().with_case("input/2024/day9.txt", "day09_example_large");
    let outcome = sandbox.run("solve --day 9 --format json").exits(0);
    assert_eq!(outcome.column("input"), ["input/2024/day9.txt"; 2]);
    assert_eq!(outcome.column("answer"), ["88", "36"]);
}

#[test]
fn json_has_a_row_for_each_kind_of_result() {
    let sandbox = Sandbox::new()
        .with_case("in/a.txt", "day14_example")
        .with_case("in/b.txt", "day09_cut_off")
        .with_case("in/c.txt", "day18_width_129")
        .with("in/notes.md", "no input");
    let outcome = sandbox.run("check in --part 2 --variant v2,v3 --format json").exits(2);
    assert_eq!(outcome.column("status"), ["none", "none", "error", "declined", "ok"]);
    assert!(outcome.column("answer")[..4].iter().all(Value::is_null));
    assert!(outcome.column("message")[..4].iter().all(Value::is_string));
    outcome.remarks("b.txt: line 13, column 2").remarks("c.txt: day 18 part 2: v2 declined");
}

#[test]
fn agreeing_and_matching_are_told_apart() {
    let sandbox = Sandbox::new().with_case("a.txt", "day14_example");
    assert!(
        !sandbox.run("check a.txt --variant v1,v2").exits(0).prints("agree").out.contains("known")
    );

    let sandbox = sandbox.with("a.answers", "\u{feff}12\r\nnone\r\n");
    sandbox.run("check a.txt --variant v1,v2").exits(0).prints("agree; matches the known answer");
}

#[test]
fn a_wrong_known_answer_fails_and_is_not_ranked() {
    let sandbox = Sandbox::new().with_case("a.txt", "day14_example").with("a.answers", "13\nnone");
    for command in ["check", "compare"] {
        let outcome = sandbox.run(&format!("{command} a.txt --variant v1,v2")).exits(1);
        outcome
            .prints("agree; MISSES the known answer")
            .prints("known answer: 13")
            .prints("v1: 12");
    }
    let ranks = sandbox.run("compare a.txt --variant v1,v2 --part 1 --format json").column("rank");
    assert!(ranks.iter().all(Value::is_null));
    sandbox.run("check a.txt --seconds 100").exits(0);
}

#[test]
fn compare_times_a_rotation() {
    let sandbox =
        Sandbox::new().with_case("a.txt", "day09_typical").with_case("b.txt", "day09_circling");
    let outcome = sandbox.run("compare . --part 1 --variant v2,v3 --format json").exits(0);
    let [parse, solve, total] = ["parse_ns", "solve_ns", "total_ns"].map(|field| {
        outcome.column(field).iter().map(|ns| ns.as_f64().unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(total[..2], total[2..]);
    assert!((parse[0] + solve[0] - total[0]).abs() < 0.1);
    outcome.prints("\"cpu\"");
}

#[test]
fn a_day_filters_a_folder() {
    let sandbox =
        Sandbox::new().with_case("a.txt", "day14_example").with_case("b.txt", "day09_crlf");
    let outcome =
        sandbox.run("solve . --day 9 --format json").exits(0).remarks("passed over 1 input");
    assert_eq!(outcome.column("answer"), ["93", "49"]);
    sandbox.run("solve . --day 18").exits(2).remarks("no input of day 18");
}

#[test]
fn days_can_be_listed() {
    let outcome = Sandbox::new().run("solve --day 1,15-20,9 --part 1 --format json").exits(0);
    assert_eq!(outcome.column("day"), [9, 18]);
}

#[test]
fn an_example_beside_the_input_is_checked_on_the_parts_that_it_has_answers_for() {
    let sandbox = Sandbox::new()
        .with_case("input/2024/day9.txt", "day09_typical")
        .with_case("input/2024/day9_example.txt", "day09_example_large")
        .with("input/2024/day9_example.answers", "-\n36\n");
    let outcome = sandbox.run("check --day 9 --variant v3 --format json").exits(0);
    assert_eq!(outcome.column("part"), [2, 1, 2]);
    assert_eq!(outcome.column("verdict"), ["matches", "agrees", "agrees"]);
    sandbox.with("input/2024/day9_example.answers", "-\n37\n").run("check --day 9").exits(1);
}

#[test]
fn bad_values_of_the_options_of_a_ranking_are_refused() {
    for (options, expected) in [
        ("--day 5-3", "rising range"),
        ("--day 1,26", "from 1 to 25"),
        ("--day 1,,2", "from 1 to 25"),
        ("--skip 26:v1", "from 1 to 25"),
        ("--skip 9:", "name of a variant"),
        ("--day 18 --skip v1,v2,v3 --variant v1,v2,v3", "leaves no variant"),
        ("--year 1999 --crate .", "from 2015"),
        ("--builtin --against HEAD", "cannot be used with"),
        ("--time 0", "above 0"),
        ("--fail-if-slower 10", "--against"),
        ("--against HEAD --fail-if-slower -1", "percentage"),
        ("--against HEAD --fail-if-slower NaN", "percentage"),
    ] {
        Sandbox::new().run(&format!("compare {options}")).exits(2).remarks(expected);
    }
}

#[test]
fn a_number_replaces_that_of_one_part() {
    let sandbox = Sandbox::new().with_case("a.txt", "day18_example_large");
    for (options, part) in [("", 1), ("--part 2", 2)] {
        let outcome = sandbox.run(&format!("solve a.txt --rows 10 {options} --format json"));
        assert_eq!(
            (outcome.column("part"), outcome.column("answer")),
            (vec![part.into()], vec!["38".into()])
        );
    }
}

#[test]
fn generated_text_can_be_piped_in_as_utf16() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.run("generate --day 14 --seed 3 --picture-at 2024 --size 120x77").exits(0).out;
    let bytes: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let outcome = Outcome::fed(&mut sandbox.command("solve - -p 2 --format json"), bytes);
    assert_eq!(outcome.exits(0).column("answer"), ["2024"]);
}

#[test]
fn the_reference_is_asked_even_if_it_is_left_out() {
    let outcome = Sandbox::new().run("check --day 18 --part 1 --variant v3 --format json").exits(0);
    assert_eq!(
        [&outcome.row("v3")["verdict"], &outcome.row("v3")["decided_by"]],
        ["agrees", "reference"]
    );
}

#[test]
fn the_label_is_that_of_the_method_which_runs() {
    let sandbox = Sandbox::new();
    sandbox.run("compare --day 9 --part 1 --variant v3").exits(0).prints("straight runs");
    sandbox.run("compare --knots 10 --variant v3").exits(0).prints("SIMD lanes");
}

#[test]
fn a_time_limit_applies_to_any_variant() {
    let line = "solve --rows 1000000000000 --timeout 0.05 --format json";
    assert_eq!(Sandbox::new().run(line).exits(1).column("status"), ["timeout"]);
}

#[test]
fn the_variable_caps_the_level() {
    let sandbox = Sandbox::new();
    let solve = |cap: &str| Outcome::of(sandbox.command("solve -d 18").env("AOC_LAB_SIMD", cap));
    for level in Level::available().map(|level| level.to_string()) {
        solve(&level).exits(0).prints(&level);
    }
    solve("avx512").exits(0).prints(&Level::available().last().unwrap().to_string());
    solve("sse9").exits(2).remarks("choose from baseline, sse4, avx2, avx512");
}

#[test]
fn colour_follows_the_environment() {
    let sandbox = Sandbox::new();
    let has_colour = |command: &mut _| Outcome::of(command).out.contains('\u{1b}');
    assert!(!has_colour(&mut sandbox.command("list")));
    assert!(has_colour(sandbox.command("list").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR")));
    assert!(!has_colour(sandbox.command("list").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aoc-lab"));
    command.args(["generate", "--day", "9", "--count", "200000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
