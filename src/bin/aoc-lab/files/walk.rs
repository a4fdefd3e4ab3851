//! Which files belong to a project. The search for solvers and inputs, the copy and `watch` all
//! follow this one rule.
//!
//! Build output and hidden folders never belong. A file that git ignores belongs only if it is code
//! or an input, since Cargo does not read `.gitignore`, and most people keep their inputs out of
//! git. Links are followed, and a folder that cannot be read counts as empty.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{answers, names};
use crate::{calendar, git};

const MANIFEST: &str = "Cargo.toml";

/// The file `path`, or the files in that folder that belong to the project.
pub(crate) fn project_files(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let root = path.to_owned();
    let mut ignored = if path.is_dir() { git::ignored(path) } else { BTreeSet::new() };
    // A repository further up may ignore the whole folder, which says nothing of its single files.
    ignored.remove(path);
    all_files(path).filter(move |file| {
        let Some(top) = folders_to(file, &root).filter(|it| ignored.contains(*it)).last() else {
            return true;
        };
        // An ignored package is vendored or someone else's, unless it is a day that is kept private.
        let is_other_package = |folder: &Path| {
            folder.starts_with(top)
                && folder.join(MANIFEST).exists()
                && !(ignored.contains(folder) && is_named_after_a_day(folder))
        };
        let inner = file.strip_prefix(&root).unwrap_or(file);
        (is_code(inner) || inner.ends_with("Cargo.lock") || is_input(inner))
            && !file.ancestors().any(is_other_package)
    })
}

/// The same as `project_files`, together with all files that git ignores.
pub(crate) fn all_files(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    project_entries(path).filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

/// The same as `all_files`, together with the folders.
pub(crate) fn all_entries(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    project_entries(path).map(DirEntry::into_path)
}

/// The folder `path` and those in it, empty ones too. A folder that a link also leads to is given
/// only by its own name.
pub(crate) fn project_folders(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folders = project_entries(path).filter(|entry| entry.file_type().is_dir());
    let folders = BTreeSet::from_iter(folders.map(DirEntry::into_path));
    let is_alias = |folder: &&PathBuf| {
        dunce::canonicalize(folder).is_ok_and(|real| real != **folder && folders.contains(&real))
    };
    Vec::from_iter(folders.iter().filter(|folder| !is_alias(folder)).cloned()).into_iter()
}

/// All that is at `path` down to this `depth`, sorted by name, without hidden folders and build
/// output. Of the other folders, only those are entered for which `enters` is true.
pub(super) fn entries<F: FnMut(&DirEntry) -> bool>(
    path: &Path,
    depth: usize,
    mut enters: F,
) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<F> {
    let walk = WalkDir::new(path).follow_links(true).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(move |entry| {
        !entry.file_type().is_dir()
            || (entry.depth() == 0 || !is_left_out(entry.path())) && enters(entry)
    })
}

fn project_entries(path: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let root = dunce::canonicalize(path).unwrap_or_default();
    let enters = move |folder: &DirEntry| {
        folder.depth() == 0 || !folder.path_is_symlink() || is_followed(folder.path(), &root)
    };
    entries(path, usize::MAX, enters).flatten().filter(|entry| entry.file_name() != ".git")
}

/// A link is not followed to a folder round the project, or into build output. Nor is it followed
/// to a package that the walk finds anyway, since Cargo refuses two packages of one name.
fn is_followed(link: &Path, root: &Path) -> bool {
    let Ok(real) = dunce::canonicalize(link) else { return false };
    let is_found_anyway = real.starts_with(root) && !folders_to(&real, root).any(is_left_out);
    let is_second_package = is_found_anyway && real.join(MANIFEST).exists();
    !(root.starts_with(&real) || is_in_build_output(&real, root) || is_second_package)
}

fn is_left_out(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "node_modules" || is_build_output(folder)
}

/// Cargo marks the target folders that it makes, but not one that was there before it ran.
fn is_build_output(folder: &Path) -> bool {
    let is_target = folder.ends_with("target")
        && (folder.with_file_name(MANIFEST).exists() || folder.join("aoc-lab").exists());
    is_target || folder.join("CACHEDIR.TAG").exists()
}

/// Whether the absolute `path` is build output. The project in `root` may itself lie in a target
/// folder, which does not count.
pub(crate) fn is_in_build_output(path: &Path, root: &Path) -> bool {
    folders_to(path, root).any(is_build_output)
}

/// `path` and the folders above it, without those that hold `root` too.
pub(crate) fn folders_to<'p>(path: &'p Path, root: &'p Path) -> impl Iterator<Item = &'p Path> {
    path.ancestors().take_while(move |folder| !root.starts_with(folder))
}

/// Whether a path within a project is that of an input, an example or their known answers.
pub(crate) fn is_input(inner: &Path) -> bool {
    answers::is_answers_file(inner) || names::is_input_or_example(inner)
}

pub(crate) fn is_named_after_a_day(path: &Path) -> bool {
    calendar::names_in(path).first().and_then(|name| calendar::day_in(name)).is_some()
}

pub(crate) fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

pub(crate) fn is_code(path: &Path) -> bool {
    is_rust(path) || path.ends_with(MANIFEST)
}

/// An absolute path without `.` and `..`.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(tidy.pop()),
            name => tidy.push(name),
        }
    }
    tidy
}

