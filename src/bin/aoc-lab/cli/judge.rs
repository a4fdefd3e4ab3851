//! The commands that run variants on inputs: `solve`, `check` and `compare`.

use std::collections::BTreeSet;
use std::path::Path;

use super::console::{Console, Stop};
use super::inputs::Loader;
use super::{args, machine, record, sources};
use crate::Error;
use crate::files::{Source, save};
use crate::lab::{Lab, Purpose, Report, Status, Timing};
use crate::lineup::{Choice, Variants};
use crate::progress::{Progress, Remark};
use crate::report::{self, Format};
use crate::scope::Scope;
use crate::text::{cannot, shown};

pub(super) fn solve(args: &args::Inputs, console: &Console) -> Result<Status, Stop> {
    let mut choice = args.options.choice(None);
    choice.only_tuned =
        choice.names.is_empty() && choice.skips.is_empty() && choice.project.is_none();
    let job = Job::new(&args.options, choice, console)?;
    let sources = sources::gather(args, Purpose::Solve, &job.scope, &job.variants, console)?;
    let report = job.run(&sources, Purpose::Solve, None, console);
    write(&report, args.options.choice.format, console)
}

pub(super) fn check(args: &args::Check, console: &Console) -> Result<Status, Stop> {
    let options = &args.inputs.options;
    let job = Job::new(options, options.choice(Some(&args.against)), console)?;
    if let Some((_, flag)) = job.scope.flag.as_ref().filter(|_| args.record) {
        let reason = "--record keeps the answers to the puzzle as it is set";
        return Err(Error::Refused(format!("{reason}, so drop {flag}")).into());
    }
    let (sources, purpose) = match args.random {
        Some(count) => {
            let seeds = (0..count).map(|index| args.seed.wrapping_add(index));
            (
                sources::random(seeds, args.shape.as_deref(), &job.scope, &job.variants)?,
                Purpose::Stress,
            )
        }
        None => (
            sources::gather(&args.inputs, Purpose::Check, &job.scope, &job.variants, console)?,
            Purpose::Check,
        ),
    };
    let mut report = job.run(&sources, purpose, None, console);
    if args.record {
        record::record(&mut report, &sources, &job.variants.calendar, console);
    }
    write(&report, options.choice.format, console)
}

pub(super) fn compare(args: &args::Compare, console: &Console) -> Result<Status, Stop> {
    let (options, chart) = (&args.inputs.options, args.timing.chart.as_deref());
    let job = Job::new(options, options.choice(Some(&args.against)), console)?;
    let sources =
        sources::gather(&args.inputs, Purpose::Check, &job.scope, &job.variants, console)?;
    if let Some(path) = chart {
        let checked = sources.iter().try_for_each(|source| save::check_destination(path, source));
        checked.map_err(|cause| cannot("write it", path, cause))?;
    }
    let args::Timing { time, summary, fail_if_slower, .. } = args.timing;
    let timing = Timing { time, is_summary: summary, allowed_slowdown: fail_if_slower };
    let mut report = job.run(&sources, Purpose::Check, Some(timing), console);
    report.machine = Some(machine::describe(&job.variants, &report));
    // The chart comes first, so that a closed pipe cannot cost it.
    if let Some(Err(error)) = chart.map(|path| save_chart(&report, path, console)) {
        fail(&mut report, error.to_string(), console);
    }
    write(&report, options.choice.format, console)
}

/// What `solve`, `check` and `compare` share.
struct Job {
    scope: Scope,
    choice: Choice,
    variants: Variants,
}

impl Job {
    fn new(options: &args::Options, choice: Choice, console: &Console) -> Result<Self, Error> {
        let scope = options.flags.scope(&options.choice.days(), options.choice.part)?;
        let variants = Variants::find(&choice, &scope, console)?;
        variants.tell_of_passed_over(console);
        Ok(Self { scope, choice, variants })
    }

    fn run(
        &self,
        sources: &[Source],
        purpose: Purpose,
        timing: Option<Timing>,
        console: &Console,
    ) -> Report {
        let mut loader = Loader {
            scope: &self.scope,
            variants: &self.variants,
            names: &self.choice.names,
            purpose,
            is_timed: timing.is_some(),
            is_alone: sources.len() == 1,
            idle_days: BTreeSet::new(),
            progress: console,
        };
        let inputs = sources.iter().filter_map(|source| loader.load(source));
        let (report, mut workers) =
            (self.variants.report(&self.scope), self.variants.workers(&self.scope, console));
        let lab = Lab::new(Report { purpose, ..report }, timing, &mut workers, console);
        let mut report = lab.run(inputs, sources.len());
        if report.inputs.is_empty() {
            fail(&mut report, "found no input that can be run".to_owned(), console);
        }
        report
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

fn write(report: &Report, format: Format, console: &Console) -> Result<Status, Stop> {
    for (kind, message) in report::remarks(report, format) {
        console.remark(kind, &message);
    }
    console.write(report.status(), |out| report::write(report, format, out))
}
