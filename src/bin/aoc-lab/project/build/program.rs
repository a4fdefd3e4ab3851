//! The targets of a workspace that become workers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::glue::{self, Main};
use crate::project::find::{self, Origin};
use crate::project::layout::{Project, TargetId};
use crate::project::package::Target;

#[derive(Clone)]
pub(super) struct Program {
    pub(super) package: String,
    /// The folder of that package, in the working tree.
    pub(super) folder: PathBuf,
    /// That of its binary, which no other program of the workspace has. A library gets a small
    /// binary that calls it.
    pub(super) name: String,
    /// That of its own crate.
    pub(super) crate_name: String,
    pub(super) kind: Kind,
    pub(super) features: Vec<String>,
    /// Where each `fn main` starts in its root.
    pub(super) mains: Vec<usize>,
    pub(super) main: Main,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Library,
    Binary,
    Example,
}

/// A program for the library of each of these `packages`, and for each other target that may hold
/// something from `origins`.
pub(super) fn programs(
    project: &Project,
    packages: &[usize],
    origins: &[&Origin],
) -> BTreeMap<TargetId, Program> {
    let with_library = packages.iter().filter(|&&it| project.packages[it].library().is_some());
    let mut ids: BTreeSet<TargetId> = with_library.map(|&package| (package, 0)).collect();
    ids.extend(origins.iter().flat_map(|origin| project.targets_of(origin)));

    let mut programs = BTreeMap::<TargetId, Program>::new();
    for id in ids {
        let (package, target) = project.target(id);
        let is_taken = programs.values().any(|program| program.name == target.name);
        let name = match target.is_library || is_taken {
            true => format!("aoc-lab-{}-{}", package.name, id.1),
            false => target.name.clone(),
        };
        let text = project.tree.text(&target.file).unwrap_or_default();
        let mains = find::mains(&text);
        let has_other_main = mains.is_empty() && (!target.is_library || text.contains("::main;"));
        let program = Program {
            package: package.name.clone(),
            folder: package.folder.clone(),
            crate_name: if target.is_library { target.name.clone() } else { name.clone() },
            name,
            kind: Kind::of(target),
            features: target.features.clone(),
            mains,
            main: if has_other_main { Main::Bypassed } else { Main::Replaced },
        };
        programs.insert(id, program);
    }
    programs
}

impl Kind {
    fn of(target: &Target) -> Self {
        match target {
            Target { is_library: true, .. } => Self::Library,
            Target { is_example: true, .. } => Self::Example,
            _ => Self::Binary,
        }
    }
}

impl Program {
    /// The condition that its crate is being compiled.
    pub(super) fn is_compiled(&self) -> String {
        glue::crate_cfg(&self.package, &self.crate_name, self.kind == Kind::Library)
    }

    /// The condition that its crate is being compiled as a program.
    pub(super) fn is_started(&self) -> String {
        match self.kind {
            Kind::Library => format!("all({}, {})", self.is_compiled(), glue::ALONE),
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
            Kind::Library => vec!["--lib"],
            _ => self.binary_options(),
        }
    }

    /// The options by which Cargo chooses its binary.
    pub(super) fn binary_options(&self) -> Vec<&str> {
        vec![if self.kind == Kind::Example { "--example" } else { "--bin" }, &self.name]
    }
}
