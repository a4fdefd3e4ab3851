//! A copy of a workspace, and of whatever it reaches for outside its folder.
//!
//! The copy repeats each file's whole path, so `../common` and `../../inputs/01.txt` still lead to
//! the same things. Only what has changed is written, since Cargo rebuilds what is touched. Where
//! that would undo the work of a build script, the copy is made anew, so that the script runs again.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::ledger::{Author, Ledger, modified};
use super::reach::{Needed, Reach};
use super::store::{Site, update};
use crate::files::walk::is_code;
use crate::project::cargo::MANIFEST;
use crate::project::digest;

const LOCK_FILE: &str = "Cargo.lock";
/// The file in Cargo's output that names the copy which it was built from.
const OWNER: &str = "aoc-lab-owner";
/// A file of more bytes is streamed, and is told from its last version by its length and time.
const SMALL: u64 = 1 << 20;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) site: Site,
    /// It stands for all of the files, as they were when they were copied.
    pub(crate) stamp: String,
}

/// What one file of the copy should be.
struct Wanted {
    content: Content,
    permissions: Permissions,
    version: String,
}

#[derive(Hash)]
enum Content {
    Bytes(Vec<u8>),
    Of(PathBuf),
}

impl Snapshot {
    /// Copies what is `needed`. The files in `edited` get that text in place of their own.
    pub(crate) fn take(
        site: Site,
        reach: &Reach,
        needed: &Needed,
        edited: &BTreeMap<PathBuf, String>,
    ) -> io::Result<Self> {
        let mut snapshot = Self { site, stamp: String::new() };
        let mut versions = BTreeMap::new();
        for file in &needed.files {
            // A file that cannot be read is not needed, or else the compiler will ask for it.
            if let Some(wanted) = snapshot.wanted(reach, file, edited) {
                versions.insert(snapshot.copy_of(file), (file, wanted.version));
            }
        }
        snapshot.stamp = digest(&versions);

        let ledger = Ledger::take(&snapshot.site.home);
        let mut ledger = match ledger.filter(|it| snapshot.can_go_on(it, reach, needed, &versions))
        {
            Some(ledger) => ledger,
            None => snapshot.start_anew(reach)?,
        };
        snapshot.remove_leftovers(&mut ledger, &versions)?;
        for folder in needed.empty_folders.iter().chain([&reach.root.join("target")]) {
            // At a revision, a file may stand where the working tree has a folder.
            if !needed.files.contains(folder) {
                fs::create_dir_all(snapshot.copy_of(folder))?;
            }
        }
        for (copy, (file, version)) in &versions {
            let is_current = ledger.entry(copy).is_some_and(|written| written.version == *version);
            let is_kept = matches!(ledger.author(copy), Some(Author::Lab | Author::Build));
            if !(is_current && is_kept)
                && let Some(wanted) = snapshot.wanted(reach, file, edited)
            {
                wanted.write(copy)?;
                ledger.note(copy, wanted.version)?;
            }
        }
        ledger.stamp.clone_from(&snapshot.stamp);
        ledger.save(&snapshot.site.home)?;
        Ok(snapshot)
    }

    /// The folder that stands for the root of the file system.
    pub(crate) fn top(&self) -> PathBuf {
        self.site.home.join("files")
    }

    pub(crate) fn copy_of(&self, path: &Path) -> PathBuf {
        let names = path.components().filter(|name| matches!(name, Component::Normal(_)));
        let copy = self.top().join(names.collect::<PathBuf>());
        if path.to_string_lossy().ends_with('/') { copy.join("") } else { copy }
    }

    /// Runs a `build` of the copy, unless another command has replaced that since it was taken.
    pub(crate) fn building<T>(&self, build: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let Site { home, output } = &self.site;
        let ledger = Ledger::read(home).filter(|ledger| ledger.stamp == self.stamp);
        let mut ledger = ledger.ok_or(io::Error::other("the code has changed meanwhile"))?;
        // Cargo goes by times and relative paths, so it would take another copy's output for ours.
        let owner = home.to_string_lossy();
        if fs::read_to_string(output.join(OWNER)).ok().as_deref() != Some(&owner) {
            Ledger::take(home);
            ledger.touch_all()?;
            update(&output.join(OWNER), owner.as_bytes())?;
        }
        ledger.built = None;
        ledger.save(home)?;

        let result = build();
        // The clock of the file system can lag behind the real one, so the time is taken from it.
        fs::write(home.join("built"), "built")?;
        ledger.built = Some(modified(&home.join("built"))?);
        ledger.save(home)?;
        result
    }

