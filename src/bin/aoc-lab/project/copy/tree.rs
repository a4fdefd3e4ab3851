//! A project's files: as they are, or as they were at a revision.
//!
//! Either way a file goes by its absolute path in the working tree.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::export::Export;
use super::ledger::modified;
use crate::files::walk::{all_files, is_code, project_files, tidy};

/// More links than this in a row are taken for a loop.
const MOST_LINKS: usize = 8;

pub(crate) enum Tree {
    Working,
    Revision(Export),
}

impl Tree {
    /// Where the content of the file `path` is, if this tree has such a file.
    pub(crate) fn locate(&self, path: &Path) -> Option<PathBuf> {
        match self {
            Self::Working => path.is_file().then(|| path.to_owned()),
            Self::Revision(export) => export.locate(path, MOST_LINKS),
        }
    }

    /// The text of a file, without any byte-order mark.
    pub(crate) fn text(&self, path: &Path) -> Option<String> {
        let text = fs::read_to_string(self.locate(path)?).ok()?;
        Some(text.trim_start_matches('\u{feff}').to_owned())
    }

    /// The file `path`, or all files in that folder.
    pub(crate) fn files(&self, path: &Path) -> BTreeSet<PathBuf> {
        let mut files: BTreeSet<PathBuf> = project_files(path).collect();
        if let Self::Revision(export) = self {
            if let Some(exported) = export.exported(path) {
                let original =
                    |file: PathBuf| Some(tidy(&path.join(file.strip_prefix(&exported).ok()?)));
                files.extend(all_files(&exported).filter_map(original));
            }
            files.retain(|file| self.locate(file).is_some());
        }
        files
    }

    /// The commit, if this is a revision.
    pub(crate) fn commit(&self) -> Option<&str> {
        match self {
            Self::Working => None,
            Self::Revision(export) => Some(&export.commit),
        }
    }
}

impl Export {
    pub(super) fn exported(&self, path: &Path) -> Option<PathBuf> {
        Some(tidy(&self.folder.join(path.strip_prefix(&self.repository).ok()?)))
    }

    /// Links are followed within the revision, also those that name the working tree in full.
    fn locate(&self, path: &Path, links_left: usize) -> Option<PathBuf> {
        let exported = self.exported(path).and_then(|copy| dunce::canonicalize(copy).ok());
        let real = match exported {
            Some(copy) if copy.starts_with(&self.folder) => {
                let original = self.repository.join(copy.strip_prefix(&self.folder).ok()?);
                let is_same = self.unchanged.get(&original) == Some(&modified(&original).ok());
                let file = if is_same { original } else { copy };
                return file.is_file().then_some(file);
            }
            Some(elsewhere) => elsewhere,
            None => dunce::canonicalize(path).ok()?,
        };
        if real != path && real.starts_with(&self.repository) {
            return self.locate(&real, links_left.checked_sub(1)?);
        }
        (real.is_file() && self.may_borrow(&real)).then_some(real)
    }

    /// Whether a file of the working tree stands in where the revision lacks it. Data does, such as
    /// an input that was never committed. Code does only if it is ignored, lies outside the
    /// repository or is in an unchanged submodule, since new code must never pass for old.
    fn may_borrow(&self, file: &Path) -> bool {
        let is_in = |paths: &BTreeSet<PathBuf>| file.ancestors().any(|it| paths.contains(it));
        let is_foreign = !file.starts_with(&self.repository) || is_in(&self.ignored);
        let is_in_same_submodule = file.ancestors().any(|it| self.unchanged.contains_key(it));
        !is_in(&self.changed) && (!is_code(file) || is_foreign || is_in_same_submodule)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::{folder_with, write};
    use crate::git::tests::{commit, git};
    use crate::project::copy::revision::Revision;

    fn tree_at(top: &Path, name: &str) -> Tree {
        let revision = Revision::find(&top.join("aoc"), name).unwrap();
        Tree::Revision(Export::of(&revision, &top.join("export"), &()).unwrap())
    }

    #[test]
    fn a_revision_borrows_data_and_ignored_code_but_no_new_code() {
        let (_folder, top) = folder_with(&[("aoc/.gitignore", "made.rs")]);
        let aoc = top.join("aoc");
        commit(&aoc, "first", &[("edited.rs", "old"), ("lines", "a\nb"), ("hidden", "old")]);
        git(&aoc, "config core.autocrlf true");
        git(&aoc, "update-index --assume-unchanged hidden");
        write(&aoc, &["edited.rs", "hidden", "new.rs", "made.rs", "input"].map(|it| (it, "new")));
        let tree = tree_at(&top, "HEAD");
        let text = |name| tree.text(&aoc.join(name)).unwrap_or("none".to_owned());
        assert_eq!(
            ["edited.rs", "hidden", "new.rs", "made.rs", "input", "lines"].map(text),
            ["old", "old", "none", "new", "new", "a\nb"]
        );
    }

    #[test]
    fn an_edit_during_the_build_does_not_reach_the_revision() {
        let (_folder, top) = folder_with(&[("aoc/.gitignore", ""), ("aoc/lib.rs", "old")]);
        let file = top.join("aoc/lib.rs");
        commit(&top.join("aoc"), "first", &[]);
        let writable = fs::File::options().write(true).open(&file).unwrap();
        writable.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        let tree = tree_at(&top, "HEAD");
        assert_eq!(tree.locate(&file).unwrap(), file);
        fs::write(&file, "new").unwrap();
        assert_eq!(tree.text(&file).unwrap(), "old");
    }

    #[test]
    fn a_submodule_is_as_it_was_at_the_revision() {
        let (_folder, top) = folder_with(&[("aoc/.gitignore", ""), ("aoc/util/.gitignore", "")]);
        let [aoc, util] = ["aoc", "aoc/util"].map(|name| top.join(name));
        commit(&util, "fast", &[("lib.rs", "fast"), ("same.rs", "same")]);
        commit(&aoc, "first", &[]);
        let texts = |name| {
            let tree = tree_at(&top, name);
            let code = tree.files(&util).into_iter().filter(|file| is_code(file));
            Vec::from_iter(code.filter_map(|file| tree.text(&file))).join(" ")
        };
        assert_eq!(texts("HEAD"), "fast same");
        write(&util, &[("lib.rs", "slow"), ("new.rs", "new")]);
        assert_eq!(texts("HEAD"), "fast same");
        commit(&util, "slow", &[]);
        commit(&aoc, "second", &[]);
        assert_eq!([texts("HEAD~"), texts("HEAD")], ["fast same", "slow new same"]);

        // Without the old commit, the revision must not get today's code.
        fs::remove_dir_all(util.join(".git")).unwrap();
        git(&util, "init --quiet");
        commit(&util, "other", &[]);
        assert_eq!(texts("HEAD~"), "");
    }
}
