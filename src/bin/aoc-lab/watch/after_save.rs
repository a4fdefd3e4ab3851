//! The run that `watch` starts after each save.

use std::mem;
use std::path::Path;

use super::offers::Offers;
use crate::console::{Console, Stop};
use crate::lab::{Check, Purpose, Report, Status, Timing};
use crate::lineup::NO_CODE;
use crate::progress::Progress;
use crate::report::{self, Format};
use crate::text::shown;
use crate::trial::record::keepable;
use crate::trial::{self, Request, Trial};
use crate::{Error, Part};

/// A `compare` for someone who has just saved a file and is waiting. Each result is written as soon
/// as it is known: the answers, then the unit tests, and if nothing is wrong so far, the times.
///
/// What the keys of `watch` can keep is written to the file `offers`.
pub(crate) fn after_save(
    mut request: Request,
    timing: Timing,
    chart: Option<&Path>,
    offers: &Path,
    console: &Console,
) -> Result<Status, Stop> {
    let (format, memory) = (request.format, request.memory);
    if format == Format::Json || timing.is_summary {
        return trial::compare(request, timing, chart, console);
    }
    console.keep_to_one_screen();
    let against = mem::take(&mut request.choice.against);
    let asks_the_puzzle = request.scope.flag.is_none();
    let offer = |state: Offers| {
        if asks_the_puzzle && let Err(error) = state.publish(offers) {
            console.warn(&format!("the keys 1 and 2 cannot keep an answer: {error}"));
        }
    };

    let mut trial = match Trial::new(request, console) {
        // People save a day's input before they write its code, which is no mistake.
        Err(Error::Refused(reason)) if reason.starts_with(NO_CODE) => {
            console.note(&reason);
            return Ok(Status::Fine);
        }
        other => other?,
    };
    let sources = trial.sources(Purpose::Check)?;
    let (answers, written) =
        trial.answer(trial.blank(Purpose::Glance), &sources, &|| offer(Offers::Pending));
    written?;

    // Tests that do not compile say nothing against the answers, so the run goes on without them.
    let tests = trial.variants.unit_tests(memory, false, console);
    let tests = tests.inspect_err(|error| console.warn(&error.to_string())).ok();
    let report = Report { tests, ..answers };
    let status = console.write(report.status(), |out| report::write_tests(&report, format, out))?;
    let for_part = |&part: &Part| keepable(&report, &sources, &trial.variants.calendar, part);
    offer(Offers::Ready(Part::BOTH.iter().map(for_part).collect()));
    if let Some(hint) = hint(&report) {
        console.note(&hint);
    }
    if status != Status::Fine || !report.has_answer_to_time() {
        return Ok(status);
    }

    // A commit that does not compile is no reason to go without the times of today's code.
    if !against.is_empty()
        && let Err(error) = trial.add_sides(against)
    {
        console.warn(error.to_string().lines().next().unwrap_or_default());
    }
    trial.rank(timing, chart, report::write_times)
}

/// Says where an example or its answers go, if nothing checks the answer of some part so far.
fn hint(report: &Report) -> Option<String> {
    let is_unchecked = |check: &&Check| {
        let mut of_part =
            report.checks.iter().filter(|it| (it.day, it.part) == (check.day, check.part));
        check.common_answer().is_some() && of_part.all(|other| other.known().is_none())
    };
    let has_tests = report.tests.iter().flatten().next().is_some();
    let input = &report.inputs[report.checks.iter().find(is_unchecked)?.input];
    let path = Path::new(&input.name);
    if has_tests || !path.is_file() {
        None
    } else if input.is_example {
        let file = shown(path.with_extension("answers"));
        Some(format!("the example's answers go in {file}, one to a line"))
    } else if report.inputs.iter().any(|it| it.is_example) || input.is_named_as_example {
        None
    } else {
        let name = format!("{}_example.txt", path.file_stem()?.display());
        Some(format!(
            "to run the puzzle's example, save it as {}",
            shown(path.with_file_name(name))
        ))
    }
}
