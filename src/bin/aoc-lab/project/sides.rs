//! From `--crate` and `--against` to the variants of all sides, or to why there are none.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::copy::range::{self as against, Other, OtherSource, cannot_compare};
use super::locate;
use crate::Error;
use crate::commit::Commit;
use crate::description::PassedOver;
use crate::files::Home;
use crate::lab::Against;
use crate::lineup::Choice;
use crate::progress::Progress;
use crate::project::Roster;
use crate::project::build::{Aim, Builder};
use crate::project::cargo::MANIFEST;
use crate::project::copy::export::Export;
use crate::project::copy::git;
use crate::project::copy::store::Store;
use crate::project::copy::tree::Tree;
use crate::project::layout::Project;
use crate::scope::Scope;
use crate::text::{cannot, counted, days_in_words, listed, shown};

/// The most functions that a message names among those passed over.
const PASSED_OVER_NAMED: usize = 5;
const WHAT_FITS: &str =
    "A function like this would run, in a file or package whose path names its \
day, such as src/day01.rs:

    fn part1(input: &str) -> usize {
        input.lines().count()
    }";

/// A project whose variants have been found.
pub(crate) struct Opened {
    /// As the user has named it.
    pub(crate) path: PathBuf,
    pub(crate) current: Roster,
    pub(crate) others: Vec<(Against, Roster)>,
    /// The days that do not compile, beside others that do.
    pub(crate) errors: Vec<String>,
    /// Where its inputs may be: in its own folder, or else in that of its workspace.
    pub(crate) homes: Vec<Home>,
    pub(crate) is_ours: bool,
    pub(crate) commit: Option<Commit>,
}

/// The project whose variants run, and its path. There is none if aoc-lab's own variants run.
pub(crate) fn read(
    choice: &Choice,
    progress: &dyn Progress,
) -> Result<Option<(PathBuf, Project)>, Error> {
    let is_asked_for = choice.project.is_some() || !choice.against.is_empty();
    let path = match locate::project(choice) {
        path if is_asked_for => path.unwrap_or(".".into()),
        Some(path) if !locate::is_aoc_lab(&path) => path,
        _ => return Ok(None),
    };
    let folder = Project::folder_at(&path)?;
    let project = Project::read(&folder, Tree::Working, choice.year, choice.trims, progress);
    let mut project = project.map_err(|cause| cannot("run it", &path, cause))?;
    if !is_asked_for && !locate::has_solvers(&project) {
        progress.note(&format!(
            "this project has no solver yet, so these are aoc-lab's own variants; \
             `aoc-lab list --crate {}` shows what would fit",
            shown(&path)
        ));
        return Ok(None);
    }
    project.admit(&choice.names);
    Ok(Some((path, project)))
}

pub(crate) fn unbuilt(path: &Path, project: &Project, current: Roster) -> Opened {
    Opened {
        path: path.to_owned(),
        current,
        others: Vec::new(),
        errors: Vec::new(),
        homes: homes(project, path),
        is_ours: project.is_ours(),
        commit: git::commit(&project.folder),
    }
}

pub(crate) fn open(
    path: &Path,
    project: &Project,
    choice: &Choice,
    scope: &Scope,
    progress: &dyn Progress,
) -> Result<Opened, Error> {
    let mut opened = unbuilt(path, project, Roster::default());
    match choice.is_for_list.then(|| Roster::without_a_build(project, scope)).flatten() {
        Some(roster) => opened.current = roster,
        None => opened.build(project, choice, scope, progress)?,
    }

    if let Some((what, cause)) = trouble(project, &opened.current, choice.is_for_list) {
        let error = cannot(&what, path, cause);
        let has_lost_a_day = opened.others.iter().any(|(_, other)| !other.found.is_empty());
        let is_explained = choice.is_for_list && !opened.current.days.is_empty();
        if !opened.current.complaints.is_empty() {
            opened.errors.insert(0, error.to_string());
        } else if !has_lost_a_day && !is_explained {
            return Err(error);
        }
    }
    Ok(opened)
}

impl Opened {
    fn build(
        &mut self,
        project: &Project,
        choice: &Choice,
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let is_history =
            choice.against.len() > 1 || choice.against.iter().any(|it| against::is_range(it));
        if let Some(option) = choice.option_for_one_side.filter(|_| is_history) {
            return Err(Error::Refused(format!(
                "{option} takes one revision, not several or a range"
            )));
        }
        let others = against::resolve(&choice.against, project, scope, progress)?;
        let count = others.len();
        progress.begin("Building", if count > 1 { count + 1 } else { 0 });

        let unwritable = |cause| cannot("write there", &project.folder.join("target"), cause);
        let (store, _lock) = Store::open(&project.folder, progress).map_err(unwritable)?;
        let aim = if others.is_empty() { choice.aim } else { Aim::Compare };
        let builder =
            Builder { project, against: None, aim, scope, store: &Rc::new(store), progress };
        self.current =
            builder.build().map_err(|it| cannot("build it with Cargo", &self.path, it))?;
        if self.current.found.is_empty()
            && let Some(cause) = compile_errors(&self.current)
        {
            return Err(cannot("build it", &self.path, cause));
        }

        for (number, other) in others.into_iter().enumerate() {
            progress.step();
            if count > 1 {
                let Against { name, subject, .. } = &other.against;
                progress.note(&format!(
                    "building {} of {count}: {name} {}",
                    number + 1,
                    shown(subject)
                ));
            }
            let builder = Builder { against: Some(number), ..builder };
            let side = self.build_other(builder, other, choice, count > 1)?;
            self.others.push(side);
        }
        Ok(())
    }

