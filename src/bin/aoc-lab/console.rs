//! Where output goes: results to standard output, and the rest to standard error.
//!
//! Styles are written always, and the streams drop them where they are not wanted.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use console::{Term, measure_text_width};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Error;
use crate::lab::Status;
use crate::progress::{Progress, Remark};
use crate::report::{BAD, BOLD, DOUBTFUL};
use crate::text::inert;

/// Where there is no progress bar, a build is never silent for longer than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// The rows that `watch` needs round a long remark: for its title, its last line and the cursor, and
/// for the label and the dots that the remark gets.
const FRAME: usize = 5;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
const CLEAR_LINE: &str = "\r\x1b[2K";

/// Why a command ends early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Stop {
    #[error("{}", .0.explained())]
    Refused(#[from] Error),
    /// The status is that of the results which could not be written.
    #[error("cannot write the output: {0}")]
    Output(io::Error, Status),
}

#[derive(Default)]
pub(crate) struct Console {
    /// The progress bar. It appears only on a terminal, and goes away when it is dropped.
    bar: RefCell<Option<ProgressBar>>,
    /// When the current build began, or when the last note on it was made.
    silent_since: Cell<Option<Instant>>,
    /// The remarks so far, if none is to be made twice.
    said: RefCell<Option<HashSet<String>>>,
}

impl Console {
    /// Writes the results of a command, which has this `status`.
    pub(crate) fn write(
        &self,
        status: Status,
        results: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Status, Stop> {
        self.bar.take();
        self.silent_since.take();
        let mut out = BufWriter::new(anstream::stdout());
        let written = results(&mut out).and_then(|()| out.flush());
        written.map(|()| status).map_err(|error| Stop::Output(error, status))
    }

    /// From now on no remark is made twice, and one that is too long for the terminal loses its end.
    pub(crate) fn keep_to_one_screen(&self) {
        self.said.replace(Some(HashSet::new()));
    }

    /// Shows some `results` above the progress bar, for as long as that is there.
    pub(crate) fn preview(&self, results: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        if let Some(bar) = &*self.bar.borrow() {
            let mut text = AutoStream::new(Vec::new(), AutoStream::choice(&io::stderr()));
            let _ = results(&mut text);
            let prefix = bar.prefix();
            let task = prefix.lines().last().unwrap_or_default();
            bar.set_prefix(format!("{}{task}", String::from_utf8_lossy(&text.into_inner())));
        }
    }

    /// Clears the terminal, and writes a title at its top.
    pub(crate) fn new_screen(&self, title: &str) {
        let start = if io::stderr().is_terminal() { CLEAR_SCREEN } else { "\n" };
        let _ = write!(io::stderr(), "{start}");
        self.write_aside(&format!("{BOLD}{title}{BOLD:#}"));
    }

    /// Wipes out the progress bar that another process may have left in the current line.
    pub(crate) fn end_line(&self) {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    }

    fn write_aside(&self, line: &str) {
        // With standard error gone, there is nowhere left to say so.
        let write = || drop(anstream::stderr().write_all(format!("{line}\n").as_bytes()));
        match &*self.bar.borrow() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Shows help or a usage error. An error can repeat an argument of the user's, which could hold
    /// escape codes, so it is written without any.
    pub(crate) fn usage(&self, message: &clap::Error) -> Result<Status, Stop> {
        if message.use_stderr() {
            let _ = write!(anstream::stderr(), "{}", message.render());
            return Ok(Status::BadInput);
        }
        self.write(Status::Fine, |out| write!(out, "{}", message.render().ansi()))
    }
}

impl Progress for Console {
    fn begin(&self, task: &'static str, steps: usize) {
        self.bar.take();
        let template = match steps {
            0 => "{prefix} {elapsed:>3} {wide_msg}",
            _ => "{prefix} [{bar:12}] {elapsed:>3} {wide_msg}",
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(steps as u64).with_style(style.progress_chars("=> "));
        let bar = bar.with_prefix(task).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            // One step can take long, and then the clock shows that work goes on.
            bar.enable_steady_tick(Duration::from_millis(200));
            self.bar.replace(Some(bar));
        }
    }

    fn show(&self, what: &dyn Fn() -> String) {
        if let Some(bar) = &*self.bar.borrow() {
            bar.set_message(what());
        }
    }

    fn step(&self) {
        if let Some(bar) = &*self.bar.borrow() {
            bar.inc(1);
        }
    }

    fn still_building(&self, step: &str) {
        self.show(&|| step.to_owned());
        let since = self.silent_since.get().unwrap_or_else(Instant::now);
        let is_due = since.elapsed() >= LONGEST_SILENCE && self.bar.borrow().is_none();
        if is_due {
            self.note(&format!("still building: {step}"));
        }
        self.silent_since.set(Some(if is_due { Instant::now() } else { since }));
    }

    fn echo(&self, line: &str) {
        self.write_aside(&inert(line));
    }

    fn remark(&self, kind: Remark, message: &str) {
        let mut message = message.to_owned();
        if let Some(said) = &mut *self.said.borrow_mut() {
            if !said.insert(message.clone()) {
                return;
            } else if let Some((rows, columns)) = Term::stderr().size_checked() {
                message =
                    clipped(&message, usize::from(rows).saturating_sub(FRAME), columns.into());
            }
        }
        let (style, label) = match kind {
            Remark::Note => (BOLD, "note"),
            Remark::Warning => (DOUBTFUL.bold(), "warning"),
            Remark::Error => (BAD.bold(), "error"),
        };
        self.write_aside(&format!("{style}{label}:{style:#} {message}"));
    }
}

/// The first lines of `text`, as many as fill these `rows` of a terminal, and then dots for any more.
fn clipped(text: &str, rows: usize, columns: usize) -> String {
    let mut used = 0;
    let fits = |line: &&str| {
        let is_first = used == 0;
        used += measure_text_width(line).div_ceil(columns).max(1);
        is_first || used <= rows
    };
    let lines = Vec::from_iter(text.lines().take_while(fits));
    lines.join("\n") + if lines.len() < text.lines().count() { "\n..." } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clipped_text_keeps_its_start_and_counts_wrapped_lines_but_no_colours() {
        let text = "\x1b[31mfirst\x1b[0m\n\nwrapped\nlast";
        assert_eq!(clipped(text, 5, 5), text);
        assert_eq!(clipped(text, 4, 5), text.replace("last", "..."));
        assert_eq!(clipped(text, 0, 5), "\x1b[31mfirst\x1b[0m\n...");
    }
}
