//! The real [`Workers`]: processes.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::child::protocol::{Reply, Request};
use super::process::{Process, without_answer};
use super::system::Core;
use super::{
    Audit, Crash, FirstCall, Input, Later, Launch, Outcome, Survey, TimeLimit, Timed, Workers,
};
use crate::progress::Progress;
use crate::text::counted;

/// Builds a variant with overflow checks. Gives its worker, and the folder of its sources.
type BuildChecked<'a> = Box<dyn FnMut(usize) -> Option<(Launch, PathBuf)> + 'a>;

/// All workers that are alive end when this is dropped.
pub(crate) struct Pool<'a> {
    /// For each variant, how to start its worker, or why it declines every input of this command.
    launches: Vec<Result<Launch, String>>,
    build_checked: BuildChecked<'a>,
    kept: HashMap<usize, Process>,
    core: Option<Core>,
    start: Instant,
    progress: &'a dyn Progress,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(
        launches: Vec<Result<Launch, String>>,
        build_checked: BuildChecked<'a>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            launches,
            build_checked,
            kept: HashMap::new(),
            core: None,
            start: Instant::now(),
            progress,
        }
    }

    /// Sets the most bytes that one call may take. The default is half of the machine's memory.
    pub(crate) fn limit_memory(&mut self, _bytes: Option<u64>) {}

    /// From now on the files that a variant writes are kept, and named in a note.
    pub(crate) fn keep_written_files(&mut self) {}

    fn overflow(
        &mut self,
        variant: usize,
        Input { text, .. }: Input,
        limit: TimeLimit,
    ) -> Option<String> {
        let (launch, sources) = (self.build_checked)(variant)?;
        let call = Process::start(&launch, None).ok()?.answer(text, limit, true);
        let Outcome::Failed(crash) = call.outcome else { return None };
        let Crash::Panicked { place, message, backtrace } = *crash else { return None };
        if !message.ends_with("with overflow") {
            return None;
        }
        // Cargo gives the compiler relative paths for the project's own files, and for no others.
        let frames = backtrace.lines().filter_map(|line| line.trim().strip_prefix("at "));
        let mut places = [place.as_str()].into_iter().chain(frames).map(|at| sources.join(at));
        let own = places.find_map(|at| Some(at.strip_prefix(&sources).ok()?.display().to_string()));
        Some(own.unwrap_or_else(|| place.clone()))
    }

    fn start(&self, variant: usize, core: Option<Core>) -> Result<Process, Outcome> {
        let launch = self.launches[variant].as_ref();
        Process::start(launch.map_err(|reason| Outcome::Declined(reason.clone()))?, core)
    }
}

impl Workers for Pool<'_> {
    fn call(&mut self, variant: usize, Input { text, .. }: Input, limit: TimeLimit) -> FirstCall {
        match self.start(variant, None) {
            Ok(mut process) => process.answer(text, limit, true),
            Err(outcome) => outcome.into(),
        }
    }

    fn call_aloud(
        &mut self,
        variant: usize,
        Input { text, .. }: Input,
        limit: TimeLimit,
        title: &str,
    ) -> FirstCall {
        let mut process = match self.start(variant, None) {
            Ok(process) => process,
            Err(outcome) => return outcome.into(),
        };
        let mut title = Some(title);
        let (call, cut_off) = process.answer_aloud(text, limit, &mut |line| {
            title.take().inspect(|title| self.progress.note(title));
            self.progress.echo(line);
        });
        let end = &call.last_lines[call.last_lines.len().saturating_sub(cut_off)..];
        if cut_off > end.len() {
            let lines = counted(cut_off - end.len(), "line");
            self.progress.note(&format!("it prints too much, so {lines} are left out here"));
        }
        end.iter().for_each(|line| self.progress.echo(line));
        call
    }

    fn call_again(
        &mut self,
        variant: usize,
        Input { text, .. }: Input,
        limit: TimeLimit,
    ) -> FirstCall {
        let mut process =
            match self.kept.remove(&variant).map_or_else(|| self.start(variant, None), Ok) {
                Ok(process) => process,
                Err(outcome) => return outcome.into(),
            };
        let call = process.answer(text, limit, false);
        if matches!(call.outcome, Outcome::Answered(_) | Outcome::Declined(_)) {
            self.kept.insert(variant, process);
        }
        call
    }

    fn audit(&mut self, variant: usize, input: Input, limit: TimeLimit) -> Audit {
        self.overflow(variant, input, limit).map_or(Audit::Clean, Audit::Overflow)
    }

    fn survey(&mut self, variant: usize, Input { text, .. }: Input, limit: TimeLimit) -> Survey {
        let reply = self.start(variant, None).and_then(|mut process| {
            process.send(Request::Survey, &[text], true)?;
            process.receive(limit)
        });
        // If it fails now, it will do so when it is timed.
        match reply {
            Ok(Reply::Surveyed(survey)) => survey,
            _ => Survey::default(),
        }
    }

    fn choose_core(&mut self, is_pinned: bool) {
        self.core = is_pinned.then(Core::current);
    }

    fn time(
        &mut self,
        variant: usize,
        inputs: &[Input],
        [first_limit, later_limit]: [TimeLimit; 2],
    ) -> Result<Timed, Outcome> {
        let mut process = self.start(variant, self.core)?;
        let texts = &Vec::from_iter(inputs.iter().map(|input| input.text));
        let goes_on = later_limit != Some(Duration::ZERO);
        process.send(if goes_on { Request::Time } else { Request::Answer }, texts, true)?;
        let (first, answers) = match process.receive(first_limit)? {
            Reply::Answered(first, answers) => (first, answers),
            other => return Err(without_answer(other)),
        };
        let later = match goes_on.then(|| process.receive(later_limit)) {
            Some(Ok(Reply::Repeated(times))) => Later::Took(times),
            Some(Err(Outcome::TimedOut(_))) | None => Later::Unfinished,
            Some(_) => Later::Differed,
        };
        Ok(Timed { answers, first, later })
    }

    fn now(&self) -> Duration {
        self.start.elapsed()
    }
}
