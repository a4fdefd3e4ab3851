//! Which files a workspace needs: its own, and those that a string in its code leads to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::names::{Names, strings};
use super::tree::Tree;
use crate::files::walk::{self, is_code, is_rust, tidy};
use crate::git;
use crate::project::cargo::{MANIFEST, linked_folders};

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
    /// The ignored or large files that no code names.
    pub(crate) left_out: Vec<PathBuf>,
    pub(crate) has_build_script: bool,
}

impl Reach<'_> {
    /// What the workspace and its path dependencies need, with all in `more` files and folders.
    pub(crate) fn needed(&self, more: &[PathBuf]) -> Needed {
        let mut needed = Needed::default();
        // The ignored and the large files are optional, since only the code can make them needed.
        let mut optional = BTreeSet::new();
        let mut names = Names::default();
        // The `dotenv` crates read this file, so the project's own code need not name it.
        names.add("'.env'");
        let mut open = linked_folders(self.tree, self.root);
        for path in more {
            if self.tree.locate(&path.join(MANIFEST)).is_none() {
                names.add(&format!("'{}'", path.file_name().unwrap_or_default().display()));
                open.insert(path.clone());
            } else if !open.contains(path) {
                open.extend(linked_folders(self.tree, path));
            }
        }
        let mut seen = BTreeSet::new();
        // A folder comes before all that is in it, so most packages are done by their turn.
        while let Some(path) = open.pop_first() {
            let is_done = [&path, &path.join(MANIFEST)].iter().any(|it| seen.contains(*it));
            if is_done || walk::is_in_build_output(&path, self.root) {
                continue;
            }
            let files = self.tree.files(&path);
            for other in walk::all_entries(&path).filter(|it| !files.contains(it)) {
                if other.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
                    needed.empty_folders.insert(other);
                } else if other.is_file() {
                    optional.insert(other);
                }
            }
            seen.extend(files.iter().cloned().chain([path]));
            for file in files {
                if !is_code(&file) && self.is_large(&file) {
                    optional.insert(file);
                } else if needed.files.insert(file.clone()) && is_code(&file) {
                    let text = self.tree.text(&file).unwrap_or_default();
                    needed.has_build_script |= file.ends_with("build.rs")
                        || file.ends_with(MANIFEST) && text.contains("\nbuild");
                    open.extend(self.paths_in(&file, &text));
                    names.add(if is_rust(&file) { &text } else { "" });
                }
            }
        }
        let optional = &optional - &needed.files;
        let has_large = optional.iter().any(|file| self.is_large(file));
        let tracked = if has_large { git::tracked(self.top) } else { BTreeSet::new() };
        for file in optional.into_iter().filter(|file| self.tree.locate(file).is_some()) {
            // A file that only a revision has is tracked there.
            if tracked.contains(&file) || !file.exists() || names.lead_to(&file, self.root) {
                needed.files.insert(file);
            } else {
                needed.left_out.push(file);
            }
        }
        needed
    }

    /// Whether `path` is absolute, and leads to something of the project's own.
    pub(crate) fn owns(&self, path: &Path) -> bool {
        path.starts_with(self.top) && !walk::is_in_build_output(path, self.root)
    }

    fn is_large(&self, file: &Path) -> bool {
        let facts = self.tree.locate(file).and_then(|it| fs::metadata(it).ok());
        facts.is_some_and(|facts| facts.len() > LARGE)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::{folder_with, names};

    #[test]
    fn an_ignored_file_is_needed_only_if_it_is_an_input_or_the_code_can_name_it() {
        let code =
            r#"("data/named.bin", "tables/{n}", "map_{n:02}.bin", "../far.bin", "target/a")"#;
        let files = "data/named.bin data/other.bin tables/x/1.bin map_07.bin inputs/01.txt .env \
            dumps/heap.json perf.data target/a ../far.bin ../unrelated.txt Cargo.toml";
        let files = Vec::from_iter(files.split(' ').map(|name| format!("aoc/{name}")));
        let mut files = Vec::from_iter(files.iter().map(|name| (name.as_str(), "")));
        let ignored = "*.bin\n*.txt\n.env\ndumps\nperf.data\n";
        files.extend([(".gitignore", ignored), ("aoc/lib.rs", code)]);
        let (_folder, top) = folder_with(&files);
        let root = top.join("aoc");
        let needed = Reach { tree: &Tree::Working, root: &root, top: &top }.needed(&[]);
        assert_eq!(names(&root, needed.left_out), "data/other.bin dumps/heap.json perf.data");
        assert_eq!(
            names(&top, needed.files),
            "aoc/.env aoc/Cargo.toml aoc/data/named.bin aoc/inputs/01.txt aoc/lib.rs \
             aoc/map_07.bin aoc/tables/x/1.bin far.bin"
        );
    }

    #[test]
    fn a_path_dependency_is_needed_even_if_it_lies_round_the_workspace() {
        let manifest = "[dependencies]\ncommon = { path = '..' }";
        let files = [("aoc/day01/Cargo.toml", manifest), ("aoc/Cargo.toml", ""), ("other", "")];
        let (_folder, top) = folder_with(&[&files[..], &[("aoc/src/lib.rs", "")]].concat());
        let root = top.join("aoc/day01");
        let needed = Reach { tree: &Tree::Working, root: &root, top: &top }.needed(&[]);
        assert_eq!(names(&top, needed.files), "aoc/Cargo.toml aoc/day01/Cargo.toml aoc/src/lib.rs");
    }

    #[test]
    fn a_large_file_is_needed_only_if_git_tracks_it_or_the_code_names_it() {
        let (_folder, top) =
            folder_with(&[(".gitignore", ""), ("lib.rs", "'named'"), ("tracked", "")]);
        git::tests::git(&top, "add tracked");
        for name in ["named", "tracked", "ballast"] {
            fs::File::create(top.join(name)).unwrap().set_len(LARGE + 1).unwrap();
        }
        let needed = Reach { tree: &Tree::Working, root: &top, top: &top }.needed(&[]);
        assert_eq!(names(&top, needed.left_out), "ballast");
        assert_eq!(names(&top, needed.files), ".gitignore lib.rs named tracked");
    }
}
