//! What the lab keeps under a project's `target/`. All of it can be deleted between commands.
//!
//! ```text
//! target/aoc-lab/
//!   lock          held while a command builds
//!   worker/       the source of `worker/child/`, as a package
//!   new/, old/    for each workspace of the two sides: its snapshot, and Cargo's output
//!   export/       the files of the last revision that was asked for
//!   run-a1b2c3/   the programs of one running command, which no later build can replace
//! ```
//!
//! The sides share no output, since Cargo tells a workspace's packages apart only by their paths
//! within it.

use std::cell::Cell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::git;
use super::snapshot::update;
use crate::lab::Side;
use crate::progress::Progress;
use crate::project::build::manifest;
use crate::worker::CHILD_SOURCES;

const LOCK: &str = "lock";
const RUN: &str = "run-";

pub(crate) struct Store {
    folder: PathBuf,
    /// Its lock tells other commands that `run` is in use. It is closed before that is removed.
    _in_use: File,
    run: TempDir,
    programs: Cell<usize>,
}

impl Store {
    /// Opens the store of the project in `project`, and returns it with its lock.
    pub(crate) fn open(project: &Path, progress: &dyn Progress) -> io::Result<(Self, File)> {
        // A workspace member has no `target/` of its own until now, and git may not ignore one
        // there.
        let folder = project.join("target").join("aoc-lab");
        update(&folder.join(".gitignore"), "*\n")?;
        let lock = lock(&folder, progress)?;
        sweep(&folder)?;

        let run = tempfile::Builder::new().prefix(RUN).tempdir_in(&folder)?;
        let in_use = File::create(run.path().join(LOCK))?;
        in_use.lock()?;
        let store = Self { folder, _in_use: in_use, run, programs: Cell::new(0) };
        update(&store.worker().join("Cargo.toml"), manifest::of_worker())?;
        for (name, source) in CHILD_SOURCES {
            update(&store.worker().join(name), source)?;
        }
        Ok((store, lock))
    }

    /// Keeps other commands from building until the file is dropped.
    pub(crate) fn lock(&self, progress: &dyn Progress) -> io::Result<File> {
        lock(&self.folder, progress)
    }

    pub(crate) fn worker(&self) -> PathBuf {
        self.folder.join("worker")
    }

    pub(crate) fn export(&self) -> PathBuf {
        self.folder.join("export")
    }

    /// The folder for the workspace called `name`. The old side's starts with the new side's
    /// output, so that dependencies are compiled once. Its own code is then newer than that output.
    pub(crate) fn home(&self, side: Side, name: &str) -> io::Result<PathBuf> {
        let [new, old] = ["new", "old"].map(|side| self.folder.join(side).join(name));
        if side == Side::Current {
            return Ok(new);
        }
        if new.exists() && !old.exists() {
            let draft = tempfile::tempdir_in(&self.folder)?;
            copy_with_times(&new.join("build"), &draft.path().join("build"))?;
            fs::create_dir_all(self.folder.join("old"))?;
            fs::rename(draft.keep(), &old)?;
        }
        Ok(old)
    }

    /// A copy of `program` that lasts as long as this store does.
    pub(crate) fn keep(&self, program: &Path) -> io::Result<PathBuf> {
        let name = format!("worker-{:03}", self.programs.replace(self.programs.get() + 1));
        let copy = self.run.path().join(name).with_extension(std::env::consts::EXE_EXTENSION);
        fs::copy(program, &copy).map(|_| copy)
    }
}

fn lock(folder: &Path, progress: &dyn Progress) -> io::Result<File> {
    let lock = File::create(folder.join(LOCK))?;
    if lock.try_lock().is_err() {
        progress.note("waiting for another aoc-lab command to finish its build");
        lock.lock()?;
    }
    Ok(lock)
}

/// Removes what an interrupted command has left, or a release that kept other things here.
fn sweep(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_needed = match &*path.file_name().unwrap_or_default().to_string_lossy() {
            "worker" | "new" | "old" => true,
            "export" => path.join(git::EXPORTED_COMMIT).exists(),
            _ => File::open(path.join(LOCK)).is_ok_and(|in_use| in_use.try_lock().is_err()),
        };
        if path.is_dir() && !is_needed {
            // Its command may be removing it just now.
            let _ = fs::remove_dir_all(path);
        }
    }
    Ok(())
}

fn copy_with_times(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).into_iter().flatten() {
        let copy = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.path().is_file() {
            fs::copy(entry.path(), &copy)?;
            // A file without its time is only built again.
            let time = entry.metadata()?.modified()?;
            let _ = File::options().write(true).open(copy).and_then(|it| it.set_modified(time));
        }
    }
    Ok(())
}
