//! Which project a command is about.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use crate::files::walk::{is_named_after_a_day, project_files};
use crate::lineup::Choice;
use crate::project::cargo::MANIFEST;
use crate::project::copy::tree::Tree;
use crate::project::layout::Project;

/// The project that `--crate` names, or else the one that the current folder is in. Of several
/// round that folder, it is the nearest that has solvers, or without any the nearest.
///
/// There is none with `--builtin`, and outside of all Cargo projects.
pub(crate) fn project(choice: &Choice) -> Option<PathBuf> {
    if let Some(path) = &choice.project {
        return Some(project_at(path));
    } else if choice.builtin {
        return None;
    }
    let projects = projects_round(Path::new("."));
    let fits = |path: &&PathBuf| {
        let read = |folder: PathBuf| Project::read(&folder, Tree::Working, None, false, &()).ok();
        let project = || Project::folder_at(path).ok().and_then(read);
        is_aoc_lab(path) || project().is_none_or(|project| has_solvers(&project))
    };
    // Reading a project takes time, and a lone one is the answer whatever it holds.
    let nearest_that_fits = projects.iter().find(|path| projects.len() == 1 || fits(path));
    nearest_that_fits.or(projects.first()).cloned()
}

/// A function that is passed over counts too, since its author wants to read why.
pub(super) fn has_solvers(project: &Project) -> bool {
    project.fits() || !project.misfits.is_empty()
}

/// Whether `folder` is a checkout of aoc-lab itself. Only its manifest is read.
pub(super) fn is_aoc_lab(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let manifest: toml::Table = manifest.parse().unwrap_or_default();
    let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
    name == Some(env!("CARGO_PKG_NAME"))
}

/// `path` if it holds packages, and otherwise the project that it is a subfolder of.
pub(crate) fn project_at(path: &Path) -> PathBuf {
    if !path.is_dir() || has_packages(path) {
        return path.to_owned();
    }
    projects_round(path).into_iter().next().unwrap_or_else(|| path.to_owned())
}

pub(crate) fn has_packages(path: &Path) -> bool {
    path.join(MANIFEST).exists() || project_files(path).any(|file| file.ends_with(MANIFEST))
}

/// The projects from `folder` upward, nearest first, each by way of that path.
///
/// A folder of crates has no manifest to mark it. So that no stranger's code is taken for the
/// user's, it must be in the same repository, or else be `folder` itself and hold days.
fn projects_round(folder: &Path) -> Vec<PathBuf> {
    let real = dunce::canonicalize(folder).unwrap_or_default();
    let is_top = |it: &Path| it.join(".git").exists() && Some(it) != env::home_dir().as_deref();
    let top = real.ancestors().position(is_top);
    let is_package = |folder: &Path| folder.join(MANIFEST).exists();
    let mut projects = Vec::new();
    for (steps, ancestor) in real.ancestors().enumerate() {
        let has_crates = |inner: PathBuf| match top {
            Some(_) => is_package(&inner) || subfolders(&inner).any(|it| is_package(&it)),
            None => is_package(&inner) && is_named_after_a_day(&inner),
        };
        let may_have_crates = steps <= top.unwrap_or(0);
        if is_package(ancestor) || may_have_crates && subfolders(ancestor).any(has_crates) {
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

/// The folder so many `steps` above `path`, written as shortly as can be.
pub(super) fn above(path: &Path, steps: usize) -> PathBuf {
    let mut path = path.strip_prefix(".").unwrap_or(path).to_owned();
    for _ in 0..steps {
        match path.components().next_back() {
            Some(Component::Normal(_)) if !path.is_symlink() => drop(path.pop()),
            _ => path.push(".."),
        }
    }
    if path.as_os_str().is_empty() { ".".into() } else { path }
}
