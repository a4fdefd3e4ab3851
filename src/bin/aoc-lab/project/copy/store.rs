//! What the lab keeps under a project's `target/`. All of it can be deleted between commands.
//!
//! ```text
//! target/aoc-lab/
//!   lock          held while a command builds
//!   worker/       the source of `worker/child/`, as a package
//!   new/, old/    for each workspace of the two sides: its copy, our additions and Cargo's output
//!   export/       the files of the last revision that was asked for
//!   run-a1b2c3/   the programs of one running command, which no later build can replace
//! ```
//!
//! The two sides share no output, so that each stays fresh while the other is built. Several
//! revisions have a copy each, and share the output of `old/`.

use std::cell::Cell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::progress::Progress;

const LOCK: &str = "lock";
const RUN: &str = "run-";

pub(crate) struct Store {
    folder: PathBuf,
    /// Its lock tells other commands that `run` is in use. It is closed before that is removed.
    _in_use: File,
    run: TempDir,
    programs: Cell<usize>,
}

/// Where the copy of one workspace is kept, and where Cargo builds it.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) home: PathBuf,
    pub(crate) output: PathBuf,
}

impl Site {
    /// The folder of the source files that we add.
    pub(crate) fn glue(&self) -> PathBuf {
        self.home.join("glue")
    }
}

impl Store {
    /// Opens the store of the project in `project`, and returns it with its lock.
    pub(crate) fn open(project: &Path, progress: &dyn Progress) -> io::Result<(Self, File)> {
        // A workspace member has no `target/` of its own until now, and git may not ignore one
        // there.
        let folder = project.join("target").join("aoc-lab");
        update(&folder.join(".gitignore"), "*\n")?;
        // The copies of private files must be as private as the folders that hold the originals.
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let lock = lock(&folder, progress)?;
        sweep(&folder)?;

        let run = tempfile::Builder::new().prefix(RUN).tempdir_in(&folder)?;
        let in_use = File::create(run.path().join(LOCK))?;
        in_use.lock()?;
        Ok((Self { folder, _in_use: in_use, run, programs: Cell::new(0) }, lock))
    }

    /// Keeps other commands from building until the file is dropped.
    pub(crate) fn lock(&self, progress: &dyn Progress) -> io::Result<File> {
        lock(&self.folder, progress)
    }

    pub(crate) fn lock_file(&self) -> PathBuf {
        self.folder.join(LOCK)
    }

    /// The folder that keeps the files which solvers have written.
    pub(crate) fn written(&self) -> PathBuf {
        self.folder.join("written")
    }

    pub(crate) fn worker(&self) -> PathBuf {
        self.folder.join("worker")
    }

    pub(crate) fn export(&self) -> PathBuf {
        self.folder.join("export")
    }

    /// The site of the workspace called `name`, on our side or for one of those that it is held
    /// `against`. The old side's output starts as the new side's, so that dependencies are compiled
    /// once.
    pub(crate) fn site(&self, against: Option<usize>, name: &str) -> io::Result<Site> {
        let [new, old] = ["new", "old"].map(|side| self.folder.join(side).join(name));
        let Some(number) = against else {
            return Ok(Site { output: new.join("build"), home: new });
        };
        if new.exists() && !old.exists() {
            let draft = tempfile::tempdir_in(&self.folder)?;
            copy_with_times(&new.join("build"), &draft.path().join("build"))?;
            fs::create_dir_all(self.folder.join("old"))?;
            fs::rename(draft.keep(), &old)?;
        }
        let home = if number == 0 { old.clone() } else { old.join(number.to_string()) };
        Ok(Site { output: old.join("build"), home })
    }

    /// A copy of `program`, beside its shared `libraries`, that lasts as long as this store does.
    pub(crate) fn keep(&self, program: &Path, libraries: &[PathBuf]) -> io::Result<PathBuf> {
        let number = self.programs.replace(self.programs.get() + 1);
        let folder = self.run.path().join(format!("{number:03}"));
        fs::create_dir(&folder)?;
        for library in libraries {
            fs::copy(library, folder.join(library.file_name().unwrap_or_default()))?;
        }
        let copy = folder.join("worker").with_extension(std::env::consts::EXE_EXTENSION);
        fs::copy(program, &copy).map(|_| copy)
    }
}

/// Writes a file unless it has that content already. Tells whether it wrote.
pub(crate) fn update(path: &Path, content: impl AsRef<[u8]>) -> io::Result<bool> {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(false);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, content).map(|()| true)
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
            "worker" | "written" | "export" | "new" | "old" => true,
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
