//! Building the workers of a project, and learning from them which variants it has.
//!
//! | Step | File | It rests on |
//! |---|---|---|
//! | Choose what to build | this one | `program.rs` |
//! | Copy a workspace with our additions | `workspace.rs` | `edits.rs`, `glue.rs`, `manifest.rs` |
//! | Have Cargo build it | `invocation.rs` | `rustc_wrapper.rs`, `messages.rs` |
//! | Mend the additions, and build again | `workspace.rs` | `rejections.rs`, `attributes.rs` |
//! | Use the result | `worker.rs` | `roster.rs` |
//! | Run the project's own tests | `suite.rs` | `harness.rs` |

mod attributes;
mod calling;
mod edits;
mod glue;
mod harness;
mod invocation;
mod manifest;
mod messages;
mod program;
mod rejections;
mod roster;
mod rustc_wrapper;
mod suite;
mod worker;
mod workspace;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use self::attributes::Listed;
use self::edits::Edits;
pub(crate) use self::roster::{Found, Roster};
pub(crate) use self::rustc_wrapper::{THIS_PROGRAM, wrap_compiler};
pub(crate) use self::suite::{TestScope, run_tests};
pub(crate) use self::worker::{Worker, compilers};
use self::workspace::{Unit, Workspace};
use super::cargo::MANIFEST;
use super::copy::store::{Store, update};
use super::find::{Access, Origin, Solver};
use super::layout::{Project, TargetId};
use crate::progress::Progress;
use crate::scope::Scope;
use crate::worker::CHILD_SOURCES;

/// What the workers are built for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Aim {
    #[default]
    Run,
    /// There is another side, so nothing but a day's own code may decide its speed.
    Compare,
    Profile,
}

#[derive(Clone, Copy)]
pub(crate) struct Builder<'a> {
    pub(crate) project: &'a Project,
    /// Its number among the other sides, if it is one.
    pub(crate) against: Option<usize>,
    pub(crate) aim: Aim,
    pub(crate) scope: &'a Scope,
    pub(crate) store: &'a Rc<Store>,
    pub(crate) progress: &'a dyn Progress,
}

impl<'a> Builder<'a> {
    pub(crate) fn build(&'a self) -> io::Result<Roster> {
        update(&self.store.worker().join(MANIFEST), manifest::of_worker())?;
        for (name, source) in CHILD_SOURCES {
            update(&self.store.worker().join(name), source)?;
        }
        let project = self.project;
        let mut roster = Roster::before_a_build(project, self.scope);
        for &package in &project.cargo_aoc {
            self.build_cargo_aoc(package, &mut roster)?;
        }
        let mut by_root: BTreeMap<&PathBuf, Vec<&Origin>> = BTreeMap::new();
        for origin in self.origins_to_build() {
            by_root.entry(&project.packages[origin.package].root).or_default().push(origin);
        }
        let mut present = Vec::new();
        for origins in by_root.values() {
            if origins.iter().any(|origin| self.scope.wants_day(origin.day)) {
                let packages = BTreeSet::from_iter(origins.iter().map(|origin| origin.package));
                present.extend(self.build_plain(&Vec::from_iter(packages), &mut roster)?);
            }
        }
        present.retain(|(solver, _)| roster.needs(solver));
        let all = Vec::from_iter(present.iter().map(|(solver, _)| *solver));
        for (solver, worker) in present {
            let launch = worker.launch_solver(solver);
            roster.add(Found { launch, worker: Some(worker), ..Found::of(project, solver, &all) });
        }
        roster.complaints = messages::screenful(&roster.complaints, "cargo build");
        Ok(roster)
    }

    /// The plain solvers, and the files that cannot be parsed, of which the compiler will say why.
    fn origins_to_build(&self) -> impl Iterator<Item = &'a Origin> + use<'a> {
        let unreadable = self.project.misfits.iter().filter(|misfit| misfit.is_unreadable);
        self.project.solvers.iter().map(|it| &it.origin).chain(unreadable.map(|it| &it.origin))
    }

    /// The same, with the `#[aoc]` functions.
    fn all_origins(&self) -> impl Iterator<Item = &'a Origin> + use<'a> {
        self.origins_to_build().chain(self.project.attributed.iter().map(|it| &it.origin))
    }

