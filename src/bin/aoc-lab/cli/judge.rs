//! The commands that run variants on inputs: `solve`, `check` and `compare`.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::args;
use super::shared_args::{InputArgs, RunArgs, TimingArgs};
use crate::Error;
use crate::console::{Console, Stop};
use crate::files::{Source, save};
use crate::lab::{Lab, Purpose, Report, Status, Timing};
use crate::lineup::{Choice, Variants};
use crate::progress::{Progress, Remark};
use crate::report::{self, Format};
use crate::scope::Scope;
use crate::text::{cannot, shown};
use crate::trial::inputs::Loader;
use crate::trial::{machine, record, sources};
use crate::unit_test::UnitTest;

pub(super) fn solve(args: &InputArgs, console: &Console) -> Result<Status, Stop> {
    let mut choice = args.options.choice(None);
    choice.only_tuned = choice.names.is_empty() && choice.skips.is_empty();
    let trial = Trial::new(&args.options, choice, console)?;
    let sources = sources::gather(
        &args.paths,
        args.recursive,
        Purpose::Solve,
        &trial.scope,
        &trial.variants,
        console,
    )?;
    trial.answer(&sources, Purpose::Solve, args.options.choice.format, console).1
}

pub(super) fn check(args: &args::CheckArgs, console: &Console) -> Result<Status, Stop> {
    let options = &args.inputs.options;
    let trial = Trial::new(options, options.choice(Some(&args.against)), console)?;
    if let Some((_, flag)) = trial.scope.flag.as_ref().filter(|_| args.record) {
        let reason = "--record keeps the answers to the puzzle as it is set";
        return Err(Error::Refused(format!("{reason}, so drop {flag}")).into());
    }
    let (sources, purpose) = match args.random {
        Some(count) => {
            let seeds = (0..count).map(|index| args.seed.wrapping_add(index));
            (
                sources::random(seeds, args.shape.as_deref(), &trial.scope, &trial.variants)?,
                Purpose::Stress,
            )
        }
        None => (
            sources::gather(
                &args.inputs.paths,
                args.inputs.recursive,
                Purpose::Check,
                &trial.scope,
                &trial.variants,
                console,
            )?,
            Purpose::Check,
        ),
    };
    if args.tests {
        trial.tests.set(Some(trial.variants.unit_tests(console)?));
    }
    let (report, written) = trial.answer(&sources, purpose, options.choice.format, console);
    // A closed pipe does not cost the recording.
    let recorded =
        args.record.then(|| record::record(&report, &sources, &trial.variants.calendar, console));
    written.map(|status| status.max(recorded.unwrap_or(status)))
}

pub(super) fn compare(args: &args::CompareArgs, console: &Console) -> Result<Status, Stop> {
    let options = &args.inputs.options;
    let trial = Trial::new(options, options.choice(Some(&args.against)), console)?;
    trial.conclude(&trial.rank(args, console)?, options.choice.format, console)
}

/// What `solve`, `check` and `compare` share.
pub(super) struct Trial {
    scope: Scope,
    pub(super) choice: Choice,
    pub(super) variants: Variants,
    memory: Option<u64>,
    /// The results of the project's own tests, if they have been run.
    tests: Cell<Option<Vec<UnitTest>>>,
}

impl Trial {
    pub(super) fn new(options: &RunArgs, choice: Choice, console: &Console) -> Result<Self, Error> {
        let scope = options.flags.scope(&options.choice.days(), options.choice.part)?;
        let variants = Variants::find(&choice, &scope, console)?;
        variants.tell_of_passed_over(console);
        Ok(Self { scope, choice, variants, memory: options.memory, tests: Cell::default() })
    }

    /// Runs the variants and writes the results. A table is written before the audits that `solve`
    /// and `watch` put off, but JSON waits for them.
    pub(super) fn answer(
        &self,
        sources: &[Source],
        purpose: Purpose,
        format: Format,
        console: &Console,
    ) -> (Report, Result<Status, Stop>) {
        let is_early = purpose.is_for_answers() && format != Format::Json;
        let mut written = None;
        let report = self.judge(sources, purpose, None, console, &mut |report| {
            written = is_early.then(|| self.conclude(report, format, console));
        });
        let written = written.unwrap_or_else(|| self.conclude(&report, format, console));
        let status = written.map(|status| status.max(report.status()));
        (report, status)
    }

