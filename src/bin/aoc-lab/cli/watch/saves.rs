//! Noticing that a file of the project has been saved.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::Notice;
use crate::files::{project_files, project_folders};
use crate::project::cargo::workspace_of;
use crate::project::copy::reach::Reach;
use crate::project::copy::tree::{Tree, is_rust};
use crate::project::find;

/// The ends of the names of editors' temporary files, and of what a command writes.
const IGNORED_ENDS: [&str; 13] = [
    "~",
    ".swp",
    ".swx",
    ".tmp",
    ".bak",
    ".bk",
    "___",
    ".log",
    ".svg",
    ".png",
    ".gif",
    "perf.data",
    "perf.data.old",
];
/// Vim writes a file of this name to see whether it may.
const VIMS_PROBE: &str = "4913";

/// Watches each folder by itself, so that a build in `target/` does not even wake it.
pub(super) struct Saves {
    /// That of the project's workspace.
    root: PathBuf,
    watcher: RecommendedWatcher,
    /// The folders outside it that its code leads to.
    neighbours: BTreeSet<PathBuf>,
}

impl Saves {
    pub(super) fn new(project: &Path, events: Sender<Notice>) -> io::Result<Self> {
        let report = move |event: notify::Result<notify::Event>| {
            let is_save = |event: &notify::Event| match event.kind {
                EventKind::Access(_) => false,
                // Reading a file can change its metadata, but so does `touch`.
                EventKind::Modify(ModifyKind::Metadata(_)) => {
                    event.paths.iter().any(|it| is_rust(it))
                }
                _ => true,
            };
            for file in event.into_iter().filter(is_save).flat_map(|event| event.paths) {
                if !is_ignored(&file) && !is_our_output(&file) {
                    let _ = events.send(Notice::Saved(file));
                }
            }
        };
        let watcher = notify::recommended_watcher(report).map_err(io::Error::other)?;
        let root = workspace_of(&Tree::Working, project);
        let files = Reach { tree: &Tree::Working, root: &root, top: &root }.needed(&[]).files;
        let outside = files.iter().filter(|file| !file.starts_with(&root));
        let neighbours = outside.filter_map(|file| Some(file.parent()?.to_owned())).collect();
        Ok(Self { root, watcher, neighbours })
    }

    /// A folder that was made anew under an old name needs a new watch too, so all are asked for.
    pub(super) fn follow_new_folders(&mut self) -> io::Result<()> {
        let others = self.neighbours.iter().cloned().chain([self.root.join(".cargo")]);
        for folder in project_folders(&self.root).chain(others) {
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Err(cause) if folder.exists() => return Err(io::Error::other(cause)),
                _ => {}
            }
        }
        Ok(())
    }
}

/// The source file of a day that was changed last, by its path within the `project`.
pub(super) fn last_edited(project: &Path) -> Option<PathBuf> {
    let with_time = |file: PathBuf| {
        let inner = file.strip_prefix(project).ok().filter(|it| is_rust(it) && !is_ignored(it))?;
        let day = find::day_of_path(inner)?;
        // A clone gives all files about one time, and then the latest day is the best choice.
        let time = file.metadata().ok()?.modified().ok()?;
        Some((time, day, inner.to_owned()))
    };
    project_files(project).filter_map(with_time).max().map(|(.., file)| file)
}

fn is_ignored(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#'])
        || ["target", VIMS_PROBE].contains(&&*name)
        || IGNORED_ENDS.iter().any(|end| name.ends_with(end))
}

/// Whether our output is redirected to `file`, so that each run would cause the next.
fn is_our_output(file: &Path) -> bool {
    let Some(handle) = file.is_file().then(|| same_file::Handle::from_path(file).ok()).flatten()
    else {
        return false;
    };
    [same_file::Handle::stdout(), same_file::Handle::stderr()]
        .into_iter()
        .flatten()
        .any(|it| it == handle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_of_editors_and_of_builds_are_no_saves() {
        for name in [
            ".day01.rs.swp",
            "day01.rs~",
            "#day01.rs#",
            ".#day01.rs",
            "4913",
            "day01.rs___jb_tmp___",
            "day01.rs.tmp",
            "target",
        ] {
            assert!(is_ignored(&Path::new("src").join(name)), "{name}");
        }
        for name in ["day01.rs", "01.txt", "01", "01.answers", "Cargo.toml"] {
            assert!(!is_ignored(&Path::new("src").join(name)), "{name}");
        }
    }
}
