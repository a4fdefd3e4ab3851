//! The parent's side of a worker: starting it, asking it, and saying how it died.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::Core;
use super::worker::{LONGEST_REPLY, message, read_heading};
use crate::text::{escaped, quoted_at_length};

/// How long a worker may take to start. No variant has run by then.
const START_LIMIT: Duration = Duration::from_secs(60);
/// Printed lines are read in pieces of this many bytes, so that no output grows our memory.
const PIECE: u64 = 4096;
/// Once a variant has printed this many bytes, we nap whenever we have caught up with it. Waking us
/// for each of its lines would slow it down.
const CHATTY: u64 = 1 << 16;
const NAP: Duration = Duration::from_micros(100);
/// The most characters of a variant's own words that a message repeats.
const LONGEST_QUOTE: usize = 200;

/// The command that starts the worker of one variant.
#[derive(Clone)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    /// Where it runs, if not in the current folder.
    pub(crate) folder: Option<PathBuf>,
}

/// Why a request got no result.
pub(crate) enum Failure {
    /// The variant returned this error, and the worker lives on.
    Returned(String),
    /// The worker died, in this way.
    Crashed(String),
    TimedOut,
}

/// A running worker, which is killed when dropped.
pub(crate) struct Worker {
    child: Child,
    events: Receiver<Event>,
    has_printed: bool,
}

/// What the thread that reads a worker's output tells of it.
enum Event {
    Reply {
        kind: String,
        text: String,
        has_printed: bool,
    },
    /// The output has ended. These may say why.
    End {
        panic: Option<String>,
        last_words: Option<String>,
    },
}

impl Worker {
    pub(crate) fn start(launch: &Launch) -> Result<Self, Failure> {
        let mut worker = Self::spawn(launch)
            .map_err(|cause| Failure::Crashed(format!("could not be started: {cause}")))?;
        worker.reply(Some(START_LIMIT))?;
        Ok(worker)
    }

    fn spawn(launch: &Launch) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let (sender, events) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || read_output(output, &sender))?;
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments).stdin(Stdio::piped());
        command.stdout(writer.try_clone()?).stderr(writer);
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        Ok(Self { child: command.spawn()?, events, has_printed: false })
    }

    /// Sends one of the requests that `worker.rs` lists, and waits up to `limit` for its reply.
    pub(crate) fn ask(
        &mut self,
        kind: &str,
        text: &str,
        limit: Option<Duration>,
    ) -> Result<String, Failure> {
        // Writing fails only if the worker is dead, which its output then explains.
        let _ =
            self.child.stdin.as_mut().map(|input| input.write_all(message(kind, text).as_bytes()));
        self.reply(limit)
    }

    /// Keeps the variant on `core`. Threads that it starts from now on would be kept there too.
    pub(crate) fn pin(&self, core: Core) {
        core.pin(&self.child);
    }

    /// Whether the variant has printed anything so far.
    pub(crate) fn has_printed(&self) -> bool {
        self.has_printed
    }

    fn reply(&mut self, limit: Option<Duration>) -> Result<String, Failure> {
        match self.events.recv_timeout(limit.unwrap_or(Duration::MAX)) {
            Ok(Event::Reply { kind, text, has_printed }) => {
                self.has_printed |= has_printed;
                if kind == "error" { Err(Failure::Returned(text)) } else { Ok(text) }
            }
            Ok(Event::End { panic, last_words }) => {
                Err(Failure::Crashed(cause_of_death(self.stop(), panic, last_words)))
            }
            Err(RecvTimeoutError::Disconnected) => {
                Err(Failure::Crashed(cause_of_death(self.stop(), None, None)))
            }
            Err(RecvTimeoutError::Timeout) => Err(Failure::TimedOut),
        }
    }

    /// A process that has closed its output by dying already has its status, so killing keeps that.
    fn stop(&mut self) -> Option<ExitStatus> {
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Passes replies on, and drops all that the variant prints.
fn read_output(output: PipeReader, events: &SyncSender<Event>) {
    let mut output = BufReader::with_capacity(1 << 16, output);
    let (mut line, mut printed) = (Vec::new(), 0_u64);
    let (mut panic, mut last_words) = (None, None);
    loop {
        line.clear();
        if output.by_ref().take(PIECE).read_until(b'\n', &mut line).unwrap_or(0) == 0 {
            break;
        }
        let Some((kind, length)) = read_heading(&line) else {
            printed += line.len() as u64;
            // Rust's runtime prints these just before it aborts.
            if line.starts_with(b"fatal runtime error") || line.starts_with(b"memory allocation") {
                last_words = Some(String::from_utf8_lossy(&line).trim().to_owned());
            }
            if output.buffer().is_empty() && printed > CHATTY {
                thread::sleep(NAP);
            }
            continue;
        };
        let mut text = vec![0; length.min(LONGEST_REPLY)];
        if output.read_exact(&mut text).is_err() {
            break;
        }
        let text = String::from_utf8_lossy(&text).into_owned();
        // Each message starts with a newline of its own.
        printed = printed.saturating_sub(1);
        if kind == "panic" {
            // The first panic is the cause: others follow when its thread is joined.
            panic.get_or_insert(text);
        } else if events.send(Event::Reply { kind, text, has_printed: printed > 0 }).is_ok() {
            (panic, last_words) = (None, None);
        } else {
            return;
        }
    }
    let _ = events.send(Event::End { panic, last_words });
}

fn cause_of_death(
    status: Option<ExitStatus>,
    panic: Option<String>,
    last_words: Option<String>,
) -> String {
    match (last_words, panic.as_deref().and_then(|panic| panic.split_once('\n')), status) {
        (Some(words), ..) if words.contains("stack overflow") => {
            "crashed with a stack overflow".to_owned()
        }
        (_, Some((place, message)), _) => {
            format!("panicked{}: {}", escaped(place), quoted_at_length(message, LONGEST_QUOTE))
        }
        (Some(words), ..) => format!("aborted: {}", quoted_at_length(&words, LONGEST_QUOTE)),
        (.., Some(status)) => match status.code() {
            Some(code) => format!("exited with status {code}"),
            None => format!("aborted or was killed ({status})"),
        },
        (.., None) => "ended without an answer".to_owned(),
    }
}
