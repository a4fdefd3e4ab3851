//! Which files a workspace needs: its own, and those that a string in its code leads to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::git;
use super::tree::{Tree, is_code, tidy};
use crate::files::project_folders;
use crate::project::package::{MANIFEST, workspace_of};

/// A file of more bytes is copied only if git tracks it or the code names it.
const LARGE: u64 = 16 << 20;

/// A workspace in its surroundings.
pub(crate) struct Reach<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) root: &'a Path,
    /// The top of its repository, or else `root`. An absolute path below it is the project's own.
    pub(crate) top: &'a Path,
}

#[derive(Default)]
pub(crate) struct Needed {
    pub(crate) files: BTreeSet<PathBuf>,
    /// A solver may write in one of these.
    pub(crate) empty_folders: BTreeSet<PathBuf>,
    /// The large files that seem to be of no use.
    pub(crate) left_out: Vec<PathBuf>,
    pub(crate) has_build_script: bool,
}

impl Reach<'_> {
    /// What the workspace needs, with all that is in `more` files and folders.
    pub(crate) fn needed(&self, more: &[PathBuf]) -> Needed {
        let mut needed = Needed::default();
        let mut names = BTreeSet::new();
        let mut seen = BTreeSet::new();
        let mut open = [more, &[self.root.to_owned()]].concat();
        while let Some(path) = open.pop() {
            if needed.files.contains(&path) || self.is_output(&path) || !seen.insert(path.clone()) {
                continue;
            }
            let is_empty =
                |folder: &PathBuf| folder.read_dir().is_ok_and(|mut it| it.next().is_none());
            needed.empty_folders.extend(project_folders(&path).filter(is_empty));
            for file in self.tree.files(&path) {
                if needed.files.insert(file.clone()) && is_code(&file) {
                    let text = self.tree.text(&file).unwrap_or_default();
                    needed.has_build_script |= file.ends_with("build.rs")
                        || file.ends_with(MANIFEST) && text.contains("\nbuild");
                    open.extend(self.paths_in(&file, &text));
                    names.extend(
                        strings(&text).filter_map(|it| it.rsplit('/').next()).map(str::to_owned),
                    );
                }
            }
        }
        needed.left_out =
            needed.files.iter().filter(|it| self.is_ballast(it, &names)).cloned().collect();
        needed.files.retain(|file| !needed.left_out.contains(file));
        needed
    }

    /// Whether `path` is absolute, and leads to something of the project's own.
    pub(crate) fn owns(&self, path: &Path) -> bool {
        path.starts_with(self.top) && !self.is_output(path)
    }

    /// Whether `path` is in a target folder. The workspace itself may be in one, as in our tests.
    fn is_output(&self, path: &Path) -> bool {
        let mut folders = path.ancestors().take_while(|folder| !self.root.starts_with(folder));
        folders.any(|folder| {
            folder.ends_with("target") && folder.with_file_name(MANIFEST).exists()
                || folder.join("CACHEDIR.TAG").exists()
                || folder.join("aoc-lab/.gitignore").exists() && folder.ends_with("target")
        })
    }

    fn is_ballast(&self, file: &Path, names: &BTreeSet<String>) -> bool {
        let size = self.tree.locate(file).and_then(|it| fs::metadata(it).ok()).map(|it| it.len());
        let own_name = file.file_name().unwrap_or_default().to_string_lossy();
        size > Some(LARGE)
            && !is_code(file)
            && !names.iter().any(|name| can_be(name, &own_name))
            && !git::is_tracked(file)
    }

    /// Where the strings of a file may lead, if they go upward, to something hidden, or by an
    /// absolute path. A relative one starts from the file, or else from its package.
    fn paths_in(&self, file: &Path, text: &str) -> Vec<PathBuf> {
        let package = file.ancestors().find(|it| self.tree.locate(&it.join(MANIFEST)).is_some());
        let is_hidden = |name: &str| name.starts_with('.') && name.len() > 1 && name != ".git";
        let mut paths = Vec::new();
        for string in strings(text).filter(|string| string.contains('/')) {
            let fixed = string.split(['{', '*']).next().unwrap_or_default();
            if self.owns(fixed.as_ref()) {
                paths.extend(self.completions(&tidy(fixed.as_ref())));
            } else if string.split('/').any(is_hidden) {
                let starts = [file.parent(), package].into_iter().flatten();
                let ends = starts.map(|start| tidy(&start.join(fixed.trim_start_matches('/'))));
                let found = ends.map(|end| self.completions(&end)).find(|all| !all.is_empty());
                // A string such as `../` would bring all that lies round the workspace.
                paths.extend(found.into_iter().flatten().filter(|it| !self.root.starts_with(it)));
            }
        }
        if let Some(package) = package.filter(|_| file.ends_with(MANIFEST)) {
            paths.push(workspace_of(self.tree, package));
        }
        paths
    }

    /// `path` if it exists, or else all that it is the start of, as `../day` is of `../day4.txt`.
    fn completions(&self, path: &Path) -> Vec<PathBuf> {
        if path.exists() || !self.tree.files(path).is_empty() {
            return vec![path.to_owned()];
        }
        let start = path.to_string_lossy();
        let neighbours = path.parent().and_then(|folder| folder.read_dir().ok());
        let neighbours = neighbours.into_iter().flatten().flatten().map(|entry| entry.path());
        neighbours.filter(|it| it.to_string_lossy().starts_with(&*start)).collect()
    }
}

/// All that stands between two quotes on one line. That is more than the strings, which is safe.
fn strings(text: &str) -> impl Iterator<Item = &str> {
    text.split(['"', '\'']).filter(|string| !string.contains('\n'))
}

/// Whether a `pattern` such as `table.bin` or `table_{n}.bin` can give the file's `name`.
fn can_be(pattern: &str, name: &str) -> bool {
    match pattern.split_once(['{', '*']) {
        Some((start, rest)) => {
            let end = rest.rsplit(['}', '*']).next().unwrap_or_default();
            !start.is_empty() && name.starts_with(start) && name.ends_with(end)
        }
        None => pattern == name,
    }
}
