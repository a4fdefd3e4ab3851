//! A Cargo package: its workspace, its targets and its source files.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::metadata::{Dependency, Member, members};
use super::{Files, MANIFEST};
use crate::files::walk::{is_rust, tidy};
use crate::progress::Progress;
use crate::text::{inert, shown};

#[cfg_attr(test, derive(Default))]
pub(crate) struct Package {
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
    /// The folder of its workspace, which is its own if it stands alone.
    pub(crate) root: PathBuf,
    /// Its library, if it has one, and then its binaries and examples.
    pub(crate) targets: Vec<Target>,
    /// Its integration tests.
    pub(crate) tests: Vec<Target>,
    /// Its Rust files, but not those of tests and benchmarks.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) uses_cargo_aoc: bool,
    /// The year of its edition, such as 2021.
    pub(crate) edition: u16,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    #[serde(rename = "src_path")]
    pub(crate) file: PathBuf,
    /// Cargo lists several kinds only for a library with several crate types.
    kind: Vec<TargetKind>,
    /// The features that it cannot be built without.
    #[serde(rename = "required-features", default)]
    pub(crate) features: Vec<String>,
    /// Whether a plain `cargo test` runs its tests.
    #[serde(rename = "test")]
    pub(crate) is_tested: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TargetKind {
    #[serde(alias = "rlib", alias = "dylib", alias = "cdylib", alias = "staticlib")]
    Lib,
    Bin,
    Example,
    Test,
    /// A benchmark, a build script or a procedural macro.
    #[serde(other)]
    Other,
}

impl Target {
    pub(crate) fn kind(&self) -> TargetKind {
        self.kind.first().copied().unwrap_or(TargetKind::Other)
    }

    pub(crate) fn is_library(&self) -> bool {
        self.kind() == TargetKind::Lib
    }
}

/// The package in `folder` and those below it. A cargo-aoc crate is a project by itself.
pub(crate) fn packages(
    tree: &dyn Files,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<Vec<Package>, String> {
    let files = tree.files(folder);
    let manifests = files.iter().filter(|file| file.ends_with(MANIFEST));
    let mut homes = Vec::from_iter(manifests.filter_map(|manifest| manifest.parent()));
    homes.retain(|home| super::manifest(tree, home).is_none_or(|it| it.contains_key("package")));
    homes.sort();

    let mut packages = Vec::new();
    for (&home, member) in homes.iter().zip(members(tree, folder, &homes)) {
        let explained = |error: String| {
            let lines = Vec::from_iter(error.trim_start_matches("error: ").lines().map(inert));
            format!("`cargo metadata` fails: {}", lines.join("\n"))
        };
        match member.map_err(explained) {
            Ok(member) => packages.push(Package::new(member, home, tree, &files)),
            Err(error) if home == folder => return Err(error),
            Err(error) => {
                let headline = error.lines().next().unwrap_or_default();
                progress.warn(&format!("passed over {}, where {headline}", shown(home)));
            }
        }
        if home == folder && packages[0].uses_cargo_aoc {
            break;
        }
    }
    if packages.is_empty() {
        return Err(format!("it has no {MANIFEST} with a package, nor has any folder in it"));
    }
    Ok(packages)
}

impl Package {
    /// The package in `folder` that Cargo has described. `files` are those of the whole project.
    fn new(member: Member, folder: &Path, tree: &dyn Files, files: &BTreeSet<PathBuf>) -> Self {
        let mut targets = member.targets;
        for target in &mut targets {
            target.file = tidy(&target.file);
            if target.is_library() {
                // Before version 1.79, Cargo left the dashes in a library's name.
                target.name = target.name.replace('-', "_");
            }
        }
        targets.retain(|it| it.kind() != TargetKind::Other && tree.text(&it.file).is_some());
        targets.sort_by_key(|target| target.kind() as u8);
        let tests = targets.extract_if(.., |it| it.kind() == TargetKind::Test).collect();

        let is_own = |file: &&PathBuf| {
            let owner = || file.ancestors().find(|above| files.contains(&above.join(MANIFEST)));
            let is_in = |name: &&str| file.starts_with(folder.join(name));
            is_rust(file)
                && file.starts_with(folder)
                && owner() == Some(folder)
                && !["tests", "benches", "build.rs"].iter().any(is_in)
        };
        let mut sources = BTreeSet::from_iter(files.iter().filter(is_own).cloned());
        sources.extend(targets.iter().map(|target| target.file.clone()));

        let mut package = Self {
            folder: folder.to_owned(),
            name: member.name,
            root: tidy(&member.workspace_root),
            targets,
            tests,
            sources: Vec::from_iter(sources),
            dependencies: member.dependencies,
            uses_cargo_aoc: false,
            edition: member.edition.parse().unwrap_or(u16::MAX),
        };
        let mut texts = package.sources.iter().filter_map(|file| tree.text(file));
        package.uses_cargo_aoc = package.depends_on("aoc-runner")
            && texts.any(|text| text.contains("aoc_lib!") || text.contains("aoc(day"));
        package
    }

    /// Whether this is aoc-lab itself.
    pub(crate) fn is_ours(&self) -> bool {
        self.name == env!("CARGO_PKG_NAME")
    }

    /// Whether it has a normal dependency on the package of this `name`.
    pub(crate) fn depends_on(&self, name: &str) -> bool {
        let mut normal = self.dependencies.iter().filter(|it| it.kind.is_none());
        normal.any(|it| it.name.replace('_', "-") == name.replace('_', "-"))
    }

    pub(crate) fn library(&self) -> Option<&Target> {
        self.targets.first().filter(|target| target.is_library())
    }

    /// The numbers of the targets that `file` may be a part of, from the likeliest. Only the
    /// compiler can tell for sure, since a macro may write the `mod` lines.
    pub(crate) fn targets_of(&self, file: &Path) -> Vec<usize> {
        let likelihood = |target: &Target| {
            let folder = target.file.parent().filter(|folder| file.starts_with(folder))?;
            let is_named_after = file.starts_with(target.file.with_extension(""));
            Some((file == target.file, is_named_after, folder.iter().count(), target.is_library()))
        };
        let all = self.targets.iter().enumerate();
        let mut all: Vec<_> =
            all.filter_map(|(at, target)| Some((likelihood(target)?, at))).collect();
        all.sort_by_key(|(likelihood, _)| Reverse(*likelihood));
        let is_a_root = all.first().is_some_and(|((is_root, ..), _)| *is_root);
        all.iter().map(|(_, number)| *number).take(if is_a_root { 1 } else { usize::MAX }).collect()
    }
}
