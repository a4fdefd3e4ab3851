//! Noticing that a file of the project has been saved.
//!
//! `watch` asks for the size and time of each file and folder several times a second, and lists the
//! project anew when one of them has changed. Unlike the system's events, this cannot lose a save,
//! and it works through links and on shared drives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use same_file::Handle;

use crate::files::walk::{all_files, is_code, is_input, is_rust, project_folders};
use crate::project::cargo::{Config, MANIFEST, linked_folders};
use crate::project::copy::reach::Reach;
use crate::project::copy::tree::Tree;

const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
/// In a large project the pauses grow, so that they last this many times as long as looking does.
const PAUSE_PER_LOOK: u32 = 50;
/// An editor can take several steps to save. They are over after a pause as long as this.
const SETTLING: Duration = Duration::from_millis(20);
/// A file that is written without end must not hold up a run for more pauses than these.
const MOST_SETTLINGS: usize = 10;

/// The files that affect the packages in their folder and below it, although no code names them.
const SETTINGS: [&str; 6] = [
    ".cargo/config.toml",
    ".cargo/config",
    "rust-toolchain.toml",
    "rust-toolchain",
    "Cargo.lock",
    ".env",
];
/// The ends of the names of editors' temporary files.
const TEMPORARY_ENDS: [&str; 7] = ["~", ".swp", ".swx", ".tmp", ".bak", ".bk", "___"];
/// Vim writes a file of this name to see whether it may.
const VIMS_PROBE: &str = "4913";

/// What changes when a file is saved, or when a folder gets or loses an entry.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: SystemTime,
    bytes: u64,
    /// This tells the files apart when a link is turned from one to another.
    inode: u64,
}

/// Paths with their stamps. A path at which there is nothing has none.
type Stamps = BTreeMap<PathBuf, Option<Stamp>>;

#[derive(Default)]
pub(super) struct Saves {
    project: PathBuf,
    /// The files and folders that the command names as its inputs. They may lie anywhere.
    inputs: Vec<PathBuf>,
    files: Stamps,
    folders: Stamps,
    /// How long it takes to look at all stamps.
    look: Duration,
}

fn stamp(path: &Path) -> Option<Stamp> {
    let facts = path.metadata().ok()?;
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(&facts);
    #[cfg(not(unix))]
    let inode = 0;
    Some(Stamp { modified: facts.modified().ok()?, bytes: facts.len(), inode })
}

impl Saves {
    pub(super) fn new(project: &Path, inputs: &[PathBuf]) -> Self {
        let mut saves = Self { project: project.into(), inputs: inputs.into(), ..Self::default() };
        saves.list();
        saves
    }

    /// How long to wait before looking for saves again.
    pub(super) fn pause(&self) -> Duration {
        (PAUSE_PER_LOOK * self.look).clamp(SHORTEST_PAUSE, Duration::from_secs(1))
    }

    /// The Rust files, from the oldest. A clone gives them all about one time, and then the last
    /// name, which is the latest day, comes last.
    pub(super) fn sources_by_age(&self) -> Vec<PathBuf> {
        by_age(self.files.keys().filter(|file| is_rust(file)))
    }

    /// The files that were saved, made or deleted since the last call, from the oldest.
    ///
    /// While a command `is_writing`, its output may land in any file, by way of `tee`, a chart or a
    /// profiler. So then a file counts only if the project is known to read it.
    pub(super) fn take(&mut self, is_writing: bool) -> Vec<PathBuf> {
        let start = Instant::now();
        if !self.has_changed() {
            self.look = start.elapsed();
            return Vec::new();
        }
        let earlier = self.files.clone();
        for _ in 0..MOST_SETTLINGS {
            self.list();
            thread::sleep(SETTLING);
            if !self.has_changed() {
                break;
            }
        }
        let stamp_in = |stamps: &Stamps, file: &Path| stamps.get(file).copied().flatten();
        let mut files = BTreeSet::from_iter(earlier.keys().chain(self.files.keys()));
        files.retain(|file| stamp_in(&earlier, file) != stamp_in(&self.files, file));
        files.retain(|file| !is_writing || self.is_read(file) && !is_our_output(file));
        by_age(files.into_iter())
    }

