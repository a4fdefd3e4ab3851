//! The real [`Workers`]: processes.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::child::protocol::{BACKTRACE, Reply, Request};
use super::output::MOST_LINES;
use super::process::{Process, Terms};
use super::run::Run;
use super::sameness::Sameness;
use super::system::Core;
use super::{
    Audit, FirstCall, Input, Intake, Later, Launch, Literal, Outcome, Rebuild, Survey, TimeLimit,
    Timed, Times, Workers, audit, written,
};
use crate::progress::Progress;
use crate::text::{counted, first_few, shown};

/// How long the second call of a survey is waited for. In a longer one, the clock shows any state.
const SECOND_CALL: Duration = Duration::from_millis(5);

/// All workers that are alive end when this is dropped.
pub(crate) struct Pool<'a> {
    /// For each variant, how to start its worker, or why it declines every input of this command.
    launches: Vec<Result<Launch, String>>,
    memos: Vec<Memo>,
    terms: Terms,
    /// The core on which workers are timed.
    core: Option<Core>,
    /// The written files that have been kept and named so far.
    kept_files: HashSet<PathBuf>,
    sameness: Sameness,
    start: Instant,
    progress: &'a dyn Progress,
}

/// What is kept of a variant between its calls.
#[derive(Default)]
struct Memo {
    /// A worker that stays for the next call.
    worker: Option<Process>,
    /// A run that was made for the other part, with its text and constants.
    spare: Option<(String, Vec<Literal>, Run)>,
    /// Whether it is known to read the input that it is given.
    reads_its_input: bool,
    /// Whether it has been seen to write files.
    writes: bool,
    /// The length of the longest input after which such files have been looked for.
    watched_length: Option<usize>,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(launches: Vec<Result<Launch, String>>, progress: &'a dyn Progress) -> Self {
        Self {
            memos: launches.iter().map(|_| Memo::default()).collect(),
            launches,
            terms: Terms::new(None),
            core: None,
            kept_files: HashSet::new(),
            sameness: Sameness::default(),
            start: Instant::now(),
            progress,
        }
    }

    /// Sets the most bytes that one call may take. The default is half of the machine's memory.
    pub(crate) fn limit_memory(&mut self, bytes: Option<u64>) {
        self.terms = Terms::new(bytes);
    }

    /// How to start a variant with these `constants`.
    fn launch(
        &self,
        variant: usize,
        constants: &[Literal],
        is_checked: bool,
    ) -> Result<Launch, Outcome> {
        let launch = self.launches[variant].clone();
        let how = Rebuild { is_checked, constants };
        match launch {
            Ok(launch) if is_checked || !constants.is_empty() => launch.rebuilt(how, self.progress),
            as_built => as_built,
        }
        .map_err(Outcome::Declined)
    }

    /// Makes a first call, unless the other part has left one. With a `title` it is made aloud.
    fn first_call(
        &mut self,
        variant: usize,
        input: Input,
        limit: TimeLimit,
        title: Option<&str>,
    ) -> Result<FirstCall, Outcome> {
        let launch = self.launch(variant, input.constants, false)?;
        let spare = self.memos[variant].spare.take();
        let run = match spare
            .filter(|(text, constants, _)| text == input.text && constants == input.constants)
        {
            Some((.., run)) => run,
            None => {
                let run = self.run(&launch, input.text, limit, title)?;
                self.tidy_up(variant, input.text, title.is_some());
                self.leave_for_other_part(variant, input, &run);
                run
            }
        };
        let call = run.first_call(&launch);
        if !run.has_surely_read
            && self.ignores_its_input(variant, &launch, input.text, limit, &call.outcome)
        {
            let reason = "it gives the same output without this input, so it must read another";
            return Err(Outcome::Declined(reason.to_owned()));
        }
        Ok(call)
    }

