//! The targets of a workspace that become workers, or whose tests are run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::glue::{self, Main};
use crate::project::cargo::{Package, Target, TargetKind};
use crate::project::find::{self, Origin, Solver};
use crate::project::layout::{Project, TargetId};

#[derive(Clone)]
pub(super) struct Program {
    pub(super) package: String,
    /// The folder of that package, in the working tree.
    pub(super) folder: PathBuf,
    /// The name of its binary, which no other program of the workspace has. A library gets a small
    /// binary that calls it.
    pub(super) name: String,
    /// The name of the crate that holds the user's code.
    pub(super) crate_name: String,
    pub(super) kind: TargetKind,
    /// The root file of that crate.
    pub(super) file: PathBuf,
    pub(super) features: Vec<String>,
    /// The byte at which each `fn main` starts in the crate's root file.
    pub(super) mains: Vec<usize>,
    pub(super) main: Main,
}

/// A program for the library of each of these `packages`, and for each other target that may hold
/// something from `origins`.
pub(super) fn programs(
    project: &Project,
    packages: &[usize],
    origins: &[&Origin],
) -> BTreeMap<TargetId, Program> {
    let with_library = packages.iter().filter(|&&it| project.packages[it].library().is_some());
    let holders = origins.iter().flat_map(|origin| project.targets_of(origin));
    let mut programs = BTreeMap::<TargetId, Program>::new();
    for id in BTreeSet::from_iter(with_library.map(|&package| (package, 0)).chain(holders)) {
        let (package, target) = project.target(id);
        let mut program = Program::new(package, target);
        if target.is_library() || programs.values().any(|other| other.name == target.name) {
            program.name = format!("aoc-lab-{}-{}", package.name, id.1);
        }
        if !target.is_library() {
            program.crate_name.clone_from(&program.name);
        }
        let text = project.tree.text(&target.file).unwrap_or_default();
        // A `main` that is a solver has to stay, unless its call brings a copy of it.
        let is_called =
            |it: &Solver| it.is_main() && it.copy.is_none() && it.origin.file == target.file;
        let stays = project.solvers.iter().any(is_called);
        program.mains = if stays { Vec::new() } else { find::mains(&text) };
        if program.mains.is_empty() && (stays || !target.is_library() || text.contains("::main;")) {
            program.main = Main::Bypassed;
        }
        programs.insert(id, program);
    }
    programs
}

impl Program {
    pub(super) fn new(package: &Package, target: &Target) -> Self {
        Self {
            package: package.name.clone(),
            folder: package.folder.clone(),
            name: target.name.clone(),
            crate_name: target.name.clone(),
            kind: target.kind(),
            file: target.file.clone(),
            features: target.features.clone(),
            mains: Vec::new(),
            main: Main::Replaced,
        }
    }

    /// The condition that its crate is being compiled.
    pub(super) fn is_compiled(&self) -> String {
        glue::crate_cfg(&self.package, &self.crate_name, self.kind == TargetKind::Lib)
    }

    /// The condition that its crate is being compiled as a program.
    pub(super) fn is_started(&self) -> String {
        match self.kind {
            TargetKind::Lib => format!("all({}, {})", self.is_compiled(), glue::ALONE),
            _ => self.is_compiled(),
        }
    }

    /// The name of the file that its root includes.
    pub(super) fn root_file(&self) -> String {
        format!("root_{}.rs", self.name)
    }

    /// The name of the file of a library's small binary.
    pub(super) fn main_file(&self) -> String {
        format!("main_{}.rs", self.name)
    }

    /// The options by which Cargo chooses its own crate.
    pub(super) fn crate_options(&self) -> Vec<&str> {
        match self.kind {
            TargetKind::Lib => vec!["--lib"],
            TargetKind::Test => vec!["--test", &self.name],
            _ => self.binary_options(),
        }
    }

    /// The options by which Cargo chooses its binary.
    pub(super) fn binary_options(&self) -> Vec<&str> {
        vec![if self.kind == TargetKind::Example { "--example" } else { "--bin" }, &self.name]
    }
}
