//! Whether a commit can change how the chosen days are built.
//!
//! Any file of the project can, unless it stands *apart*: prose, pictures, inputs, tests, and the
//! programs of other days. Such a file counts only if the commit's other code names it. A module of
//! another day does not stand apart, since any code of its crate may use it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::names::Names;
use super::reach::Reach;
use super::revision::Revision;
use super::tree::Tree;
use crate::calendar::{day_among, names_in, year_in};
use crate::files::walk::{is_code, is_input, is_rust};
use crate::git;
use crate::project::cargo::{MANIFEST, linked_folders};

/// The extensions of prose and pictures.
const FOR_PEOPLE: [&str; 5] = ["md", "png", "svg", "gif", "jpg"];

/// The days that a history is about.
pub(crate) struct Subject<'a> {
    pub(super) folder: &'a Path,
    year: Option<u16>,
    days: Vec<u8>,
    /// The files that hold their solvers today.
    solvers: Vec<PathBuf>,
    /// The project's folders, and the files that its code and links lead to.
    extent: BTreeSet<PathBuf>,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(
        folder: &'a Path,
        year: Option<u16>,
        days: Vec<u8>,
        solvers: Vec<PathBuf>,
    ) -> Self {
        let mut extent = linked_folders(&Tree::Working, folder);
        let files = Reach { tree: &Tree::Working, root: folder, top: folder }.needed(&[]).files;
        extent.extend(files.iter().filter_map(|file| dunce::canonicalize(file).ok()));
        Self { folder, year, days, solvers, extent }
    }

    /// Whether the `changes` of this `commit` can change the build, or what a solver reads.
    pub(super) fn can_be_changed_by(&self, commit: &Revision, changes: &BTreeSet<PathBuf>) -> bool {
        let is_other_input =
            |file: &Path| is_input(self.inner(file)) && self.is_of_other_day(file) == Some(true);
        let changes = Vec::from_iter(changes.iter().filter(|file| !is_other_input(file)));
        if changes.iter().any(|file| !self.stands_apart(file)) {
            return true;
        }
        let Ok(mut unread) = lines_with_names(commit) else { return true };
        // Code is used only by way of a few kinds of lines, but data by way of any string.
        let mut names: [Names; 2] = Default::default();
        loop {
            let is_named =
                |file: &Path| names[usize::from(is_code(file))].lead_to(file, self.folder);
            let mut used = Vec::from_iter(unread.keys().cloned());
            used.retain(|file| !self.stands_apart(file) || is_named(file));
            if used.is_empty() {
                return changes.iter().any(|file| is_named(file));
            }
            for file in used {
                unread
                    .remove(&file)
                    .into_iter()
                    .flatten()
                    .for_each(|it| learn(&file, &it, &mut names));
            }
        }
    }

    fn stands_apart(&self, file: &Path) -> bool {
        let is_within = self.extent.iter().any(|it| file.starts_with(it) || it.starts_with(file));
        let inner = self.inner(file);
        let above_src = || inner.iter().take_while(|name| *name != "src");
        let is_for_people = FOR_PEOPLE.iter().any(|it| file.extension() == Some(it.as_ref()));
        let is_program = |path: &&Path| {
            let is_listed = |list: &Path| list.ends_with("bin") || list.ends_with("examples");
            path.join(MANIFEST).exists() || path.parent().is_some_and(is_listed)
        };
        let program = file.ancestors().find(is_program);
        !inner.iter().any(|name| name == ".cargo")
            && (!is_within
                || is_for_people
                || is_input(inner)
                || inner.iter().any(|name| name.to_string_lossy().starts_with(".git"))
                || above_src().any(|name| name == "tests" || name == "benches")
                || program.is_some_and(|it| self.is_of_other_day(it) == Some(true)))
    }

    /// Whether `path` is of another day or year. There is no answer if it is of no day.
    fn is_of_other_day(&self, path: &Path) -> Option<bool> {
        if self.solvers.iter().any(|solver| solver.starts_with(path)) {
            return Some(false);
        }
        let names = names_in(self.inner(path));
        let year = names.iter().find_map(|name| year_in(name));
        if year.zip(self.year).is_some_and(|(own, chosen)| own != chosen) {
            return Some(true);
        }
        day_among(&names).map(|day| !self.days.contains(&day.number))
    }

    /// `path` without the folders that it shares with the project.
    fn inner<'p>(&self, path: &'p Path) -> &'p Path {
        self.folder.ancestors().find_map(|above| path.strip_prefix(above).ok()).unwrap_or(path)
    }
}

/// The lines of a commit's code and settings that may name a file, by the file that they are in.
fn lines_with_names(commit: &Revision) -> Result<BTreeMap<PathBuf, Vec<String>>, String> {
    let mut git = git::command(&commit.repository);
    git.args(["grep", "-z", "-E", "--no-color", "--no-line-number", "--no-column", "-e"]);
    git.args(["[\"']|mod ", &commit.commit, "--", "*.rs", "*.toml"]);
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for found in git::output(&mut git)?.lines() {
        if let Some((file, line)) = found.split_once(':').and_then(|it| it.1.split_once('\0')) {
            files.entry(commit.repository.join(file)).or_default().push(line.to_owned());
        }
    }
    Ok(files)
}

/// Adds the data and the code that one `line` of a `file` names.
fn learn(file: &Path, line: &str, [data, code]: &mut [Names; 2]) {
    let leads_to_code = ["path", "include!"].iter().any(|word| line.contains(word));
    if leads_to_code {
        code.add(line);
    }
    // A manifest also names its README and all members, and a day's build uses neither.
    if leads_to_code || !file.ends_with(MANIFEST) {
        data.add(line);
    }
    for rest in line.split("mod ").skip(1).filter(|_| is_rust(file)) {
        if let Some((module, _)) = rest.split_once(';') {
            code.add(&format!("'{module}' '{module}.rs'"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::folder_with;
    use crate::git::tests::commit;

    #[test]
    fn a_commit_is_left_out_only_if_the_day_can_use_nothing_that_it_changes() {
        let day = r#"mod day05; include!("../steps.in"); read("../table.md", "inputs/{day}.txt")"#;
        let manifest = "readme = 'README.md'\nmembers = ['day07']\nvm = { path = 'day08' }";
        let count = "src/bin/day01.rs src/steps.in table.md src/day02.rs src/lib.rs Cargo.lock \
            src/bin/day05.rs day08/src/lib.rs day09/src/lib.rs native/sum.c";
        let spare = "README.md .github/ci.yml inputs/02.txt tests/day01.rs src/bin/day02.rs \
            src/bin/2022_01.rs day07/src/lib.rs ../python/day01.py";
        let (_folder, top) = folder_with(&[
            (".gitignore", ""),
            ("aoc/Cargo.toml", manifest),
            ("aoc/src/bin/day01.rs", day),
            ("aoc/day07/Cargo.toml", ""),
            ("aoc/day08/Cargo.toml", "vm = { path = '../day09' }"),
            ("aoc/day09/Cargo.toml", ""),
        ]);
        commit(&top, "first", &[]);
        let folder = top.join("aoc");
        let subject = Subject::new(&folder, Some(2023), vec![1], Vec::new());
        let head = Revision::find(&top, "HEAD").unwrap();
        for (files, counts) in [(count, true), (spare, false)] {
            for file in files.split_whitespace() {
                let changes = BTreeSet::from([crate::files::walk::tidy(&folder.join(file))]);
                assert_eq!(subject.can_be_changed_by(&head, &changes), counts, "{file}");
            }
        }
    }
}
