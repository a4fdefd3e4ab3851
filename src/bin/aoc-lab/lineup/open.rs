//! From `--crate` and `--against` to the variants of both sides, or to why there are none.

use std::path::{Path, PathBuf};

use super::Choice;
use crate::Error;
use crate::files::Home;
use crate::lab::{Against, Commit, PassedOver, Side};
use crate::progress::Progress;
use crate::project::build::{Builder, Built, cargo};
use crate::project::copy::git::{self, Revision};
use crate::project::copy::store::Store;
use crate::project::copy::tree::Tree;
use crate::project::find::names;
use crate::project::layout::Project;
use crate::project::package::MANIFEST;
use crate::scope::Scope;
use crate::text::{cannot, counted, days_in_words, quoted, shown};

/// The most functions that a message names among those passed over.
const PASSED_OVER_NAMED: usize = 5;
const WHAT_FITS: &str =
    "A function like this would run, in a file or package whose path names its \
day, such as src/day01.rs:

    fn part1(input: &str) -> usize {
        input.lines().count()
    }";

/// A project whose workers are built.
pub(super) struct Opened {
    pub(super) current: Built,
    pub(super) other: Option<(Against, Built)>,
    /// The days that do not compile, beside others that do.
    pub(super) errors: Vec<String>,
    pub(super) home: Home,
    pub(super) is_ours: bool,
    pub(super) commit: Option<Commit>,
    pub(super) compiler: String,
    pub(super) store: Store,
}

enum Other {
    Revision(Revision),
    Folder(PathBuf),
}

pub(super) fn open(
    path: &Path,
    choice: &Choice,
    scope: &Scope,
    progress: &dyn Progress,
) -> Result<Opened, Error> {
    let folder = Project::folder_at(path)?;
    let project = Project::read(&folder, Tree::Working, choice.year, false, progress);
    let project = project.map_err(|cause| cannot("run it", path, cause))?;
    let other = choice.against.as_ref().map(|name| find_other(&folder, name).map(|it| (name, it)));
    let other = other.transpose()?;

    progress.begin("Building", 0);
    let unwritable = |cause| cannot("write there", &folder.join("target"), cause);
    let (store, _lock) = Store::open(&folder, progress).map_err(unwritable)?;
    let mut sides = Sides { path, choice, scope, store: &store, progress, errors: Vec::new() };
    let current = sides.build(&project, None)?;
    let other = other.map(|(name, other)| sides.build_other(name, other, &folder, current.year));
    let (other, errors) = (other.transpose()?, sides.errors);

    Ok(Opened {
        current,
        other,
        errors,
        home: home(&project, path),
        is_ours: project.is_ours(),
        commit: git::commit(&folder),
        compiler: cargo::compiler(&folder).unwrap_or_default(),
        store,
    })
}

/// What the builds of both sides share.
struct Sides<'a> {
    path: &'a Path,
    choice: &'a Choice,
    scope: &'a Scope,
    store: &'a Store,
    progress: &'a dyn Progress,
    errors: Vec<String>,
}

impl Sides<'_> {
    /// Fails if there is nothing to run. `against` names the project if it is the other side.
    fn build(&mut self, project: &Project, against: Option<&Against>) -> Result<Built, Error> {
        let Self { path, choice, scope, store, progress, .. } = *self;
        let side = if against.is_some() { Side::Other } else { Side::Current };
        let is_compared = choice.against.is_some();
        let built = Builder { project, side, is_compared, scope, store, progress }.build();
        let built = built.map_err(|cause| cannot("build it with Cargo", path, cause))?;

        let Some((what, cause)) = trouble(project, &built, choice.is_for_list) else {
            return Ok(built);
        };
        let at = against.map(|against| format!(" at {}", against.name)).unwrap_or_default();
        let error = cannot(&format!("{what}{at}"), path, cause);
        // The other side need not have the days that are asked for.
        if built.found.is_empty() && (side == Side::Current || built.days.is_empty()) {
            return Err(error);
        }
        self.errors.extend((!built.complaints.is_empty()).then(|| error.to_string()));
        Ok(built)
    }

    fn build_other(
        &mut self,
        name: &str,
        other: Other,
        own: &Path,
        year: Option<u16>,
    ) -> Result<(Against, Built), Error> {
        let against = Against {
            name: shown(name),
            is_revision: matches!(other, Other::Revision(_)),
            ..Against::default()
        };
        let project = match other {
            Other::Revision(revision) => {
                let tree = Tree::Revision(revision.export(&self.store.export())?);
                Project::read(own, tree, year, false, self.progress)
            }
            Other::Folder(folder) => {
                Project::read(&folder, Tree::Working, year, false, self.progress)
            }
        };
        let project = project.map_err(|cause| cannot_compare(self.path, name, cause))?;
        let built = self.build(&project, Some(&against))?;
        Ok((against, built))
    }
}

