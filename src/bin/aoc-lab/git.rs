//! Asking git. No question here changes the working tree, the index or the stash.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::commit::Commit;
use crate::text::inert;
use crate::worker::Family;

/// git sets these variables for a hook, and editors set the last one. They hold only in the folder
/// where the hook starts, so git must find the repository from each folder anew.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_LITERAL_PATHSPECS"];

/// A git that runs in `folder`.
pub(crate) fn command(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).arg("--no-optional-locks");
    git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    for variable in HOOK_VARIABLES {
        git.env_remove(variable);
    }
    git
}

/// What `git` prints. If it fails, the error is its whole complaint, which often ends in a remedy.
pub(crate) fn output(git: &mut Command) -> Result<String, String> {
    let failed = |cause| format!("cannot run git: {cause}");
    // A partial clone makes git fetch, which can take long and can ask for a password.
    let (child, _family) = Family::spawn_in_foreground(git).map_err(failed)?;
    let output = child.wait_with_output().map_err(failed)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned());
    }
    Err(Vec::from_iter(String::from_utf8_lossy(&output.stderr).lines().map(inert)).join("\n"))
}

pub(crate) fn ask(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    output(command(folder).args(arguments))
}

/// The paths in a `list` that git has printed with `-z`, from `folder` on.
pub(crate) fn paths(folder: &Path, list: &str) -> BTreeSet<PathBuf> {
    list.split_terminator('\0').map(|name| folder.join(name)).collect()
}

/// The top of the repository that holds `folder`.
pub(crate) fn repository(folder: &Path) -> Result<PathBuf, String> {
    let top = ask(folder, &["rev-parse", "--show-toplevel"]);
    let top =
        top.map_err(|why| format!("it is not in a git repository that git opens\n\n{why}"))?;
    dunce::canonicalize(top).map_err(|cause| cause.to_string())
}

/// The commit that the working tree of `folder` rests on, if there is one.
pub(crate) fn head(folder: &Path) -> Option<Commit> {
    // The options overrule any setting that hides changes.
    let all = ["--untracked-files=normal", "--ignore-submodules=none", "--no-ahead-behind"];
    let status = output(command(folder).args(["status", "--porcelain=v2", "--branch"]).args(all));
    let status = status.ok()?;
    let hash = status.lines().find_map(|line| line.strip_prefix("# branch.oid "))?;
    let dirty = status.lines().any(|line| !line.starts_with('#'));
    (hash != "(initial)").then(|| Commit { hash: hash.to_owned(), dirty })
}

/// The files in `folder` that git tracks, those of submodules too.
pub(crate) fn tracked(folder: &Path) -> BTreeSet<PathBuf> {
    paths(folder, &ask(folder, &["ls-files", "-z", "--recurse-submodules"]).unwrap_or_default())
}

/// The files and whole folders in `folder` that git ignores. Outside a repository there are none.
pub(crate) fn ignored(folder: &Path) -> BTreeSet<PathBuf> {
    let question = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    paths(folder, &ask(folder, &question).unwrap_or_default())
}

/// The files that `HEAD` has in `folder`, by their paths from there.
pub(crate) fn committed_files(folder: &Path) -> BTreeSet<PathBuf> {
    let list = ask(folder, &["ls-tree", "-r", "-z", "--name-only", "HEAD"]);
    paths("".as_ref(), &list.unwrap_or_default())
}

#[cfg(test)]
pub(crate) mod tests {
    use std::fs;

    use super::*;
    use crate::files::walk::tests::{folder_with, write};

    /// Runs git with the words of `line`.
    pub(crate) fn git(folder: &Path, line: &str) -> String {
        let settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
        let settings = settings.into_iter().flat_map(|setting| ["-c", setting]);
        output(command(folder).args(settings).args(line.split(' '))).unwrap()
    }

    /// Writes these `files`, and commits them under a `subject` of one word.
    pub(crate) fn commit(folder: &Path, subject: &str, files: &[(&str, &str)]) {
        write(folder, files);
        git(folder, "add --all");
        git(folder, &format!("commit --quiet --allow-empty --message {subject}"));
    }

    #[test]
    fn a_new_file_makes_the_tree_dirty_even_where_git_status_hides_it() {
        let (_folder, top) = folder_with(&[(".gitignore", "target")]);
        assert!(head(&top).is_none());
        commit(&top, "first", &[("target/a", "")]);
        git(&top, "config status.showUntrackedFiles no");
        let clean = head(&top).unwrap();
        assert_eq!((clean.hash, clean.dirty), (git(&top, "rev-parse HEAD"), false));
        write(&top, &[("src/day02.rs", "")]);
        assert!(head(&top).unwrap().dirty);
    }

    #[test]
    fn a_refusal_keeps_the_remedy_on_its_later_lines() {
        let (_folder, top) = folder_with(&[(".gitignore", "")]);
        fs::write(top.join(".git/index.lock"), "").unwrap();
        let complaint = output(command(&top).args(["add", "."]).env("LC_ALL", "C")).unwrap_err();
        assert!(complaint.contains("\n\nAnother git process"), "{complaint}");
    }
}
