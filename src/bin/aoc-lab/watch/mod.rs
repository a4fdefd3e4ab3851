//! `watch`: running a command again after each save.
//!
//! Each run is a process of its own, so a new save can end it at any moment, even in the middle of
//! a build. This process only looks for saves, reads the keys, and keeps answers.

mod after_save;
mod keys;
mod offers;
mod plan;
mod saves;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, mem};

pub(crate) use self::after_save::after_save;
use self::keys::{Key, Keyboard};
use self::offers::Offers;
use self::plan::Plan;
pub(crate) use self::plan::Request;
use self::saves::Saves;
use crate::Part;
use crate::console::{Console, Stop};
use crate::lab::Status;
use crate::progress::Progress;
use crate::project::build::THIS_PROGRAM;
use crate::text::{cannot, quoted, shown};
use crate::worker::{Family, signals};

/// A program such as `tee` may take this long to write our output to a file.
const OUTPUT_DELAY: Duration = Duration::from_millis(500);

struct Watch<'a> {
    plan: Plan,
    saves: Saves,
    keyboard: Keyboard,
    /// The parts whose keys have been pressed, each with whether its answer was on the screen then.
    wanted: BTreeMap<Part, bool>,
    console: &'a Console,
}

/// A command that is running. It ends when this is dropped, and so does all that it has started.
struct Run {
    child: Child,
    family: Family,
}

pub(crate) fn watch(request: Request, console: &Console) -> Result<Status, Stop> {
    let plan = Plan::new(request)?;
    let folder = plan.folder.clone();
    let failure = |cause: io::Error| cannot("watch it", &folder, cause);
    // Signals are held back until the keyboard has given the terminal its old mode again.
    let hold = signals::hold();
    let saves = Saves::new(&folder, &plan.request.inputs);
    let mut watch =
        Watch { plan, saves, keyboard: Keyboard::open(), wanted: BTreeMap::new(), console };
    watch.plan.follow(&watch.saves.sources_by_age());
    while let Some(saved) = watch.run_until_a_save(&hold).map_err(failure)? {
        watch.plan.follow(&saved);
    }
    console.end_line();
    watch.keep_wanted(&Offers::Pending);
    Ok(Status::Fine)
}

impl Watch<'_> {
    /// Starts a run, and returns the files of the next save, or nothing if the user ends the watch.
    fn run_until_a_save(&mut self, hold: &signals::Hold) -> io::Result<Option<Vec<PathBuf>>> {
        self.console.new_screen(&self.plan.title());
        // A key was meant for the screen on which it was pressed.
        self.keep_wanted(&Offers::Pending);
        let folder = tempfile::tempdir()?;
        let offers = folder.path().join("offers");
        let mut run = Some(Run::start(&self.plan.arguments(&offers))?);
        let mut last_output = Instant::now();
        let mut last_look = last_output;
        while !hold.is_interrupted() {
            match self.keyboard.next(self.saves.pause()) {
                Some(Key::Quit) => break,
                Some(Key::Keep(part)) => self.want(part, &offers),
                None => {}
            }
            let is_writing = run.is_some() || last_look < last_output + OUTPUT_DELAY;
            last_look = Instant::now();
            let saved = self.saves.take(is_writing);
            if !saved.is_empty() {
                return Ok(Some(saved));
            }
            let has_ended = run.take_if(|run| !matches!(run.child.try_wait(), Ok(None))).is_some();
            if has_ended || !self.wanted.is_empty() {
                let offers = Offers::read(&offers);
                // Until then the run may still doubt an answer, or draw over what we write.
                if run.is_none() || matches!(offers, Offers::Ready(_)) {
                    self.keep_wanted(&offers);
                }
                if has_ended {
                    self.console.note(&invitation(&offers));
                }
                last_output = Instant::now();
            }
        }
        Ok(None)
    }

    fn want(&mut self, part: Part, offers: &Path) {
        let offers = Offers::read(offers);
        self.wanted.insert(part, !matches!(offers, Offers::Nothing));
        if matches!(offers, Offers::Pending) {
            self.console.end_line();
            self.console.note(&format!("{part} will be kept if it passes its checks and tests"));
        }
    }

    /// Keeps the answers whose keys have been pressed, or says why not.
    fn keep_wanted(&mut self, offers: &Offers) {
        for (part, was_shown) in mem::take(&mut self.wanted) {
            self.console.end_line();
            let offer = if was_shown { offers.of(part) } else { Offers::Nothing.of(part) };
            match offer.and_then(|it| Ok((it.keep()?, &it.answers[part as usize]))) {
                Ok((file, answer)) => {
                    self.saves.overlook(&file);
                    let answer = quoted(answer.as_deref().unwrap_or_default());
                    self.console.note(&format!("kept {answer} for {part} in {}", shown(file)));
                }
                Err(reason) => self.console.warn(&format!("{part} is not kept: {reason}")),
            }
        }
    }
}

/// The last line of a screen, which names the keys that would do something.
fn invitation(offers: &Offers) -> String {
    let keys = match [Part::One, Part::Two].map(|part| offers.of(part).is_ok()) {
        [true, true] => "1 or 2 keeps that part's answer, and ",
        [true, false] => "1 keeps part 1's answer, and ",
        [false, true] => "2 keeps part 2's answer, and ",
        [false, false] => "",
    };
    format!("waiting for a save; {keys}q ends the watch")
}

impl Run {
    fn start(arguments: &[OsString]) -> io::Result<Self> {
        let mut command = Command::new(&*THIS_PROGRAM);
        let (child, family) = Family::spawn(command.args(arguments).stdin(Stdio::null()))?;
        Ok(Self { child, family })
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.family.end();
        let _ = self.child.wait();
    }
}
