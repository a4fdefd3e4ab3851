//! Where output goes, and the exit status so far.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default();

/// The exit status. The greater outranks the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Fine = 0,
    FaultyVariant = 1,
    BadInput = 2,
}

/// Standard output for results, and standard error for the rest. Styles are written always; the
/// streams drop them where they are not wanted.
pub(super) struct Console<'a> {
    pub(super) out: &'a mut dyn Write,
    err: &'a mut dyn Write,
    shows_progress: bool,
    status: Status,
}

impl<'a> Console<'a> {
    pub(super) fn new(out: &'a mut dyn Write, err: &'a mut dyn Write) -> Self {
        Self { out, err, shows_progress: false, status: Status::Fine }
    }

    /// Allows progress bars, which still appear only on a terminal.
    pub(super) fn with_progress(self) -> Self {
        Self { shows_progress: true, ..self }
    }

    pub(super) fn status(&self) -> Status {
        self.status
    }

    pub(super) fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub(super) fn refuse(&mut self, message: impl Display) {
        self.raise(Status::BadInput);
        self.error(message);
    }

    pub(super) fn error(&mut self, message: impl Display) {
        self.remark(BAD.bold(), "error", message);
    }

    pub(super) fn warn(&mut self, message: impl Display) {
        self.remark(DOUBTFUL.bold(), "warning", message);
    }

    pub(super) fn note(&mut self, message: impl Display) {
        self.remark(BOLD, "note", message);
    }

    /// Shows help or a usage error. The latter can repeat an argument, so it goes out unstyled.
    pub(super) fn usage(&mut self, message: &clap::Error) -> io::Result<()> {
        if message.use_stderr() {
            self.raise(Status::BadInput);
            write!(self.err, "{}", message.render())
        } else {
            write!(self.out, "{}", message.render().ansi())
        }
    }

    /// A bar of `length` steps, which goes away when dropped.
    pub(super) fn progress(&self, task: &'static str, length: u64) -> ProgressBar {
        if !self.shows_progress {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{prefix} [{bar:30}] {percent:>3}% {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::new(length).with_style(style).with_prefix(task);
        // One step can take long, and then the clock shows that work goes on.
        bar.enable_steady_tick(Duration::from_millis(200));
        bar.with_finish(ProgressFinish::AndClear)
    }

    fn remark(&mut self, style: Style, label: &str, message: impl Display) {
        // With standard error gone, there is nowhere left to say so.
        let _ = writeln!(self.err, "{style}{label}:{style:#} {message}");
    }
}
