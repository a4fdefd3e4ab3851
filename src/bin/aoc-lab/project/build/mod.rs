//! Building the workers of a project, and learning from them which variants it has.

pub(crate) mod cargo;
mod edits;
pub(crate) mod glue;
pub(crate) mod manifest;
mod workspace;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::rc::Rc;

use self::cargo::{Cargo, Program};
use self::workspace::Workspace;
use crate::Part;
use crate::lab::{PassedOver, Side};
use crate::progress::Progress;
use crate::project::Found;
use crate::project::copy::snapshot::Snapshot;
use crate::project::copy::store::Store;
use crate::project::find::{self, Solver};
use crate::project::layout::{Project, TargetId};
use crate::scope::Scope;
use crate::worker::Launch;
use crate::worker::child::protocol::CALL;

pub(crate) struct Builder<'a> {
    pub(crate) project: &'a Project,
    pub(crate) side: Side,
    /// Whether there is another side. Each crate is then compiled as one unit, because how it is
    /// split into several depends on all of its code, and changes the speed of untouched parts.
    pub(crate) is_compared: bool,
    pub(crate) scope: &'a Scope,
    pub(crate) store: &'a Store,
    pub(crate) progress: &'a dyn Progress,
}

/// What came of building the days that are asked for.
#[derive(Default)]
pub(crate) struct Built {
    pub(crate) year: Option<u16>,
    /// Those that are not asked for too.
    pub(crate) days: BTreeSet<u8>,
    pub(crate) found: Vec<Found>,
    pub(crate) passed_over: Vec<PassedOver>,
    /// The days that do not compile, as far as they are known, and the errors.
    pub(crate) broken_days: BTreeSet<u8>,
    pub(crate) complaints: String,
}

/// A program that has been built, with all that it takes to build it again.
pub(crate) struct Worker {
    launch: Launch,
    program: Program,
    snapshot: Snapshot,
    /// It turns overflow checks on.
    checking: Cargo,
    checked: OnceCell<Option<PathBuf>>,
}

