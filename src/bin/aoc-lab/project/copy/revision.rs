//! The commits that names such as `HEAD~2` stand for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::git;

/// One commit of the repository that holds a project.
#[derive(Clone)]
pub(crate) struct Revision {
    pub(crate) commit: String,
    pub(crate) short_name: String,
    pub(crate) subject: String,
    pub(super) repository: PathBuf,
}

impl Revision {
    /// Finds `name` in the repository that holds `folder`, or says why it is not there.
    pub(crate) fn find(folder: &Path, name: &str) -> Result<Self, String> {
        let repository = git::repository(folder)?;
        let resolve = |name: &str| {
            git::ask(folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", name])
        };
        // A name such as `:/words` would take the suffix for one of its words.
        let commit = resolve(name).and_then(|object| resolve(&format!("{object}^{{commit}}")));
        let commit = commit.map_err(|complaint| {
            let remedy = match git::ask(folder, &["rev-parse", "--is-shallow-repository"]) {
                Ok(answer) if answer == "true" => {
                    " in this shallow clone; run `git fetch --unshallow`, or in a GitHub workflow \
                     check out with `fetch-depth: 0`"
                }
                _ => ", and it is no folder; see `git log --oneline`",
            };
            format!("git knows no such revision{remedy}\n\n{complaint}").trim_end().to_owned()
        })?;
        let found = Self::list(&repository, &["--max-count=1", &commit])?.pop();
        found.ok_or_else(|| "git knows no such commit".to_owned())
    }

    /// The commits that `end` has and this one lacks, from the latest. Each is the first parent of
    /// the one before it, so a merge is one step.
    pub(super) fn steps_to(&self, end: &Self) -> Result<Vec<Self>, String> {
        let range = format!("{}..{}", self.commit, end.commit);
        Self::list(&self.repository, &["--first-parent", &range])
    }

    pub(super) fn first_parent(&self) -> Option<Self> {
        Self::find(&self.repository, &format!("{}^", self.commit)).ok()
    }

    /// The number of commits that lead to this one. An ancestor has fewer, whatever its date is.
    pub(crate) fn depth(&self) -> usize {
        let count = git::ask(&self.repository, &["rev-list", "--count", &self.commit]);
        count.ok().and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    /// The files and submodules in which this commit differs from an `earlier` one.
    pub(super) fn changes_since(&self, earlier: &Self) -> Result<BTreeSet<PathBuf>, String> {
        let mut git = git::command(&self.repository);
        git.args(["diff-tree", "-r", "-z", "--name-only", "--ignore-submodules=none"]);
        Ok(git::paths(&self.repository, &git::output(git.args([&earlier.commit, &self.commit]))?))
    }

    fn list(repository: &Path, arguments: &[&str]) -> Result<Vec<Self>, String> {
        let lines = git::ask(
            repository,
            &[&["rev-list", "--format=%H %h %s"], arguments, &["--"]].concat(),
        )?;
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
