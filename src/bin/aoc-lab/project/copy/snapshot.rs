//! A copy of a workspace, and of whatever it reaches for outside its folder.
//!
//! The copy repeats each file's whole path, so `../common` and `../../inputs/01.txt` still lead to
//! the same things. Only what has changed is written, since Cargo rebuilds what is touched.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::tree::{Tree, is_code, tidy};
use crate::project::build::glue;
use crate::project::digest;
use crate::project::package::{MANIFEST, workspace_of};

const LOCK_FILE: &str = "Cargo.lock";

#[derive(Clone)]
pub(crate) struct Snapshot {
    /// What holds the copy, Cargo's output for it, and our notes on it.
    pub(crate) home: PathBuf,
    /// It stands for all of the code, as it was when it was copied.
    pub(crate) stamp: String,
}

impl Snapshot {
    /// Copies the workspace in `root`. The files in `edited` get that text in place of their own.
    pub(crate) fn take(
        home: PathBuf,
        tree: &Tree,
        root: &Path,
        edited: &BTreeMap<PathBuf, String>,
    ) -> io::Result<Self> {
        let mut snapshot = Self { home, stamp: String::new() };
        let _ = fs::remove_file(snapshot.home.join("stamp"));
        let mut files = reached_from(tree, root);
        files.remove(&root.join(LOCK_FILE));
        snapshot.remove_all_but(&files, root)?;

        for file in &files {
            // A file that cannot be read is not needed, or else the compiler will ask for it.
            let Some(original) = tree.locate(file) else { continue };
            let edited = edited.get(file).map(|text| text.clone().into_bytes());
            let Some(content) = edited.or_else(|| fs::read(&original).ok()) else { continue };
            if update(&snapshot.copy_of(file), &content)? {
                let permissions = fs::metadata(original)?.permissions();
                if !permissions.readonly() {
                    fs::set_permissions(snapshot.copy_of(file), permissions)?;
                }
            }
            if is_code(file) {
                snapshot.stamp = digest((&snapshot.stamp, file, content));
            }
        }
        snapshot.copy_lock_file(tree, root, &edited[&root.join(MANIFEST)])?;
        fs::write(snapshot.home.join("stamp"), &snapshot.stamp)?;
        Ok(snapshot)
    }

    /// The folder that stands for the root of the file system.
    pub(crate) fn top(&self) -> PathBuf {
        self.home.join("files")
    }

    pub(crate) fn copy_of(&self, path: &Path) -> PathBuf {
        let names = path.components().filter(|name| matches!(name, Component::Normal(_)));
        self.top().join(names.collect::<PathBuf>())
    }

    /// Whether no other command has replaced it since it was taken.
    pub(crate) fn is_intact(&self) -> bool {
        fs::read_to_string(self.home.join("stamp")).is_ok_and(|stamp| stamp == self.stamp)
    }

    /// Spares what the build adds: our own files, the lock file, and aoc-runner's list in
    /// `target/`.
    fn remove_all_but(&self, files: &BTreeSet<PathBuf>, root: &Path) -> io::Result<()> {
        let mut kept: BTreeSet<PathBuf> = files.iter().map(|file| self.copy_of(file)).collect();
        kept.insert(self.copy_of(root).join(LOCK_FILE));
        for entry in WalkDir::new(self.top()).contents_first(true).into_iter().flatten() {
            let is_added = entry.file_name().to_string_lossy().starts_with(glue::PREFIX)
                || entry.path().starts_with(self.copy_of(root).join("target"));
            if entry.file_type().is_dir() {
                // This fails, as it should, unless the folder is empty.
                let _ = fs::remove_dir(entry.path());
            } else if !is_added && !kept.contains(entry.path()) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    /// Cargo fits the copy to the workspace's `manifest`, so it is renewed only when either
    /// changes.
    fn copy_lock_file(&self, tree: &Tree, root: &Path, manifest: &str) -> io::Result<()> {
        let Some(lock) = tree.text(&root.join(LOCK_FILE)) else { return Ok(()) };
        let (mark, origin) = (self.home.join("lock-origin"), digest((&lock, manifest)));
        if fs::read_to_string(&mark).ok().as_ref() != Some(&origin) {
            fs::write(self.copy_of(root).join(LOCK_FILE), lock)?;
            fs::write(mark, origin)?;
        }
        Ok(())
    }
}

/// The files of `root`, and those that a path in its code leads to.
fn reached_from(tree: &Tree, root: &Path) -> BTreeSet<PathBuf> {
    let (mut files, mut seen, mut open) = (BTreeSet::new(), BTreeSet::new(), vec![root.to_owned()]);
    while let Some(path) = open.pop() {
        let new: Vec<PathBuf> = tree.files(&path).difference(&files).cloned().collect();
        files.extend(new.clone());
        for file in new.iter().filter(|file| is_code(file)) {
            if file.ends_with(MANIFEST) {
                let workspace = file.parent().map(|package| workspace_of(tree, package));
                open.extend(
                    workspace.filter(|it| !it.starts_with(root) && seen.insert(it.clone())),
                );
            }
            let named = paths_in(tree, file).into_iter().filter(|path| !root.starts_with(path));
            open.extend(named.filter(|path| !files.contains(path) && seen.insert(path.clone())));
        }
    }
    files
}

/// Where the strings in a file may lead, if they go upward or to something hidden. They can start
/// from the file, or else from its package.
fn paths_in(tree: &Tree, file: &Path) -> Vec<PathBuf> {
    let text = tree.text(file).unwrap_or_default();
    let is_path = |string: &&str| {
        let is_hidden = |name: &str| name.starts_with('.') && name.len() > 1 && name != ".git";
        string.contains('/') && !string.contains('\n') && string.split('/').any(is_hidden)
    };
    let mut folders = file.ancestors().skip(1);
    let starts = [file.parent(), folders.find(|it| tree.locate(&it.join(MANIFEST)).is_some())];
    let mut paths = Vec::new();
    for string in text.split(['"', '\'']).filter(is_path) {
        let fixed = string.split(['{', '*']).next().unwrap_or_default().trim_start_matches('/');
        let ends = starts.iter().flatten().map(|start| tidy(&start.join(fixed)));
        paths.extend(
            ends.map(|end| completions(tree, &end)).find(|all| !all.is_empty()).unwrap_or_default(),
        );
    }
    paths
}

/// `path` if it exists, or else all that it is the start of, as `../day` is of `../day4.txt`.
fn completions(tree: &Tree, path: &Path) -> Vec<PathBuf> {
    if path.exists() || !tree.files(path).is_empty() {
        return vec![path.to_owned()];
    }
    let neighbours = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
    let neighbours = neighbours.flatten().map(|entry| entry.path());
    neighbours.filter(|it| it.to_string_lossy().starts_with(&*path.to_string_lossy())).collect()
}

/// Writes a file unless it has that content already. Tells whether it wrote.
pub(crate) fn update(path: &Path, content: impl AsRef<[u8]>) -> io::Result<bool> {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(false);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, content).map(|()| true)
}
