//! A copy of a git revision, made without touching the working tree, the index or the stash.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Error;
use crate::text::{escaped, quoted};

/// How much of a commit's hash names its folder.
const SHORT_HASH: usize = 12;

/// One commit of the repository that holds a crate.
pub(crate) struct Revision {
    /// As the user wrote it.
    pub(super) name: String,
    commit: String,
    repository: PathBuf,
    /// The crate's folder within the repository.
    inner: PathBuf,
}

impl Revision {
    /// Finds `name` in the repository that holds `folder`.
    pub(super) fn find(folder: &Path, name: &str) -> Result<Self, Error> {
        let refusal = |cause: String| {
            Error::cannot(&format!("compare it against {}", quoted(name)), folder, cause)
        };
        let ask = |arguments: &[&str]| output(git(folder).arg("rev-parse").args(arguments));
        let repository = ask(&["--show-toplevel"])
            .map_err(|cause| refusal(format!("it is not in a git repository ({cause})")))?;
        let inner = ask(&["--show-prefix"]).map_err(refusal)?;
        let commit =
            ask(&["--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")])
                .map_err(|_| {
                    refusal("git knows no such revision; see `git log --oneline`".to_owned())
                })?;
        ask(&["--verify", "--quiet", &format!("{commit}:{inner}Cargo.toml")])
            .map_err(|_| refusal("that revision has no Cargo.toml in this folder".to_owned()))?;
        Ok(Self {
            name: name.to_owned(),
            commit,
            repository: repository.into(),
            inner: inner.into(),
        })
    }

    pub(super) fn short_hash(&self) -> &str {
        self.commit.get(..SHORT_HASH).unwrap_or(&self.commit)
    }

    /// Copies the revision into `home`, unless it is there already, and returns the crate's folder.
    /// The whole repository is copied, since the crate may depend on its neighbours.
    pub(super) fn export(&self, home: &Path) -> Result<PathBuf, Error> {
        let tree = home.join("tree");
        if !tree.exists() {
            let failure = |cause: String| Error::cannot("copy the revision there", &tree, cause);
            // The copy gets its name only once it is whole.
            let draft = fs::create_dir_all(home).and_then(|()| tempfile::tempdir_in(home));
            let draft = draft.map_err(|cause| failure(cause.to_string()))?;
            let files = draft.path().join("files");
            let with_own_index = |arguments: &[&str]| {
                let mut git = git(&self.repository);
                git.env("GIT_INDEX_FILE", draft.path().join("index"))
                    .env("GIT_LFS_SKIP_SMUDGE", "1");
                git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
                output(git.args(arguments))
            };
            with_own_index(&["read-tree", &self.commit]).map_err(failure)?;
            // A clone may lack some large file. If the crate needs it, the compiler will say so.
            let copied = with_own_index(&[
                "checkout-index",
                "--all",
                &format!("--prefix={}/", files.display()),
            ]);
            if !files.join(&self.inner).join("Cargo.toml").exists() {
                copied.map_err(failure)?;
            }
            if let Err(cause) = fs::rename(files, &tree)
                && !tree.exists()
            {
                return Err(failure(cause.to_string()));
            }
        }
        Ok(tree.join(&self.inner).components().collect())
    }
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    git
}

/// What a command prints, or if it fails, the first line of its complaint.
fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|cause| format!("cannot run git: {cause}"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout)
            .trim_end_matches(['\n', '\r'])
            .to_owned());
    }
    Err(escaped(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default()))
}