#[cfg(test)]
pub(crate) mod tests {
    use std::fs;

    use super::*;

    /// A temporary folder with these files, and its absolute path. A folder that gets a
    /// `.gitignore` becomes a repository.
    pub(crate) fn folder_with(files: &[(&str, &str)]) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        // The random name lies too far up to be read as a day or as an example's folder.
        let root = dunce::canonicalize(folder.path()).unwrap().join("home/me/work");
        fs::create_dir_all(&root).unwrap();
        write(&root, files);
        for (name, _) in files.iter().filter(|(name, _)| name.ends_with(".gitignore")) {
            git::tests::git(root.join(name).parent().unwrap(), "init --quiet");
        }
        (folder, root)
    }

    pub(crate) fn write(root: &Path, files: &[(&str, &str)]) {
        for (name, text) in files {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), text).unwrap();
        }
    }

    /// The `paths` as seen from `root`, in one line.
    pub(crate) fn names(root: &Path, paths: impl IntoIterator<Item = PathBuf>) -> String {
        let name = |path: PathBuf| path.strip_prefix(root).unwrap().display().to_string();
        Vec::from_iter(paths.into_iter().map(name)).join(" ").replace('\\', "/")
    }

    #[test]
    fn of_the_ignored_files_only_code_and_inputs_belong() {
        let ignored = "inputs\nout.txt\n*.png\nsrc/made.rs\nvendor\nday25\nscratch\n";
        let files = "Cargo.toml notes.md inputs/01.txt inputs/01.answers out.txt a.png src/made.rs \
            vendor/x/Cargo.toml vendor/x/lib.rs day25/Cargo.toml scratch/day01/Cargo.toml \
            target/a.rs build/CACHEDIR.TAG build/a.rs src/target/mod.rs";
        let mut files = Vec::from_iter(files.split(' ').map(|name| (name, "")));
        files.push((".gitignore", ignored));
        let (_folder, root) = folder_with(&files);
        assert_eq!(
            names(&root, project_files(&root)),
            ".gitignore Cargo.toml day25/Cargo.toml inputs/01.answers inputs/01.txt notes.md \
             src/made.rs src/target/mod.rs"
        );
    }

    #[test]
    fn a_project_that_is_ignored_as_a_whole_keeps_all_its_files() {
        let (_folder, top) = folder_with(&[(".gitignore", "*"), ("aoc/table.bin", "")]);
        assert_eq!(names(&top, project_files(&top.join("aoc"))), "aoc/table.bin");
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_but_give_no_package_twice() {
        let files = ["aoc/Cargo.toml", "aoc/day02/Cargo.toml", "aoc/target/x/a", "private/01.txt"];
        let (_folder, top) = folder_with(&files.map(|name| (name, "")));
        let root = top.join("aoc");
        for (link, target) in [
            ("today", "day02"),
            ("inputs", "../private"),
            ("day02/input.txt", "../../private/01.txt"),
            ("up", ".."),
            ("out", "target/x"),
            ("broken", "nowhere"),
        ] {
            std::os::unix::fs::symlink(target, root.join(link)).unwrap();
        }
        assert_eq!(
            names(&root, project_files(&root)),
            "Cargo.toml day02/Cargo.toml day02/input.txt inputs/01.txt"
        );
    }
}
