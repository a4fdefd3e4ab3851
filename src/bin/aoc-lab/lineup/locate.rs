//! Which project a path or the current folder stands for.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use crate::files::project_files;
use crate::project::copy::tree::Tree;
use crate::project::find;
use crate::project::layout::Project;
use crate::project::package::{MANIFEST, Package};

/// `path` if it holds packages, and otherwise the project that it is a subfolder of.
pub(crate) fn project_at(path: &Path) -> PathBuf {
    if !path.is_dir() || has_packages(path) {
        return path.to_owned();
    }
    project_round(path).unwrap_or_else(|| path.to_owned())
}

pub(crate) fn has_packages(path: &Path) -> bool {
    path.join(MANIFEST).exists() || project_files(path).any(|file| file.ends_with(MANIFEST))
}

/// The nearest project from `folder` upward, by way of that path. It may be a folder of crates.
pub(super) fn project_round(folder: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(folder).ok()?;
    let is_days_crate = |entry: std::fs::DirEntry| {
        find::day_in(&entry.file_name().to_string_lossy()).is_some()
            && entry.path().join(MANIFEST).exists()
    };
    let has_crates =
        |folder: &Path| folder.read_dir().is_ok_and(|it| it.flatten().any(is_days_crate));
    // A folder of crates has no manifest to mark it, so the search for one stays in the repository.
    let top = real.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    let steps = (real.ancestors().position(|folder| folder.join(MANIFEST).exists()))
        .or_else(|| real.ancestors().take(top + 1).position(has_crates))?;
    Some(above(folder, steps))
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

/// Whether `path` holds solvers that could be run, and is not aoc-lab. Nothing is built.
pub(super) fn has_solvers(path: &Path) -> bool {
    let Ok(folder) = Project::folder_at(path) else { return false };
    // The manifest alone tells aoc-lab, which saves reading all its sources at each start.
    let package = Package::read(&Tree::Working, &folder, &BTreeSet::new()).ok().flatten();
    !package.is_some_and(|package| package.is_ours())
        && Project::read(&folder, Tree::Working, None, false, &()).is_ok_and(|it| it.fits())
}
