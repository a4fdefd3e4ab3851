//! The child's side of a worker: it reads requests, runs one variant and replies.
//!
//! This file and `clock.rs` are also compiled into the worker of someone else's crate. So they need
//! only `std` and aoc-runner, and keep to Rust 1.70 and the 2021 edition.
//!
//! A message in either direction is a line `MARK kind length`, and then that many bytes of text.
//! Requests come on standard input. Replies share a pipe with whatever the variant prints, from
//! which the mark sets them apart.
//!
//! | Request | Text | Reply |
//! |---|---|---|
//! | none, at the start | | `ready` |
//! | `answer` | An input | `ok` with the answer, or `error` |
//! | `keep` | An input to time | `ok`, or `error` |
//! | `time` | How often to parse, and to solve, all kept inputs | `ok` with the nanoseconds of each |
//!
//! A panic sends `panic` with its place and message. It ends the worker unless the variant catches
//! it.

use std::error::Error;
use std::hint::black_box;
use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::{panic, process, thread};

use aoc_runner::{ArcStr, Runner};

use super::clock::Clock;

/// What starts a message. No variant prints this by accident.
pub const MARK: &str = "\u{1}aoc-lab\u{1}";
/// The most bytes of a reply.
pub const LONGEST_REPLY: usize = 1 << 20;

/// A variant as a worker sees it.
pub trait Solver {
    /// The text in the form that `parse` takes, so that no conversion is timed.
    type Text;
    type Parsed;

    fn prepare(&self, text: String) -> Self::Text;
    fn parse(&self, text: &Self::Text) -> Result<Self::Parsed, String>;
    fn answer(&self, parsed: &Self::Parsed) -> Result<String, String>;
    /// Solves without turning the answer into text.
    fn solve(&self, parsed: &Self::Parsed);
}

pub type Factory = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// An `#[aoc]` function and its generator, called just as cargo-aoc calls them.
pub struct Plain(pub Factory);

impl Solver for Plain {
    type Text = ArcStr;
    type Parsed = Box<dyn Runner>;

    fn prepare(&self, text: String) -> ArcStr {
        ArcStr::from(&text)
    }

    fn parse(&self, text: &ArcStr) -> Result<Self::Parsed, String> {
        (self.0)(text.clone()).map_err(|error| error.to_string())
    }

    fn answer(&self, parsed: &Self::Parsed) -> Result<String, String> {
        parsed.try_run().map(|answer| answer.to_string()).map_err(|error| error.to_string())
    }

    fn solve(&self, parsed: &Self::Parsed) {
        parsed.bench(|answer| {
            black_box(answer);
        });
    }
}

/// Serves requests until the parent closes standard input or dies.
pub fn serve<S: Solver>(solver: &S) {
    panic::set_hook(Box::new(|info| {
        let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let owned = info.payload().downcast_ref::<String>().map(String::as_str);
        let message = owned.or(info.payload().downcast_ref::<&str>().copied()).unwrap_or_default();
        send("panic", &format!("{place}\n{}", message.chars().take(1000).collect::<String>()));
    }));

    // A thread of its own reads the requests, so that it sees the parent go even while the variant
    // hangs. It holds standard input, which the variant thus cannot read from.
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while read_request(&mut input).is_some_and(|request| sender.send(request).is_ok()) {}
        process::exit(0);
    });

    let (mut clock, mut kept) = (None, Vec::new());
    send("ready", "");
    for (kind, text) in requests {
        let reply = if kind == "answer" {
            solver.parse(&solver.prepare(text)).and_then(|parsed| solver.answer(&parsed))
        } else if kind == "keep" {
            clock.get_or_insert_with(Clock::new);
            let text = solver.prepare(text);
            solver.parse(&text).map(|parsed| kept.push((text, parsed))).map(|()| String::new())
        } else {
            Ok(time(solver, &kept, &text, clock.get_or_insert_with(Clock::new)))
        };
        let _ = io::stdout().flush();
        match reply {
            Ok(text) | Err(text) if text.len() > LONGEST_REPLY => {
                send("error", "the answer is longer than 1 MiB");
            }
            Ok(text) => send("ok", &text),
            Err(text) => send("error", &text),
        }
    }
}

/// Times as many turns of parsing, and then of solving, as `counts` says. A turn takes each kept
/// input once. The reply ends with 1 if the variant uses threads, and otherwise with 0.
fn time<S: Solver>(
    solver: &S,
    kept: &[(S::Text, S::Parsed)],
    counts: &str,
    clock: &mut Clock,
) -> String {
    let mut counts = counts.split(' ').map(|count| count.parse().unwrap_or(1));
    let parse = clock.time(counts.next().unwrap_or(1), || {
        kept.iter().for_each(|(text, _)| drop(black_box(solver.parse(black_box(text)))));
    });
    let solve = clock.time(counts.next().unwrap_or(1), || {
        kept.iter().for_each(|(_, parsed)| solver.solve(black_box(parsed)));
    });
    let has_threads = clock.has_seen_threads();
    let [parse, solve] = [parse, solve].map(|span| if has_threads { span.wall } else { span.own });
    format!("{} {} {}", parse.as_nanos(), solve.as_nanos(), u8::from(has_threads))
}

/// A whole message. It starts on a new line, since the variant may have left one open.
pub fn message(kind: &str, text: &str) -> String {
    format!("\n{MARK}{kind} {}\n{text}", text.len())
}

/// The kind and the length of the message that `line` starts, if it starts one.
pub fn read_heading(line: &[u8]) -> Option<(String, usize)> {
    let heading = std::str::from_utf8(line.strip_prefix(MARK.as_bytes())?).ok()?;
    let (kind, length) = heading.trim_end().split_once(' ')?;
    Some((kind.to_owned(), length.parse().ok()?))
}

fn read_request(input: &mut impl BufRead) -> Option<(String, String)> {
    let mut line = Vec::new();
    input.read_until(b'\n', &mut line).ok()?;
    line.clear();
    input.read_until(b'\n', &mut line).ok()?;
    let (kind, length) = read_heading(&line)?;
    let mut text = vec![0; length];
    input.read_exact(&mut text).ok()?;
    Some((kind, String::from_utf8(text).ok()?))
}

fn send(kind: &str, text: &str) {
    // If the parent is gone, the thread that reads requests is about to end the process.
    let _ = io::stderr().write_all(message(kind, text).as_bytes());
}
