//! The `aoc-lab` binary as its users run it.

mod commands;
mod pictures;
mod refusals;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the binary in.
struct Sandbox(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn with_case(self, name: &str, case: &str) -> Self {
        self.with(name, fs::read(format!("tests/cases/{case}.txt")).unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aoc-lab"));
        command.current_dir(self.path()).args(line.split_whitespace()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn prints(self, phrase: &str) -> Self {
        assert!(self.out.contains(phrase), "no {phrase:?} in:\n{}", self.out);
        self
    }

    #[track_caller]
    fn remarks(self, phrase: &str) -> Self {
        assert!(self.err.contains(phrase), "no {phrase:?} in:\n{}", self.err);
        self
    }

    /// One field of each row of a JSON report.
    fn column(&self, field: &str) -> Vec<Value> {
        let report: Value = serde_json::from_str(&self.out).unwrap();
        report["results"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
    }
}

/// The `console` blocks of the docs. They name the SIMD level, so it is fixed.
#[test]
fn commands_shown_in_the_docs() {
    trycmd::TestCases::new().env("AOC_LAB_SIMD", "baseline").case("README.md").case("docs/*.md");
}