/// Where the inputs of a project are, by way of the `path` that the user gave.
fn home(project: &Project, path: &Path) -> Home {
    let folder = if path.ends_with(MANIFEST) { path.parent().unwrap_or(path) } else { path };
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let cargo_aoc = project.cargo_aoc.first().map(|&package| &project.packages[package].folder);
    match cargo_aoc.and_then(|package| package.strip_prefix(&project.folder).ok()) {
        Some(package) => Home::of_cargo_aoc(&folder.join(package)),
        None => Home::anywhere(folder),
    }
}

/// A revision wins over a folder of the same name.
fn find_other(folder: &Path, name: &str) -> Result<Other, Error> {
    match Revision::find(folder, name) {
        Ok(revision) => Ok(Other::Revision(revision)),
        Err(_) if Path::new(name).exists() => Project::folder_at(name.as_ref()).map(Other::Folder),
        Err(cause) => Err(cannot_compare(folder, name, cause)),
    }
}

fn cannot_compare(path: &Path, name: &str, cause: String) -> Error {
    cannot(&format!("compare it against {}", quoted(name)), path, cause)
}

/// What could not be done with a project, and why.
fn trouble(project: &Project, built: &Built, is_for_list: bool) -> Option<(String, String)> {
    if !built.complaints.is_empty() {
        let is_in_part = !built.found.is_empty() && !built.broken_days.is_empty();
        let what = if is_in_part { days_in_words(&built.broken_days) } else { "it".to_owned() };
        let cause = format!("it does not compile\n\n{}", built.complaints.trim_end());
        return Some((format!("build {what}"), cause));
    }
    let has_library = |&package: &usize| project.packages[package].library().is_some();
    let cause = if !built.found.is_empty() || !built.days.is_empty() && built.passed_over.is_empty()
    {
        return None;
    } else if !project.cargo_aoc.iter().all(has_library) {
        "it has no library; cargo-aoc needs `aoc_lib!` in src/lib.rs".to_owned()
    } else if !project.cargo_aoc.is_empty() {
        "it has no #[aoc] function, or no `aoc_lib!` at the end of its library".to_owned()
    } else {
        let reasons: String = reasons(&built.passed_over, is_for_list)
            .iter()
            .map(|line| format!("\n  {line}"))
            .collect();
        format!("no function fits{reasons}\n\n{WHAT_FITS}")
    };
    Some(("run it".to_owned(), cause))
}

/// A line for each function that is passed over, or only for the first few.
pub(super) fn reasons(passed_over: &[PassedOver], names_all: bool) -> Vec<String> {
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

/// The project that the current folder is in, as a relative path. It may be a folder of crates.
pub(super) fn nearest_project() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let is_days_crate = |entry: std::fs::DirEntry| {
        names::day_in(&entry.file_name().to_string_lossy()).is_some()
            && entry.path().join(MANIFEST).exists()
    };
    let steps = here.ancestors().position(|folder| folder.join(MANIFEST).exists());
    match steps.or_else(|| here.read_dir().ok()?.flatten().any(is_days_crate).then_some(0))? {
        0 => Some(".".into()),
        steps => Some(std::iter::repeat_n("..", steps).collect()),
    }
}

/// Whether `path` holds solvers that could be run, and is not aoc-lab. Nothing is built.
pub(super) fn has_solvers(path: &Path) -> bool {
    let Ok(folder) = Project::folder_at(path) else { return false };
    let project = Project::read(&folder, Tree::Working, None, false, &());
    project.is_ok_and(|project| project.fits() && !project.is_ours())
}