    fn run(
        &self,
        launch: &Launch,
        text: &str,
        limit: TimeLimit,
        mut title: Option<&str>,
    ) -> Result<Run, Outcome> {
        let is_aloud = title.is_some();
        let mut process =
            Process::start(launch, Request::Answer, &[text], Terms { is_aloud, ..self.terms })?;
        let mut echo = |line: &str| {
            title.take().inspect(|title| self.progress.note(title));
            self.progress.echo(line);
        };
        let run = process.run(limit, &mut echo);
        let mut echo_end = |lines: &[&str], unshown: usize| {
            let shown = unshown.min(MOST_LINES).min(lines.len());
            if unshown > shown {
                let lines = counted(unshown - shown, "line");
                self.progress.note(&format!("it prints too much, so {lines} are left out here"));
            }
            lines[lines.len() - shown..].iter().for_each(|line| echo(line));
        };
        let last_lines = Vec::from_iter(run.last_lines.iter().map(String::as_str));
        echo_end(&last_lines, run.lines_cut_off);
        if is_aloud && run.has_more_to_show(launch) {
            let lines = Vec::from_iter(run.stdout.lines());
            echo_end(&lines, lines.len());
        }
        Ok(run)
    }

    fn leave_for_other_part(&mut self, variant: usize, input: Input, run: &Run) {
        for (other, memo) in self.launches.iter().zip(&mut self.memos) {
            if let (Ok(own), Ok(other)) = (&self.launches[variant], other)
                && own.shares_runs_with(other)
            {
                memo.spare = Some((input.text.to_owned(), input.constants.to_vec(), run.clone()));
            }
        }
    }

    /// Whether the variant has the same `outcome` when its input is withheld. It then reads
    /// something else than its source suggests, and its answer is not this input's.
    fn ignores_its_input(
        &mut self,
        variant: usize,
        launch: &Launch,
        text: &str,
        limit: TimeLimit,
        outcome: &Outcome,
    ) -> bool {
        if self.memos[variant].reads_its_input
            || !matches!(launch.intake, Intake::AtRunTime { .. })
            || !matches!(outcome, Outcome::Answered(_) | Outcome::Printed(_))
        {
            return false;
        }
        let terms = Terms { withholds_input: true, ..self.terms };
        let without = Process::start(launch, Request::Answer, &[text], terms)
            .map(|mut it| it.run(limit, &mut |_| {}));
        self.tidy_up(variant, text, false);
        let differs = without.is_ok_and(|run| run.first_call(launch).outcome != *outcome);
        self.memos[variant].reads_its_input = differs;
        !differs
    }

    /// Takes out of the copy what the variant has just written for this `text`. That takes a walk
    /// over all files, so one that has not written any is watched again only on a longer input.
    fn tidy_up(&mut self, variant: usize, text: &str, is_aloud: bool) {
        let Memo { writes, watched_length, .. } = &mut self.memos[variant];
        let Ok(Launch { copy: Some(copy), .. }) = &self.launches[variant] else { return };
        if !(is_aloud || *writes || Some(text.len()) > *watched_length) {
            return;
        }
        *watched_length = Some(text.len()).max(*watched_length);
        let keep = copy.written.as_deref().filter(|_| is_aloud);
        let mut files = written::take_out(copy, keep).unwrap_or_else(|cause| {
            self.progress.warn(&format!("cannot move the files that a solver wrote: {cause}"));
            Vec::new()
        });
        *writes |= !files.is_empty();
        files.retain(|it| keep.is_some() && it.is_file() && self.kept_files.insert(it.clone()));
        if !files.is_empty() {
            let here = std::env::current_dir().unwrap_or_default();
            let names = files.iter().map(|file| shown(file.strip_prefix(&here).unwrap_or(file)));
            self.progress.note(&format!("the solver wrote {}", first_few(names, "and")));
        }
    }

    /// Times `inputs` that have the same constants, in one worker.
    fn time_together(
        &mut self,
        variant: usize,
        inputs: &[Input],
        [first_limit, later_limit]: [TimeLimit; 2],
    ) -> Result<Timed, Outcome> {
        let launch = self.launch(variant, inputs[0].constants, false)?;
        let texts = Vec::from_iter(inputs.iter().map(|input| input.text));
        let goes_on = later_limit != Some(Duration::ZERO);
        let request = if goes_on { Request::Time } else { Request::Answer };
        let mut process =
            Process::start(&launch, request, &texts, Terms { core: self.core, ..self.terms })?;
        let run = process.run(first_limit, &mut |_| {});
        let later = match (goes_on && run.answers.is_ok()).then(|| process.receive(later_limit)) {
            Some(Ok(Reply::Repeated(times))) => Later::Took(times),
            Some(Err(Outcome::TimedOut(_))) | None => Later::Unfinished,
            Some(_) => Later::Differed,
        };
        drop(process);
        self.tidy_up(variant, texts[0], false);
        let answers = match run.first_call(&launch).outcome {
            _ if launch.printing.is_none() => run.answers?,
            Outcome::Answered(text) | Outcome::Printed(text) => vec![text],
            other => return Err(other),
        };
        Ok(Timed { answers, first: run.times, later })
    }
}

