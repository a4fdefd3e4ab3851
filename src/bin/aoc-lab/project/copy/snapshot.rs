//! A copy of a workspace, and of whatever it reaches for outside its folder.
//!
//! The copy repeats each file's whole path, so `../common` and `../../inputs/01.txt` still lead to
//! the same things. Only what has changed is written, since Cargo rebuilds what is touched. Where
//! that would undo the work of a build script, the copy is made anew, so that the script runs again.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata, Permissions};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::thread;
use std::time::Duration;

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
/// The usual file systems change their time at least this often.
const LONGEST_TICK_IN_MS: u32 = 20;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) site: Site,
    /// A digest of all files, as they were when they were copied.
    pub(crate) stamp: String,
}

/// What one file of the copy should be.
struct Wanted {
    original: PathBuf,
    /// The text of a file of code, with our edits. Any other file is copied as it is.
    text: Option<String>,
    permissions: Permissions,
    /// A digest that changes whenever the file must be written again.
    version: String,
}

/// All files that the copy should have, by their paths there.
type Plan = BTreeMap<PathBuf, Wanted>;

impl Snapshot {
    /// Copies what is `needed`. The files in `edited` get that text in place of their own.
    pub(crate) fn take(
        site: Site,
        reach: &Reach,
        needed: &Needed,
        edited: &BTreeMap<PathBuf, String>,
    ) -> io::Result<Self> {
        let mut snapshot = Self { site, stamp: String::new() };
        // A file that cannot be read is not needed, or else the compiler will ask for it.
        let wanted = |file| Some((snapshot.copy_of(file), snapshot.wanted(reach, file, edited)?));
        let plan: Plan = needed.files.iter().map(PathBuf::as_path).filter_map(wanted).collect();
        snapshot.stamp = digest(Vec::from_iter(plan.iter().map(|(copy, it)| (copy, &it.version))));

        let commit = reach.tree.commit().map(str::to_owned);
        let ledger = Ledger::take(&snapshot.site.home).filter(|ledger| {
            // A revision borrows ignored files, which the working tree's build script may write.
            let is_stale =
                commit.is_some() && needed.has_build_script && ledger.stamp != snapshot.stamp;
            ledger.commit == commit && !is_stale && !would_undo_a_build(ledger, &plan)
        });
        if ledger.is_none() && snapshot.top().exists() {
            fs::remove_dir_all(snapshot.top())?;
        }
        let mut ledger = ledger.unwrap_or(Ledger { commit, ..Ledger::default() });
        snapshot.remove_leftovers(&mut ledger, &plan)?;
        for folder in needed.empty_folders.iter().chain([&reach.root.join("target")]) {
            // At a revision, a file may stand where the working tree has a folder.
            if !needed.files.contains(folder) {
                fs::create_dir_all(snapshot.copy_of(folder))?;
            }
        }
        for (copy, wanted) in plan {
            let is_current = ledger.entry(&copy).is_some_and(|it| it.version == wanted.version);
            if !is_current || !matches!(ledger.author(&copy), Some(Author::Lab | Author::Build)) {
                wanted.write(&copy)?;
                ledger.note(&copy, wanted.version)?;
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
        // That clock moves in ticks, and what a solver writes must fall in a later one.
        for _ in 0..LONGEST_TICK_IN_MS {
            if Some(ledger.save(home)?) > ledger.built {
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
        result
    }

    fn wanted(
        &self,
        reach: &Reach,
        file: &Path,
        edited: &BTreeMap<PathBuf, String>,
    ) -> Option<Wanted> {
        let original = reach.tree.locate(file)?;
        let facts = File::open(&original).ok()?.metadata().ok()?;
        let code = || is_code(file).then(|| fs::read_to_string(&original).ok()).flatten();
        let text = edited.get(file).cloned().or_else(code).map(|it| self.redirected(reach, it));
        // Code goes by its text, so that a save which changes nothing builds nothing. Data can be
        // large, and is read only when it is copied.
        let age = text.is_none().then(|| age(&facts));
        // Cargo trims the lock file to the workspace, so a new manifest needs the whole one again.
        let manifest =
            edited.get(&file.with_file_name(MANIFEST)).filter(|_| file.ends_with(LOCK_FILE));
        let version = digest((&text, age, manifest, format!("{:?}", facts.permissions())));
        Some(Wanted { original, text, permissions: facts.permissions(), version })
    }

    /// `text` with each absolute path into the project turned into one into the copy.
    fn redirected(&self, reach: &Reach, text: String) -> String {
        let redirect = |piece: &str| match piece.strip_suffix(['"', '\'']) {
            Some(string) if !string.contains('\n') && reach.owns(string.as_ref()) => {
                format!("{}{}", self.copy_of(string.as_ref()).display(), &piece[string.len()..])
            }
            _ => piece.to_owned(),
        };
        if !text.contains(&*reach.top.to_string_lossy()) {
            return text;
        }
        text.split_inclusive(['"', '\'']).map(redirect).collect()
    }

    /// Removes our files that the project no longer has, and what solvers have written.
    fn remove_leftovers(&self, ledger: &mut Ledger, plan: &Plan) -> io::Result<()> {
        let entries = WalkDir::new(self.top()).into_iter().flatten();
        let mut copies: Vec<PathBuf> =
            entries.filter(|it| !it.file_type().is_dir()).map(DirEntry::into_path).collect();
        copies.retain(|it| !plan.contains_key(it) && ledger.author(it) != Some(Author::Build));
        for copy in copies {
            fs::remove_file(&copy)?;
            // This stops, as it should, at the first folder that is not empty.
            let _ = copy.ancestors().skip(1).try_for_each(fs::remove_dir);
        }
        ledger.files.retain(|copy, _| plan.contains_key(Path::new(copy)));
        Ok(())
    }
}

/// Whether following the `plan` would replace or remove a file that a build has written.
fn would_undo_a_build(ledger: &Ledger, plan: &Plan) -> bool {
    let mut copies = plan.keys().map(PathBuf::as_path).chain(ledger.files.keys().map(Path::new));
    copies.any(|copy| {
        ledger.entry(copy).map(|it| &it.version) != plan.get(copy).map(|it| &it.version)
            && ledger.author(copy) == Some(Author::Build)
            && !copy.ends_with(LOCK_FILE)
    })
}

/// What an edit changes of a file's facts. Tools such as `cp -p` can keep its length and its time,
/// but on Unix they cannot set the time of its inode.
fn age(facts: &Metadata) -> impl Hash + use<> {
    #[cfg(unix)]
    let inode = {
        use std::os::unix::fs::MetadataExt;
        (facts.ino(), facts.ctime(), facts.ctime_nsec())
    };
    #[cfg(not(unix))]
    let inode = facts.created().ok();
    (facts.len(), facts.modified().ok(), inode)
}

impl Wanted {
    fn write(&self, copy: &Path) -> io::Result<()> {
        fs::create_dir_all(copy.parent().unwrap_or(copy))?;
        // The old one may be read-only.
        let _ = fs::remove_file(copy);
        let mut file = File::create(copy)?;
        match &self.text {
            Some(text) => file.write_all(text.as_bytes())?,
            None => drop(io::copy(&mut File::open(&self.original)?, &mut file)?),
        }
        file.set_permissions(self.permissions.clone())
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::files::walk::tests::{folder_with, write};
    use crate::project::copy::tree::Tree;

    fn copy(top: &Path) -> Snapshot {
        let root = &top.join("aoc");
        let reach = Reach { tree: &Tree::Working, root, top: root };
        let site = Site { home: top.join("copy"), output: top.join("output") };
        Snapshot::take(site, &reach, &reach.needed(&[]), &BTreeMap::new()).unwrap()
    }

    fn set_time(file: &Path, time: SystemTime) {
        File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
    }

    #[test]
    fn an_edit_to_a_large_file_is_seen_although_its_length_stays() {
        let text = |letter: &str| letter.repeat(2 << 20);
        let (_folder, top) = folder_with(&[("aoc/table.bin", &text("a"))]);
        let table = top.join("aoc/table.bin");
        let is_copied =
            |letter| fs::read(copy(&top).copy_of(&table)).unwrap() == text(letter).as_bytes();
        set_time(&table, SystemTime::UNIX_EPOCH);
        assert!(is_copied("a"));
        fs::write(&table, text("b")).unwrap();
        assert!(is_copied("b"));

        // This is what `cp -p` or an archive can do.
        write(&top, &[("other", &text("c"))]);
        set_time(&top.join("other"), modified(&table).unwrap());
        fs::rename(top.join("other"), &table).unwrap();
        assert!(is_copied("c") || cfg!(not(unix)));
    }

    #[test]
    fn only_what_has_changed_is_written_and_a_builds_files_outlast_a_solvers() {
        let (_folder, top) =
            folder_with(&[("aoc/a.rs", ""), ("aoc/gone.rs", ""), ("aoc/data", "")]);
        let snapshot = copy(&top);
        let here = snapshot.copy_of(&top.join("aoc"));
        snapshot.building(|| fs::write(here.join("of_the_build"), "")).unwrap();
        write(&here, &[("of_the_solver", ""), ("data", "spoilt")]);
        let time = modified(&here.join("a.rs")).unwrap();
        fs::remove_file(top.join("aoc/gone.rs")).unwrap();
        write(&top, &[("aoc/a.rs", "")]);

        copy(&top);
        let are_there =
            ["of_the_build", "of_the_solver", "gone.rs"].map(|it| here.join(it).exists());
        assert_eq!(are_there, [true, false, false]);
        assert_eq!(fs::read_to_string(here.join("data")).unwrap(), "");
        assert_eq!(modified(&here.join("a.rs")).unwrap(), time);
        assert!(snapshot.building(|| Ok(())).is_err(), "the first copy is out of date");
    }
}
