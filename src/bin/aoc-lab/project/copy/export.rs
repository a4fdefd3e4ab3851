//! The files of a revision, checked out with an index of our own.
//!
//! A checkout can give other bytes than the working tree has, by its line ends or a filter such as
//! Git LFS. So git is asked which files differ, and for all others the working tree's are used.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use aoc_lab::for_the_lab::Impostor;

use super::ledger::modified;
use super::revision::Revision;
use super::store::update;
use crate::git::{self, output};
use crate::progress::Progress;
use crate::project::digest;
use crate::text::shown;

/// No Git LFS pointer has more bytes.
const LONGEST_POINTER: u64 = 1024;
/// The mode with which git lists a submodule.
const SUBMODULE: &str = "160000 ";

#[derive(Default)]
pub(crate) struct Export {
    pub(super) commit: String,
    pub(super) repository: PathBuf,
    /// The checkout of `repository`. All of it is there, since a project may use its neighbours.
    pub(super) folder: PathBuf,
    /// The files and submodules of the revision that the working tree has as they were. Each comes
    /// with its time of that moment, since the user may go on editing while the lab builds.
    pub(super) unchanged: BTreeMap<PathBuf, Option<SystemTime>>,
    /// Those that the working tree has changed or lost.
    pub(super) changed: BTreeSet<PathBuf>,
    /// The files and folders of the working tree that git ignores.
    pub(super) ignored: BTreeSet<PathBuf>,
}

impl Export {
    /// Checks `revision` out in `home`, unless it is there already.
    pub(crate) fn of(
        revision: &Revision,
        home: &Path,
        progress: &dyn Progress,
    ) -> Result<Self, String> {
        let Revision { commit, repository, short_name, .. } = revision.clone();
        let mark = home.join("commit");
        if fs::read_to_string(&mark).ok().as_ref() != Some(&commit) {
            // The mark goes first, so that a checkout which is half removed passes for none.
            let _ = fs::remove_file(&mark);
            let _ = fs::remove_dir_all(home);
            update(&mark, &commit).map_err(|cause| cause.to_string())?;
        }
        let mut export = Self { commit, repository, folder: home.join("files"), ..Self::default() };
        let mut open = export.add(&revision.repository, &revision.commit, home)?;
        while let Some((submodule, commit)) = open.pop() {
            match export.add(&submodule, &commit, home) {
                Ok(inner) => open.extend(inner),
                // The project may need nothing of it. If it does, the compiler will say so.
                Err(cause) => progress.note(&format!(
                    "{short_name} goes without its submodule {}, whose commit {commit} cannot be \
                     checked out: {cause}",
                    shown(&submodule)
                )),
            }
        }
        Ok(export)
    }

    /// Adds a `commit` of the repository or of a submodule. Returns its own submodules that have
    /// changed since, each with the commit that it was at.
    fn add(
        &mut self,
        repository: &Path,
        commit: &str,
        home: &Path,
    ) -> Result<Vec<(PathBuf, String)>, String> {
        if !repository.join(".git").exists() {
            return Err("the working tree no longer has it".to_owned());
        }
        let checkout = Checkout {
            repository,
            folder: self.exported(repository).unwrap_or_default(),
            state: home.join(digest(repository)),
            objects: git::ask(repository, &["rev-parse", "--git-path", "objects"])?,
        };
        checkout.write_all(commit)?;
        checkout.ask(&["update-index", "-q", "--refresh"])?;
        let changed = ["diff-files", "-z", "--name-only", "--ignore-submodules=none"];
        let changed = git::paths(repository, &checkout.ask(&changed)?);
        changed.iter().try_for_each(|file| checkout.resolve_pointer(file))?;

        let mut submodules = Vec::new();
        for entry in checkout.ask(&["ls-files", "-z", "--stage"])?.split_terminator('\0') {
            let Some((facts, name)) = entry.split_once('\t') else { continue };
            let path = repository.join(name);
            if !changed.contains(&path) {
                self.unchanged.insert(path.clone(), modified(&path).ok());
            } else if let Some((commit, _)) =
                facts.strip_prefix(SUBMODULE).and_then(|it| it.split_once(' '))
            {
                submodules.push((path, commit.to_owned()));
            }
        }
        self.changed.remove(repository);
        self.changed.extend(changed);
        self.ignored.extend(git::ignored(repository));
        Ok(submodules)
    }
}

struct Checkout<'a> {
    repository: &'a Path,
    /// The folder that gets the files.
    folder: PathBuf,
    /// The folder of our index, and of all else that git writes.
    state: PathBuf,
    /// The path from `repository` to git's store of objects.
    objects: String,
}

impl Checkout<'_> {
    /// A git that writes only in our folders.
    fn git(&self) -> Command {
        let mut git = git::command(self.repository);
        git.env("GIT_INDEX_FILE", self.state.join("index"));
        for setting in ["splitIndex", "sparseCheckout", "fsmonitor", "ignoreStat"] {
            git.args(["-c", &format!("core.{setting}=false")]);
        }
        git.arg("-c").arg(format!("core.hooksPath={}", self.state.join("hooks").display()));
        // Git LFS gets a store of its own, and finds the repository's beside the alternate objects.
        git.arg("-c").arg(format!("lfs.storage={}", self.state.join("lfs").display()));
        git.env("GIT_ALTERNATE_OBJECT_DIRECTORIES", self.repository.join(&self.objects));
        git
    }

    fn ask(&self, arguments: &[&str]) -> Result<String, String> {
        output(self.git().args(arguments))
    }

    fn checkout_index(&self) -> Command {
        let mut git = self.git();
        git.args(["checkout-index", "--force", &format!("--prefix={}/", self.folder.display())]);
        git
    }

    /// Writes the files, unless that is done. Those in Git LFS stay pointers, since few are needed.
    fn write_all(&self, commit: &str) -> Result<(), String> {
        // A command that was killed may have left git's lock. The store's lock keeps all others out.
        let _ = fs::remove_file(self.state.join("index.lock"));
        let done = self.state.join("done");
        if done.exists() {
            return Ok(());
        }
        fs::create_dir_all(&self.state).map_err(|cause| cause.to_string())?;
        self.ask(&["read-tree", "--no-recurse-submodules", commit])?;
        let mut all = self.checkout_index();
        match output(all.arg("--all").env("GIT_LFS_SKIP_SMUDGE", "1").env("LC_ALL", "C")) {
            Ok(_) => fs::write(done, "").map_err(|cause| cause.to_string()),
            // A clone may lack some large file. If the project needs it, the compiler will say so.
            Err(cause) if cause.contains("unable to read") && !cause.contains("to write") => Ok(()),
            Err(cause) => Err(cause),
        }
    }

    /// If the copy of `file` is a Git LFS pointer, replaces it by its content. Where that cannot be
    /// had, the file is left out, so that the pointer cannot pass for it.
    fn resolve_pointer(&self, file: &Path) -> Result<(), String> {
        let name = file.strip_prefix(self.repository).unwrap_or(file);
        let copy = self.folder.join(name);
        let is_pointer = || {
            fs::symlink_metadata(&copy).is_ok_and(|it| it.is_file() && it.len() <= LONGEST_POINTER)
                && fs::read_to_string(&copy)
                    .is_ok_and(|text| Impostor::of(&text) == Some(Impostor::LfsPointer))
        };
        if is_pointer() {
            let _ = output(self.checkout_index().arg("--").arg(name));
            if is_pointer() {
                fs::remove_file(&copy).map_err(|cause| cause.to_string())?;
            }
        }
        Ok(())
    }
}
