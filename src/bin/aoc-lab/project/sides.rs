//! Building the sides of a command: the working tree, and all that `--against` names.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::build::{Aim, Builder};
use super::copy::export::Export;
use super::copy::range;
use super::copy::relevance::Subject;
use super::copy::revision::Revision;
use super::copy::store::Store;
use super::copy::tree::Tree;
use super::layout::Project;
use super::{Roster, troubles};
use crate::Error;
use crate::commit::{Against, Commit};
use crate::git;
use crate::progress::Progress;
use crate::scope::Scope;
use crate::text::{cannot, quoted, shown};

/// What a command wants of a project.
pub(crate) struct Request<'a> {
    /// The project's path, as the user has named it.
    pub(crate) path: &'a Path,
    pub(crate) against: &'a [String],
    /// The names that `--variant` gives.
    pub(crate) names: &'a [String],
    pub(crate) trims: bool,
    pub(crate) aim: Aim,
    /// Whether the variants are only to be listed, which seldom takes a build.
    pub(crate) is_for_list: bool,
    pub(crate) scope: &'a Scope,
    pub(crate) progress: &'a dyn Progress,
}

/// The variants of a project, and of all that it is held against.
#[derive(Default)]
pub(crate) struct Sides {
    /// The project's path, as the user has named it.
    pub(crate) path: PathBuf,
    pub(crate) commit: Option<Commit>,
    pub(crate) current: Roster,
    pub(crate) others: Vec<(Against, Roster)>,
    /// The errors of the days that do not compile, while others do.
    pub(crate) errors: Vec<String>,
}

/// Where the code of another side comes from.
enum Source {
    Folder(PathBuf),
    Revision(Revision),
}

