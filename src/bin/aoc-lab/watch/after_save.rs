//! The run that `watch` starts after each save.

use std::mem;
use std::path::Path;

use crate::console::{Console, Stop};
use crate::lab::{Purpose, Status, Timing};
use crate::progress::Progress;
use crate::report::{self, Format};
use crate::trial::{self, Request, Trial};

/// A `compare` for someone who has just saved a file and is waiting. Each result is written as soon
/// as it is known: the answers, then the unit tests, and if nothing is wrong so far, the times.
pub(crate) fn after_save(
    mut request: Request,
    timing: Timing,
    chart: Option<&Path>,
    _offers: &Path,
    console: &Console,
) -> Result<Status, Stop> {
    let format = request.format;
    if format == Format::Json || timing.is_summary {
        return trial::compare(request, timing, chart, console);
    }
    console.drop_repeats();
    let against = mem::take(&mut request.choice.against);
    let mut trial = Trial::new(request, console)?;
    let sources = trial.sources(Purpose::Check)?;
    let (answers, written) = trial.answer(trial.blank(Purpose::Glance), &sources, &|| {});
    let status = written?;
    if status != Status::Fine || !answers.has_answer_to_time() {
        return Ok(status);
    }

    // A commit that does not compile is no reason to go without the times of today's code.
    if !against.is_empty()
        && let Err(error) = trial.add_sides(against)
    {
        console.warn(error.to_string().lines().next().unwrap_or_default());
    }
    trial.write(&trial.rank(timing, chart)?, report::write_times)
}
