//! One function for each command.

use std::collections::BTreeSet;
use std::path::Path;

use aoc_lab::for_the_lab::ANIMATED;

use super::args::{self, Command};
use super::console::{Console, Stop};
use super::flags::Flags;
use super::inputs::Loader;
use super::{machine, record, sources, values};
use crate::files::{Source, save};
use crate::lab::{Lab, Purpose, Report, Status, Timing};
use crate::lineup::{Choice, Variants, own};
use crate::options::Settings;
use crate::progress::{Progress, Remark};
use crate::render::{Output, Subject};
use crate::report::{self, Format};
use crate::scope::{Days, Scope};
use crate::text::{cannot, shown};
use crate::{Error, Level, Recipe};

pub(super) fn run(command: Command, console: &Console) -> Result<Status, Stop> {
    let level = Level::current()?;
    match command {
        Command::Solve(args) => solve(&args, console),
        Command::Check(args) => check(&args, console),
        Command::Compare(args) => compare(&args, console),
        Command::List(args) => list(&args, console),
        Command::Generate(args) => generate(args, console),
        Command::Render(args) => render(&args, console),
        Command::Worker(args) => {
            own::serve(args.number, args.flags.applied_to(Settings::default()), level)?;
            Ok(Status::Fine)
        }
    }
}

fn solve(args: &args::Inputs, console: &Console) -> Result<Status, Stop> {
    let mut choice = args.options.choice(None);
    choice.only_tuned =
        choice.names.is_empty() && choice.skips.is_empty() && choice.project.is_none();
    let job = Job::new(&args.options, choice, console)?;
    let sources = sources::gather(args, Purpose::Solve, &job.scope, &job.variants, console)?;
    let report = job.run(&sources, Purpose::Solve, None, console);
    write(&report, args.options.choice.format, console)
}

fn check(args: &args::Check, console: &Console) -> Result<Status, Stop> {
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

fn compare(args: &args::Compare, console: &Console) -> Result<Status, Stop> {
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

fn list(args: &args::Choice, console: &Console) -> Result<Status, Stop> {
    let scope = Flags::NONE.scope(&args.days(), args.part)?;
    let choice = Choice { is_for_list: true, ..args.choice() };
    let report = Variants::find(&choice, &scope, console)?.report(&scope);
    console.write(report.status(), |out| report::write_variants(&report, args.format, out))
}

fn generate(args: args::Generate, console: &Console) -> Result<Status, Stop> {
    let args::Generate { day, seed, shape, count, flags } = args;
    Days::of(&[day.number()], flags.names())?;
    let mut recipe = Recipe::new(day, seed);
    recipe.shape = shape;
    recipe.count = count;
    let text = flags.applied_to(recipe).generate()?;
    console.write(Status::Fine, |out| out.write_all(text.as_bytes()))
}

fn render(args: &args::Render, console: &Console) -> Result<Status, Stop> {
    let scope = args.scope()?;
    let variants = Variants::own(&scope)?;
    let days = values::puzzle_days();
    let undrawable =
        || Error::Refused(format!("there is no picture of that day; expected day {days}"));
    let default = || sources::default(scope.only_day().unwrap_or(ANIMATED.number()), &variants);
    let source = args.path.as_deref().map(Source::at).or_else(default).ok_or_else(undrawable)?;
    let output = args.output.as_deref().map(|path| Output::at(path, args.frames.clone(), &source));
    let output = output.transpose()?;

    let name = shown(source.name());
    let loaded = source.load(&scope, &variants.calendar);
    let loaded = loaded.map_err(|message| Error::Refused(format!("{name}: {message}")))?;
    let (_, input) = loaded.parsed.as_ref().ok_or_else(undrawable)?;
    if let Some(doubt) = input.doubt(&loaded.text, true) {
        console.warn(&format!("{name}: {doubt}"));
    }
    let subject = Subject { name, input, scope: &scope };
    if let Some(output) = output {
        let saved = subject.save(&output, args.frames.clone(), args.scale, console)?;
        return console.write(Status::Fine, |out| writeln!(out, "{saved}"));
    }
    let picture = subject.draw(1)?;
    console.write(Status::Fine, |out| subject.show(&picture, out))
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
