//! One workspace of a project, copied, and built until all of our additions fit.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use super::attributes::Completed;
use super::cargo::Cargo;
use super::edits::Edits;
use super::glue::{self, Listing};
use super::groups::{existing, groups};
use super::messages::Messages;
use super::program::{Kind, Program, programs};
use super::refusals::Refusals;
use super::worker::{Blueprint, Worker};
use super::{Aim, Builder, manifest};
use crate::project::config::Config;
use crate::project::copy::git;
use crate::project::copy::reach::Reach;
use crate::project::copy::snapshot::Snapshot;
use crate::project::copy::store::update;
use crate::project::digest;
use crate::project::find::{self, Misfit, Origin, Solver};
use crate::project::layout::TargetId;
use crate::worker::ATTRIBUTE_SOURCE;

/// A target, and its day if it is built for that alone.
pub(super) type Unit = (TargetId, Option<u8>);

pub(super) struct Workspace<'b> {
    builder: &'b Builder<'b>,
    programs: BTreeMap<TargetId, Program>,
    solvers: Vec<&'b Solver>,
    /// One for each group of packages that share a toolchain and a configuration.
    cargos: Vec<Cargo>,
    refusals: Refusals,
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
        let programs = programs(
            project,
            packages,
            &Vec::from_iter(builder.origins_to_build().filter(is_here)),
        );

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

        let repository = git::repository(existing(&first.root)).ok();
        let top = repository.as_ref().unwrap_or(&first.root);
        let reach = Reach { tree: &project.tree, root: &first.root, top };
        let folders = packages.iter().map(|&it| existing(&project.packages[it].folder));
        let groups = groups(folders, &reach)?;
        let configured = groups.iter().flat_map(|group| &group.paths).map(|(_, path)| path.clone());
        let needed = reach.needed(&Vec::from_iter(configured));
        let snapshot = Snapshot::take(site, &reach, &needed, &edited)?;

        let cargos = Vec::from_iter(groups.iter().map(|it| it.cargo(builder, packages, &snapshot)));
        let completed = first.uses_cargo_aoc.then(|| {
            let last = || Completed::read(&snapshot.copy_of(&first.root));
            let in_source = project.attributed.iter().filter(|it| is_here(&&it.origin));
            let last = (!project.are_attributed_certain).then(last).flatten();
            last.unwrap_or_else(|| Completed::expected(in_source))
        });
        Ok(Self {
            builder,
            programs,
            solvers,
            refusals: Refusals::saved(&cargos),
            cargos,
            completed,
            left_out: needed.left_out,
            complaints: Vec::new(),
        })
    }

    /// The workers of those `units` that compile.
    pub(super) fn build(&mut self, units: &[Unit]) -> io::Result<BTreeMap<Unit, Rc<Worker>>> {
        // Units with the calls of all their days are built by one Cargo, side by side.
        let mut batches: BTreeMap<(usize, Option<Unit>), Vec<Unit>> = BTreeMap::new();
        for &unit @ (target, alone) in units {
            batches.entry((self.group_of(target), alone.and(Some(unit)))).or_default().push(unit);
        }
        let mut workers = BTreeMap::new();
        let mut broken = Vec::new();
        for ((group, _), batch) in batches {
            // The other days of a crate that does not compile would give the same errors.
            if broken.contains(&batch[0].0) {
                continue;
            }
            let messages = self.compile(group, &batch)?;
            for unit in batch {
                match Worker::of(self.blueprint(group, unit), &messages)? {
                    Some(worker) => drop(workers.insert(unit, Rc::new(worker))),
                    None => broken.push(unit.0),
                }
            }
            // Without the folder of the copy, a path in it is that of the original.
            let top = self.cargos[group].snapshot.top();
            let complaints = messages.error_report().replace(&*top.to_string_lossy(), "");
            if !complaints.is_empty() && !self.complaints.contains(&complaints) {
                self.complaints.push(complaints);
            }
        }
        if self.complaints.is_empty() {
            self.refusals.save(&self.cargos)?;
        }
        Ok(workers)
    }

    /// Why a solver is passed over, if the compiler has refused its call.
    pub(super) fn refusal(&self, solver: &Solver) -> Option<Misfit> {
        Some(solver.refused(self.refusals.of(&solver.id)?))
    }

    /// Runs Cargo, and again whenever that has shown that our additions must change.
    fn compile(&mut self, group: usize, batch: &[Unit]) -> io::Result<Messages> {
        self.write_glue()?;
        loop {
            let cargo = &self.cargos[group];
            let programs = Vec::from_iter(batch.iter().map(|(target, _)| &self.programs[target]));
            let messages = match batch[0] {
                (_, Some(day)) => cargo.build_alone(programs[0], day, self.builder.progress)?,
                (_, None) => cargo.build(&programs, self.builder.progress)?,
            };
            self.refusals.learn_from(&messages);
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
        let folder = self.cargos[0].snapshot.site.glue();
        let adaptor = self.completed.as_ref().map(|_| folder.join("attribute.rs"));
        let mut files = Vec::from_iter(adaptor.clone().map(|it| (it, ATTRIBUTE_SOURCE.to_owned())));
        for solver in &self.solvers {
            let call = self.refusal(solver).is_none().then(|| find::glue::call(solver));
            files.push((folder.join(glue::call_file(&solver.id)), call.unwrap_or_default()));
        }
        for (&id, program) in &self.programs {
            let counts_heap = |target| self.refusals.of(target).is_none();
            let edition = self.builder.project.target(id).0.edition;
            let root = glue::root(&self.listings(id), adaptor.as_deref())
                + &glue::start(
                    &program.is_started(),
                    program.main,
                    edition,
                    counts_heap(&program.crate_name),
                );
            files.push((folder.join(program.root_file()), root));
            if program.kind == Kind::Library {
                let main = glue::program_for(&program.crate_name, counts_heap(&program.name));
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

    fn group_of(&self, target: TargetId) -> usize {
        let source = Config::source(existing(&self.programs[&target].folder));
        self.cargos.iter().position(|cargo| Config::source(&cargo.folder) == source).unwrap_or(0)
    }

    fn blueprint(&self, group: usize, (target, alone): Unit) -> Blueprint {
        let Builder { project, store, .. } = *self.builder;
        let cargo = self.cargos[group].clone();
        let members = project.packages.iter().filter(|package| package.root == cargo.root);
        Blueprint {
            packages: members.map(|package| package.name.clone()).collect(),
            cargo,
            program: self.programs[&target].clone(),
            alone,
            modules: self.builder.modules_of(target),
            store: store.clone(),
        }
    }
}
