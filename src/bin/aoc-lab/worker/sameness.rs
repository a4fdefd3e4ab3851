//! Telling that two variants, of different copies of a project, cannot differ in what they do.
//!
//! They cannot if their programs are equal byte for byte, are started alike, and find the same data
//! round them. Everything that is not certain counts as a difference, which only costs the time to
//! measure both.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Intake, Launch, ProjectCopy};

/// Code reaches a variant only through its program, and notes do not reach it at all.
const NO_DATA: [&str; 4] = [".rs", ".md", "Cargo.toml", "Cargo.lock"];

/// Remembers which copies have the same data, since many variants share a pair of copies.
#[derive(Default)]
pub(super) struct Sameness(HashMap<[PathBuf; 2], bool>);

impl Sameness {
    pub(super) fn holds(&mut self, this: &Launch, that: &Launch) -> bool {
        let Some((own, other)) = this.copy.as_ref().zip(that.copy.as_ref()) else { return false };
        // The folder of a worker holds its program and the shared libraries of that.
        let [here, there] = [this, that].map(|launch| launch.program.with_file_name(""));
        start(this, own) == start(that, other)
            && have_equal_files(&here, &there, &|_| true)
            && *self.0.entry([own.top.clone(), other.top.clone()]).or_insert_with(|| {
                let output = own.workspace.join("target");
                let is_data = |path: &Path| {
                    !NO_DATA.iter().any(|end| path.to_string_lossy().ends_with(end))
                        && !own.top.join(path).starts_with(&output)
                };
                have_equal_files(&own.top, &other.top, &is_data)
            })
    }
}

/// All else that a worker is started with, without the place of its copy.
fn start(launch: &Launch, copy: &ProjectCopy) -> Vec<PathBuf> {
    let Launch { arguments, variables, folder, intake, .. } = launch;
    let mut words = Vec::from_iter(arguments.iter().map(OsStr::new));
    words.extend(variables.iter().flat_map(|(name, value)| [name.as_os_str(), value]));
    words.extend(folder.iter().map(|folder| folder.as_os_str()));
    if let Intake::AtRunTime { files, reads_arguments } = intake {
        words.extend(files.iter().map(|file| file.as_os_str()));
        words.extend(reads_arguments.then_some(OsStr::new("argument")));
    }
    let paths = words.into_iter().map(Path::new);
    paths.map(|path| path.strip_prefix(&copy.top).unwrap_or(path).to_owned()).collect()
}

/// Whether two folders have the same files, as far as those are of interest by their inner paths.
fn have_equal_files(this: &Path, that: &Path, is_of_interest: &dyn Fn(&Path) -> bool) -> bool {
    let mut paths = BTreeSet::new();
    for folder in [this, that] {
        for entry in WalkDir::new(folder) {
            let Ok(entry) = entry else { return false };
            let inner =
                entry.path().strip_prefix(folder).ok().filter(|_| !entry.file_type().is_dir());
            paths.extend(inner.filter(|path| is_of_interest(path)).map(Path::to_owned));
        }
    }
    let read = |folder: &Path, path| fs::read(folder.join(path)).ok();
    paths.iter().all(|path| read(this, path).is_some_and(|own| Some(own) == read(that, path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a side is still the same as its twin after a `change`.
    fn is_same_after(change: &dyn Fn(&mut Launch, &Path)) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let [this, mut that] = ["new", "old"].map(|side| {
            let home = folder.path().join(side);
            let (top, program) = (home.join("files"), home.join("run/worker"));
            for file in [&program, &top.join("data/table.txt"), &top.join("src/lib.rs")] {
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(file, "same").unwrap();
            }
            let copy = ProjectCopy {
                workspace: top.clone(),
                top: top.clone(),
                original: PathBuf::new(),
                build_lock: PathBuf::new(),
                build_marker: PathBuf::new(),
                written: None,
            };
            let variables = vec![("FOLDER".into(), top.into()), ("CALL".into(), "1".into())];
            Launch { program, variables, copy: Some(copy), ..Launch::default() }
        });
        change(&mut that, &folder.path().join("old"));
        Sameness::default().holds(&this, &that)
    }

    #[test]
    fn only_source_that_leaves_the_program_alone_may_differ() {
        let after_writing =
            |file: &str| is_same_after(&|_, home| fs::write(home.join(file), "else").unwrap());
        assert!(after_writing("files/src/lib.rs") && after_writing("files/README.md"));
        for file in ["run/worker", "run/libhelp.so", "files/data/table.txt", "files/data/new"] {
            assert!(!after_writing(file), "{file}");
        }
        assert!(!is_same_after(&|launch, _| launch.variables[1].1 = "2".into()));
        assert!(!is_same_after(&|launch, _| launch.copy = None));
    }
}