impl Builder<'_> {
    pub(crate) fn build(&self) -> io::Result<Built> {
        let project = self.project;
        let mut built = Built { year: project.year, ..Built::default() };
        for &package in &project.cargo_aoc {
            self.build_cargo_aoc(package, &mut built)?;
        }
        let mut by_root: BTreeMap<&PathBuf, Vec<&Solver>> = BTreeMap::new();
        for placed in &project.solvers {
            by_root.entry(&project.packages[placed.origin.package].root).or_default().push(placed);
        }
        project.misfits.iter().for_each(|misfit| self.pass_over(misfit, &mut built));
        let mut present = Vec::new();
        for mut solvers in by_root.into_values() {
            let packages = BTreeSet::from_iter(solvers.iter().map(|placed| placed.origin.package));
            built.days.extend(
                solvers
                    .extract_if(.., |it| !self.scope.wants_day(it.origin.day))
                    .map(|it| it.origin.day),
            );
            if !solvers.is_empty() {
                present.extend(self.build_plain(&Vec::from_iter(packages), solvers, &mut built)?);
            }
        }
        for (placed, worker) in &present {
            let name = placed.name_among(&Vec::from_iter(present.iter().map(|it| it.0)));
            let place = Some(project.place(&placed.origin));
            built.found.push(Found {
                name,
                place,
                ..found(placed.origin.day, placed.part, worker, &placed.id)
            });
        }
        built.days.extend(built.found.iter().map(|found| found.day));
        Ok(built)
    }

    fn build_cargo_aoc(&self, package: usize, built: &mut Built) -> io::Result<()> {
        if self.project.packages[package].library().is_none() {
            return Ok(());
        }
        let mut workspace = self.prepare(&[package])?;
        let Some(worker) =
            self.workers(&mut workspace, &[(package, 0)], built)?.into_values().next()
        else {
            return Ok(());
        };
        let (year, listed) = workspace.cargo_aoc_list();
        built.year = year.or(built.year);
        for (number, listed) in listed.into_iter().enumerate() {
            let function = self.project.attributed.iter().find(|it| {
                (it.origin.day, it.part.number(), &it.name)
                    == (listed.day, listed.part, &listed.name)
            });
            let place = function.map(|it| self.project.place(&it.origin));
            let part = if listed.part == 1 { Part::One } else { Part::Two };
            let found = found(listed.day, part, &worker, &format!("{number:04}"));
            built.found.push(Found { name: listed.name, place, ..found });
        }
        Ok(())
    }

    /// Builds the likeliest target of each solver, and for those that are not in it, the next.
    fn build_plain<'p>(
        &'p self,
        packages: &[usize],
        mut solvers: Vec<&'p Solver>,
        built: &mut Built,
    ) -> io::Result<Vec<(&'p Solver, Rc<Worker>)>> {
        let mut workspace = self.prepare(packages)?;
        let mut present: Vec<(&Solver, Rc<Worker>)> = Vec::new();
        for attempt in 0.. {
            let target_of =
                |placed: &Solver| self.project.targets_of(&placed.origin).get(attempt).copied();
            let is_in_use = |placed: &Solver| {
                present.iter().any(|(other, _)| other.origin.file == placed.origin.file)
            };
            for placed in solvers.extract_if(.., |it| target_of(it).is_none() || is_in_use(it)) {
                self.pass_over(&workspace.refusal(placed).unwrap_or(placed.left_out()), built);
            }
            let wanted = BTreeSet::from_iter(solvers.iter().filter_map(|placed| target_of(placed)));
            if wanted.is_empty() {
                break;
            }
            let workers = self.workers(&mut workspace, &Vec::from_iter(wanted), built)?;
            let calls =
                workers.values().map(|worker| worker.calls()).collect::<io::Result<String>>()?;
            for placed in std::mem::take(&mut solvers) {
                match (
                    target_of(placed).and_then(|target| workers.get(&target)),
                    workspace.refusal(placed),
                ) {
                    (None, _) => built.broken_days.extend([placed.origin.day]),
                    (Some(_), Some(misfit)) => self.pass_over(&misfit, built),
                    (Some(worker), _) if calls.contains(&placed.id) => {
                        present.push((placed, worker.clone()))
                    }
                    (Some(_), _) => solvers.push(placed),
                }
            }
        }
        Ok(present)
    }

    fn prepare(&self, packages: &[usize]) -> io::Result<Workspace<'_>> {
        let mut workspace = Workspace::prepare(self.project, packages, self.side, self.store)?;
        for &package in packages.iter().filter(|_| self.is_compared) {
            workspace.cargo.set(&self.project.packages[package].name, "codegen-units=1");
        }
        Ok(workspace)
    }

    /// The workers of those `wanted` targets that compile.
    fn workers(
        &self,
        workspace: &mut Workspace,
        wanted: &[TargetId],
        built: &mut Built,
    ) -> io::Result<BTreeMap<TargetId, Rc<Worker>>> {
        let output = workspace.build(wanted, self.progress)?;
        let Workspace { snapshot, root, .. } = &*workspace;
        let mut checking = workspace.cargo.clone();
        for package in self.project.packages.iter().filter(|package| package.root == *root) {
            for setting in ["overflow-checks=true", "debug=1", "strip=false"] {
                checking.set(&package.name, setting);
            }
        }

        let mut workers = BTreeMap::new();
        for &id in wanted {
            let program = workspace.programs[&id].clone();
            let Some(path) = output.programs.get(&program.name) else { continue };
            let own_folder = &self.project.packages[id.0].folder;
            let (folder, mut variables) =
                (snapshot.copy_of(own_folder), cargo::variables(own_folder));
            variables.push(("CARGO_MANIFEST_DIR".into(), folder.clone().into()));
            let launch = Launch {
                program: self.store.keep(path)?,
                variables,
                folder: Some(folder),
                ..Launch::default()
            };
            let (snapshot, checking, checked) =
                (snapshot.clone(), checking.clone(), OnceCell::new());
            workers.insert(id, Rc::new(Worker { launch, program, snapshot, checking, checked }));
        }
        if workers.len() < wanted.len() {
            // Without the snapshot's own folder, a path in it is that of the original.
            built.complaints += &output.complaints.replace(&*snapshot.top().to_string_lossy(), "");
            built.complaints += "\n";
        }
        Ok(workers)
    }

    fn pass_over(&self, misfit: &find::Misfit, built: &mut Built) {
        let find::Origin { day, function, .. } = misfit.origin.clone();
        let (place, reason) = (self.project.place(&misfit.origin), misfit.reason.clone());
        built.passed_over.extend(self.scope.wants_day(day).then_some(PassedOver {
            day,
            function,
            place,
            reason,
            wrapper: misfit.wrapper.clone(),
        }));
    }
}

impl Worker {
    /// The names of the calls that it has.
    fn calls(&self) -> io::Result<String> {
        let output =
            Command::new(&self.launch.program).env_remove(CALL).stdin(Stdio::null()).output()?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// This program with overflow checks in the project's own code, and the folder of that code.
    /// It is built when it is first needed, unless the code has been edited since.
    pub(crate) fn checked(
        &self,
        store: &Store,
        progress: &dyn Progress,
    ) -> Option<(PathBuf, PathBuf)> {
        let build = || {
            let _lock = store.lock(progress).ok().filter(|_| self.snapshot.is_intact())?;
            let output = self.checking.build(&[&self.program], progress).ok()?;
            store.keep(output.programs.get(&self.program.name)?).ok()
        };
        let program = self.checked.get_or_init(|| {
            build().or_else(|| {
                progress.warn(
                    "cannot tell whether a variant overflows: the code has changed \
                     meanwhile, or does not build with overflow checks",
                );
                None
            })
        });
        program.clone().zip(self.checking.manifest.parent().map(PathBuf::from))
    }
}

fn found(day: u8, part: Part, worker: &Rc<Worker>, call: &str) -> Found {
    let mut launch = worker.launch.clone();
    launch.variables.push((CALL.into(), call.into()));
    Found { day, part, name: None, place: None, launch, worker: Some(worker.clone()) }
}