    /// Takes a `file` that `watch` itself has just written as it is, so that it counts as no save.
    pub(super) fn overlook(&mut self, file: &Path) {
        let real = dunce::canonicalize(file).ok();
        let is_it = |path: &&PathBuf| {
            path.file_name() == file.file_name() && dunce::canonicalize(path).ok() == real
        };
        for path in self.watched_files().iter().filter(is_it) {
            self.files.insert(path.clone(), stamp(path));
        }
    }

    fn has_changed(&self) -> bool {
        self.folders.iter().chain(&self.files).any(|(path, earlier)| stamp(path) != *earlier)
    }

    /// Takes the stamps of all that is watched. The folders come first, so that a file which is
    /// made meanwhile is either listed or changes its folder's stamp afterwards.
    fn list(&mut self) {
        let stamped = |path: PathBuf| (path.clone(), stamp(&path));
        let roots = linked_folders(&Tree::Working, &self.project);
        let folders = roots.iter().chain(&self.inputs).flat_map(|root| project_folders(root));
        self.folders = folders.map(stamped).collect();
        // A link whose file is gone is still watched, since no folder changes when that comes back.
        let links = self.files.keys().filter(|file| file.is_symlink()).cloned();
        self.files = self.watched_files().into_iter().chain(links).map(stamped).collect();
        let files = self.files.iter().filter(|(_, stamp)| stamp.is_some());
        for folder in files.filter_map(|(file, _)| file.parent()) {
            self.folders.entry(folder.to_owned()).or_insert_with(|| stamp(folder));
        }
    }

    /// The files that a build would copy, the named inputs, and the places where settings could be.
    fn watched_files(&self) -> Vec<PathBuf> {
        let linked = Vec::from_iter(linked_folders(&Tree::Working, &self.project));
        let reach = Reach { tree: &Tree::Working, root: &self.project, top: &self.project };
        let mut files = Vec::from_iter(reach.needed(&linked).files);
        files.extend(self.inputs.iter().flat_map(|input| all_files(input)));
        files.retain(|file| !is_temporary(file));

        let manifests = files.iter().filter(|file| file.ends_with(MANIFEST));
        let folders = BTreeSet::from_iter(manifests.flat_map(|file| file.ancestors().skip(1)));
        let settings = folders.iter().flat_map(|folder| SETTINGS.map(|name| folder.join(name)));
        let mut others = Vec::from_iter(settings);
        others.extend(Config::of(&self.project).files().map(Path::to_owned));
        for input in self.inputs.iter().filter(|input| !input.is_dir()) {
            others.extend([input.clone(), input.with_extension("answers")]);
        }
        [files, others].concat()
    }

    /// Whether a file is code, a setting or an input, or the code names it or its folder.
    fn is_read(&self, file: &Path) -> bool {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let folder = file.parent().map(name).unwrap_or_default();
        let mentions = [format!("{}\"", name(file)), format!("{folder}/{{")];
        let names_it = |code: &PathBuf| {
            let text = fs::read_to_string(code).unwrap_or_default();
            mentions.iter().any(|mention| text.contains(mention))
        };
        let has_extension = |wanted| file.extension().is_some_and(|it| it == wanted);
        let holds_it = |input: &PathBuf| file.starts_with(input) && !input.join(MANIFEST).exists();
        is_code(file)
            || is_input(file.strip_prefix(&self.project).unwrap_or(file))
            || SETTINGS.iter().any(|name| file.ends_with(name))
            || has_extension("toml")
            || self.inputs.iter().any(holds_it) && !has_extension("svg")
            || self.files.keys().filter(|it| is_code(it)).any(names_it)
    }
}

fn by_age<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(files.cloned());
    files.sort_by_cached_key(|file| stamp(file).map(|stamp| stamp.modified));
    files
}

fn is_temporary(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#'])
        || name == VIMS_PROBE
        || TEMPORARY_ENDS.iter().any(|end| name.ends_with(end))
}

