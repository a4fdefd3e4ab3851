//! Pictures of inputs: on the terminal, as a PNG or as a GIF.

mod command;
mod image;
mod output;
mod terminal;

use std::io::{self, Write};
use std::ops::Range;

use aoc_lab::for_the_lab::Canvas;
pub(crate) use command::command;
use output::Output;

use crate::progress::Progress;
use crate::registry::Input;
use crate::scope::Scope;
use crate::text::shown;
use crate::{Error, Limit};

const FRAMES: Limit = Limit::new(100_000, "frames");
const ALL_PIXELS: Limit = Limit::new(10_000_000_000, "pixels in all frames");

/// An input to be drawn.
pub(crate) struct Subject<'a> {
    /// Made fit to print.
    pub(crate) name: String,
    pub(crate) input: &'a Input,
    pub(crate) scope: &'a Scope,
}

impl Subject<'_> {
    /// The picture and its caption.
    pub(crate) fn draw(&self, scale: u16) -> Result<(Canvas, String), Error> {
        let Scope { settings, part, level, .. } = *self.scope;
        self.input.draw(settings.custom, part, scale, level).map_err(|error| self.refusal(&error))
    }

    /// Writes a picture at the scale 1 as text.
    pub(crate) fn show(
        &self,
        (canvas, caption): &(Canvas, String),
        out: &mut dyn Write,
    ) -> io::Result<()> {
        terminal::draw(canvas, out)?;
        match terminal::tiles_per_dot(canvas) {
            1 => writeln!(out, "{}: {caption}", self.name),
            tiles => writeln!(out, "{}: {caption}; a dot is {tiles}x{tiles} tiles", self.name),
        }
    }

    /// Saves the picture, or one for each of some `seconds`, and says what was saved.
    pub(crate) fn save(
        &self,
        output: &Output,
        seconds: Option<Range<u64>>,
        scale: u16,
        progress: &dyn Progress,
    ) -> Result<String, Error> {
        let caption = if let Some(seconds) = seconds {
            self.check_limits(&seconds, scale).map_err(|error| self.refusal(&error))?;
            progress.begin("Drawing", (seconds.end - seconds.start) as usize);
            let frames = seconds.clone().map(|second| self.input.frame(second, scale));
            output.save(
                frames.map(|frame| frame.map_err(io::Error::other)).inspect(|_| progress.step()),
            )?;
            format!("every second from {} to {}", seconds.start, seconds.end - 1)
        } else {
            let (canvas, caption) = self.draw(scale)?;
            output.save([Ok(canvas)].into_iter())?;
            caption
        };
        Ok(format!("{}: {caption}, from {}", shown(output.path), self.name))
    }

    fn check_limits(&self, seconds: &Range<u64>, scale: u16) -> Result<(), Error> {
        let [width, height] = self.input.frame(seconds.start, scale)?.size().map(u128::from);
        let count = u128::from(seconds.end - seconds.start);
        FRAMES.refuse_past(count)?;
        ALL_PIXELS.refuse_past(width * height * count)
    }

    fn refusal(&self, error: &Error) -> Error {
        Error::Refused(format!("{}: {}", self.name, error.explained()))
    }
}
