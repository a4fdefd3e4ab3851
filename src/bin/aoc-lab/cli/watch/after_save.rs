//! The run that `watch` starts after each save.

use crate::cli::args;
use crate::cli::judge::{Trial, compare, write};
use crate::console::{Console, Stop};
use crate::lab::{Purpose, Status};
use crate::report::{self, Format};

/// A `compare` for someone who has just saved a file, and waits for the answer. The working tree's
/// answers are written first. Only if those are in order is the other side built, and all timed.
pub(in crate::cli) fn after_save(
    args: &args::CompareArgs,
    console: &Console,
) -> Result<Status, Stop> {
    let options = &args.inputs.options;
    let format = options.choice.format;
    if format == Format::Json || args.timing.summary {
        return compare(args, console);
    }
    console.without_repeats(|| {
        let mut trial = Trial::new(options, options.choice(None), console)?;
        let mut answers = trial.run(&trial.sources(args, console)?, Purpose::Glance, None, console);
        let status = trial.conclude(&mut answers, format, console)?;
        if status != Status::Fine || !answers.has_answer_to_time() {
            return Ok(status);
        }
        let choice = options.choice(Some(&args.against));
        if choice.against != trial.choice.against {
            trial = Trial::new(options, choice, console)?;
        }
        write(&trial.rank(args, console)?, format, report::write_times, console)
    })
}