    /// One that `is_among_many` stops nothing if it cannot be built, and is only marked.
    fn build_other(
        &mut self,
        builder: Builder,
        Other { mut against, source }: Other,
        choice: &Choice,
        is_among_many: bool,
    ) -> Result<(Against, Roster), Error> {
        let (folder, tree) = match &source {
            OtherSource::Folder(folder) => (folder, Tree::Working),
            OtherSource::Revision(revision) => {
                let home = builder.store.export();
                let export = Export::of(revision, &home);
                let export = export.map_err(|it| cannot("copy the revision there", &home, it))?;
                (&builder.project.folder, Tree::Revision(export))
            }
        };
        let mut project =
            match Project::read(folder, tree, self.current.year, choice.trims, builder.progress) {
                Ok(project) => project,
                Err(_) if is_among_many => {
                    against.trouble = Some("has no such project".to_owned());
                    return Ok((against, Roster::default()));
                }
                Err(cause) => return Err(cannot_compare(&self.path, &against.name, cause)),
            };
        project.admit(&choice.names);
        let roster = Builder { project: &project, ..builder }.build();
        let roster = roster.map_err(|cause| cannot("build it with Cargo", &self.path, cause))?;

        if is_among_many {
            against.trouble = match roster.found.iter().any(|it| builder.scope.wants_day(it.day)) {
                _ if !roster.complaints.is_empty() => Some("does not compile".to_owned()),
                false => Some("has no solver".to_owned()),
                true => None,
            };
        } else if let Some((what, cause)) = trouble(&project, &roster, false) {
            let error = cannot(&format!("{what} at {}", against.name), &self.path, cause);
            // The other side need not have the days that are asked for.
            if roster.found.is_empty() && roster.days.is_empty() {
                return Err(error);
            }
            self.errors.extend((!roster.complaints.is_empty()).then(|| error.to_string()));
        }
        Ok((against, roster))
    }
}

/// Where the inputs of a project may be, by way of the `path` that the user gave.
fn homes(project: &Project, path: &Path) -> Vec<Home> {
    let folder = locate::above(path, usize::from(path.ends_with(MANIFEST)));
    let cargo_aoc = project.cargo_aoc.first().map(|&package| &project.packages[package].folder);
    if let Some(package) = cargo_aoc.and_then(|it| it.strip_prefix(&project.folder).ok()) {
        return vec![Home::of_cargo_aoc(&folder.join(package))];
    }
    let root = &project.packages[0].root;
    let steps = project.folder.ancestors().position(|above| above == root).filter(|&it| it > 0);
    let folders = [folder.clone()].into_iter().chain(steps.map(|it| locate::above(&folder, it)));
    folders.map(|folder| Home::anywhere(&folder).preferring(project.inputs_read())).collect()
}

fn compile_errors(roster: &Roster) -> Option<String> {
    let errors = roster.complaints.trim_end();
    let remedy = left_out(roster).map(|note| format!("\n\n{note}")).unwrap_or_default();
    (!errors.is_empty()).then(|| format!("it does not compile\n\n{errors}{remedy}"))
}

/// Says which large files were not copied, if any.
pub(crate) fn left_out(roster: &Roster) -> Option<String> {
    let files = listed(roster.left_out.iter().take(PASSED_OVER_NAMED).map(shown), "and");
    let remedy = "if a solver needs such a file, write its whole name in a string of the code";
    (!files.is_empty()).then(|| format!("for its size, the lab's copy lacks {files}; {remedy}"))
}

/// What could not be done with a project, and why.
fn trouble(project: &Project, roster: &Roster, is_for_list: bool) -> Option<(String, String)> {
    if let Some(cause) = compile_errors(roster) {
        let is_in_part = !roster.found.is_empty() && !roster.broken_days.is_empty();
        let what = if is_in_part { days_in_words(&roster.broken_days) } else { "it".to_owned() };
        return Some((format!("build {what}"), cause));
    }
    let has_library = |&package: &usize| project.packages[package].library().is_some();
    let cause =
        if !roster.found.is_empty() || !roster.days.is_empty() && roster.passed_over.is_empty() {
            return None;
        } else if !project.cargo_aoc.iter().all(has_library) {
            "it has no library; cargo-aoc needs `aoc_lib!` in src/lib.rs".to_owned()
        } else if !project.cargo_aoc.is_empty() {
            "it has no #[aoc] function, or no `aoc_lib!` at the end of its library".to_owned()
        } else {
            let reasons: String = reasons(&roster.passed_over, is_for_list)
                .iter()
                .map(|line| format!("\n  {line}"))
                .collect();
            format!("no function fits{reasons}\n\n{WHAT_FITS}")
        };
    Some(("run it".to_owned(), cause))
}

/// A line for each function that is passed over, or only for the first few.
pub(crate) fn reasons(passed_over: &[PassedOver], names_all: bool) -> Vec<String> {
    let line = |PassedOver { function, place, reason, .. }: &PassedOver| {
        format!("passed over {function} at {}: {reason}", shown(place))
    };
    let named = if names_all { usize::MAX } else { PASSED_OVER_NAMED };
    let mut lines: Vec<String> = passed_over.iter().take(named).map(line).collect();
    if let more @ 1.. = passed_over.len() - lines.len() {
        lines.push(format!(
            "passed over {}, which `aoc-lab list` shows",
            counted(more, "more function")
        ));
    }
    lines
}
