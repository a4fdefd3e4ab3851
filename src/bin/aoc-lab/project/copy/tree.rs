//! A project's files: as they are, or as they were at a revision.
//!
//! Either way a file goes by its absolute path in the working tree.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::git::Export;
use crate::files::project_files;

pub(crate) enum Tree {
    Working,
    Revision(Export),
}

impl Tree {
    /// Where the content of the file `path` is, if this tree has such a file.
    pub(crate) fn locate(&self, path: &Path) -> Option<PathBuf> {
        let exported = self.exported(path).filter(|exported| exported.is_file());
        exported.or_else(|| (path.is_file() && self.shares(path)).then(|| path.to_owned()))
    }

    /// The text of a file, without any byte-order mark.
    pub(crate) fn text(&self, path: &Path) -> Option<String> {
        let text = fs::read_to_string(self.locate(path)?).ok()?;
        Some(text.trim_start_matches('\u{feff}').to_owned())
    }

    /// The file `path`, or all files in that folder.
    pub(crate) fn files(&self, path: &Path) -> BTreeSet<PathBuf> {
        let mut files: BTreeSet<PathBuf> =
            project_files(path).filter(|it| self.shares(it)).collect();
        if let Some(exported) = self.exported(path) {
            let original =
                |file: PathBuf| Some(tidy(&path.join(file.strip_prefix(&exported).ok()?)));
            files.extend(project_files(&exported).filter_map(original));
        }
        files
    }

    fn exported(&self, path: &Path) -> Option<PathBuf> {
        let Self::Revision(export) = self else { return None };
        Some(tidy(&export.folder.join(path.strip_prefix(&export.repository).ok()?)))
    }

    /// Whether a file of the working tree stands in where this tree lacks it. Data does, such as an
    /// input that was never committed. Code does only if it is no business of the repository's,
    /// since new code must never pass for old.
    fn shares(&self, path: &Path) -> bool {
        let Self::Revision(export) = self else { return true };
        !is_code(path)
            || export.ignored.iter().any(|ignored| path.starts_with(ignored))
            || dunce::canonicalize(path).is_ok_and(|real| !real.starts_with(&export.repository))
    }
}

pub(crate) fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

pub(crate) fn is_code(path: &Path) -> bool {
    is_rust(path) || path.ends_with("Cargo.toml")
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
