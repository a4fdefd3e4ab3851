//! The `aoc-lab` binary as its users run it.
//!
//! Users add variants of their own, which need be right only on real inputs. So a test that runs
//! `check` or `compare` on anything else names the variants that we ship.

mod builds;
mod calls;
mod charts;
mod commands;
mod copies;
mod crates;
mod fixture;
mod folders;
mod habits;
mod history;
mod layouts;
mod pictures;
mod programs;
mod refusals;
mod running;
mod solving;
mod tools;
mod verdicts;
mod watching;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// The variable that a test removes if it needs a project's code to be optimised.
const OPT_LEVEL: &str = "CARGO_PROFILE_RELEASE_OPT_LEVEL";

/// A folder to run the binary in.
struct Sandbox {
    path: PathBuf,
    _temporary: Option<TempDir>,
}

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        // The lab reads the names of the three folders above a file, and a random name can have a
        // word such as `ex` or `d4`.
        let path = folder.path().join("home/me/work");
        fs::create_dir_all(&path).unwrap();
        Self { path, _temporary: Some(folder) }
    }

    fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), _temporary: None }
    }

    /// A folder that outlives the tests, so that what is built in it need not be built again.
    fn kept(name: &str) -> Self {
        Self::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name))
    }

    fn path(&self) -> &Path {
        &self.path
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
        // Without optimisation a project builds in a quarter of the time.
        command.env(OPT_LEVEL, "0").env("RUSTC_WRAPPER", &*fixture::CACHE);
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
        // How long a build takes, and whether another test is building, is up to the machine.
        let is_by_chance =
            |line: &&str| line.contains("still building") || line.contains("waiting for another");
        let err = err.split_inclusive('\n').filter(|line| !is_by_chance(line)).collect();
        Self { status: output.status.code().unwrap(), out, err }
    }

    /// Runs `command` with `bytes` on its standard input.
    fn fed(command: &mut Command, bytes: impl AsRef<[u8]>) -> Self {
        let file = Sandbox::new().with("input", bytes);
        Self::of(command.stdin(fs::File::open(file.path().join("input")).unwrap()))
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

    /// The rows of a JSON report.
    fn rows(&self) -> Vec<Value> {
        let report: Value = serde_json::from_str(&self.out).expect(&self.err);
        report["results"].as_array().unwrap().clone()
    }

    /// One field of each row.
    fn column(&self, field: &str) -> Vec<Value> {
        self.rows().iter().map(|row| row[field].clone()).collect()
    }

    /// The first row of a variant.
    fn row(&self, variant: &str) -> Value {
        self.rows().into_iter().find(|row| row["variant"] == variant).expect(variant)
    }
}

/// Waits for something that is bound to happen, however busy the machine is.
#[cfg(target_os = "linux")]
fn wait_until(is_done: &dyn Fn() -> bool) {
    assert!((0..60_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        is_done()
    }));
}

/// The `console` blocks of the docs. They name the SIMD level, so it is fixed.
#[test]
fn commands_shown_in_the_docs() {
    trycmd::TestCases::new().env("AOC_LAB_SIMD", "baseline").case("README.md").case("docs/*.md");
}
