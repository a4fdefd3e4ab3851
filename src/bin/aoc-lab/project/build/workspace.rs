//! One workspace of a project, made ready to build, and built until all of our calls fit.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

use super::cargo::{Cargo, Output, Program};
use super::edits;
use super::glue::{self, Listed, Main};
use crate::lab::Side;
use crate::progress::Progress;
use crate::project::copy::snapshot::{Snapshot, update};
use crate::project::copy::store::Store;
use crate::project::digest;
use crate::project::find::{self, Solver};
use crate::project::layout::{Project, TargetId};
use crate::project::package::{MANIFEST, Package, read_manifest};
use crate::worker::ATTRIBUTE_SOURCE;

/// Where aoc-runner lists a crate's variants whenever that is compiled, from the workspace's
/// folder.
const CARGO_AOC_LIST: &str = "target/aoc/completed.json";

pub(crate) struct Workspace<'p> {
    project: &'p Project,
    pub(crate) root: PathBuf,
    pub(crate) programs: BTreeMap<TargetId, Program>,
    /// The solvers in it that get a call.
    solvers: Vec<&'p Solver>,
    pub(crate) snapshot: Snapshot,
    pub(crate) cargo: Cargo,
    /// What the compiler has refused, and why: a solver's calls, or a program's counting allocator.
    /// It is saved with the snapshot, so that an unchanged project is not compiled again.
    refused: BTreeMap<String, Vec<String>>,
}

impl<'p> Workspace<'p> {
    /// Takes the snapshot of these `packages`, which share a workspace.
    pub(crate) fn prepare(
        project: &'p Project,
        packages: &[usize],
        side: Side,
        store: &Store,
    ) -> io::Result<Self> {
        let first = &project.packages[packages[0]];
        let root = first.root.clone();
        let mut solvers: Vec<&Solver> = project.solvers.iter().collect();
        solvers.retain(|one| packages.contains(&one.origin.package));
        let programs = edits::programs(project, packages, &solvers);

        let mut edited = edits::sources(project, &programs, &solvers);
        edited.extend(edits::manifests(project, packages, &programs, store));
        // aoc-runner keeps only one list for a workspace.
        let name = digest((&root, first.uses_cargo_aoc.then_some(&first.folder)));
        let snapshot = Snapshot::take(store.home(side, &name)?, &project.tree, &root, &edited)?;

        let cargo = Cargo {
            folder: first.folder.ancestors().find(|it| it.is_dir()).unwrap_or(&root).to_owned(),
            manifest: snapshot.copy_of(&root).join(MANIFEST),
            output: snapshot.home.join("build"),
            // The variants of aoc-lab need nothing of its command line, which takes long to build.
            options: Vec::from_iter(first.is_ours().then(|| "--no-default-features".to_owned())),
        };
        let saved = fs::read(snapshot.home.join("refused.json")).unwrap_or_default();
        let saved: Option<(String, _)> = serde_json::from_slice(&saved).ok();
        let refused = saved.filter(|(stamp, _)| *stamp == snapshot.stamp).unwrap_or_default().1;
        Ok(Self { project, root, programs, solvers, snapshot, cargo, refused })
    }

    /// Builds some programs. That takes another run of Cargo whenever the last has shown that our
    /// additions must change.
    pub(crate) fn build(
        &mut self,
        wanted: &[TargetId],
        progress: &dyn Progress,
    ) -> io::Result<Output> {
        self.write_additions()?;
        loop {
            let programs: Vec<&Program> = wanted.iter().map(|id| &self.programs[id]).collect();
            let output = self.cargo.build(&programs, progress)?;
            self.learn_from(&output);
            if !self.write_additions()? {
                if output.errors.is_empty() {
                    let saved = serde_json::to_vec(&(&self.snapshot.stamp, &self.refused))?;
                    update(&self.snapshot.home.join("refused.json"), saved)?;
                }
                return Ok(output);
            }
        }
    }

    /// Why a solver is passed over, if the compiler has refused its call.
    pub(crate) fn refusal(&self, solver: &Solver) -> Option<find::Misfit> {
        Some(solver.refused(self.refused.get(&solver.id)?.first()?))
    }

    /// The `#[aoc]` functions that the library had when it was last compiled, and their year.
    pub(crate) fn cargo_aoc_list(&self) -> (Option<u16>, Vec<Listed>) {
        #[derive(Default, serde::Deserialize)]
        struct List {
            year: Option<u16>,
            parts: Vec<Listed>,
        }
        let json = fs::read(self.snapshot.copy_of(&self.root).join(CARGO_AOC_LIST));
        let list: List = serde_json::from_slice(&json.unwrap_or_default()).unwrap_or_default();
        (list.year, list.parts)
    }

    fn learn_from(&mut self, output: &Output) {
        let mut refused = BTreeMap::new();
        for error in &output.errors {
            let is_allocator = error.message.replace('_', " ").contains("global allocator");
            let culprit = error.call.clone().or(is_allocator.then(|| error.target.clone()));
            if let Some(culprit) = culprit {
                refused.entry(culprit).or_insert(error.message.clone());
            }
        }
        for (culprit, message) in refused {
            self.refused.entry(culprit).or_default().push(message);
        }
    }

    /// Writes the files that the edited sources include. Tells whether any has changed.
    fn write_additions(&self) -> io::Result<bool> {
        let mut files = Vec::new();
        for placed in &self.solvers {
            let call = self.refusal(placed).is_none().then(|| find::glue::call(placed));
            files.push((
                glue::file(&placed.origin.file, "call", &placed.id),
                call.unwrap_or_default(),
            ));
        }
        for (&id, program) in &self.programs {
            files.extend(self.additions_of(id, program));
        }
        let mut has_changed = false;
        for (path, source) in files {
            has_changed |= update(&self.snapshot.copy_of(&path), source)?;
        }
        Ok(has_changed)
    }

    fn additions_of(&self, id: TargetId, program: &Program) -> Vec<(PathBuf, String)> {
        let (package, target) = self.project.target(id);
        let (source, counts_heap) =
            (package.folder.join(&program.source), !self.refused.contains_key(&program.name));
        if package.uses_cargo_aoc {
            let adaptor = format!("{}attribute.in", glue::PREFIX);
            let main = glue::main_for_cargo_aoc(
                &target.name,
                &self.cargo_aoc_list().1,
                &adaptor,
                counts_heap,
            );
            return vec![
                (source.with_file_name(adaptor), ATTRIBUTE_SOURCE.to_owned()),
                (source, main),
            ];
        }
        let own = self
            .solvers
            .iter()
            .filter(|placed| self.project.targets_of(&placed.origin).contains(&id));
        let root = glue::root(own.map(|placed| placed.id.as_str()));
        if target.is_library {
            return vec![
                (edits::root_file(target), root),
                (source, glue::main_for_library(&target.name, counts_heap)),
            ];
        }
        let main = if edits::mains(self.project, target).is_empty() {
            Main::Bypassed
        } else {
            Main::Renamed
        };
        vec![(
            edits::root_file(target),
            root + &glue::main_of_binary(main, self.is_2024(package), counts_heap),
        )]
    }

    fn is_2024(&self, package: &Package) -> bool {
        let root = read_manifest(&self.project.tree, &self.root).unwrap_or_default();
        let own = package.manifest["package"].get("edition");
        let shared = || root.get("workspace")?.get("package")?.get("edition")?.as_str();
        own.and_then(|own| own.as_str().or_else(shared)).is_some_and(|edition| edition >= "2024")
    }
}
