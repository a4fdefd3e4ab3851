//! The parent's side of a worker: starting it, asking it, and saying how it died.

use std::io::{self, Write};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::child::protocol::{Reply, Request};
use super::child::stack::SOLVER;
use super::output::{self, Event, Prints};
use super::system::{self, Core, Usage};
use super::{Crash, Family, FirstCall, Launch, Outcome, TimeLimit};

/// How long a worker may take to start. No variant has run by then.
const START_LIMIT: Duration = Duration::from_secs(60);
/// How often a silent worker is looked at. Its children can keep its output open after it has died.
pub(super) const GLANCE: Duration = Duration::from_millis(50);
/// How long the last words of a dead worker may take to arrive.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// A running worker. It is killed when dropped, and so are its children.
pub(super) struct Process {
    child: Child,
    family: Family,
    events: Receiver<Event>,
    prints: Arc<Prints>,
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
        let prints = Arc::<Prints>::default();
        let shared = prints.clone();
        thread::Builder::new().spawn(move || output::read(output, &shared, &sender))?;
        let mut command = launch.command();
        command.env(super::child::protocol::BACKTRACE, "1");
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let (child, family) = Family::spawn(&mut command)?;
        Ok(Self { child, family, events, prints })
    }

    /// Makes one call. Unless it `is_last`, the worker stays for more.
    pub(super) fn answer(&mut self, text: &str, limit: TimeLimit, is_last: bool) -> FirstCall {
        let sent = self.send(Request::Answer, &[text], is_last);
        self.first_call(sent, limit, &mut |_| {})
    }

    /// Makes one call, and has each line that it prints shown. Also gives the number of lines at
    /// the end that were too many to show.
    pub(super) fn answer_aloud(
        &mut self,
        text: &str,
        limit: TimeLimit,
        show: &mut dyn FnMut(&str),
    ) -> (FirstCall, usize) {
        self.prints.lock().are_passed_on = true;
        let sent = self.send(Request::Answer, &[text], true);
        let call = self.first_call(sent, limit, show);
        (call, self.prints.lock().cut_off)
    }

    fn first_call(
        &mut self,
        sent: Result<(), Outcome>,
        limit: TimeLimit,
        show: &mut dyn FnMut(&str),
    ) -> FirstCall {
        let start = Instant::now();
        let reply = sent.and_then(|()| self.listen(limit, show));
        let wall = start.elapsed().as_nanos() as f64;
        let (outcome, time) = match reply {
            Ok(Reply::Answered(times, answers)) => {
                (Outcome::Answered(answers.concat()), times.parse.own + times.solve.own)
            }
            Ok(other) => (without_answer(other), wall),
            Err(outcome) => (outcome, wall),
        };
        let printed = self.prints.lock();
        FirstCall {
            outcome,
            time,
            prints: printed.lines > 0,
            last_lines: printed.last_lines(),
            output: None,
        }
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
        self.listen(limit, &mut |_| {})
    }

    fn listen(&mut self, limit: TimeLimit, show: &mut dyn FnMut(&str)) -> Result<Reply, Outcome> {
        // Most replies come at once, so the system is asked only after the first glance.
        let mut start: Option<(Instant, Usage)> = None;
        let mut causes = Vec::new();
        let mut died = None;
        let mut last_look = Instant::now();
        let glance = limit.map_or(GLANCE, |limit| GLANCE.min(limit / 4));
        loop {
            match self.events.recv_timeout(glance) {
                Ok(Event::Printed(line)) => show(&line),
                Ok(cause @ (Event::Fatal(_) | Event::Reply(Reply::Panicked(_)))) => {
                    // The first panic is the cause: others follow when its thread is joined.
                    causes.truncate(2);
                    causes.push(cause);
                }
                Ok(Event::Reply(reply)) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if last_look.elapsed() < glance {
                continue;
            }
            last_look = Instant::now();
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
                Event::Fatal(words) if words.ends_with("overflowed its stack") => {
                    let is_ours = words.contains(&format!("'{SOLVER}'"));
                    return if is_ours { Crash::StackOverflow } else { Crash::ThreadStackOverflow };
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

/// What it means that this reply came in place of an answer.
pub(super) fn without_answer(reply: Reply) -> Outcome {
    match reply {
        Reply::Refused(refusal) => refusal.into(),
        _ => Crash::Returned("it garbled its worker's reply".to_owned()).into(),
    }
}
