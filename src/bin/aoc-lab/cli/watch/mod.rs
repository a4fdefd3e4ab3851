//! `watch`: running a command again after each save.
//!
//! Each run is a process of its own, in a group with all that it starts. So a new save or Ctrl-C
//! can end it at any moment, in the middle of a build too.

mod after_save;
mod saves;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use clap::Parser;

pub(super) use self::after_save::after_save;
use self::saves::{Saves, last_edited};
use super::args::{self, Cli};
use super::console::{Console, Stop};
use crate::Error;
use crate::lab::Status;
use crate::progress::Progress;
use crate::project::build::THIS_PROGRAM;
use crate::project::copy::git;
use crate::project::find;
use crate::project::layout::Project;
use crate::project::locate;
use crate::report::BOLD;
use crate::text::{cannot, shown};
use crate::worker::Family;

/// An editor can take several steps to save. They are over after a pause as long as this.
const SETTLING: Duration = Duration::from_millis(30);
const CLEAR_THE_SCREEN: &str = "\x1b[H\x1b[2J";

enum Notice {
    Saved(PathBuf),
    /// The run with this number has come to its end.
    Ended(usize),
    Interrupted,
}

/// A command that is running. It ends when this is dropped, and so does all that it has started.
struct Run {
    family: Family,
    waiting: Option<JoinHandle<()>>,
}

pub(super) fn watch(words: &[OsString], console: &Console) -> Result<Status, Stop> {
    let line = [OsString::from("aoc-lab")].into_iter().chain(words.iter().cloned());
    let command = match Cli::try_parse_from(line) {
        Ok(cli) => cli.into_command(),
        Err(message) => return console.usage(&message),
    };
    if matches!(command, args::Command::Watch(_)) {
        return Err(Error::Refused("watch cannot run watch".to_owned()).into());
    }
    let named = command.project().cloned().flatten();
    let path = locate::project_at(named.as_deref().unwrap_or(".".as_ref()));
    if !locate::has_packages(&path) {
        return Err(cannot(
            "watch it",
            &path,
            "it is in no Cargo project; go to the folder of one",
        )
        .into());
    }
    let mut words = words.to_vec();
    if !words.is_empty() && named.is_none() && command.project().is_some() {
        words.extend(["--crate".into(), path.clone().into()]);
    }

    let folder = Project::folder_at(&path)?;
    let failure = |cause: io::Error| cannot("watch it", &path, cause);
    let (sender, events) = mpsc::channel();
    report_interrupts(sender.clone()).map_err(failure)?;
    let mut saves = Saves::new(&folder, sender.clone()).map_err(failure)?;
    let mut edited = last_edited(&folder);
    for number in 0.. {
        saves.follow_new_folders().map_err(failure)?;
        let arguments =
            if words.is_empty() { usual_command(&path, edited.as_deref()) } else { words.clone() };
        announce(edited.as_deref().filter(|_| words.is_empty()));
        let run = Run::start(&arguments, number, sender.clone()).map_err(failure)?;
        let Some(saved) = next_save(&events, run, number, console) else { break };
        let mut saved = saved.iter().rev().filter_map(|file| file.strip_prefix(&folder).ok());
        edited =
            saved.find(|file| find::day_of_path(file).is_some()).map(Path::to_owned).or(edited);
    }
    Ok(Status::Fine)
}

/// Checks the day of the `edited` file, and compares it with `HEAD` if that has the day.
fn usual_command(project: &Path, edited: Option<&Path>) -> Vec<OsString> {
    let mut words: Vec<OsString> = vec!["after-save".into(), "--crate".into(), project.into()];
    let day = edited.and_then(find::day_of_path);
    let year = edited.and_then(find::year_of_path);
    words.extend(day.map(|day| format!("--day={day}").into()));
    words.extend(year.map(|year| format!("--year={year}").into()));

    let is_of_the_day = |file: &PathBuf| {
        file.extension().is_some_and(|extension| extension == "rs")
            && day.is_none_or(|day| find::day_of_path(file) == Some(day))
            && find::year_of_path(file).zip(year).is_none_or(|(own, year)| own == year)
    };
    if git::committed_files(project).iter().any(is_of_the_day) {
        words.push("--against=HEAD".into());
    }
    words
}

fn announce(edited: Option<&Path>) {
    let start = if io::stderr().is_terminal() { CLEAR_THE_SCREEN } else { "\n" };
    let subject = match edited.and_then(|file| Some((find::day_of_path(file)?, file))) {
        Some((day, file)) => format!("Day {day}, last edited in {}", shown(file)),
        None => "Running".to_owned(),
    };
    // With standard error gone, there is nowhere left to say so.
    let _ = write!(io::stderr(), "{start}");
    let _ = writeln!(anstream::stderr(), "{BOLD}{subject}{BOLD:#}");
}

/// Waits for the files of the next save, or for Ctrl-C. Either ends the `run`.
fn next_save(
    events: &Receiver<Notice>,
    run: Run,
    number: usize,
    console: &Console,
) -> Option<Vec<PathBuf>> {
    let mut saved = loop {
        match events.recv().ok()? {
            Notice::Saved(file) => break vec![file],
            Notice::Ended(ended) if ended == number => {
                console.note("waiting for a save; Ctrl-C ends")
            }
            Notice::Ended(_) => {}
            Notice::Interrupted => return None,
        }
    };
    drop(run);
    while let Ok(event) = events.recv_timeout(SETTLING) {
        match event {
            Notice::Saved(file) => saved.push(file),
            Notice::Ended(_) => {}
            Notice::Interrupted => return None,
        }
    }
    Some(saved)
}

impl Run {
    fn start(arguments: &[OsString], number: usize, events: Sender<Notice>) -> io::Result<Self> {
        let mut command = Command::new(&*THIS_PROGRAM);
        let (mut child, family) = Family::spawn(command.args(arguments).stdin(Stdio::null()))?;
        let waiting = thread::spawn(move || {
            let _ = child.wait();
            let _ = events.send(Notice::Ended(number));
        });
        Ok(Self { family, waiting: Some(waiting) })
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // The number of a group that has ended long ago may be another's by now.
        if let Some(waiting) = self.waiting.take().filter(|waiting| !waiting.is_finished()) {
            self.family.end();
            let _ = waiting.join();
        }
    }
}

/// A run is in a group of its own, which the terminal's signals do not reach.
#[cfg(unix)]
fn report_interrupts(events: Sender<Notice>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
    thread::spawn(move || signals.forever().try_for_each(|_| events.send(Notice::Interrupted)));
    Ok(())
}

/// The system ends a run together with this process.
#[cfg(not(unix))]
fn report_interrupts(_: Sender<Notice>) -> io::Result<()> {
    Ok(())
}
