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
use crate::report::{BAD, BOLD, DOUBTFUL, wrapped};
use crate::text::inert;

/// Where there is no progress bar, a build is never silent for longer than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// The rows that `watch` needs round a long remark: its title, the dots, its last line and the cursor.
const FRAME: usize = 4;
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
    /// Whether the remarks are part of a screen of `watch`, and so must fit the terminal.
    is_screen: Cell<bool>,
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

    /// From now on no remark is made twice, and each is made to fit the terminal.
    pub(crate) fn keep_to_one_screen(&self) {
        self.is_screen.set(true);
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
        self.is_screen.set(true);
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
        if self.said.borrow_mut().as_mut().is_some_and(|said| !said.insert(message.to_owned())) {
            return;
        }
        let (style, label) = match kind {
            Remark::Note => (BOLD, "note"),
            Remark::Warning => (DOUBTFUL.bold(), "warning"),
            Remark::Error => (BAD.bold(), "error"),
        };
        let mut text = format!("{label}: {message}");
        if let Some((rows, columns)) =
            Term::stderr().size_checked().filter(|_| self.is_screen.get())
        {
            text = fitted(&text, usize::from(rows).saturating_sub(FRAME).max(1), columns.into());
        }
        self.write_aside(&text.replacen(
            &format!("{label}:"),
            &format!("{style}{label}:{style:#}"),
            1,
        ));
    }
}

/// As much of the start of `text` as fills these `rows` of a terminal, and then dots for any more.
/// Lines are broken between their words, except for the compiler's, which have colours.
fn fitted(text: &str, rows: usize, columns: usize) -> String {
    let stays = |line: &str| line.is_empty() || line.contains('\x1b');
    let lines = text.lines().flat_map(|it| if stays(it) { vec![it] } else { wrapped(it, columns) });
    let mut fitted = Vec::new();
    let mut used = 0;
    for line in lines {
        used += measure_text_width(line).div_ceil(columns).max(1);
        if used > rows {
            fitted.push("...");
            break;
        }
        fitted.push(line);
    }
    fitted.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_text_keeps_its_start_its_words_and_its_colours() {
        let text = "\x1b[31mtwo rows\x1b[0m\n\nthe words";
        assert_eq!(fitted(text, 5, 6), text.replace("the ", "the\n"));
        assert_eq!(fitted(text, 4, 6), text.replace(" words", "\n..."));
    }
}
