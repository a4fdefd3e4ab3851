//! The parent's side of a worker: starting it, asking it, and saying how it died.

use std::io::{self, Write};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::child::protocol::{Reply, Request};
use super::child::stack::SOLVER;
use super::feed::Feed;
use super::output::{self, Event, Prints};
use super::run::Run;
use super::system::{self, Core, Usage};
use super::{Crash, Family, Intake, Launch, MemoryCap, Outcome, Span, TimeLimit, Times};
use crate::text::shown;

/// How long a worker may take to start. No variant has run by then.
const START_LIMIT: Duration = Duration::from_secs(60);
/// How often a silent worker is looked at. Its children can keep its output open after it has died.
pub(super) const GLANCE: Duration = Duration::from_millis(50);
/// How long the last words of a dead worker may take to arrive.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// How a worker is to run.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) memory: MemoryCap,
    pub(super) core: Option<Core>,
    /// Whether it stays for further requests.
    pub(super) stays: bool,
    /// Whether each line that it prints is passed on.
    pub(super) is_aloud: bool,
    /// Whether a variant that reads its input for itself finds none.
    pub(super) withholds_input: bool,
}

/// A running worker. It is killed when dropped, and so are its children.
pub(super) struct Process {
    child: Child,
    family: Family,
    terms: Terms,
    events: Receiver<Event>,
    prints: Arc<Prints>,
    /// Its whole standard output comes here at the end, if the answer is read from that.
    stdout: Option<Receiver<Option<String>>>,
    /// The time of a call that has ended the process.
    time_at_exit: Option<Times>,
    feed: Option<Feed>,
}

impl Terms {
    pub(super) fn new(memory: Option<u64>) -> Self {
        let memory = MemoryCap::new(memory);
        Self { memory, core: None, stays: false, is_aloud: false, withholds_input: false }
    }
}

impl Process {
    /// Starts a worker on its first request, and waits until it is about to call the variant.
    pub(super) fn start(
        launch: &Launch,
        request: Request,
        texts: &[&str],
        terms: Terms,
    ) -> Result<Self, Outcome> {
        if let Intake::CompiledIn { name, text: own } = &launch.intake
            && !texts.iter().all(|text| own.as_ref().is_some_and(|own| is_same_input(own, text)))
        {
            let reason = format!("no input but {} can reach it", shown(name));
            return Err(Outcome::Declined(reason));
        }
        let mut process = Self::spawn(launch, request, texts[0], terms).map_err(|cause| {
            Outcome::Declined(format!("its worker could not be started: {cause}"))
        })?;
        process.send(request, texts)?;
        Ok(process)
    }

    fn spawn(launch: &Launch, request: Request, text: &str, terms: Terms) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let (sender, events) = mpsc::sync_channel(4);
        let prints = Arc::<Prints>::default();
        prints.lock().are_passed_on = terms.is_aloud;
        let shared = prints.clone();
        thread::Builder::new().spawn(move || output::read(output, &shared, &sender))?;
        let mut command = launch.command();
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);

        let (mut stdout, mut feed) = (None, None);
        if launch.printing.is_some() {
            let (output, writer) = io::pipe()?;
            let (sender, whole) = mpsc::channel();
            thread::Builder::new().spawn(move || sender.send(output::read_whole(output)))?;
            command.stdout(writer);
            stdout = Some(whole);
        }
        if launch.is_called_once() {
            let text = (!terms.withholds_input).then_some(text);
            feed.insert(Feed::new(launch, request, text)?).attach(&mut command)?;
        }
        let (child, family) = match terms.core {
            Some(core) => core.run(|| Family::spawn(&mut command))?,
            None => Family::spawn(&mut command)?,
        };
        Ok(Self { child, family, terms, events, prints, stdout, time_at_exit: None, feed })
    }

    /// Sends a request, unless the worker has it in a file. Standard input is then empty for the
    /// variant, unless the worker stays.
    pub(super) fn send(&mut self, request: Request, texts: &[&str]) -> Result<(), Outcome> {
        if let Some(input) = &mut self.child.stdin {
            // Writing fails only if the worker is dead, which its output then explains.
            let _ = input.write_all(request.encode(texts).as_bytes());
        }
        self.child.stdin.take_if(|_| !self.terms.stays);
        self.receive(Some(START_LIMIT)).map(drop)
    }

    /// Waits for the first calls of a request. If the worker is aloud, each line that it prints
    /// meanwhile goes to `show`.
    pub(super) fn run(&mut self, limit: TimeLimit, show: &mut dyn FnMut(&str)) -> Run {
        let start = Instant::now();
        let reply = self.listen(limit, show);
        let wall = start.elapsed().as_nanos() as f64;
        let on_the_wall = Times { parse: Span::default(), solve: Span { wall, own: wall } };
        let mut times = self.time_at_exit.unwrap_or(on_the_wall);
        let mut answers = match reply {
            Ok(Reply::Answered(measured, answers)) => {
                times = measured;
                Ok(answers)
            }
            Ok(Reply::Refused(refusal)) => Err(refusal.into()),
            Ok(_) => Err(Crash::Returned("it garbled its worker's reply".to_owned()).into()),
            Err(end) if self.stdout.is_some() && end == Crash::Exited(0).into() => Ok(Vec::new()),
            Err(outcome) => Err(outcome),
        };
        let stdout = self.stdout.take().map_or(Some(String::new()), |whole| {
            self.family.end();
            whole.recv_timeout(LAST_WORDS).ok().flatten()
        });
        if stdout.is_none() && answers.is_ok() {
            answers = Err(Outcome::Declined(output::TOO_LONG.to_owned()));
        }
        let printed = self.prints.lock();
        Run {
            answers,
            times,
            prints: printed.lines > 0,
            last_lines: printed.last_lines(),
            lines_cut_off: printed.cut_off,
            stdout: stdout.unwrap_or_default(),
            has_surely_read: self.feed.as_ref().is_none_or(Feed::has_surely_arrived),
        }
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
                Ok(Event::Reply(Reply::Exiting(times))) => self.time_at_exit = Some(times),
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
            if self.terms.memory.is_passed_by(&self.child) {
                return Err(Crash::OutOfMemory.into());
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
        let by_status =
            status.map_or_else(|cause| Crash::Killed(cause.to_string()), system::crash_of);
        let mut crash = None;
        // A program that ends well has got over any panic.
        for event in said.into_iter().filter(|_| by_status != Crash::Exited(0)) {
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

/// Whether two texts differ at most in their line ends, as two checkouts of one file may.
fn is_same_input(this: &str, that: &str) -> bool {
    let [this, that] = [this, that].map(|text| text.trim_end_matches(['\r', '\n']));
    this.lines().eq(that.lines())
}
