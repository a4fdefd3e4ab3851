//! One workspace of a project, copied, and built until all of our additions fit.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use super::attributes::Completed;
use super::edits::Edits;
use super::glue::{self, Listing};
use super::invocation::{Cargo, needed};
use super::messages::Messages;
use super::program::{Program, programs};
use super::rejections::Rejections;
use super::suite::Suite;
use super::worker::{Blueprint, Worker};
use super::{Aim, Builder, calling, manifest};
use crate::git;
use crate::project::cargo::{Config, TargetKind, existing};
use crate::project::copy::reach::Reach;
use crate::project::copy::snapshot::Snapshot;
use crate::project::copy::store::update;
use crate::project::digest;
use crate::project::find::{Misfit, Origin, Solver};
use crate::project::layout::TargetId;
use crate::worker::ATTRIBUTE_SOURCE;

/// A target, and its day if it is built for that alone.
pub(super) type Unit = (TargetId, Option<u8>);

pub(super) struct Workspace<'b> {
    builder: &'b Builder<'b>,
    programs: BTreeMap<TargetId, Program>,
    solvers: Vec<&'b Solver>,
    /// The folders of its packages.
    folders: Vec<PathBuf>,
    cargo: Cargo,
    suite: Rc<Suite>,
    rejections: Rejections,
    /// Only a cargo-aoc crate has this.
    pub(super) completed: Option<Completed>,
    pub(super) left_out: Vec<PathBuf>,
    /// The errors of the units that did not compile.
    pub(super) complaints: Vec<String>,
}

impl<'b> Workspace<'b> {
    /// Copies these `packages`, which share a workspace.
    pub(super) fn prepare(builder: &'b Builder<'b>, packages: &[usize]) -> io::Result<Self> {
        let Builder { project, store, .. } = *builder;
        let first = &project.packages[packages[0]];
        let is_here = |origin: &&Origin| packages.contains(&origin.package);
        let solvers = Vec::from_iter(project.solvers.iter().filter(|it| is_here(&&it.origin)));
        let origins = Vec::from_iter(builder.all_origins().filter(is_here));
        let programs = programs(project, packages, &origins);

        // aoc-runner keeps only one list for a workspace, so each of its crates gets a copy.
        let name = digest((&first.root, first.uses_cargo_aoc.then_some(&first.folder)));
        let site = store.site(builder.against, &name)?;
        let mut edits = Edits::for_workers(project, &programs, &solvers);
        if builder.aim == Aim::Profile {
            builder.keep_solvers_apart(&mut edits);
        }
        let mut edited = edits.apply(&project.tree);
        edited.extend(manifest::edited(
            project,
            packages,
            &programs,
            &site.glue(),
            &store.worker(),
        ));

        let top = git::repository(existing(&first.root)).unwrap_or(first.root.clone());
        let reach = Reach { tree: &project.tree, root: &first.root, top: &top };
        let folders =
            Vec::from_iter(packages.iter().map(|&it| project.packages[it].folder.clone()));
        let needed = needed(&reach, &folders);
        let mut cargo = Cargo {
            snapshot: Snapshot::take(site, &reach, &needed, &edited)?,
            root: first.root.clone(),
            top,
            store: store.clone(),
            // The variants of aoc-lab need nothing of its command line, which is slow to build.
            options: Vec::from_iter(first.is_ours().then(|| "--no-default-features".into())),
            is_revision: project.tree.commit().is_some(),
            is_for_a_profiler: builder.aim == Aim::Profile,
        };
        for &package in packages.iter().filter(|_| builder.aim == Aim::Compare) {
            // How a crate is split into several units depends on all of its code, so an edit to one
            // variant could change the speed of the others.
            cargo.set(&project.packages[package].name, "codegen-units=1");
        }
        let completed = first.uses_cargo_aoc.then(|| {
            let last = || Completed::read(&cargo.snapshot.copy_of(&first.root));
            let in_source = project.attributed.iter().filter(|it| is_here(&&it.origin));
            let last = (!project.are_attributed_certain).then(last).flatten();
            last.unwrap_or_else(|| Completed::expected(in_source))
        });
        Ok(Self {
            builder,
            programs,
            solvers,
            rejections: Rejections::saved(&cargo, &folders),
            suite: Rc::new(Suite::new(project, packages, &origins)),
            folders,
            cargo,
            completed,
            left_out: needed.left_out,
            complaints: Vec::new(),
        })
    }

