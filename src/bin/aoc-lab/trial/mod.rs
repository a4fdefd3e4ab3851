//! One run of the chosen variants on some inputs, from the files to the written [`Report`].

mod inputs;
mod machine;
mod profile;
pub(crate) mod record;
pub(crate) mod sources;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use self::inputs::Loader;
pub(crate) use self::profile::profile;
use crate::Error;
use crate::console::{Console, Stop};
use crate::files::{Source, save};
use crate::lab::{Lab, Purpose, Report, Status, Timing};
use crate::lineup::{Choice, Variants};
use crate::progress::Progress;
use crate::report::{self, Format};
use crate::scope::Scope;
use crate::text::{cannot, shown};

/// A function of `report/` that writes all or some of the results.
type Writer = fn(&Report, Format, &mut dyn io::Write) -> io::Result<()>;

/// What `solve`, `check` and `compare` are asked to run.
pub(crate) struct Request {
    pub(crate) scope: Scope,
    pub(crate) choice: Choice,
    /// The files and folders that are named. Without any, each day runs its default inputs.
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) is_recursive: bool,
    /// The most bytes that one call may take, if the user has said.
    pub(crate) memory: Option<u64>,
    pub(crate) format: Format,
}

/// What `check` does beyond checking the inputs of its request.
pub(crate) struct Extras {
    /// The seeds of the inputs to generate in place of those, and their shape if they have one.
    pub(crate) random: Option<(Vec<u64>, Option<String>)>,
    pub(crate) records: bool,
    pub(crate) tests: bool,
}

/// A request whose variants are built and ready to run.
pub(crate) struct Trial<'a> {
    request: Request,
    pub(crate) variants: Variants,
    console: &'a Console,
}

pub(crate) fn solve(mut request: Request, console: &Console) -> Result<Status, Stop> {
    request.choice.only_tuned = request.choice.names.is_empty() && request.choice.skips.is_empty();
    let trial = Trial::new(request, console)?;
    let sources = trial.sources(Purpose::Solve)?;
    trial.answer(trial.blank(Purpose::Solve), &sources, &|| {}).1
}

pub(crate) fn check(request: Request, extras: Extras, console: &Console) -> Result<Status, Stop> {
    if let Some((_, flag)) = request.scope.flag.as_ref().filter(|_| extras.records) {
        let reason = "--record keeps the answers to the puzzle as it is set";
        return Err(Error::Refused(format!("{reason}, so drop {flag}")).into());
    }
    let trial = Trial::new(request, console)?;
    let Trial { request, variants, .. } = &trial;
    let (purpose, sources) = match &extras.random {
        Some((seeds, shape)) => {
            let seeds = seeds.iter().copied();
            (Purpose::Stress, sources::random(seeds, shape.as_deref(), &request.scope, variants)?)
        }
        None => (Purpose::Check, trial.sources(Purpose::Check)?),
    };
    let tests =
        extras.tests.then(|| variants.unit_tests(request.memory, true, console)).transpose()?;
    let (report, written) =
        trial.answer(Report { tests, ..trial.blank(purpose) }, &sources, &|| {});
    // A closed pipe does not cost the recording.
    let recorded =
        extras.records.then(|| record::record(&report, &sources, &variants.calendar, console));
    written.map(|status| status.max(recorded.unwrap_or(status)))
}

pub(crate) fn compare(
    request: Request,
    timing: Timing,
    chart: Option<&Path>,
    console: &Console,
) -> Result<Status, Stop> {
    Trial::new(request, console)?.rank(timing, chart, report::write)
}

impl<'a> Trial<'a> {
    pub(crate) fn new(request: Request, console: &'a Console) -> Result<Self, Error> {
        let variants = Variants::find(&request.choice, &request.scope, console)?;
        variants.tell_of_passed_over(console);
        Ok(Self { request, variants, console })
    }

    /// Builds these revisions or projects too. If that fails, the variants stay as they were.
    pub(crate) fn add_sides(&mut self, against: Vec<String>) -> Result<(), Error> {
        self.request.choice.against = against;
        self.variants = Variants::find(&self.request.choice, &self.request.scope, self.console)?;
        Ok(())
    }

