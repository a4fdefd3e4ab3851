//! `--against` with several revisions, or a range.

use crate::Sandbox;
use crate::builds::{project, reading};

impl Sandbox {
    fn commit(self, subject: &str) -> Self {
        self.git("-C aoc add .");
        self.git(&format!("-C aoc commit -qm {subject}"));
        self
    }

    fn hash(&self, revision: &str) -> String {
        self.git(&format!("-C aoc rev-parse --short {revision}")).trim().to_owned()
    }
}

#[test]
fn a_range_takes_the_commits_of_the_day_and_each_runs_its_own_code_and_data() {
    let table = reading(r#""table.dat""#);
    let body = |value: u8| format!(r#"format!("{value}{{}}", {table})"#);
    let sandbox = project("", &body(1)).with("aoc/table.dat", "a").committed();
    let sandbox = sandbox.with_body(&body(2)).with("aoc/table.dat", "b").commit("second");
    let sandbox = sandbox.with_body("no such code").commit("broken");
    let sandbox = sandbox.with_body(&body(3)).with("aoc/table.dat", "c").commit("mended");
    let sandbox = sandbox
        .with("aoc/src/lib.rs", "mod day1;\nmod day2;\n")
        .commit("formatted")
        .with("aoc/src/day2.rs", "fn part1(_: &str) -> u8 { 2 }")
        .commit("unrelated");
    sandbox.git("-C aoc tag first :/first");

    let line = "check --crate aoc --day 1 --against first..HEAD --format json";
    for _ in 0..2 {
        let outcome = sandbox.run(line).exits(0).remarks("building 5 of 5");
        assert_eq!(outcome.row("default")["answer"], "3c");
        for (revision, answer) in [("first", "1a"), (":/second", "2b"), (":/mended", "3c")] {
            assert_eq!(
                outcome.row(&format!("default@{}", sandbox.hash(revision)))["answer"],
                answer
            );
        }
        assert!(!outcome.err.contains("unrelated"), "{}", outcome.err);
    }

    let line = "compare --crate aoc --day 1 --against :/mended --against :/broken --against first --time 0.01";
    let table = sandbox.run(line).exits(0).prints("does not compile").out;
    let history = &table[table.find("subject").unwrap_or(0)..];
    let places = ["first", "broken", "mended"].map(|subject| history.rfind(subject).unwrap());
    assert!(places.is_sorted(), "{table}");
}

#[test]
fn the_gate_takes_one_revision_and_a_bad_range_is_refused() {
    let sandbox = project("", "1").committed().with_body("2").commit("second");
    for (options, cause) in [
        (
            "--against HEAD --against HEAD~ --fail-if-slower 10",
            "--fail-if-slower takes one revision",
        ),
        ("--against HEAD~..HEAD --fail-if-slower 10", "--fail-if-slower takes one revision"),
        ("--against HEAD~..HEAD --summary", "--summary takes one revision"),
        ("--against HEAD..HEAD~", "the older one comes first"),
        ("--against HEAD~...HEAD", "two dots"),
        ("--against nowhere..HEAD", "no such revision"),
    ] {
        sandbox.run(&format!("compare --crate aoc {options}")).exits(2).remarks(cause);
    }
}

#[test]
fn the_gate_fails_on_a_day_that_is_gone() {
    let sandbox = project("", "1").committed().with("aoc/src/day1.rs", "");
    sandbox.run("compare --crate aoc --day 1 --against HEAD --fail-if-slower 10").exits(1);
}