    pub(super) fn run(
        &self,
        sources: &[Source],
        purpose: Purpose,
        timing: Option<Timing>,
        console: &Console,
    ) -> Report {
        self.judge(sources, purpose, timing, console, &mut |_| {})
    }

    fn judge(
        &self,
        sources: &[Source],
        purpose: Purpose,
        timing: Option<Timing>,
        console: &Console,
        show: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut loader = Loader {
            scope: &self.scope,
            variants: &self.variants,
            sources,
            names: &self.choice.names,
            purpose: purpose.for_inputs(),
            is_timed: timing.is_some(),
            idle_days: BTreeSet::new(),
            progress: console,
        };
        let mut inputs = (0..sources.len()).filter_map(|number| loader.load(number));
        let tests = self.tests.take();
        let mut report = Report { purpose, tests, ..self.variants.report(&self.scope) };
        report.machine = timing.map(|_| machine::describe(&self.variants, &report));
        let mut workers = self.variants.workers(&self.scope, console);
        workers.limit_memory(self.memory);
        if purpose.is_for_answers() {
            workers.keep_written_files();
        }
        Lab::new(report, timing, &mut workers, console).run(&mut inputs, sources.len(), show)
    }

    /// Checks and times the variants, and draws the chart.
    pub(super) fn rank(
        &self,
        args: &args::CompareArgs,
        console: &Console,
    ) -> Result<Report, Error> {
        let sources = self.sources(args, console)?;
        let chart = args.timing.chart.as_deref();
        if let Some(path) = chart {
            let checked = sources.iter().try_for_each(|it| save::check_destination(path, it));
            checked.map_err(|cause| cannot("write it", path, cause))?;
        }
        let TimingArgs { time, summary, fail_if_slower, .. } = args.timing;
        let timing = Timing { time, is_summary: summary, allowed_slowdown: fail_if_slower };
        let mut report = self.run(&sources, Purpose::Compare, Some(timing), console);
        // The chart comes before the results, so that a closed pipe cannot cost it.
        if let Some(Err(error)) = chart.map(|path| save_chart(&report, path, console)) {
            fail(&mut report, error.to_string(), console);
        }
        Ok(report)
    }

    pub(super) fn sources(
        &self,
        args: &args::CompareArgs,
        console: &Console,
    ) -> Result<Vec<Source>, Error> {
        sources::gather(
            &args.inputs.paths,
            args.inputs.recursive,
            Purpose::Check,
            &self.scope,
            &self.variants,
            console,
        )
    }

    /// Writes the results.
    pub(super) fn conclude(
        &self,
        report: &Report,
        format: Format,
        console: &Console,
    ) -> Result<Status, Stop> {
        let status = write(report, format, report::write, console)?;
        if status == Status::FaultyVariant {
            self.variants.explain_faults(report, console);
        }
        Ok(status)
    }
}

fn fail(report: &mut Report, message: String, console: &Console) {
    console.remark(Remark::Error, &message);
    report.errors.push(message);
}

fn save_chart(report: &Report, path: &Path, console: &Console) -> Result<(), Error> {
    let Some(chart) = report::chart::draw(report) else {
        console.warn(&format!("{}: not written, since no variant was timed", shown(path)));
        return Ok(());
    };
    let saved = save::replace(path, |file| svg::write(file, &chart));
    saved.map_err(|cause| cannot("write it", path, cause))
}

pub(super) fn write(
    report: &Report,
    format: Format,
    results: fn(&Report, Format, &mut dyn io::Write) -> io::Result<()>,
    console: &Console,
) -> Result<Status, Stop> {
    for (kind, message) in report::remarks(report, format) {
        console.remark(kind, &message);
    }
    console.write(report.status(), |out| results(report, format, out))
}
