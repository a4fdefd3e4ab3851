//! What runs in a worker: it reads requests, calls one variant and replies.
//!
//! This folder is also built as a crate of its own, into the workers of other people's projects.
//! So it needs only `std`, and keeps to Rust 1.70 and the 2021 edition. Generic code is compiled again
//! for each variant after each edit, so only the steps that call a variant should be generic.

mod clock;
pub mod heap;
#[allow(unused)] // Only the workers of projects use it.
pub mod plain;
pub mod profile;
pub mod protocol;
pub mod stack;
pub mod threads;

use std::backtrace::Backtrace;
use std::fmt::{Display, Write as _};
use std::hint::black_box;
use std::io::{self, BufRead, Write as _};
use std::panic;

use protocol::{Refusal, Reply, Request, Span, Survey, Times};

/// The most bytes of an answer.
const LONGEST_ANSWER: usize = 1 << 20;
/// The most characters of a panic's message that are sent.
const LONGEST_MESSAGE: usize = 1000;

/// A variant as a worker sees it.
pub trait Served: Sync {
    /// The text in the form that `parse` takes, so that no conversion is timed.
    type Text;
    type Parsed;

    fn prepare(&self, text: String) -> Self::Text;
    fn parse(&self, text: &Self::Text) -> Result<Self::Parsed, Refusal>;
    /// Adds the answer's text to `answer`. Making that text is part of the work.
    fn solve(&self, parsed: &mut Self::Parsed, answer: &mut String) -> Result<(), Refusal>;

    /// The same, for an input that is known to have an answer.
    fn solve_again(&self, parsed: &mut Self::Parsed, answer: &mut String) {
        let _ = self.solve(parsed, answer);
    }

    /// Whether `parse` did any of the variant's work, and did not just pass the text on.
    fn has_parsed(&self, _text: &Self::Text) -> bool {
        true
    }

    /// Whether `solve` takes or changes what was parsed, so that each call needs its own.
    fn uses_up(&self) -> bool {
        false
    }
}

pub fn write(answer: &mut String, value: &dyn Display) {
    let _ = write!(answer, "{value}");
}

/// Serves requests until standard input ends. The lab ends it at once, unless it trusts the variant
/// not to read there.
pub fn serve<S: Served>(solver: &S) {
    serve_on_thread(&|job| match job {
        Some(job) => job.serve(&|| job.call_in_a_loop(solver)),
        None => serve_requests(solver),
    });
}

fn serve_on_thread(serve: &(dyn Fn(Option<&profile::Job>) + Sync)) {
    let job = profile::Job::find();
    if job.is_none() {
        // The lab chooses this thread's core before it asks, and a new thread inherits that.
        let _ = io::stdin().lock().fill_buf();
    }
    if let Err(cause) = stack::run(&|| serve(job.as_ref())) {
        send(&Reply::Started);
        send(&Reply::Refused(Refusal::Declined(format!("its worker got no stack: {cause}"))));
    }
}

fn serve_requests<S: Served>(solver: &S) {
    report_panics(send);
    while let Some((request, texts)) = read_request() {
        let texts: Vec<S::Text> = texts.into_iter().map(|text| solver.prepare(text)).collect();
        send(&Reply::Started);
        let served = match request {
            Request::Survey => survey(solver, &texts[0]).map(|all| send(&Reply::Surveyed(all))),
            _ => call(solver, &texts, request == Request::Time),
        };
        if let Err(refusal) = served {
            send(&Reply::Refused(refusal));
        }
    }
}

fn survey<S: Served>(solver: &S, text: &S::Text) -> Result<Survey, Refusal> {
    let mut answer = String::with_capacity(LONGEST_ANSWER);
    // The buffer of standard output is made on first use, and is no work of the variant's.
    let _ = io::stdout().flush();
    let stack_before = stack::touched().unwrap_or(0);
    heap::start();
    let mut parsed = solver.parse(text)?;
    let mut copy_of_text = 0;
    if !solver.has_parsed(text) {
        copy_of_text = heap::live();
        heap::start();
    }
    solver.solve_again(&mut parsed, &mut answer);
    drop(parsed);
    let heap = heap::stop(copy_of_text);
    let stack_bytes = stack::touched().unwrap_or(0).saturating_sub(stack_before);
    Ok(Survey { heap, stack_bytes, threads: threads::were_started() })
}

