//! Walking a folder, without its hidden folders and its build output.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// All that is at `path`, by name and to this `depth`. Links are followed, and of the folders that
/// are left, only those are entered for which `enters` is true.
pub(super) fn entries<F: FnMut(&DirEntry) -> bool>(
    path: &Path,
    depth: usize,
    mut enters: F,
) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<F> {
    let walk = WalkDir::new(path).follow_links(true).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(move |entry| {
        !entry.file_type().is_dir() || (entry.depth() == 0 || !is_left_out(entry)) && enters(entry)
    })
}

/// The file `path`, or the files in that folder.
pub(crate) fn project_files(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_a_file = |entry: &DirEntry| entry.file_type().is_file() && entry.file_name() != ".git";
    entries(path, usize::MAX, |_| true).flatten().filter(is_a_file).map(DirEntry::into_path)
}

/// The folder `path` and those in it, empty ones too.
pub(crate) fn project_folders(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_a_folder = |entry: &DirEntry| entry.file_type().is_dir();
    entries(path, usize::MAX, |_| true).flatten().filter(is_a_folder).map(DirEntry::into_path)
}

fn is_left_out(folder: &DirEntry) -> bool {
    let name = folder.file_name().to_string_lossy();
    let path = folder.path();
    let is_target = name == "target"
        && (path.with_file_name("Cargo.toml").exists() || path.join("aoc-lab").exists());
    name.starts_with('.')
        || name == "node_modules"
        || is_target
        || path.join("CACHEDIR.TAG").exists()
}
