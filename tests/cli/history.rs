//! `--against` with several revisions, or a range.

use crate::builds::{project, reading};
use crate::{Outcome, Sandbox};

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
    let sandbox = project("", &body(1)).with("aoc/table.dat", "a");
    sandbox.git("init -q");
    let sandbox = sandbox.commit("first").with_body("no such code").commit("broken");
    let sandbox = sandbox.with_body(&body(2)).with("aoc/table.dat", "b").commit("mended");
    let sandbox = sandbox.with("aoc/table.dat", "c").commit("data");
    let sandbox = sandbox.with("aoc/src/bin/day2.rs", "fn main() {}").commit("unrelated");

    // A hook gets these variables, with which git takes any folder for the top of the repository.
    let mut hook =
        sandbox.command("check --crate aoc --day 1 --against HEAD~4..HEAD --format json");
    hook.env("GIT_DIR", sandbox.path().join(".git")).env("GIT_INDEX_FILE", ".git/index");
    let outcome = Outcome::of(&mut hook).remarks("building 4 of 4");
    assert_eq!(outcome.row("default")["answer"], "2c");
    for (revision, answer) in [(":/first", "1a"), (":/mended", "2b"), (":/data", "2c")] {
        assert_eq!(outcome.row(&format!("default@{}", sandbox.hash(revision)))["answer"], answer);
    }
    assert!(!outcome.err.contains("unrelated"), "{}", outcome.err);

    let line = "check --crate aoc --day 1 --against :/broken --against :/first";
    sandbox.run(line).prints("does not compile").remarks("building 1 of 2: :/first");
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

#[cfg(target_os = "linux")]
#[test]
fn a_slow_checkout_ends_with_the_command_and_is_not_taken_for_a_whole_one() {
    use std::fs;
    use std::process::Stdio;

    let sandbox = project("", "1").committed().with_body("2");
    // The filter tells git's process number, and waits until git has ended.
    let filter =
        "echo $PPID > ../draft; mv ../draft ../git.pid; while kill -0 $PPID; do sleep 1; done";
    let sandbox = sandbox
        .with("filter.sh", filter)
        .with("aoc/.git/info/attributes", "day1.rs filter=slow")
        .with("aoc/.git/slow", "[filter \"slow\"]\nsmudge = . ../filter.sh\n");
    sandbox.git("-C aoc config include.path slow");
    let mut command = sandbox.command("check --crate aoc --against HEAD");
    let mut lab = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mark = sandbox.path().join("git.pid");
    crate::wait_until(&|| mark.exists());
    lab.kill().and_then(|()| lab.wait()).unwrap();
    let state = format!("/proc/{}/stat", fs::read_to_string(mark).unwrap().trim());
    crate::wait_until(&|| fs::read_to_string(&state).map_or(true, |it| it.contains(") Z ")));

    sandbox.git("-C aoc config --unset include.path");
    assert_eq!(sandbox.answers("--against HEAD"), ["2", "1"]);
}
