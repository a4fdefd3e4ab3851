//! Asking git about a project, without touching its working tree, its index or its stash.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Error;
use crate::lab::Commit;
use crate::text::{cannot, escaped};

/// The file of an export that names its commit. It is written last, so it says that all is there.
pub(crate) const EXPORTED_COMMIT: &str = "commit";

/// One commit of the repository that holds a project.
pub(crate) struct Revision {
    commit: String,
    repository: PathBuf,
}

/// The files of a revision.
pub(crate) struct Export {
    pub(crate) repository: PathBuf,
    /// What stands for `repository`.
    pub(crate) folder: PathBuf,
    /// The files and folders of the working tree that git ignores.
    pub(crate) ignored: Vec<PathBuf>,
}

/// What the working tree of `folder` rests on, if it is in a repository with a commit.
pub(crate) fn commit(folder: &Path) -> Option<Commit> {
    let hash = output(git(folder).args(["rev-parse", "--verify", "HEAD"])).ok()?;
    let changes = output(git(folder).args(["status", "--porcelain", "--", "."])).ok()?;
    Some(Commit { hash, dirty: !changes.is_empty() })
}

impl Revision {
    /// Finds `name` in the repository that holds `folder`, or says why it is not there.
    pub(crate) fn find(folder: &Path, name: &str) -> Result<Self, String> {
        let ask = |arguments: &[&str]| output(git(folder).arg("rev-parse").args(arguments));
        let resolve = |name: &str| ask(&["--verify", "--quiet", "--end-of-options", name]);
        let repository = ask(&["--show-toplevel"])
            .map_err(|cause| format!("it is not in a git repository ({cause})"))?;
        // A name such as `:/words` would take the suffix for one of its words.
        let commit = resolve(name).and_then(|object| resolve(&format!("{object}^{{commit}}")));
        let commit = commit.map_err(|_| match ask(&["--is-shallow-repository"]).as_deref() {
            Ok("true") => {
                "git knows no such revision in this shallow clone; run `git fetch --unshallow`, \
                 or in a GitHub workflow check out with `fetch-depth: 0`"
            }
            _ => "git knows no such revision, and it is no folder; see `git log --oneline`",
        })?;
        let repository = dunce::canonicalize(repository).map_err(|cause| cause.to_string())?;
        Ok(Self { commit, repository })
    }

    /// Copies the revision into `home`, unless it is there already. The whole repository is copied,
    /// since the project may depend on its neighbours.
    pub(crate) fn export(self, home: &Path) -> Result<Export, Error> {
        let failure = |cause: String| cannot("copy the revision there", home, cause);
        let (folder, mark) = (home.join("files"), home.join(EXPORTED_COMMIT));
        if fs::read_to_string(&mark).ok().as_ref() != Some(&self.commit) {
            let _ = fs::remove_file(&mark).and_then(|()| fs::remove_dir_all(home));
            fs::create_dir_all(&folder).map_err(|cause| failure(cause.to_string()))?;
            let with_own_index = |arguments: &[&str]| {
                let mut git = git(&self.repository);
                git.env("GIT_INDEX_FILE", home.join("index")).env("GIT_LFS_SKIP_SMUDGE", "1");
                git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
                output(git.args(arguments))
            };
            with_own_index(&["read-tree", &self.commit]).map_err(failure)?;
            let prefix = format!("--prefix={}/", folder.display());
            match with_own_index(&["checkout-index", "--all", &prefix]) {
                // A clone may lack some large file. If the project needs it, the compiler will say
                // so.
                Err(cause) if !cause.contains("unable to read") => return Err(failure(cause)),
                _ => fs::write(mark, &self.commit).map_err(|cause| failure(cause.to_string()))?,
            }
        }
        let ignored =
            ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        let ignored = output(git(&self.repository).args(ignored)).map_err(failure)?;
        let ignored =
            ignored.split_terminator('\0').map(|path| self.repository.join(path)).collect();
        Ok(Export { repository: self.repository, folder, ignored })
    }
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).arg("--no-optional-locks");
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
