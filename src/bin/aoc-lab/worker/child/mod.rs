//! What runs in a worker: it reads requests, calls one variant and replies.
//!
//! This folder is also built as a crate of its own, into the workers of other people's projects.
//! So it needs only `std`, and keeps to Rust 1.70 and the 2021 edition. Generic code would be
//! compiled again after each of the user's edits, so everything here works through `dyn Served`.

mod calls;
mod clock;
pub mod heap;
#[allow(unused)] // Only the workers of projects use it.
pub mod plain;
pub mod profile;
pub mod protocol;
pub mod stack;
mod threads;

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::fmt::{Display, Write as _};
use std::io::{self, BufRead, Write as _};
use std::{env, fs, panic};

use clock::Stopwatch;
use protocol::{BACKTRACE, REQUEST_FILE, Refusal, Reply, Request, Span, Survey, Times};

/// The most characters of a panic's message that are sent.
const LONGEST_MESSAGE: usize = 1000;

pub type Done = Result<(), Refusal>;
/// Solves an input that has been parsed, and adds the text of the answer to the string.
pub type Solve<'a> = &'a mut dyn FnMut(&mut String) -> Done;
/// What is to be done with a parsed input, for as long as that lives.
pub type Then<'a> = &'a mut dyn FnMut(Solve) -> Done;

/// A variant together with the text of one input.
pub trait Served {
    /// Parses the text, and passes `then` the function that solves it. What was parsed stays on the
    /// stack meanwhile, so its type needs no name. `is_known` says that there is an answer.
    fn parse(&self, is_known: bool, then: Then) -> Done;

    /// Whether parsing does any work, and does not just copy the text. Only a [`Then`] may ask.
    fn has_parser(&self) -> bool {
        true
    }

    /// Whether solving takes or changes what was parsed, so that each call must parse anew.
    fn uses_up(&self) -> bool {
        false
    }
}

/// A variant, as the function that joins it with a text.
pub type Variant<'a> = &'a (dyn Fn(String) -> Box<dyn Served> + Sync);

pub fn write(answer: &mut String, value: &dyn Display) {
    let _ = write!(answer, "{value}");
}

/// Does what the lab has started this worker for.
pub fn serve(variant: Variant) {
    let served = stack::run(&|| match profile::Job::find() {
        Some(job) => job.serve(variant),
        None => serve_requests(variant),
    });
    if let Err(cause) = served {
        send(&Reply::Started);
        send(&Reply::Refused(Refusal::Declined(format!("its worker got no stack: {cause}"))));
    }
}

/// Serves the one request in a file, or else those on standard input. The lab closes that after the
/// first request, unless it trusts the variant not to read there.
fn serve_requests(variant: Variant) {
    report_panics(send_unflushed);
    let read = |source: &mut dyn BufRead| Request::decode(protocol::next_message(source)?);
    let file = env::var_os(REQUEST_FILE).map(|path| fs::read(path).unwrap_or_default());
    let mut in_file = file.as_deref();
    while let Some((request, texts)) = match &mut in_file {
        Some(bytes) => read(bytes),
        None => read(&mut io::stdin().lock()),
    } {
        let inputs: Vec<Box<dyn Served>> = texts.into_iter().map(variant).collect();
        send(&Reply::Started);
        if in_file.is_some() {
            LAST_REPLY.with(|last| last.set(Some(LastReply(request, Stopwatch::start()))));
        }
        let served = match request {
            Request::Survey => calls::survey(&*inputs[0], in_file.is_none()),
            _ => calls::answer(&inputs, request == Request::Time),
        };
        LAST_REPLY.with(|last| std::mem::forget(last.take()));
        if let Err(refusal) = served {
            send(&Reply::Refused(refusal));
        }
    }
}

thread_local! {
    /// On most systems `process::exit` drops the thread-local values of the thread that calls it.
    /// Where it does not, the lab takes the time of such a call on the wall.
    static LAST_REPLY: Cell<Option<LastReply>> = const { Cell::new(None) };
}

/// When it is dropped, this reports a call that has ended the process and so will never return.
struct LastReply(Request, Stopwatch);

impl Drop for LastReply {
    fn drop(&mut self) {
        send_unflushed(&match self.0 {
            Request::Survey => {
                let (heap, threads) = (heap::stop(0), threads::linux_saw_others());
                Reply::Surveyed(Survey { heap, threads, ..Survey::default() })
            }
            _ => Reply::Exiting(Times { parse: Span::default(), solve: self.1.read() }),
        });
    }
}

fn report_panics(send: fn(&Reply)) {
    let is_traced = env::var_os(BACKTRACE).is_some();
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        let owned = info.payload().downcast_ref::<String>().map(String::as_str);
        let message = owned.or(info.payload().downcast_ref::<&str>().copied()).unwrap_or_default();
        let message = message.chars().take(LONGEST_MESSAGE).collect();
        let trace = is_traced.then(|| format!("{:#}", Backtrace::force_capture()));
        send(&Reply::Panicked([place, message, trace.unwrap_or_default()]));
    }));
}

/// Sends a reply after all that the variant has printed. The first one also makes the buffer of
/// standard output, which is then not counted as the variant's.
fn send(reply: &Reply) {
    let _ = io::stdout().flush();
    send_unflushed(reply);
}

/// Sends a reply at a moment when standard output may be in use, as in a panic.
fn send_unflushed(reply: &Reply) {
    // This fails only if the lab is gone, and then this worker is about to be killed.
    let _ = io::stderr().write_all(reply.encode().as_bytes());
}
