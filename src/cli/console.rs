//! Where output goes, and the exit status so far.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

use crate::Error;
use crate::runner::BuildError;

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

/// Why a command ends early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(explained(&error))
    }
}

/// An error's message, with the advice that only the command line can give.
pub(super) fn explained(error: &Error) -> String {
    match error {
        Error::Input { command_advice: Some(advice), .. } => format!("{error}; {advice}"),
        _ => error.to_string(),
    }
}

/// Standard output for results, and standard error for the rest. Styles are written always; the
/// streams drop them where they are not wanted.
pub(super) struct Console {
    pub(super) out: BufWriter<anstream::Stdout>,
    /// The bar that a remark must not be drawn over.
    bar: Option<WeakProgressBar>,
    status: Status,
}

impl Console {
    pub(super) fn new() -> Self {
        Self { out: BufWriter::new(anstream::stdout()), bar: None, status: Status::Fine }
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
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
            write!(anstream::stderr(), "{}", message.render())
        } else {
            write!(self.out, "{}", message.render().ansi())
        }
    }

    /// A bar of `length` steps, or of no known length if that is 0. Its message names what is
    /// running. It appears only on a terminal, and goes away when dropped.
    pub(super) fn progress(&mut self, task: &'static str, length: usize) -> ProgressBar {
        let template = match length {
            0 => "{prefix} {elapsed:>3} {wide_msg}",
            _ => "{prefix} [{bar:12}] {elapsed:>3} {wide_msg}",
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(length as u64).with_style(style.progress_chars("=> "));
        let bar = bar.with_prefix(task).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            // One step can take long, and then the clock shows that work goes on.
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        self.bar = Some(bar.downgrade());
        bar
    }

    fn remark(&mut self, style: Style, label: &str, message: impl Display) {
        // The results so far go first. With standard error gone, there is nowhere left to say so.
        let _ = self.out.flush();
        let write = || drop(writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}"));
        match self.bar.as_ref().and_then(WeakProgressBar::upgrade) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

/// Such as `1 input` or `2 inputs`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", crate::text::grouped(count as u128), if count == 1 { "" } else { "s" })
}

/// A name made fit to print: escaped, and cut to its end if it is long.
pub(super) fn shown(name: impl AsRef<std::ffi::OsStr>) -> String {
    const LONGEST: usize = 160;
    let name = name.as_ref().to_string_lossy();
    match name.char_indices().nth_back(LONGEST) {
        Some((cut, _)) => format!("...{}", crate::text::escaped(&name[cut..])),
        None => crate::text::escaped(&name),
    }
}
