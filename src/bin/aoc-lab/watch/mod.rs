//! `watch`: running a command again after each save.
//!
//! Each run is a process of its own, so a new save can end it at any moment, even in the middle of
//! a build. This process only looks for saves, reads the keys, and keeps answers.

mod after_save;
mod keys;
mod plan;
mod saves;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub(crate) use self::after_save::after_save;
use self::keys::{Key, Keyboard};
use self::plan::Plan;
pub(crate) use self::plan::Request;
use self::saves::Saves;
use crate::console::{Console, Stop};
use crate::lab::Status;
use crate::progress::Progress;
use crate::project::build::THIS_PROGRAM;
use crate::text::cannot;
use crate::worker::{Family, signals};

/// A program such as `tee` may take this long to write our output to a file.
const OUTPUT_DELAY: Duration = Duration::from_millis(500);

struct Watch<'a> {
    plan: Plan,
    saves: Saves,
    keyboard: Keyboard,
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
    let mut watch = Watch {
        saves: Saves::new(&folder, &plan.request.inputs),
        plan,
        keyboard: Keyboard::open(),
        console,
    };
    watch.plan.follow(&watch.saves.sources_by_age());
    while let Some(saved) = watch.run_until_a_save(&hold).map_err(failure)? {
        watch.plan.follow(&saved);
    }
    console.end_line();
    Ok(Status::Fine)
}

impl Watch<'_> {
    /// Starts a run, and returns the files of the next save, or nothing if the user ends the watch.
    fn run_until_a_save(&mut self, hold: &signals::Hold) -> io::Result<Option<Vec<PathBuf>>> {
        self.console.new_screen(&self.plan.title());
        let mut run = Some(Run::start(&self.plan.arguments("-".as_ref()))?);
        let mut last_output = Instant::now();
        let mut last_look = last_output;
        while !hold.is_interrupted() {
            if self.keyboard.next(self.saves.pause()) == Some(Key::Quit) {
                break;
            }
            let is_writing = run.is_some() || last_look < last_output + OUTPUT_DELAY;
            last_look = Instant::now();
            let saved = self.saves.take(is_writing);
            if !saved.is_empty() {
                return Ok(Some(saved));
            }
            if run.take_if(|run| !matches!(run.child.try_wait(), Ok(None))).is_some() {
                self.console.note("waiting for a save; q ends the watch");
                last_output = Instant::now();
            }
        }
        Ok(None)
    }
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