    /// The workers of those `units` that compile.
    pub(super) fn build(&mut self, units: &[Unit]) -> io::Result<BTreeMap<Unit, Rc<Worker>>> {
        // Units with the calls of all their days are built by one Cargo, side by side, unless their
        // packages differ in their toolchains or their configurations.
        let mut batches: BTreeMap<_, Vec<Unit>> = BTreeMap::new();
        for &unit @ (target, alone) in units {
            let source = Config::source(&self.builder.project.target(target).0.folder);
            batches.entry((source, alone.and(Some(unit)))).or_default().push(unit);
        }
        let mut workers = BTreeMap::new();
        let mut broken = Vec::new();
        for batch in batches.into_values() {
            // The other days of a crate that does not compile would give the same errors.
            if broken.contains(&batch[0].0) {
                continue;
            }
            let messages = self.compile(&batch)?;
            for unit in batch {
                match Worker::of(self.blueprint(unit), &messages)? {
                    Some(worker) => drop(workers.insert(unit, Rc::new(worker))),
                    None => broken.push(unit.0),
                }
            }
            // Without the folder of the copy, a path in it is that of the original.
            let top = self.cargo.snapshot.top();
            let complaints = messages.error_report().replace(&*top.to_string_lossy(), "");
            if !complaints.is_empty() && !self.complaints.contains(&complaints) {
                self.complaints.push(complaints);
            }
        }
        if self.complaints.is_empty() {
            self.rejections.save(&self.cargo, &self.folders)?;
        }
        Ok(workers)
    }

    /// Why a solver is passed over, if the compiler has rejected its call.
    pub(super) fn rejection(&self, solver: &Solver) -> Option<Misfit> {
        Some(solver.refused(self.rejections.of(&solver.id)?))
    }

    /// Runs Cargo, and again whenever that has shown that our additions must change.
    fn compile(&mut self, batch: &[Unit]) -> io::Result<Messages> {
        self.write_glue()?;
        loop {
            let cargo = &self.cargo;
            let programs = Vec::from_iter(batch.iter().map(|(target, _)| &self.programs[target]));
            let messages = match batch[0] {
                (_, Some(day)) => {
                    cargo.build_alone(programs[0], day..=day, None, self.builder.progress)?
                }
                (_, None) => cargo.build(&programs, self.builder.progress)?,
            };
            self.rejections.learn_from(&messages);
            if self.completed.is_some() {
                let listed = Completed::read(&cargo.snapshot.copy_of(&cargo.root));
                self.completed = listed.or(self.completed.take());
            }
            if !self.write_glue()? {
                return Ok(messages);
            }
        }
    }

    /// Writes the files that the edited sources include. Tells whether any has changed.
    fn write_glue(&self) -> io::Result<bool> {
        let folder = self.cargo.snapshot.site.glue();
        let adaptor = self.completed.as_ref().map(|_| folder.join("attribute.rs"));
        let mut files = Vec::from_iter(adaptor.clone().map(|it| (it, ATTRIBUTE_SOURCE.to_owned())));
        for solver in &self.solvers {
            let call = self.rejection(solver).is_none().then(|| calling::item(solver));
            files.push((folder.join(glue::call_file(&solver.id)), call.unwrap_or_default()));
        }
        for (&id, program) in &self.programs {
            let names = [&program.name, &program.crate_name];
            let counts_heap = names.iter().all(|name| self.rejections.of(name).is_none());
            let edition = self.builder.project.target(id).0.edition;
            let root = glue::root(&self.listings(id), adaptor.as_deref())
                + &glue::start(&program.is_started(), program.main, edition, counts_heap);
            files.push((folder.join(program.root_file()), root));
            if program.kind == TargetKind::Lib {
                let main = glue::program_for(&program.crate_name, counts_heap);
                files.push((folder.join(program.main_file()), main));
            }
        }
        let mut has_changed = false;
        for (path, source) in files {
            has_changed |= update(&path, source)?;
        }
        Ok(has_changed)
    }

    fn listings(&self, target: TargetId) -> Vec<Listing> {
        if let Some(completed) = &self.completed {
            return completed.parts.iter().map(|listed| listed.listing()).collect();
        }
        let project = self.builder.project;
        let own = self.solvers.iter().filter(|it| project.targets_of(&it.origin).contains(&target));
        own.map(|it| Listing { id: it.id.clone(), day: it.origin.day, factory: None }).collect()
    }

    fn blueprint(&self, (target, alone): Unit) -> Blueprint {
        let Builder { project, store, against, .. } = *self.builder;
        let cargo = self.cargo.clone();
        let mut own_packages = BTreeSet::new();
        for package in project.packages.iter().filter(|package| package.root == cargo.root) {
            let local = package.dependencies.iter().filter(|it| it.path.is_some());
            own_packages.extend(local.map(|it| &it.name).chain([&package.name]).cloned());
        }
        let program = self.programs[&target].clone();
        let written = against.is_none().then(|| store.written());
        Blueprint { cargo, program, alone, own_packages, suite: self.suite.clone(), written }
    }
}
