//! `render`: which input is drawn, and where the picture goes.

use std::ops::Range;
use std::path::Path;

use aoc_lab::for_the_lab::ANIMATED;

use super::{Output, Subject};
use crate::Error;
use crate::console::{Console, Stop};
use crate::files::Source;
use crate::lab::Status;
use crate::lineup::Variants;
use crate::progress::Progress;
use crate::scope::Scope;
use crate::text::{puzzle_days, shown};
use crate::trial::sources;

/// Draws the input at `path`, or else the default one, into `output` or else on the terminal.
pub(crate) fn command(
    scope: &Scope,
    path: Option<&Path>,
    output: Option<&Path>,
    frames: Option<Range<u64>>,
    scale: u16,
    console: &Console,
) -> Result<Status, Stop> {
    let variants = Variants::own(scope)?;
    let days = puzzle_days();
    let undrawable =
        || Error::Refused(format!("there is no picture of that day; expected day {days}"));
    let default = || sources::default(scope.only_day().unwrap_or(ANIMATED.number()), &variants);
    let source = path.map(Source::at).or_else(default).ok_or_else(undrawable)?;
    let output = output.map(|path| Output::at(path, frames.clone(), &source)).transpose()?;

    let name = shown(source.name());
    let loaded = source.load(scope, &variants.calendar);
    let loaded = loaded.map_err(|message| Error::Refused(format!("{name}: {message}")))?;
    let (_, input) = loaded.parsed.as_ref().ok_or_else(undrawable)?;
    if let Some(room) = input.inferred_room() {
        console.note(&format!("{name}: taken for the puzzle's example, whose room is {room}"));
    }
    let subject = Subject { name, input, scope };
    if let Some(output) = output {
        let saved = subject.save(&output, frames, scale, console)?;
        return console.write(Status::Fine, |out| writeln!(out, "{saved}"));
    }
    let picture = subject.draw(1)?;
    console.write(Status::Fine, |out| subject.show(&picture, out))
}
