//! Reading a worker's output, in which replies are mixed with whatever the variant prints.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::child::protocol::{Reply, read_message};

/// Printed lines are read in pieces of this many bytes, so that no output grows our memory.
const PIECE: u64 = 4096;
/// Once a variant has printed this many bytes, we nap whenever we have caught up with it. Waking us
/// for each of its lines would slow it down.
const CHATTY: usize = 1 << 16;
const NAP: Duration = Duration::from_micros(100);
/// Past so many lines or bytes, what a call prints is a flood, and is no longer passed on.
pub(super) const MOST_LINES: usize = 2000;
const MOST_BYTES: usize = 1 << 19;
/// How many of the last lines are kept.
pub(super) const LAST_LINES: usize = 8;

/// The most bytes of an output from which answers are read.
const LONGEST_WHOLE: u64 = 16 << 20;
pub(super) const TOO_LONG: &str = "it prints over 16 MiB, which is too much to read answers from";

/// What the thread that reads a worker's output tells of it.
pub(super) enum Event {
    Reply(Reply),
    /// A line that the variant printed, if those are passed on.
    Printed(String),
    /// Rust's runtime prints such a line just before it aborts.
    Fatal(String),
}

/// What a variant has printed so far. It takes little memory, however much that is.
#[derive(Default)]
pub(super) struct Prints(Mutex<Printed>);

#[derive(Default)]
pub(super) struct Printed {
    pub(super) are_passed_on: bool,
    pub(super) lines: usize,
    bytes: usize,
    /// How many lines were not passed on, since they came in a flood.
    pub(super) cut_off: usize,
    last: VecDeque<Vec<u8>>,
}

impl Prints {
    pub(super) fn lock(&self) -> MutexGuard<'_, Printed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Printed {
    pub(super) fn last_lines(&self) -> Vec<String> {
        self.last.iter().map(|line| as_text(line)).collect()
    }

    /// Takes note of a line, and tells whether to pass it on.
    fn add(&mut self, line: &[u8]) -> bool {
        let spare = if self.last.len() == LAST_LINES { self.last.pop_front() } else { None };
        let mut copy = spare.unwrap_or_default();
        line.clone_into(&mut copy);
        self.last.push_back(copy);
        self.lines += 1;
        self.bytes = self.bytes.saturating_add(line.len());
        let is_flood = self.lines > MOST_LINES || self.bytes > MOST_BYTES;
        self.cut_off += usize::from(self.are_passed_on && is_flood);
        self.are_passed_on && !is_flood
    }
}

fn as_text(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_end_matches(['\n', '\r']).to_owned()
}

/// Reads until the output ends, or nobody listens to the `events` any more.
pub(super) fn read(output: impl Read, prints: &Prints, events: &SyncSender<Event>) -> Option<()> {
    let mut output = BufReader::with_capacity(1 << 16, output);
    let print = |line: &[u8]| {
        let is_passed_on = prints.lock().add(line);
        if is_passed_on { events.send(Event::Printed(as_text(line))).ok() } else { Some(()) }
    };
    let mut line = Vec::new();
    // Replies and the runtime's last words start with a newline of their own. So an empty line is
    // the variant's only once something else follows it.
    let mut holds_empty_line = false;
    loop {
        line.clear();
        output.by_ref().take(PIECE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let follows_empty_line = std::mem::replace(&mut holds_empty_line, line == b"\n");
        if let Some(reply) = read_message(&line, &mut output).and_then(|all| Reply::decode(&all)) {
            events.send(Event::Reply(reply)).ok()?;
        } else if is_fatal(&line) {
            events.send(Event::Fatal(as_text(&line))).ok()?;
        } else {
            if follows_empty_line {
                print(b"")?;
            }
            if !holds_empty_line {
                print(&line)?;
            }
            if output.buffer().is_empty() && prints.lock().bytes > CHATTY {
                thread::sleep(NAP);
            }
        }
    }
}

/// All of an output that holds no replies, unless it is too long.
pub(super) fn read_whole(mut output: impl Read) -> Option<String> {
    let mut bytes = Vec::new();
    output.by_ref().take(LONGEST_WHOLE).read_to_end(&mut bytes).ok()?;
    let excess = io::copy(&mut output, &mut io::sink()).ok()?;
    (excess == 0).then(|| String::from_utf8_lossy(&bytes).into_owned())
}

fn is_fatal(line: &[u8]) -> bool {
    line.starts_with(b"fatal runtime error")
        || line.starts_with(b"memory allocation of") && line.ends_with(b"failed\n")
        || line.starts_with(b"thread '") && line.ends_with(b"has overflowed its stack\n")
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// The lines that are passed on, and what is remembered.
    fn passed_on(output: &str) -> (Vec<String>, Prints) {
        let prints = Prints::default();
        prints.lock().are_passed_on = true;
        let (sender, events) = mpsc::sync_channel(2 * MOST_LINES);
        read(output.as_bytes(), &prints, &sender);
        let line = |event| if let Event::Printed(line) = event { Some(line) } else { None };
        (events.try_iter().filter_map(line).collect(), prints)
    }

    #[test]
    fn a_reply_adds_no_line_and_takes_none_away() {
        let reply = Reply::Started.encode();
        assert_eq!(passed_on(&reply.repeat(2)).1.lock().lines, 0);
        assert_eq!(
            passed_on(&format!("a\r\n\nb\n\n{reply}open{reply}")).0,
            ["a", "", "b", "", "open"]
        );
    }

    #[test]
    fn a_flood_is_cut_off_and_only_its_end_is_kept() {
        let flood: String = (1..=5000).map(|number| format!("{number}\n")).collect();
        let (lines, prints) = passed_on(&flood);
        assert_eq!((lines.len(), prints.lock().cut_off), (MOST_LINES, 5000 - MOST_LINES));
        assert_eq!(prints.lock().last_lines()[LAST_LINES - 1..], ["5000"]);
        assert_eq!(passed_on(&"x".repeat(4 * MOST_BYTES)).0.concat().len(), MOST_BYTES);
    }
}
