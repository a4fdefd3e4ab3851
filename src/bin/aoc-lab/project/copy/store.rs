//! What the lab keeps under a project's `target/`. All of it can be deleted between commands.
//!
//! ```text
//! target/aoc-lab/
//!   lock          held while a command builds
//!   worker/       the source of `worker/child/`, as a package
//!   written/      the files that solvers have written
//!   new/, old/    for each workspace of the two sides: its copy, our additions and Cargo's output
//!   export/       the files of the last revision that was asked for
//!   run-a1b2c3/   what lasts for one command: its programs, and the further sides of a history
//! ```
//!
//! The two sides share no output, so that each stays fresh while the other is built.

use std::cell::Cell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::ledger::modified;
use crate::progress::Progress;

const LOCK: &str = "lock";
const SIDES: [&str; 2] = ["new", "old"];
/// A copy that no command has used for this long is removed, together with its output.
const LONGEST_IDLE: Duration = Duration::from_secs(14 * 24 * 60 * 60);

pub(crate) struct Store {
    folder: PathBuf,
    /// The lock on this file tells other commands that `run` is in use. It is dropped first.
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

        let run = tempfile::Builder::new().prefix("run-").tempdir_in(&folder)?;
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

    /// The site of the workspace called `name`, on our side or on the one with this number among
    /// those that it is held `against`. The further sides of a history share one output.
    pub(crate) fn site(&self, against: Option<usize>, name: &str) -> io::Result<Site> {
        let [new, old] = SIDES.map(|side| self.folder.join(side).join(name));
        let history = self.run.path().join(name);
        let site = match against {
            None => Site { output: new.join("build"), home: new.clone() },
            Some(0) => Site { output: old.join("build"), home: old },
            Some(number) => {
                Site { output: history.join("build"), home: history.join(number.to_string()) }
            }
        };
        // Another side's output starts as a copy of ours, so that dependencies are compiled once.
        if !site.output.exists() && new.join("build").exists() {
            let draft = tempfile::tempdir_in(&self.folder)?;
            copy_release_output(&new.join("build"), draft.path())?;
            fs::create_dir_all(&site.home)?;
            fs::rename(draft.keep(), &site.output)?;
        }
        Ok(site)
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

/// Removes what an interrupted command has left, and the copies that are no longer used.
fn sweep(folder: &Path) -> io::Result<()> {
    let entries = |folder: &Path| folder.read_dir().into_iter().flatten().flatten();
    let is_in_use = |run: &Path| File::open(run.join(LOCK)).is_ok_and(|it| it.try_lock().is_err());
    let is_idle =
        |site: &Path| modified(site).is_ok_and(|it| it.elapsed().ok() > Some(LONGEST_IDLE));
    let mut old = Vec::new();
    for entry in entries(folder) {
        match &*entry.file_name().to_string_lossy() {
            "worker" | "written" => {}
            "export" => old.extend(Some(entry.path()).filter(|it| is_idle(it))),
            side if SIDES.contains(&side) => {
                let sites = entries(&entry.path()).map(|site| site.path());
                old.extend(sites.filter(|site| is_idle(site)));
            }
            _ => old.extend(Some(entry.path()).filter(|it| it.is_dir() && !is_in_use(it))),
        }
    }
    for old in old {
        // The move keeps a folder that is half removed from being used. It fails if the folder's
        // own command has just removed it.
        let bin = tempfile::tempdir_in(folder)?;
        let _ = fs::rename(old, bin.path().join("old"));
    }
    Ok(())
}

/// Copies Cargo's output with its times, but without that of the tests.
fn copy_release_output(from: &Path, to: &Path) -> io::Result<()> {
    let is_for_tests = |entry: &DirEntry| entry.depth() <= 2 && entry.file_name() == "debug";
    for entry in WalkDir::new(from).into_iter().filter_entry(|it| !is_for_tests(it)).flatten() {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::{folder_with, write};

    fn open(project: &Path) -> Store {
        Store::open(project, &()).unwrap().0
    }

    fn used(store: &Store, against: Option<usize>, name: &str) -> PathBuf {
        let site = store.site(against, name).unwrap();
        write(&site.output, &[("release/dependency", ""), ("debug/test", "")]);
        site.home
    }

    #[test]
    fn the_copies_of_a_history_last_as_long_as_their_command() {
        let (_folder, project) = folder_with(&[]);
        let store = open(&project);
        used(&store, None, "aoc");
        let output = store.site(Some(1), "aoc").unwrap().output;
        assert!(output.join("release/dependency").exists() && !output.join("debug").exists());
        let homes = [0, 1, 2].map(|number| used(&store, Some(number), "aoc"));
        drop(open(&project));
        assert!(homes[0].exists() && homes[1].exists());
        drop(store);
        assert_eq!(homes.map(|home| home.exists()), [true, false, false]);
    }

    #[cfg(unix)]
    #[test]
    fn a_copy_goes_when_it_has_long_been_idle() {
        let (_folder, top) = folder_with(&[]);
        let [idle, fresh] = ["idle", "fresh"].map(|name| used(&open(&top), None, name));
        let long_ago = std::time::SystemTime::now() - 2 * LONGEST_IDLE;
        File::open(&idle).unwrap().set_modified(long_ago).unwrap();
        open(&top);
        assert!(!idle.exists() && fresh.exists());
    }
}
