//! A project's own tests, which `cargo test` runs in the copy.
//!
//! They run one after another, so that all output, a hang and an abort are each put down to the
//! right test. After a hang or an abort, Cargo is started again for the tests that are left.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;

use super::invocation::{Cargo, start};
use super::program::Program;
use super::worker::Worker;
use crate::progress::Progress;
use crate::project::cargo::TargetKind;
use crate::project::find;
use crate::text::escaped;
use crate::unit_test::UnitTest;

/// The time limit of one test, which is not optimised.
const DEFAULT_LIMIT: Duration = Duration::from_secs(60);
/// Of a test that prints more bytes than this, only the last ones are kept.
const LONGEST_OUTPUT: usize = 1 << 16;
/// The start of the line with which the test harness ends a complete run.
const SUMMARY: &str = "\ntest result: ";

/// Which tests are wanted, and how long each may take.
pub(crate) struct TestScope<'a> {
    /// The days that the user has asked for. Without any, the tests of shared code run too.
    pub(crate) days: Option<&'a [u8]>,
    pub(crate) year: Option<u16>,
    pub(crate) timeout: Option<Duration>,
}

/// Runs the chosen tests of the packages that these `workers` were built from.
pub(crate) fn run_tests(
    workers: &[&Worker],
    scope: &TestScope,
    progress: &dyn Progress,
) -> io::Result<Vec<UnitTest>> {
    let is_chosen = |day: &u8| scope.days.is_none_or(|days| days.contains(day));
    let mut crates = BTreeMap::new();
    for Worker { blueprint, .. } in workers {
        for program in &blueprint.tested {
            let is_of_any_day = program.kind == TargetKind::Lib || program.modules.is_empty();
            if is_of_any_day || program.modules.iter().any(|(_, day)| is_chosen(day)) {
                crates.insert(
                    (&program.folder, program.crate_options()),
                    (&blueprint.cargo, program),
                );
            }
        }
    }
    progress.begin("Testing", crates.len());
    let mut tests = Vec::new();
    for (cargo, program) in crates.into_values() {
        let _lock = cargo.store.lock(progress)?;
        let listing = cargo.run(command(cargo, program, &["--list"]), progress)?;
        let errors = listing.error_report();
        if !errors.is_empty() {
            return Err(io::Error::other(format!("they do not compile\n\n{}", errors.trim_end())));
        }
        let mut names = Vec::from_iter(listing.tests.iter().map(String::as_str));
        names.retain(|name| {
            let year = find::year_of_path(modules_of(name).join("/").as_ref());
            year.zip(scope.year).is_none_or(|(own, chosen)| own == chosen)
                && (scope.days.is_none() || days_of(name, &program.modules).iter().any(is_chosen))
        });
        while !names.is_empty() {
            let mut command = command(cargo, program, &["--nocapture", "--exact"]);
            command.args(&names);
            let results = run(command, &names, scope.timeout.unwrap_or(DEFAULT_LIMIT), progress)?;
            for (name, result) in names.drain(..results.len()).zip(results) {
                let days = days_of(name, &program.modules);
                let day = days.first().copied().filter(|_| days.len() == 1);
                tests.extend(result.map(|it| UnitTest {
                    day,
                    name: name.to_owned(),
                    failure: it.err(),
                }));
            }
        }
        progress.step();
    }
    tests.sort_by_key(|test| test.day);
    Ok(tests)
}

/// `cargo test` for one crate, with these `options` for the test harness.
fn command(cargo: &Cargo, program: &Program, options: &[&str]) -> Command {
    let mut command = cargo.command("test", &[program]);
    command.args(program.crate_options()).arg("--").args(options);
    command.args(["--test-threads=1", "--format=pretty", "--color=never"]);
    // A backtrace would push a failed test's message off the screen.
    command.env("RUST_BACKTRACE", "0");
    command
}

fn modules_of(test: &str) -> Vec<&str> {
    test.rsplit_once("::").map_or(Vec::new(), |(modules, _)| modules.split("::").collect())
}

/// The days of the place where a test stands, given the `modules` of its crate that hold solvers.
/// The nearest of those round the test decides, and where that leaves a doubt, the modules' names.
fn days_of(test: &str, modules: &[(String, u8)]) -> BTreeSet<u8> {
    let is_round = |module: &&String| module.is_empty() || test.starts_with(&format!("{module}::"));
    let nearest = modules.iter().map(|(module, _)| module).filter(is_round).max();
    let days = modules.iter().filter(|(module, _)| Some(module) == nearest).map(|(_, day)| *day);
    let days = BTreeSet::from_iter(days);
    match modules_of(test).into_iter().find_map(find::day_in) {
        Some(named) if days.len() != 1 => BTreeSet::from([named]),
        _ => days,
    }
}

