//! Which project a command is about.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use super::cargo::MANIFEST;
use super::copy::tree::Tree;
use super::layout::Project;
use crate::calendar::{names_in, year_in};
use crate::files::Home;
use crate::files::walk::{all_files, is_named_after_a_day};

/// The project at the `named` path, or else the one round that path or round the current folder.
///
/// Projects can lie within one another, as a day's crate does in a workspace. The nearest one with
/// solvers is taken, unless it lacks one of these `days` and a wider one of the same year has them.
pub(crate) fn project(named: Option<&Path>, days: &[u8]) -> Option<PathBuf> {
    let has_packages = |path: &&Path| all_files(path).any(|file| file.ends_with(MANIFEST));
    if let Some(path) = named.filter(|it| it.join(MANIFEST).exists() || has_packages(it)) {
        return Some(path.to_owned());
    }
    let paths = projects_round(named.unwrap_or(".".as_ref()));
    let mut nearest: Option<(&PathBuf, Option<u16>)> = None;
    // Reading a project takes time, and a lone one is the answer whatever it holds.
    for path in paths.iter().filter(|_| paths.len() > 1) {
        let read = |folder: PathBuf| {
            Project::read(&folder, Tree::Working, nearest.and_then(|it| it.1), false, &()).ok()
        };
        let folder = Project::folder_at(path).ok().filter(|_| !is_aoc_lab(path));
        let Some(project) = folder.and_then(read) else {
            return Some(nearest.map_or(path, |it| it.0).clone());
        };
        if has_solvers(&project) {
            let has = |day: &u8| project.solvers.iter().any(|it| it.origin.day == *day);
            if days.iter().all(has) || !project.cargo_aoc.is_empty() && nearest.is_none() {
                return Some(path.clone());
            }
            nearest.get_or_insert((path, project.year));
        }
    }
    nearest.map(|it| it.0).or(paths.first()).cloned()
}

/// A function that is passed over counts too, since its author wants to read why.
pub(crate) fn has_solvers(project: &Project) -> bool {
    project.fits() || !project.misfits.is_empty()
}

/// Whether `folder` is a checkout of aoc-lab itself. Only its manifest is read.
pub(crate) fn is_aoc_lab(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let manifest: toml::Table = manifest.parse().unwrap_or_default();
    let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
    name == Some(env!("CARGO_PKG_NAME"))
}

/// The projects from `folder` upward, nearest first, each by way of that path.
///
/// A folder of crates has no manifest to mark it. So that no stranger's code is taken for the
/// user's, it must be in the same repository. Outside a repository, the names must show that both
/// its crates and the way down to `folder` belong to the puzzles.
fn projects_round(folder: &Path) -> Vec<PathBuf> {
    let real = dunce::canonicalize(folder).unwrap_or_default();
    let shared = [env::home_dir(), dunce::canonicalize(env::temp_dir()).ok()];
    let is_shared = |folder: &Path| shared.iter().flatten().any(|it| it == folder);
    let top = real.ancestors().position(|it| it.join(".git").exists() && !is_shared(it));
    let is_package = |folder: &Path| folder.join(MANIFEST).exists();
    let is_of_puzzles =
        |it: &Path| is_named_after_a_day(it) || is_of_a_year(it) || is_for_inputs(it);
    let has_crates = |folder: &Path| {
        let mut inner = Vec::from_iter(subfolders(folder));
        let groups = inner.iter().filter(|it| top.is_some() || is_of_a_year(it));
        inner.extend(Vec::from_iter(groups.flat_map(|it| subfolders(it))));
        inner.iter().any(|it| is_package(it) && (top.is_some() || is_named_after_a_day(it)))
    };
    let ancestors = Vec::from_iter(real.ancestors());
    let mut projects = Vec::new();
    for (steps, ancestor) in ancestors.iter().enumerate() {
        let may_have_crates = match top {
            Some(top) => steps <= top,
            None if steps == 0 || is_of_a_year(ancestor) => true,
            None => !is_shared(ancestor) && is_of_puzzles(ancestors[steps - 1]),
        };
        if is_package(ancestor) || may_have_crates && has_crates(ancestor) {
            projects.push(above(folder, steps));
        }
    }
    // A package's own subfolders, such as one with fixtures, are not projects of their own.
    let first_package = projects.iter().position(|project| is_package(project));
    projects.split_off(first_package.unwrap_or(0))
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_of_a_year(folder: &Path) -> bool {
    names_in(folder).first().is_some_and(|name| year_in(name).is_some())
}

fn is_for_inputs(folder: &Path) -> bool {
    ["input", "inputs", "data"].iter().any(|name| folder.ends_with(name))
}

/// Where the inputs of a project may be: in its own folder, in that of its workspace, or in the
/// folder of inputs of a project round it. All go by way of the `path` that the user gave.
pub(crate) fn homes(project: &Project, path: &Path) -> Vec<Home> {
    let folder = above(path, usize::from(path.ends_with(MANIFEST)));
    let cargo_aoc = project.cargo_aoc.first().map(|&package| &project.packages[package].folder);
    if let Some(package) = cargo_aoc.and_then(|it| it.strip_prefix(&project.folder).ok()) {
        return vec![Home::of_cargo_aoc(&folder.join(package))];
    }
    let root = &project.packages[0].root;
    let steps = project.folder.ancestors().position(|above| above == root).filter(|&it| it > 0);
    let mut folders = vec![folder.clone()];
    folders.extend(steps.map(|steps| above(&folder, steps)));
    for wider in projects_round(&folder) {
        folders.extend(BTreeSet::from_iter(subfolders(&wider).filter(|it| is_for_inputs(it))));
    }
    folders.iter().map(|it| Home::anywhere(it).preferring(project.inputs_read.clone())).collect()
}

/// The folder so many `steps` above `path`, written as shortly as can be.
fn above(path: &Path, steps: usize) -> PathBuf {
    let mut path = path.strip_prefix(".").unwrap_or(path).to_owned();
    for _ in 0..steps {
        match path.components().next_back() {
            Some(Component::Normal(_)) if !path.is_symlink() => drop(path.pop()),
            _ => path.push(".."),
        }
    }
    if path.as_os_str().is_empty() { ".".into() } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::{folder_with, names};

    /// The projects round the folder of the first file, in a folder that has all these `files`.
    fn round(files: &str) -> String {
        let files = Vec::from_iter(files.split(' ').map(|name| (name, "")));
        let (_folder, top) = folder_with(&files);
        names(&top, projects_round(top.join(files[0].0).parent().unwrap()))
    }

    #[test]
    fn a_folder_of_crates_is_a_project_only_if_a_repository_or_its_names_hold_it_together() {
        assert_eq!(round("a/notes/x a/.gitignore a/rust/one/Cargo.toml b/Cargo.toml"), "a");
        assert_eq!(round("a/inputs/x a/day01/Cargo.toml"), "a");
        assert_eq!(round("a/2022/01/Cargo.toml"), "a/2022/01 a/2022 a");
        assert_eq!(round("a/2022/notes/x a/2022/01/Cargo.toml"), "a/2022 a");
        assert_eq!(round("a/letters/x a/day01/Cargo.toml"), "");
        assert_eq!(round("a/inputs/x a/server/Cargo.toml"), "");
        assert_eq!(round("a/tests/x a/tests/day01/Cargo.toml a/Cargo.toml"), "a");
    }
}
