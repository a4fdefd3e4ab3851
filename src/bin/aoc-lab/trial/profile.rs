//! `profile`: one variant on one input, called in a loop.

use std::path::Path;
use std::time::Duration;

use super::sources;
use crate::console::{Console, Stop};
use crate::files::Source;
use crate::lab::Status;
use crate::lineup::{Choice, Variants};
use crate::progress::Progress;
use crate::scope::Scope;
use crate::text::{counted, quoted, shown};
use crate::{Error, worker};

/// The `scope` has one day and one part. The words of `under` are the profiler's command.
pub(crate) fn profile(
    choice: &Choice,
    scope: &Scope,
    path: Option<&Path>,
    time: Duration,
    under: &[String],
    console: &Console,
) -> Result<Status, Stop> {
    let day = scope.only_day().unwrap_or_default();
    let variants = Variants::find(choice, scope, console)?;
    let (variant, launch) = variants.only_chosen(day, scope)?;
    let source = path.map(Source::at).or_else(|| sources::default(day, &variants));
    let source = source.ok_or_else(|| {
        let path = shown(variants.home.usual_path(day, &variants.calendar));
        Error::Refused(format!("there is no input to run; save one as {path}, or name one"))
    })?;
    let (name, input) = (variant.full_name(), shown(source.name()));
    let loaded = source.load(scope, &variants.calendar);
    let loaded = loaded.map_err(|message| Error::Refused(format!("{input}: {message}")))?;

    // The profiler writes to the terminal too, so the bar of the build must go.
    console.write(Status::Fine, |_| Ok(()))?;
    let profiled = worker::profile(&launch, &loaded.text, time, under);
    let profiled = profiled.map_err(|cause| Error::Refused(format!("{name}: {cause}")))?;
    if under.is_empty() {
        let profilers = "--under \"perf record -g\" or --under \"samply record\"";
        console.note(&format!("to see where the time goes, add {profilers}"));
    }
    let (calls, answer) = (counted(profiled.calls as usize, "call"), quoted(&profiled.answer));
    console.write(Status::Fine, |out| writeln!(out, "{name}: {calls} on {input} gave {answer}."))
}