    pub(crate) fn sources(&self, purpose: Purpose) -> Result<Vec<Source>, Error> {
        let Request { scope, paths, is_recursive, .. } = &self.request;
        sources::gather(paths, *is_recursive, purpose, scope, &self.variants, self.console)
    }

    /// A report that has no results yet.
    pub(crate) fn blank(&self, purpose: Purpose) -> Report {
        Report { purpose, ..self.variants.report(&self.request.scope) }
    }

    /// Runs the variants and writes the results. `solve` and `watch` put off their audits, so their
    /// table is written before those, and `on_early_table` is called then. JSON waits for them.
    pub(crate) fn answer(
        &self,
        blank: Report,
        sources: &[Source],
        on_early_table: &dyn Fn(),
    ) -> (Report, Result<Status, Stop>) {
        let is_early = blank.purpose.is_for_answers() && self.request.format != Format::Json;
        let mut written = None;
        let report = self.judge(blank, sources, None, &mut |report| {
            if is_early {
                written = Some(self.write(report, report::write));
                on_early_table();
            }
        });
        let written = written.unwrap_or_else(|| self.write(&report, report::write));
        let status = written.map(|status| status.max(report.status()));
        (report, status)
    }

    /// Checks and times the variants, draws the chart, and writes the `results`.
    pub(crate) fn rank(
        &self,
        timing: Timing,
        chart: Option<&Path>,
        results: Writer,
    ) -> Result<Status, Stop> {
        let sources = self.sources(Purpose::Check)?;
        if let Some(path) = chart {
            let checked = sources.iter().try_for_each(|it| save::check_destination(path, it));
            checked.map_err(|cause| cannot("write it", path, cause))?;
        }
        let mut blank = self.blank(Purpose::Compare);
        blank.machine = Some(machine::describe(&self.variants, &blank));
        let report = self.judge(blank, &sources, Some(timing), &mut |_| {});
        // The chart comes before the results, so that a closed pipe cannot cost it.
        let saved = chart.map(|path| self.save_chart(&report, path)).transpose();
        let written = self.write(&report, results);
        saved?;
        written
    }

    fn judge(
        &self,
        blank: Report,
        sources: &[Source],
        timing: Option<Timing>,
        show: &mut dyn FnMut(&Report),
    ) -> Report {
        let Self { request, variants, console } = self;
        let mut loader = Loader {
            scope: &request.scope,
            variants,
            sources,
            names: &request.choice.names,
            purpose: blank.purpose.for_inputs(),
            is_timed: timing.is_some(),
            idle_days: BTreeSet::new(),
            progress: *console,
        };
        let mut inputs = (0..sources.len()).filter_map(|number| loader.load(number));
        let mut workers = variants.workers(&request.scope, *console);
        workers.limit_memory(request.memory);
        let preview = |report: &Report| console.preview(&|out| report::write_preview(report, out));
        let lab = Lab::new(blank, timing, &mut workers, *console).previewing(&preview);
        lab.run(&mut inputs, sources.len(), show)
    }

    fn save_chart(&self, report: &Report, path: &Path) -> Result<(), Error> {
        let Some(chart) = report::chart::draw(report) else {
            self.console.warn(&format!("{}: not written, since no variant was timed", shown(path)));
            return Ok(());
        };
        let saved = save::replace(path, |file| svg::write(file, &chart));
        saved.map_err(|cause| cannot("write it", path, cause))
    }

    /// Writes the remarks on a report, and then those of its `results` that this function writes.
    fn write(&self, report: &Report, results: Writer) -> Result<Status, Stop> {
        let format = self.request.format;
        for (kind, message) in report::remarks(report, format) {
            self.console.remark(kind, &message);
        }
        let status = self.console.write(report.status(), |out| results(report, format, out))?;
        if status == Status::FaultyVariant {
            self.variants.explain_faults(report, self.console);
        }
        Ok(status)
    }
}