impl Request<'_> {
    /// Finds the variants of `project` and of the other sides, or says why there are none.
    pub(crate) fn sides(&self, project: &Project) -> Result<Sides, Error> {
        let listed = self.is_for_list.then(|| Roster::without_a_build(project, self.scope));
        let mut sides = match listed.flatten() {
            Some(current) => Sides { current, ..Sides::default() },
            None => self.build(project)?,
        };
        sides.path = self.path.to_owned();
        sides.commit = git::head(&project.folder);
        let Some((what, cause)) = troubles::of(project, &sides.current, self.is_for_list) else {
            return Ok(sides);
        };
        let error = cannot(&what, self.path, cause);
        let Roster { found, days, complaints, .. } = &sides.current;
        let is_listed = self.is_for_list && !days.is_empty();
        // A day that only the other side has was lost, which the gate must be able to report.
        let has_lost_a_day = sides.others.iter().any(|(_, other)| !other.found.is_empty());
        if !complaints.is_empty() && !found.is_empty() || self.is_for_list && !is_listed {
            sides.errors.insert(0, error.to_string());
        } else if !complaints.is_empty() || !has_lost_a_day && !is_listed {
            return Err(error);
        }
        Ok(sides)
    }

    fn build(&self, project: &Project) -> Result<Sides, Error> {
        let Self { scope, progress, .. } = *self;
        let others = self.others(project)?;
        let count = others.len();
        progress.begin("Building", if count > 1 { count + 1 } else { 0 });
        let unwritable = |cause| cannot("write there", &project.folder.join("target"), cause);
        let (store, _lock) = Store::open(&project.folder, progress).map_err(unwritable)?;
        let aim = if count == 0 { self.aim } else { Aim::Compare };
        let store = &Rc::new(store);
        let builder = Builder { project, against: None, aim, scope, store, progress };
        let compile = |builder: Builder| {
            builder.build().map_err(|cause| cannot("build it with Cargo", self.path, cause))
        };
        let mut sides = Sides { current: compile(builder)?, ..Sides::default() };
        if sides.current.found.is_empty() && !sides.current.complaints.is_empty() {
            return Ok(sides);
        }
        let year = sides.current.year;
        for (number, (mut against, source)) in others.into_iter().enumerate() {
            progress.step();
            if count > 1 {
                let (name, subject) = (&against.name, shown(&against.subject));
                progress.note(&format!("building {} of {count}: {name} {subject}", number + 1));
            }
            let (folder, tree) = match source {
                Source::Folder(folder) => (folder, Tree::Working),
                Source::Revision(revision) => {
                    let export = Export::of(&revision, &store.export(), progress);
                    let failed = |cause| cannot("copy the revision there", &store.export(), cause);
                    (project.folder.clone(), Tree::Revision(export.map_err(failed)?))
                }
            };
            // One of several sides stops nothing if it cannot be built, and is only marked.
            let mut other = match Project::read(&folder, tree, year, self.trims, progress) {
                Ok(other) => other,
                Err(cause) if count == 1 => return Err(self.cannot_compare(&against.name, cause)),
                Err(_) => {
                    against.trouble = Some("has no such project".to_owned());
                    sides.others.push((against, Roster::default()));
                    continue;
                }
            };
            other.admit(self.names);
            let roster = compile(Builder { project: &other, against: Some(number), ..builder })?;
            let compiles = roster.complaints.is_empty();
            if count > 1 {
                let has_solver = roster.found.iter().any(|found| scope.wants_day(found.day));
                let trouble = if compiles { "has no solver" } else { "does not compile" };
                against.trouble = (!compiles || !has_solver).then(|| trouble.to_owned());
            } else if let Some((what, cause)) = troubles::of(&other, &roster, false) {
                let error = cannot(&format!("{what} at {}", against.name), self.path, cause);
                // The other side need not have the days that are asked for.
                if roster.found.is_empty() && roster.days.is_empty() {
                    return Err(error);
                }
                sides.errors.extend((!compiles).then(|| error.to_string()));
            }
            sides.others.push((against, roster));
        }
        Ok(sides)
    }

    /// What `--against` names: folders first, and then revisions in the order of history.
    fn others(&self, project: &Project) -> Result<Vec<(Against, Source)>, Error> {
        let side = |name: String, revision: Revision| {
            let subject = revision.subject.clone();
            let against = Against { name, is_revision: true, subject, trouble: None };
            (against, Source::Revision(revision))
        };
        let mut others = Vec::new();
        for name in self.against {
            if range::is_range(name) {
                let steps = range::steps(name, &self.subject(project), self.progress);
                let steps = steps.map_err(|cause| self.cannot_compare(name, cause))?;
                others.extend(steps.into_iter().map(|it| side(it.short_name.clone(), it)));
                continue;
            }
            // A revision wins over a folder of the same name.
            others.push(match Revision::find(&project.folder, name) {
                Ok(revision) => side(shown(name), revision),
                Err(_) if Path::new(name).exists() => {
                    let against = Against { name: shown(name), ..Against::default() };
                    (against, Source::Folder(Project::folder_at(name.as_ref())?))
                }
                Err(cause) => return Err(self.cannot_compare(name, cause)),
            });
        }
        let identity = |(_, source): &(_, Source)| match source {
            Source::Folder(folder) => folder.display().to_string(),
            Source::Revision(revision) => revision.commit.clone(),
        };
        others.sort_by_cached_key(|other| match &other.1 {
            Source::Folder(_) => (0, identity(other)),
            Source::Revision(revision) => (revision.depth(), identity(other)),
        });
        others.dedup_by_key(|other| identity(other));
        Ok(others)
    }

    /// The chosen days of `project`, which a range follows.
    fn subject<'p>(&self, project: &'p Project) -> Subject<'p> {
        let plain = project.solvers.iter().map(|solver| &solver.origin);
        let origins = plain.chain(project.attributed.iter().map(|function| &function.origin));
        let chosen = origins.filter(|origin| self.scope.wants_day(origin.day));
        let (mut days, files): (Vec<_>, _) = chosen.map(|it| (it.day, it.file.clone())).unzip();
        days.extend(self.scope.days.iter().flat_map(|days| &days.numbers));
        Subject::new(&project.folder, project.year, days, files)
    }

    fn cannot_compare(&self, name: &str, cause: String) -> Error {
        cannot(&format!("compare it against {}", quoted(name)), self.path, cause)
    }
}
