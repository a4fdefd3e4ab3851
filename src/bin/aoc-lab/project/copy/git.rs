//! Asking git about a project, without touching its working tree, its index or its stash.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::commit::Commit;
use crate::text::escaped;

/// One commit of the repository that holds a project.
#[derive(Clone)]
pub(crate) struct Revision {
    pub(crate) commit: String,
    pub(crate) short_name: String,
    pub(crate) subject: String,
    pub(crate) repository: PathBuf,
}

/// What a commit did to one file.
pub(crate) struct FileChange {
    /// From the top of the repository.
    pub(crate) path: PathBuf,
    /// Those that it added or removed.
    pub(crate) lines: Vec<String>,
}

/// What the working tree of `folder` rests on, if it is in a repository with a commit.
pub(crate) fn commit(folder: &Path) -> Option<Commit> {
    let hash = output(git(folder).args(["rev-parse", "--verify", "HEAD"])).ok()?;
    let changes = output(git(folder).args(["status", "--porcelain", "--", "."])).ok()?;
    Some(Commit { hash, dirty: !changes.is_empty() })
}

/// The top of the repository that holds `folder`.
pub(crate) fn repository(folder: &Path) -> Result<PathBuf, String> {
    let top = output(git(folder).args(["rev-parse", "--show-toplevel"]));
    let top = top.map_err(|cause| format!("it is not in a git repository ({cause})"))?;
    dunce::canonicalize(top).map_err(|cause| cause.to_string())
}

/// The files in `folder` that git tracks, those of submodules too.
pub(super) fn tracked(folder: &Path) -> BTreeSet<PathBuf> {
    let names = output(git(folder).args(["ls-files", "-z", "--recurse-submodules"]));
    names.unwrap_or_default().split_terminator('\0').map(|name| folder.join(name)).collect()
}

/// The files that `HEAD` has in `folder`, by their paths from there.
pub(crate) fn committed_files(folder: &Path) -> Vec<PathBuf> {
    let names = output(git(folder).args(["ls-tree", "-r", "-z", "--name-only", "HEAD"]));
    names.unwrap_or_default().split_terminator('\0').map(PathBuf::from).collect()
}

impl Revision {
    /// Finds `name` in the repository that holds `folder`, or says why it is not there.
    pub(crate) fn find(folder: &Path, name: &str) -> Result<Self, String> {
        let repository = repository(folder)?;
        let ask = |arguments: &[&str]| output(git(folder).arg("rev-parse").args(arguments));
        let resolve = |name: &str| ask(&["--verify", "--quiet", "--end-of-options", name]);
        // A name such as `:/words` would take the suffix for one of its words.
        let commit = resolve(name).and_then(|object| resolve(&format!("{object}^{{commit}}")));
        let commit = commit.map_err(|_| match ask(&["--is-shallow-repository"]).as_deref() {
            Ok("true") => {
                "git knows no such revision in this shallow clone; run `git fetch --unshallow`, \
                 or in a GitHub workflow check out with `fetch-depth: 0`"
            }
            _ => "git knows no such revision, and it is no folder; see `git log --oneline`",
        })?;
        let found = Self::list(&repository, &["--max-count=1", &commit])?.pop();
        found.ok_or_else(|| "git knows no such commit".to_owned())
    }

    /// The commits that lead from this one to `end`, from the latest. A merge is one step.
    pub(crate) fn steps_to(&self, end: &Self) -> Result<Vec<Self>, String> {
        let range = format!("{}..{}", self.commit, end.commit);
        Self::list(&self.repository, &["--first-parent", &range])
    }

    /// How many commits lead to it. An ancestor has fewer.
    pub(crate) fn depth(&self) -> usize {
        let count = output(git(&self.repository).args(["rev-list", "--count", &self.commit]));
        count.ok().and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    /// How it differs from its first parent.
    pub(crate) fn changes(&self) -> Result<Vec<FileChange>, String> {
        let mut git = git(&self.repository);
        git.args(["-c", "core.quotePath=false", "diff-tree", "--patch", "--unified=0", "--root"]);
        git.args(["--diff-merges=first-parent", "--no-prefix", "--no-renames", &self.commit]);
        let mut changes: Vec<FileChange> = Vec::new();
        let mut is_in_header = true;
        for line in output(&mut git)?.lines() {
            if let Some(twice) = line.strip_prefix("diff --git ") {
                let path = twice.get(..twice.len() / 2).unwrap_or(twice).trim_matches('"');
                changes.push(FileChange { path: path.into(), lines: Vec::new() });
                is_in_header = true;
            } else if line.starts_with("@@") {
                is_in_header = false;
            } else if let Some(change) = changes.last_mut().filter(|_| !is_in_header) {
                change.lines.extend(line.strip_prefix(['+', '-']).map(str::to_owned));
            }
        }
        Ok(changes)
    }

    fn list(repository: &Path, arguments: &[&str]) -> Result<Vec<Self>, String> {
        let mut git = git(repository);
        let lines = output(git.args(["rev-list", "--format=%H %h %s"]).args(arguments).arg("--"))?;
        let read = |line: &str| {
            let mut words = line.splitn(3, ' ').map(str::to_owned);
            Some(Self {
                commit: words.next().filter(|word| word != "commit")?,
                short_name: words.next()?,
                subject: words.next().unwrap_or_default(),
                repository: repository.to_owned(),
            })
        };
        Ok(lines.lines().filter_map(read).collect())
    }
}

pub(super) fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).arg("--no-optional-locks");
    git
}

/// What a command prints, or if it fails, the first line of its complaint.
pub(super) fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|cause| format!("cannot run git: {cause}"))?;
    if output.status.success() {
        let text = String::from_utf8_lossy(&output.stdout);
        return Ok(text.trim_end_matches(['\n', '\r']).to_owned());
    }
    Err(escaped(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default()))
}
