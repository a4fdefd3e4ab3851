//! The targets of a workspace that become workers, or whose tests are run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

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
    pub(super) features: Vec<String>,
    /// The byte at which each `fn main` starts in the crate's root file.
    pub(super) mains: Vec<usize>,
    pub(super) main: Main,
    /// The module path of each file of the crate that holds a solver, and that solver's day.
    pub(super) modules: Vec<(String, u8)>,
}

/// A program for the library of each of these `packages`, and for each other target that may hold
/// something from `origins`.
pub(super) fn programs(
    project: &Project,
    packages: &[usize],
    origins: &[&Origin],
) -> BTreeMap<TargetId, Program> {
    let with_library = packages.iter().filter(|&&it| project.packages[it].library().is_some());
    let mut held = BTreeMap::from_iter(with_library.map(|&package| ((package, 0), Vec::new())));
    for origin in origins {
        for id in project.targets_of(origin) {
            held.entry(id).or_default().push(origin);
        }
    }

    let mut programs = BTreeMap::<TargetId, Program>::new();
    for (id, origins) in held {
        let (package, target) = project.target(id);
        let modules =
            origins.iter().filter_map(|it| Some((module_path(target, &it.file)?, it.day)));
        let mut program = Program::new(package, target, modules.collect());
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

/// The integration tests of a package that are of the project's year. Each is of the day that its
/// path names, or else of the package's day if it has only one of these `days`.
pub(super) fn integration_tests(
    project: &Project,
    package: usize,
    days: &BTreeSet<u8>,
) -> Vec<Program> {
    let package = &project.packages[package];
    let program = |target: &Target| {
        let path = target.file.strip_prefix(&package.folder).unwrap_or(&target.file);
        let year = find::year_of_path(path).zip(project.year);
        let only_day = days.first().copied().filter(|_| days.len() == 1);
        let day = find::day_of_path(path).or(only_day).map(|day| (String::new(), day));
        let program = Program::new(package, target, Vec::from_iter(day));
        year.is_none_or(|(own, chosen)| own == chosen).then_some(program)
    };
    package.tests.iter().filter_map(program).collect()
}

/// The path that `file` would have as a module of `target`, such as `days::day04`.
fn module_path(target: &Target, file: &Path) -> Option<String> {
    let inner = file.strip_prefix(target.file.parent()?).ok()?.with_extension("");
    let names = inner.iter().map(|name| name.to_string_lossy());
    Some(Vec::from_iter(names.filter(|name| name != "mod" && file != target.file)).join("::"))
}

impl Program {
    fn new(package: &Package, target: &Target, modules: Vec<(String, u8)>) -> Self {
        Self {
            package: package.name.clone(),
            folder: package.folder.clone(),
            name: target.name.clone(),
            crate_name: target.name.clone(),
            kind: target.kind(),
            features: target.features.clone(),
            mains: Vec::new(),
            main: Main::Replaced,
            modules,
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
