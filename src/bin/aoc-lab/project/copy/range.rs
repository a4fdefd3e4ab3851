//! What `--against` names: revisions, ranges of them, and other projects.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::lab::Against;
use crate::progress::Progress;
use crate::project::copy::git::{FileChange, Revision};
use crate::project::copy::tree::is_code;
use crate::project::find;
use crate::project::layout::Project;
use crate::scope::Scope;
use crate::text::{cannot, quoted, shown};

/// The most commits of one range.
const LONGEST_RANGE: usize = 20;

/// One side that the working tree is held against.
pub(crate) struct Other {
    pub(crate) against: Against,
    pub(crate) source: OtherSource,
}

pub(crate) enum OtherSource {
    Revision(Revision),
    Folder(PathBuf),
}

/// What `names` stand for: folders first, and then revisions in the order of history.
pub(crate) fn resolve(
    names: &[String],
    project: &Project,
    scope: &Scope,
    progress: &dyn Progress,
) -> Result<Vec<Other>, Error> {
    let mut others = Vec::new();
    for name in names {
        let refusal = |cause| cannot_compare(&project.folder, name, cause);
        if is_range(name) {
            let commits = range(name, project, scope, progress).map_err(refusal)?;
            others.extend(commits.into_iter().map(|it| Other::of(it.short_name.clone(), it)));
            continue;
        }
        // A revision wins over a folder of the same name.
        others.push(match Revision::find(&project.folder, name) {
            Ok(revision) => Other::of(shown(name), revision),
            Err(_) if Path::new(name).exists() => Other {
                against: Against { name: shown(name), ..Against::default() },
                source: OtherSource::Folder(Project::folder_at(name.as_ref())?),
            },
            Err(cause) => return Err(refusal(cause)),
        });
    }
    if others.len() > 1 {
        others.sort_by_cached_key(|other| match &other.source {
            OtherSource::Folder(folder) => (0, folder.to_string_lossy().into_owned()),
            OtherSource::Revision(revision) => (revision.depth(), revision.commit.clone()),
        });
        others.dedup_by(|a, b| match (&a.source, &b.source) {
            (OtherSource::Revision(a), OtherSource::Revision(b)) => a.commit == b.commit,
            _ => a.against.name == b.against.name,
        });
    }
    Ok(others)
}

/// No name of a branch has two dots in a row, but a folder's path or the words of a search can.
pub(crate) fn is_range(name: &str) -> bool {
    name.contains("..")
        && !name.starts_with(":/")
        && !name.contains("../")
        && !Path::new(name).exists()
}

pub(crate) fn cannot_compare(path: &Path, name: &str, cause: String) -> Error {
    cannot(&format!("compare it against {}", quoted(name)), path, cause)
}

impl Other {
    fn of(name: String, revision: Revision) -> Self {
        let subject = revision.subject.clone();
        let against = Against { name, is_revision: true, subject, ..Against::default() };
        Self { against, source: OtherSource::Revision(revision) }
    }
}

/// The commits of `A..B` that change a chosen day, after `A` itself, which the first step is from.
fn range(
    name: &str,
    project: &Project,
    scope: &Scope,
    progress: &dyn Progress,
) -> Result<Vec<Revision>, String> {
    let Some((start, end)) = name.split_once("..").filter(|(_, end)| !end.starts_with('.')) else {
        return Err("a range has two dots, as in main..HEAD".to_owned());
    };
    let find =
        |name: &str| Revision::find(&project.folder, if name.is_empty() { "HEAD" } else { name });
    let start = find(start)?;
    let steps = start.steps_to(&find(end)?)?;
    if steps.is_empty() {
        return Err("that range has no commits; the older one comes first".to_owned());
    }
    let mut commits = Vec::new();
    for commit in steps {
        if changes_a_chosen_day(&commit.changes()?, project.year, scope) {
            commits.push(commit);
        }
        if commits.len() == LONGEST_RANGE {
            let latest = format!("the latest {LONGEST_RANGE} commits that change the chosen days");
            progress.note(&format!("{}: took only {latest}", shown(name)));
            return Ok(commits);
        }
    }
    if commits.is_empty() {
        progress.note(&format!("{}: no commit changes the chosen days", shown(name)));
    }
    commits.push(start);
    Ok(commits)
}

/// Code of no one day counts too, since any day may use it. A line such as `mod day02;` does not.
fn changes_a_chosen_day(changes: &[FileChange], year: Option<u16>, scope: &Scope) -> bool {
    let is_of_other_day = |line: &str| {
        let words = line.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
        let days = Vec::from_iter(
            words.filter(|it| it.to_lowercase().contains("day")).filter_map(find::day_in),
        );
        !days.is_empty() && !days.iter().any(|&day| scope.wants_day(day))
    };
    let matters = |line: &String| !matches!(line.trim(), "" | "[[bin]]") && !is_of_other_day(line);
    let has_other_day =
        |it: &FileChange| find::day_of_path(&it.path).is_some_and(|day| !scope.wants_day(day));
    changes.iter().any(|FileChange { path, lines }| {
        let is_text =
            path.extension().is_none_or(|it| ["txt", "md", "answers"].iter().any(|end| it == *end));
        let is_test = path.iter().any(|name| name == "tests" || name == "benches");
        let is_other_year =
            find::year_of_path(path).zip(year).is_some_and(|(own, year)| own != year);
        match find::day_of_path(path) {
            _ if is_text || is_test || is_other_year => false,
            Some(day) => scope.wants_day(day),
            // A new crate for another day is listed there too.
            None if path.ends_with("Cargo.lock") => !changes.iter().any(has_other_day),
            None => is_code(path) && lines.iter().any(matters),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;
    use crate::scope::Days;

    #[test]
    fn a_commit_counts_if_it_changes_the_day_or_what_the_day_may_use() {
        let scope = Scope {
            days: Days::of(&[1], [].into_iter()).unwrap(),
            part: None,
            settings: Default::default(),
            flag: None,
            arguments: Vec::new(),
            level: Level::current().unwrap(),
        };
        for (files, counts) in [
            (&[("src/day01.rs", "x")][..], true),
            (&[("src/day02.rs", "x"), ("src/lib.rs", "pub mod day02;")], false),
            (&[("src/day02.rs", "x"), ("src/lib.rs", "pub fn helper() {}")], true),
            (&[("src/year2022/day01.rs", "x")], false),
            (&[("README.md", "x"), ("input/day01.txt", "x"), ("tests/day01.rs", "x")], false),
            (&[("Cargo.lock", "x")], true),
            (&[("Cargo.lock", "x"), ("day02/Cargo.toml", "x")], false),
        ] {
            let change = |&(path, line): &(&str, &str)| FileChange {
                path: path.into(),
                lines: vec![line.to_owned()],
            };
            let changes = Vec::from_iter(files.iter().map(change));
            assert_eq!(changes_a_chosen_day(&changes, Some(2023), &scope), counts, "{files:?}");
        }
    }
}