/// The outcome of a test, with its output if it failed. An ignored test has none.
type TestResult = Option<Result<(), String>>;

/// Runs the tests with these `names`. If one hangs or ends the harness, its result is the last.
fn run(
    command: Command,
    names: &[&str],
    limit: Duration,
    progress: &dyn Progress,
) -> io::Result<Vec<TestResult>> {
    let (mut child, mut family, pieces) = start(command)?;
    // The output is cut where the harness announces the next test. The first cut is Cargo's own.
    let mut outputs = Vec::new();
    let mut current = String::new();
    let mut deadline = Instant::now() + DEFAULT_LIMIT;
    let has_timed_out = loop {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
        match left.and_then(|left| pieces.recv_timeout(left)) {
            Ok(piece) => current += &String::from_utf8_lossy(&piece),
            Err(cause) => break cause == RecvTimeoutError::Timeout,
        }
        while let Some(name) = names.get(outputs.len())
            && let Some((before, after)) = current.split_once(&format!("\ntest {name} "))
        {
            outputs.push(before.to_owned());
            current = after.to_owned();
            deadline = Instant::now() + limit;
            progress.show(&|| escaped(name));
        }
        if outputs.len() == names.len() && current.contains(SUMMARY) {
            break false;
        }
        let excess = current.len().saturating_sub(LONGEST_OUTPUT);
        current.drain(..(excess..).find(|&at| current.is_char_boundary(at)).unwrap_or(0));
    };
    family.end();
    child.wait()?;
    if outputs.is_empty() {
        let last_words = strip_str(current.lines().last().unwrap_or_default()).to_string();
        return Err(io::Error::other(format!("they do not start: {}", escaped(last_words.trim()))));
    }
    outputs.push(current);
    Ok(results(names, &outputs[1..], has_timed_out.then_some(limit)))
}

/// Reads each test's result from the output that follows its name.
fn results(names: &[&str], outputs: &[String], timeout: Option<Duration>) -> Vec<TestResult> {
    let last = outputs.last().map_or("", String::as_str);
    // A complete run ends with the harness's notes on the failed tests, and a list of their names.
    let ending = last.split_once(SUMMARY).map(|(ending, _)| ending);
    let result = |(index, (name, output)): (usize, (&&str, &String))| {
        let output = output.split_once("... ").map_or(output.as_str(), |(_, rest)| rest);
        let output = output.split("\nfailures:\n").next().unwrap_or_default().trim_end();
        let is_cut_short = ending.is_none() && index + 1 == outputs.len();
        let has_failed = match ending {
            Some(ending) => ending.contains(&format!("\n    {name}\n")),
            None => is_cut_short || output.ends_with("FAILED"),
        };
        if !has_failed {
            let word = output.split([',', '\n']).next();
            return (word != Some("ignored")).then_some(Ok(()));
        }
        let note = match timeout {
            _ if !is_cut_short => {
                let notes =
                    ending.and_then(|it| it.split_once(&format!("---- {name} stdout ----\n")));
                let note = notes.and_then(|(_, rest)| {
                    rest.split("\n---- ").next()?.split("\nfailures:").next()
                });
                note.unwrap_or_default().to_owned()
            }
            Some(limit) => {
                format!("timed out after {} s; --timeout gives it longer", limit.as_secs_f64())
            }
            None => "it ended the process that ran the tests".to_owned(),
        };
        let output = strip_str(output.trim_end_matches("FAILED")).to_string();
        let lines =
            output.lines().take_while(|line| !line.contains("error: test failed, to rerun"));
        let lines = lines.filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
        Some(Err(Vec::from_iter(lines.chain([note.as_str()])).join("\n").trim().to_owned()))
    };
    names.iter().zip(outputs).enumerate().map(result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_of_the_day_where_it_stands_whatever_its_name_says() {
        let library = [("trebuchet", 1), ("y2023::day02", 2), ("", 3), ("", 4)];
        for (modules, test, days) in [
            (&library[..], "trebuchet::day_18::example", &[1][..]),
            (&library, "y2023::day02::tests::after_day_10", &[2]),
            (&library, "day04::example", &[4]),
            (&library, "tests::day3_example", &[3, 4]),
            (&library[..2], "grid::tests::day_1", &[]),
            (&[("", 6)], "tests::day_18::fish_on_day_18", &[6]),
        ] {
            let modules = Vec::from_iter(modules.iter().map(|&(path, day)| (path.to_owned(), day)));
            assert_eq!(Vec::from_iter(days_of(test, &modules)), days, "{test}");
        }
    }
}