    fn build_cargo_aoc(&'a self, package: usize, roster: &mut Roster) -> io::Result<()> {
        if self.project.packages[package].library().is_none() {
            return Ok(());
        }
        let mut workspace = Workspace::prepare(self, &[package])?;
        let unit = |day| self.unit((package, 0), day);
        let units = |workspace: &Workspace| {
            let days = workspace.completed.iter().flat_map(|it| &it.parts).map(|it| it.day);
            BTreeSet::from_iter(days.filter(|&day| self.scope.wants_day(day)).map(unit))
        };
        // Only a build tells for sure which days there are, and any day will do for that.
        let mut expected = units(&workspace);
        expected.extend(expected.is_empty().then(|| unit(1)));
        let mut workers = workspace.build(&Vec::from_iter(expected.clone()))?;
        if workspace.complaints.is_empty() {
            workers.extend(workspace.build(&Vec::from_iter(&units(&workspace) - &expected))?);
        }

        let completed = workspace.completed.take().unwrap_or_default();
        roster.year = completed.year.or(roster.year);
        for listed in &completed.parts {
            roster.days.extend(workspace.complaints.is_empty().then_some(listed.day));
            let Some(worker) = workers.get(&unit(listed.day)) else { continue };
            let function = self.project.attributed.iter().find(|it| Listed::of(it) == *listed);
            let access = function.map_or(&Access::Argument, |it| &it.access);
            let description = function.map(|it| roster::described(self.project, it));
            roster.add(Found {
                name: listed.name.clone(),
                description: description.unwrap_or_default(),
                launch: worker.launch_attribute(&listed.listing().id, access),
                worker: Some(worker.clone()),
                ..Found::new(listed.day, listed.part())
            });
        }
        roster.add_troubles(workspace.complaints, workspace.left_out);
        Ok(())
    }

    /// Builds the likeliest target of each solver, and for those that are not in it, the next.
    fn build_plain(
        &'a self,
        packages: &[usize],
        roster: &mut Roster,
    ) -> io::Result<Vec<(&'a Solver, Rc<Worker>)>> {
        let project = self.project;
        let mut workspace = Workspace::prepare(self, packages)?;
        let is_wanted = |origin: &Origin| {
            packages.contains(&origin.package) && self.scope.wants_day(origin.day)
        };
        let mut open = Vec::from_iter(project.solvers.iter().filter(|it| is_wanted(&it.origin)));
        let mut unreadable = Vec::from_iter(
            project.misfits.iter().filter(|it| it.is_unreadable && is_wanted(&it.origin)),
        );
        let mut present: Vec<(&Solver, Rc<Worker>)> = Vec::new();
        for attempt in 0.. {
            let unit_of = |origin: &Origin| {
                Some(self.unit(*project.targets_of(origin).get(attempt)?, origin.day))
            };
            // A file that is a part of one crate is not looked for in another.
            let is_lost = |solver: &mut &Solver| {
                unit_of(&solver.origin).is_none()
                    || present.iter().any(|(other, _)| other.origin.file == solver.origin.file)
            };
            for solver in open.extract_if(.., is_lost) {
                roster
                    .pass_over(project, &workspace.rejection(solver).unwrap_or(solver.left_out()));
            }
            let origins =
                open.iter().map(|it| &it.origin).chain(unreadable.iter().map(|it| &it.origin));
            let workers = workspace
                .build(&Vec::from_iter(BTreeSet::from_iter(origins.filter_map(unit_of))))?;
            let worker_of = |origin| workers.get(&unit_of(origin)?);
            let calls = workers.values().map(|it| it.calls()).collect::<io::Result<String>>()?;

            for misfit in unreadable.drain(..) {
                match (unit_of(&misfit.origin), worker_of(&misfit.origin)) {
                    (Some(_), None) => drop(roster.broken_days.insert(misfit.origin.day)),
                    _ => roster.pass_over(project, misfit),
                }
            }
            for solver in std::mem::take(&mut open) {
                match (worker_of(&solver.origin), workspace.rejection(solver)) {
                    (None, _) => drop(roster.broken_days.insert(solver.origin.day)),
                    (Some(_), Some(misfit)) => roster.pass_over(project, &misfit),
                    (Some(worker), None) if calls.contains(&solver.id) => {
                        present.push((solver, worker.clone()))
                    }
                    (Some(_), None) => open.push(solver),
                }
            }
            if open.is_empty() {
                break;
            }
        }
        roster.add_troubles(workspace.complaints, workspace.left_out);
        Ok(present)
    }

    /// How `target` is built for `day`. A day gets a worker of its own where it is compared, since
    /// a second caller of a function changes how that is inlined into the first. It also does where
    /// it is the only day that is asked for, since that compiles sooner.
    fn unit(&self, target: TargetId, day: u8) -> Unit {
        let is_library = self.project.target(target).1.is_library();
        let is_in_it = |origin: &Origin| self.project.targets_of(origin).contains(&target);
        let has_other_days = || self.all_origins().any(|it| it.day != day && is_in_it(it));
        let is_wanted_alone = self.aim == Aim::Compare || self.scope.only_day().is_some();
        (target, (is_wanted_alone && (is_library || has_other_days())).then_some(day))
    }

    /// Keeps the functions that the chosen calls name from being inlined into the worker.
    fn keep_solvers_apart(&self, edits: &mut Edits<'a>) {
        let project = self.project;
        let calls = project.solvers.iter().map(|it| (&it.origin, format!("{} from_str", it.call)));
        let attributed =
            project.attributed.iter().map(|it| (&it.origin, it.origin.function.clone()));
        for (origin, call) in calls.chain(attributed).filter(|it| self.scope.wants_day(it.0.day)) {
            let names = Vec::from_iter(call.split(|c: char| !c.is_alphanumeric() && c != '_'));
            edits.keep_apart(&project.tree, &origin.file, &names);
        }
    }
}
