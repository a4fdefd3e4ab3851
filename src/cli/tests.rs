//! The commands with a registry that has faulty variants.

use anstream::StripStream;
use serde_json::Value;

use super::*;
use crate::day18::bitmask;
use crate::registry::SafeTiles;

const WRONG: Variant = Variant::new(
    "v8",
    "one too many",
    SafeTiles(|row, rows, _| Ok(bitmask::safe_tiles(row, rows)? + 1)),
);
const PANICKING: Variant =
    Variant::new("v9", "gives up", SafeTiles(|_, _, _| panic!("out of ideas")));

const INPUT: &str = "tests/cases/day18_width_100.txt";

/// Runs a command with `extra` in the registry, and returns its status and both of its streams.
fn run_with(extra: Variant, command: &str) -> (Status, String, String) {
    let variants = [VARIANTS, &[extra]].concat();
    let (mut out, mut err) = (StripStream::new(Vec::new()), StripStream::new(Vec::new()));
    let args = ["aoc-lab"].into_iter().chain(command.split(' ')).map(OsString::from);
    let status = run(args, &variants, Console::new(&mut out, &mut err));
    let [out, err] = [out, err].map(|stream| String::from_utf8(stream.into_inner()).unwrap());
    (status, out, err)
}

#[test]
fn check_and_compare_name_a_wrong_variant() {
    for command in ["check", "compare"] {
        let (status, out, _) = run_with(WRONG, &format!("{command} {INPUT} --part 1"));
        assert_eq!(status, Status::FaultyVariant);
        assert!(out.contains(&format!("{INPUT}: day 18 part 1: DISAGREE")), "{out}");
        assert!(out.contains("v1: 2040") && out.contains("v8: 2041"), "{out}");
    }
}

#[test]
fn check_and_compare_name_a_panicking_variant_and_go_on() {
    for command in ["check", "compare"] {
        let (status, out, _) = run_with(PANICKING, &format!("{command} {INPUT}"));
        assert_eq!(status, Status::FaultyVariant);
        assert!(out.contains("v9: panicked at src") && out.contains("out of ideas"), "{out}");
        assert!(out.contains("v3: 19995676"), "{out}");
    }
}

#[test]
fn compare_ranks_only_the_right_variants() {
    for faulty in [WRONG, PANICKING] {
        let (_, out, err) = run_with(faulty, &format!("compare {INPUT} --part 1 --format json"));
        let report: Value = serde_json::from_str(&out).unwrap();
        let rows = report["results"].as_array().unwrap();
        let is_ranked: Vec<bool> = rows.iter().map(|row| row["rank"].is_u64()).collect();
        assert_eq!(is_ranked, [true, true, true, false]);
        assert!(err.contains(faulty.name()), "{err}");
    }
}

#[test]
fn one_against_one_ranks_neither() {
    let (_, out, _) = run_with(WRONG, &format!("compare {INPUT} --part 1 --variant v1,v8"));
    assert_eq!(out.matches("disputed").count(), 2, "{out}");
}

#[test]
fn a_failed_random_input_comes_with_its_command() {
    let (status, out, _) = run_with(WRONG, "check --random 2 --seed 5 --day 18 --part 1");
    assert_eq!(status, Status::FaultyVariant);
    let command = "generate --day 18 --seed 6 --shape narrow";
    let (report, _) = out.split_once(&format!("aoc-lab {command}")).unwrap();

    let row = crate::day18::parse(&run_with(WRONG, command).1, Level::current().unwrap()).unwrap();
    let right = bitmask::safe_tiles(&row, 40).unwrap();
    assert!(report.ends_with(&format!("v8: {}\n  regenerate it: ", right + 1)), "{out}");
}

#[test]
fn bad_input_outranks_a_faulty_variant() {
    let (status, out, err) = run_with(WRONG, &format!("check missing.txt {INPUT} --part 1"));
    assert_eq!(status, Status::BadInput);
    assert!(err.contains("missing.txt") && out.contains("v8: 2041"), "{out}{err}");
}
