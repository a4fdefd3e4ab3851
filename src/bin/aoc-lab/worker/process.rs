//! The parent's side of a worker: starting it, asking it, and saying how it died.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::PathBuf;
use std::process::{self, Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::child::protocol::{Reply, Request, read_message};
use super::child::threads::LAB_PROCESS;
use super::system::{self, Core, Family, Usage};
use super::{Crash, Outcome, TimeLimit};

/// How long a worker may take to start. No variant has run by then.
const START_LIMIT: Duration = Duration::from_secs(60);
/// How often a silent worker is looked at. Its children can keep its output open after it has died.
const GLANCE: Duration = Duration::from_millis(50);
/// How long the last words of a dead worker may take to arrive.
const LAST_WORDS: Duration = Duration::from_secs(2);
/// Printed lines are read in pieces of this many bytes, so that no output grows our memory.
const PIECE: u64 = 4096;
/// Once a variant has printed this many bytes, we nap whenever we have caught up with it. Waking us
/// for each of its lines would slow it down.
const CHATTY: u64 = 1 << 16;
const NAP: Duration = Duration::from_micros(100);

/// The command that starts the worker of one variant.
#[derive(Clone, Default)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) variables: Vec<(OsString, OsString)>,
    /// Where it runs, if not in the current folder.
    pub(crate) folder: Option<PathBuf>,
}

/// A running worker. It is killed when dropped, and so are its children.
pub(super) struct Process {
    child: Child,
    family: Family,
    events: Receiver<Event>,
    pub(super) has_printed: bool,
}

/// What the thread that reads a worker's output tells of it.
enum Event {
    Reply(Reply),
    Printed,
    /// Rust's runtime prints such a line just before it aborts.
    Fatal(String),
}

impl Process {
    pub(super) fn start(launch: &Launch, core: Option<Core>) -> Result<Self, Outcome> {
        // A system that is short of something may refuse now and then. That is no fault of the
        // variant.
        let process = Self::spawn(launch).or_else(|_| {
            thread::sleep(GLANCE);
            Self::spawn(launch)
        });
        let refusal =
            |cause| Outcome::Declined(format!("its worker could not be started: {cause}"));
        let process = process.map_err(refusal)?;
        if let Some(core) = core {
            core.pin(&process.child);
        }
        Ok(process)
    }

    fn spawn(launch: &Launch) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let (sender, events) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || read_output(output, &sender))?;
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments).envs(launch.variables.clone());
        command.env(LAB_PROCESS, process::id().to_string());
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let (child, family) = Family::spawn(&mut command)?;
        Ok(Self { child, family, events, has_printed: false })
    }

    /// Sends a request. After the last one, standard input is empty for the variant.
    pub(super) fn send(
        &mut self,
        request: Request,
        texts: &[&str],
        is_last: bool,
    ) -> Result<(), Outcome> {
        if let Some(input) = &mut self.child.stdin {
            // Writing fails only if the worker is dead, which its output then explains.
            let _ = input.write_all(request.encode(texts).as_bytes());
        }
        self.child.stdin.take_if(|_| is_last);
        self.receive(Some(START_LIMIT)).map(drop)
    }

    /// Waits for the next reply. Time that the worker spends waiting for a core does not count.
    pub(super) fn receive(&mut self, limit: TimeLimit) -> Result<Reply, Outcome> {
        // Most replies come at once, so the system is asked only after the first glance.
        let mut start: Option<(Instant, Usage)> = None;
        let (mut causes, mut died) = (Vec::new(), None);
        let glance = limit.map_or(GLANCE, |limit| GLANCE.min(limit / 4));
        loop {
            match self.events.recv_timeout(glance) {
                Ok(Event::Printed) => self.has_printed = true,
                Ok(cause @ (Event::Fatal(_) | Event::Reply(Reply::Panicked(_)))) => {
                    // The first panic is the cause: others follow when its thread is joined.
                    causes.truncate(1);
                    causes.push(cause);
                }
                Ok(Event::Reply(reply)) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if !matches!(self.child.try_wait(), Ok(None)) {
                self.family.end();
                if died.get_or_insert_with(Instant::now).elapsed() > LAST_WORDS {
                    break;
                }
                continue;
            }
            let usage = Usage::of(&self.child);
            let (since, earlier) = *start.get_or_insert((Instant::now(), usage));
            let taken = usage.own_time(earlier, since.elapsed());
            if let Some(limit) = limit.filter(|&limit| taken > limit) {
                return Err(Outcome::TimedOut(limit));
            }
        }
        Err(self.cause_of_death(causes).into())
    }

    fn cause_of_death(&mut self, said: Vec<Event>) -> Crash {
        // A process that has closed its output by dying already has its status, which stays.
        self.family.end();
        let status = self.child.wait();
        let mut crash = None;
        for event in said {
            match event {
                Event::Fatal(words) if words.contains("stack overflow") => {
                    return Crash::StackOverflow;
                }
                Event::Fatal(words) => crash = crash.or(Some(Crash::Aborted(words))),
                Event::Reply(Reply::Panicked([place, message, backtrace])) => {
                    crash = crash.or(Some(Crash::Panicked { place, message, backtrace }));
                }
                _ => {}
            }
        }
        let by_status =
            status.map_or_else(|cause| Crash::Killed(cause.to_string()), system::crash_of);
        crash.unwrap_or(by_status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.family.end();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Passes replies on, and drops all that the variant prints.
fn read_output(output: PipeReader, events: &SyncSender<Event>) -> Option<()> {
    let mut output = BufReader::with_capacity(1 << 16, output);
    let (mut line, mut printed, mut has_told) = (Vec::new(), 0_u64, false);
    loop {
        line.clear();
        output.by_ref().take(PIECE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        if let Some(reply) = read_message(&line, &mut output).and_then(|all| Reply::decode(&all)) {
            // Each message starts with a newline of its own.
            printed = printed.saturating_sub(1);
            if printed > 0 && !std::mem::replace(&mut has_told, true) {
                events.send(Event::Printed).ok()?;
            }
            events.send(Event::Reply(reply)).ok()?;
            continue;
        }
        printed += line.len() as u64;
        if line.starts_with(b"fatal runtime error") || line.starts_with(b"memory allocation") {
            events.send(Event::Fatal(String::from_utf8_lossy(&line).trim().to_owned())).ok()?;
        }
        if output.buffer().is_empty() && printed > CHATTY {
            thread::sleep(NAP);
        }
    }
}