/// Makes the first call on each text, and if `goes_on`, later ones too.
fn call<S: Served>(solver: &S, texts: &[S::Text], goes_on: bool) -> Result<(), Refusal> {
    let mut parsed = Ok(Vec::new());
    let parse = clock::time(&mut || parsed = parse_all(solver, texts));
    let mut parsed = parsed?;
    let parse = if solver.has_parsed(&texts[0]) { parse } else { Span::default() };

    let mut answers = vec![String::new(); texts.len()];
    let mut solved = Ok(());
    let solve = clock::time(&mut || {
        let mut calls = parsed.drain(..).zip(&mut answers);
        solved = calls.try_for_each(|(mut parsed, answer)| solver.solve(&mut parsed, answer));
    });
    solved?;
    if answers.iter().any(|answer| answer.len() > LONGEST_ANSWER) {
        return Err(Refusal::Error("the answer is longer than 1 MiB".to_owned()));
    }

    let expected = answers.join("\n") + "\n";
    send(&Reply::Answered(Times { parse, solve }, answers));
    if goes_on {
        send(&repeat(solver, texts, &expected).map_or(Reply::Differed, Reply::Repeated));
    }
    Ok(())
}

/// Times later calls in batches of *turns*, each of which takes every text once. The answers of a
/// batch are held against the `expected` ones after the clock has stopped.
fn repeat<S: Served>(solver: &S, texts: &[S::Text], expected: &str) -> Option<Times> {
    let mut parsed = parse_all(solver, texts).ok()?;
    let has_parser = solver.has_parsed(&texts[0]);
    let uses_up = solver.uses_up();
    let mut parse = Span::default();
    if has_parser || uses_up {
        parse = clock::best_turn(&mut |turns| {
            let mut all = (0..turns).flat_map(|_| texts);
            let mut is_parsed = false;
            let span = clock::time(&mut || {
                is_parsed = all.all(|text| black_box(solver.parse(black_box(text))).is_ok());
            });
            is_parsed.then_some(span)
        })?;
    }

    let mut solve = clock::best_turn(&mut |turns| {
        let expected = expected.repeat(turns);
        // A copy has the right size, and its memory has been touched.
        let mut answers = black_box(expected.clone());
        answers.clear();
        let span = clock::time(&mut || {
            for _ in 0..turns {
                for (text, parsed) in texts.iter().zip(&mut parsed) {
                    if !uses_up {
                        solver.solve_again(black_box(parsed), &mut answers);
                    } else if let Ok(mut own) = solver.parse(black_box(text)) {
                        solver.solve_again(&mut own, &mut answers);
                    }
                    answers.push('\n');
                }
            }
        });
        (answers == expected).then_some(span)
    })?;
    if uses_up {
        let rest = |both: f64, parse: f64| (both - parse).max(1.0);
        solve = Span { wall: rest(solve.wall, parse.wall), own: rest(solve.own, parse.own) };
    }
    Some(Times { parse: if has_parser { parse } else { Span::default() }, solve })
}

fn parse_all<S: Served>(solver: &S, texts: &[S::Text]) -> Result<Vec<S::Parsed>, Refusal> {
    texts.iter().map(|text| solver.parse(text)).collect()
}

fn report_panics(send: fn(&Reply)) {
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        let owned = info.payload().downcast_ref::<String>().map(String::as_str);
        let message = owned.or(info.payload().downcast_ref::<&str>().copied()).unwrap_or_default();
        // An overflow in `sum` or `pow` has its place in the standard library.
        let is_overflow = message.starts_with("attempt to") && message.ends_with("with overflow");
        let trace = is_overflow.then(|| format!("{:#}", Backtrace::force_capture()));
        let message = message.chars().take(LONGEST_MESSAGE).collect();
        send(&Reply::Panicked([place, message, trace.unwrap_or_default()]));
    }));
}

fn read_request() -> Option<(Request, Vec<String>)> {
    Request::decode(protocol::next_message(&mut io::stdin().lock())?)
}

fn send(reply: &Reply) {
    // A panic can come while standard output is in use. If the lab is gone, so will this worker be.
    if !matches!(reply, Reply::Panicked(_)) {
        let _ = io::stdout().flush();
    }
    let _ = io::stderr().write_all(reply.encode().as_bytes());
}