    fn wanted(
        &self,
        reach: &Reach,
        file: &Path,
        edited: &BTreeMap<PathBuf, String>,
    ) -> Option<Wanted> {
        let original = reach.tree.locate(file)?;
        let facts = fs::metadata(&original).ok()?;
        let code = || is_code(file).then(|| fs::read_to_string(&original).ok()).flatten();
        let content = match edited.get(file).cloned().or_else(code) {
            Some(text) => Content::Bytes(self.redirected(reach, &text).into_bytes()),
            None if facts.len() <= SMALL => Content::Bytes(fs::read(&original).ok()?),
            None => Content::Of(File::open(&original).ok().and(Some(original))?),
        };
        let age = matches!(content, Content::Of(_)).then(|| (facts.len(), facts.modified().ok()));
        // Cargo trims the lock file to the workspace, so a new manifest needs the whole one again.
        let manifest =
            edited.get(&file.with_file_name(MANIFEST)).filter(|_| file.ends_with(LOCK_FILE));
        let version = digest((&content, age, manifest, format!("{:?}", facts.permissions())));
        Some(Wanted { content, permissions: facts.permissions(), version })
    }

    /// `text` with each absolute path into the project turned into one into the copy.
    fn redirected(&self, reach: &Reach, text: &str) -> String {
        let redirect = |piece: &str| match piece.strip_suffix(['"', '\'']) {
            Some(string) if !string.contains('\n') && reach.owns(string.as_ref()) => {
                format!("{}{}", self.copy_of(string.as_ref()).display(), &piece[string.len()..])
            }
            _ => piece.to_owned(),
        };
        if !text.contains(&*reach.top.to_string_lossy()) {
            return text.to_owned();
        }
        text.split_inclusive(['"', '\'']).map(redirect).collect()
    }

    /// Whether the copy can be brought up to date without undoing what a build wrote.
    fn can_go_on(
        &self,
        ledger: &Ledger,
        reach: &Reach,
        needed: &Needed,
        versions: &Versions,
    ) -> bool {
        let is_disputed = |copy: &Path| {
            let written = ledger.entry(copy).map(|written| &written.version);
            written != versions.get(copy).map(|(_, version)| version)
                && ledger.author(copy) == Some(Author::Build)
                && !copy.ends_with(LOCK_FILE)
        };
        let mut copies =
            versions.keys().map(PathBuf::as_path).chain(ledger.files.keys().map(Path::new));
        // A revision borrows ignored files, which the working tree's build script may have written.
        let is_revision_stale =
            ledger.commit.is_some() && needed.has_build_script && ledger.stamp != self.stamp;
        ledger.commit.as_deref() == reach.tree.commit()
            && !is_revision_stale
            && !copies.any(is_disputed)
    }

    fn start_anew(&self, reach: &Reach) -> io::Result<Ledger> {
        if self.top().exists() {
            fs::remove_dir_all(self.top())?;
        }
        Ok(Ledger { commit: reach.tree.commit().map(str::to_owned), ..Ledger::default() })
    }

    /// Removes our files that the project no longer has, and what solvers have written.
    fn remove_leftovers(&self, ledger: &mut Ledger, versions: &Versions) -> io::Result<()> {
        let entries = WalkDir::new(self.top()).into_iter().flatten();
        let mut copies: Vec<PathBuf> =
            entries.filter(|it| !it.file_type().is_dir()).map(DirEntry::into_path).collect();
        copies.retain(|copy| {
            !versions.contains_key(copy) && ledger.author(copy) != Some(Author::Build)
        });
        for copy in copies {
            fs::remove_file(&copy)?;
            // This stops, as it should, at the first folder that is not empty.
            let _ = copy.ancestors().skip(1).try_for_each(fs::remove_dir);
        }
        ledger.files.retain(|copy, _| versions.contains_key(Path::new(copy)));
        Ok(())
    }
}

/// For each file of the copy, the original and its version.
type Versions<'a> = BTreeMap<PathBuf, (&'a PathBuf, String)>;

impl Wanted {
    fn write(&self, copy: &Path) -> io::Result<()> {
        fs::create_dir_all(copy.parent().unwrap_or(copy))?;
        // The old one may be read-only.
        let _ = fs::remove_file(copy);
        let mut file = File::create(copy)?;
        match &self.content {
            Content::Bytes(bytes) => file.write_all(bytes)?,
            Content::Of(original) => drop(io::copy(&mut File::open(original)?, &mut file)?),
        }
        file.set_permissions(self.permissions.clone())
    }
}