/// Our output may be redirected to a file with the name of an input, such as `test.txt`.
fn is_our_output(file: &Path) -> bool {
    let mut outputs = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    Handle::from_path(file).is_ok_and(|file| outputs.any(|output| output == file))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::{folder_with, names};

    const PACKAGE: &str = "[package]\nname = 'aoc'\n";

    /// Adds `text` to a file, and returns what counts as saved after that.
    fn save(saves: &mut Saves, top: &Path, name: &str, text: &str, is_writing: bool) -> String {
        let file = top.join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, fs::read_to_string(&file).unwrap_or_default() + text).unwrap();
        names(top, saves.take(is_writing))
    }

    #[test]
    fn what_can_change_a_result_is_a_save_and_nothing_else_is() {
        let (_folder, top) = folder_with(&[
            ("aoc/Cargo.toml", PACKAGE),
            ("aoc/.gitignore", "input\nout.txt\n"),
            ("aoc/src/main.rs", r#"include_str!("table.csv"); format!("maps/{day}");"#),
        ]);
        let mut saves = Saves::new(&top.join("aoc"), &[]);
        let mut counts = |name: &str, is_writing| {
            let name = format!("aoc/{name}");
            save(&mut saves, &top, &name, " ", is_writing) == name
        };
        let read = "src/main.rs src/new/folder/day02.rs input/day02.txt input/day02.answers \
            .cargo/config.toml Cargo.lock src/table.csv maps/a.bin";
        for name in read.split_whitespace() {
            assert!(counts(name, true) && counts(name, false), "{name}");
        }
        let others = "out.txt target/a.rs .git/ORIG_HEAD src/.main.rs.swp src/main.rs~ src/4913";
        for name in others.split(' ') {
            assert!(!counts(name, false), "{name}");
        }
        assert!(!counts("screen.log", true) && counts("screen.log", false));
    }

    #[test]
    fn a_new_path_dependency_is_watched() {
        let files = [("aoc/Cargo.toml", PACKAGE), ("grid/Cargo.toml", "[package]\nname = 'grid'")];
        let (_folder, top) = folder_with(&files);
        let mut saves = Saves::new(&top.join("aoc"), &[]);
        assert_eq!(save(&mut saves, &top, "grid/src/lib.rs", " ", false), "");
        let dependency = "[dependencies]\ngrid = { path = '../grid' }";
        assert_ne!(save(&mut saves, &top, "aoc/Cargo.toml", dependency, false), "");
        assert_eq!(save(&mut saves, &top, "grid/src/lib.rs", " ", false), "grid/src/lib.rs");
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_file_is_watched_even_after_it_was_deleted() {
        let (_folder, top) = folder_with(&[("aoc/Cargo.toml", PACKAGE), ("private/a", "")]);
        std::os::unix::fs::symlink("../private/a", top.join("aoc/day01.txt")).unwrap();
        let mut saves = Saves::new(&top.join("aoc"), &[]);
        assert_eq!(save(&mut saves, &top, "private/a", " ", true), "aoc/day01.txt");
        fs::remove_file(top.join("private/a")).unwrap();
        assert_eq!(names(&top, saves.take(true)), "aoc/day01.txt");
        assert_eq!(save(&mut saves, &top, "private/a", " ", true), "aoc/day01.txt");
    }

    /// Root can read any folder, so there a link to itself stands for one that gives an error.
    #[cfg(unix)]
    #[test]
    fn a_folder_that_cannot_be_read_hides_no_other() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let (_folder, top) = folder_with(&[("Cargo.toml", PACKAGE)]);
        fs::create_dir(top.join("closed")).unwrap();
        fs::set_permissions(top.join("closed"), PermissionsExt::from_mode(0o000)).unwrap();
        symlink("endless", top.join("endless")).unwrap();
        let mut saves = Saves::new(&top, &[]);
        assert_eq!(save(&mut saves, &top, "src/day01.rs", " ", false), "src/day01.rs");
        fs::remove_dir(top.join("closed")).unwrap();
    }
}
