//! Following one run of `cargo test`.
//!
//! The tests run one after another and without capture, so that all output, a hang and an abort
//! are each put down to the right test.

use std::io;
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;

use super::invocation::start;
use crate::progress::Progress;
use crate::text::escaped;
use crate::worker::{Crash, MemoryCap};

/// The time limit of one test, which is not optimised.
const DEFAULT_LIMIT: Duration = Duration::from_secs(60);
/// How often the time and the memory of a test are looked at.
const GLANCE: Duration = Duration::from_millis(50);
/// Of a test that prints more bytes than this, only the last ones are kept.
const LONGEST_OUTPUT: usize = 1 << 16;
/// The start of the line with which the test harness ends a complete run.
const SUMMARY: &str = "\ntest result: ";

/// The outcome of a test, with its output if it failed. An ignored test has none.
pub(super) type TestResult = Option<Result<(), String>>;

/// Has `cargo test`, whose options end with `--`, run the tests with these `names`. If one of them
/// passes a limit or ends the harness, its result is the last.
pub(super) fn run(
    mut cargo: Command,
    names: &[&str],
    limit: Option<Duration>,
    memory: MemoryCap,
    progress: &dyn Progress,
) -> io::Result<Vec<TestResult>> {
    cargo.args(["--test-threads=1", "--nocapture", "--format=pretty", "--color=never", "--exact"]);
    // A backtrace would push a failed test's message off the screen.
    cargo.args(names).env("RUST_BACKTRACE", "0");
    let limit = limit.unwrap_or(DEFAULT_LIMIT);
    let (mut child, mut family, pieces) = start(cargo)?;
    // The output is cut where the harness announces the next test. The first cut is Cargo's own.
    let mut outputs = Vec::new();
    let mut current = String::new();
    let mut deadline = Instant::now() + DEFAULT_LIMIT;
    let mut next_glance = Instant::now();
    // This is why the last test has failed, if the run is not complete.
    let interruption = loop {
        if Instant::now() >= next_glance {
            next_glance = Instant::now() + GLANCE;
            if Instant::now() > deadline {
                break format!(
                    "timed out after {} s; --timeout gives it longer",
                    limit.as_secs_f64()
                );
            } else if !outputs.is_empty() && memory.is_passed_by(&child) {
                break Crash::OutOfMemory.to_string();
            }
        }
        match pieces.recv_timeout(GLANCE) {
            Ok(piece) => current += &String::from_utf8_lossy(&piece),
            Err(RecvTimeoutError::Timeout) => {}
            Err(_) => break "it ended the process that ran the tests".to_owned(),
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
            break String::new();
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
    Ok(results(names, &outputs[1..], &interruption))
}

/// Reads each test's result from the output that follows its name.
fn results(names: &[&str], outputs: &[String], interruption: &str) -> Vec<TestResult> {
    // A complete run ends with the harness's notes on the failed tests, and a list of their names.
    let ending = outputs.last().and_then(|last| Some(last.split_once(SUMMARY)?.0));
    let mut results = Vec::new();
    for (name, output) in names.iter().zip(outputs) {
        let output = output.split_once("... ").map_or(output.as_str(), |(_, rest)| rest);
        let output = before(output, "\nfailures:\n").trim_end();
        let is_last = results.len() + 1 == outputs.len();
        let failure = match ending {
            Some(ending) => ending.contains(&format!("\n    {name}\n")).then(|| {
                let note = ending.split(&format!("---- {name} stdout ----\n")).nth(1);
                before(before(note.unwrap_or_default(), "\n---- "), "\nfailures:")
            }),
            None if is_last => Some(interruption),
            None => output.ends_with("FAILED").then_some(""),
        };
        results.push(match failure {
            Some(note) => Some(Err(message(output, note))),
            None if before(before(output, "\n"), ",") == "ignored" => None,
            None => Some(Ok(())),
        });
    }
    results
}

/// What a failed test has printed, and then the `note` on why it has failed.
fn message(output: &str, note: &str) -> String {
    let output = strip_str(output.trim_end_matches("FAILED")).to_string();
    let lines = before(&output, "error: test failed, to rerun").lines();
    let lines = lines.filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    Vec::from_iter(lines.chain([note])).join("\n").trim().to_owned()
}

fn before<'t>(text: &'t str, end: &str) -> &'t str {
    text.split_once(end).map_or(text, |(start, _)| start)
}
