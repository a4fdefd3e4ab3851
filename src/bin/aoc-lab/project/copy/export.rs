//! The files of a revision, checked out with an index of our own.
//!
//! A checkout can give other bytes than the working tree has, by its line ends or a filter such as
//! Git LFS. So git is asked which files differ, and for all others the working tree's are used.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use aoc_lab::for_the_lab::Impostor;

use super::git::{Revision, git, output};

/// The file of an export that names its commit. It is written last, so it says that all is there.
pub(super) const EXPORTED_COMMIT: &str = "commit";
/// No Git LFS pointer has more bytes.
const LONGEST_POINTER: u64 = 1024;

pub(crate) struct Export {
    pub(super) commit: String,
    pub(super) repository: PathBuf,
    /// What stands for `repository`. The whole of that is there, since a project may depend on its
    /// neighbours.
    pub(super) folder: PathBuf,
    /// The files and submodules of the revision that the working tree has as they were, and those
    /// that it has not.
    pub(super) unchanged: BTreeSet<PathBuf>,
    pub(super) changed: BTreeSet<PathBuf>,
    /// The files and folders of the working tree that git ignores.
    pub(super) ignored: BTreeSet<PathBuf>,
}

impl Export {
    /// Checks `revision` out in `home`, unless it is there already.
    pub(crate) fn of(revision: &Revision, home: &Path) -> Result<Self, String> {
        let Revision { commit, repository, .. } = revision;
        let checkout = Checkout::new(repository, home)?;
        let mark = home.join(EXPORTED_COMMIT);
        if fs::read_to_string(&mark).ok().as_ref() != Some(commit) {
            let _ = fs::remove_file(&mark).and_then(|()| fs::remove_dir_all(home));
            checkout.write_all(commit)?;
            fs::write(mark, commit).map_err(|cause| cause.to_string())?;
        }

        let paths = |names: String| -> BTreeSet<PathBuf> {
            names.split_terminator('\0').map(|name| repository.join(name)).collect()
        };
        // A command that was killed has left its lock. Ours keeps all others out.
        let _ = fs::remove_file(home.join("index.lock"));
        output(checkout.git().args(["update-index", "-q", "--refresh"]))?;
        let changed = paths(output(checkout.git().args([
            "diff-files",
            "-z",
            "--name-only",
            "--ignore-submodules=none",
        ]))?);
        let all = paths(output(checkout.git().args(["ls-files", "-z"]))?);
        changed.iter().try_for_each(|file| checkout.resolve_pointer(file))?;

        let ignored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard"];
        Ok(Self {
            commit: commit.clone(),
            repository: repository.clone(),
            folder: checkout.folder,
            unchanged: &all - &changed,
            changed,
            ignored: paths(output(git(repository).args(ignored).arg("--directory"))?),
        })
    }
}

struct Checkout<'a> {
    repository: &'a Path,
    home: &'a Path,
    folder: PathBuf,
    objects: PathBuf,
}

impl<'a> Checkout<'a> {
    fn new(repository: &'a Path, home: &'a Path) -> Result<Self, String> {
        let objects = output(git(repository).args(["rev-parse", "--git-path", "objects"]))?;
        Ok(Self { repository, home, folder: home.join("files"), objects: repository.join(objects) })
    }

    /// A git that writes only in our folder.
    fn git(&self) -> Command {
        let mut git = git(self.repository);
        git.env("GIT_INDEX_FILE", self.home.join("index"));
        for setting in ["splitIndex", "sparseCheckout", "fsmonitor", "ignoreStat"] {
            git.args(["-c", &format!("core.{setting}=false")]);
        }
        git.arg("-c").arg(format!("core.hooksPath={}", self.home.join("hooks").display()));
        // Git LFS gets a store of its own, and finds the repository's beside the alternate objects.
        git.arg("-c").arg(format!("lfs.storage={}", self.home.join("lfs").display()));
        git.env("GIT_ALTERNATE_OBJECT_DIRECTORIES", &self.objects);
        git
    }

    fn checkout_index(&self) -> Command {
        let mut git = self.git();
        git.args(["checkout-index", "--force", &format!("--prefix={}/", self.folder.display())]);
        git
    }

    /// Files in Git LFS stay pointers, since few of them will be needed.
    fn write_all(&self, commit: &str) -> Result<(), String> {
        fs::create_dir_all(&self.folder).map_err(|cause| cause.to_string())?;
        output(self.git().args(["read-tree", commit]))?;
        match output(self.checkout_index().arg("--all").env("GIT_LFS_SKIP_SMUDGE", "1")) {
            // A clone may lack some large file. If the project needs it, the compiler will say so.
            Err(cause) if !cause.contains("unable to read") => Err(cause),
            _ => Ok(()),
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