impl Workers for Pool<'_> {
    fn call(&mut self, variant: usize, input: Input, limit: TimeLimit) -> FirstCall {
        self.first_call(variant, input, limit, None).unwrap_or_else(FirstCall::from)
    }

    fn call_aloud(
        &mut self,
        variant: usize,
        input: Input,
        limit: TimeLimit,
        title: &str,
    ) -> FirstCall {
        self.first_call(variant, input, limit, Some(title)).unwrap_or_else(FirstCall::from)
    }

    fn call_again(&mut self, variant: usize, input: Input, limit: TimeLimit) -> FirstCall {
        let call = self.launch(variant, &[], false).and_then(|launch| {
            let (texts, terms) = (&[input.text], Terms { stays: true, ..self.terms });
            let mut worker = match self.memos[variant].worker.take() {
                Some(mut worker) => worker.send(Request::Answer, texts).map(|()| worker)?,
                None => Process::start(&launch, Request::Answer, texts, terms)?,
            };
            let call = worker.run(limit, &mut |_| {}).first_call(&launch);
            if matches!(call.outcome, Outcome::Answered(_) | Outcome::Declined(_)) {
                self.memos[variant].worker = Some(worker);
            }
            Ok(call)
        });
        call.unwrap_or_else(FirstCall::from)
    }

    fn audit(&mut self, variant: usize, input: Input, limit: TimeLimit) -> Audit {
        let call = self.launch(variant, input.constants, true).and_then(|mut launch| {
            launch.variables.push((BACKTRACE.into(), "1".into()));
            Ok(self.run(&launch, input.text, limit, None)?.first_call(&launch).outcome)
        });
        self.tidy_up(variant, input.text, false);
        let copy = self.launches[variant].as_ref().ok().and_then(|launch| launch.copy.as_ref());
        audit::of(call.unwrap_or_else(|outcome| outcome), copy)
    }

    fn have_same_code(&mut self, this: usize, that: usize) -> bool {
        let (Ok(this), Ok(that)) = (&self.launches[this], &self.launches[that]) else {
            return false;
        };
        self.sameness.holds(this, that)
    }

    fn survey(&mut self, variant: usize, input: Input, limit: TimeLimit) -> Survey {
        // If it fails now, it will do so when it is timed.
        let mut survey = Survey::default();
        let start = |launch| Process::start(&launch, Request::Survey, &[input.text], self.terms);
        if let Ok(mut process) = self.launch(variant, input.constants, false).and_then(start) {
            for limit in [limit, Some(SECOND_CALL)] {
                let Ok(Reply::Surveyed(latest)) = process.receive(limit) else { break };
                survey = latest;
            }
        }
        self.tidy_up(variant, input.text, false);
        survey
    }

    fn choose_core(&mut self, is_pinned: bool) {
        self.core = is_pinned.then(Core::current);
    }

    fn time(
        &mut self,
        variant: usize,
        inputs: &[Input],
        limits: [TimeLimit; 2],
    ) -> Result<Timed, Outcome> {
        let none = Times::default();
        let mut all = Timed { answers: Vec::new(), first: none, later: Later::Took(none) };
        for inputs in inputs.chunk_by(|this, that| this.constants == that.constants) {
            let timed = self.time_together(variant, inputs, limits)?;
            all.answers.extend(timed.answers);
            all.first = all.first + timed.first;
            all.later = match (all.later, timed.later) {
                (Later::Took(before), Later::Took(times)) => Later::Took(before + times),
                (Later::Took(_), other) | (other, _) => other,
            };
        }
        Ok(all)
    }

    fn now(&self) -> Duration {
        self.start.elapsed()
    }
}
