//! The inputs and examples that a project keeps, for a command that names none.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Source, answers, names};
use crate::calendar::Calendar;

/// Where a project keeps its inputs.
#[derive(Clone)]
pub(crate) struct Home {
    /// As the user has named it.
    folder: PathBuf,
    /// If so, they are in `input/YEAR/`, and otherwise anywhere.
    is_cargo_aoc: bool,
    files: OnceCell<Vec<DayFile>>,
}

/// A file that is named like an input or an example of some day.
#[derive(Clone)]
struct DayFile {
    path: PathBuf,
    day: u8,
    is_example: bool,
}

impl Home {
    pub(crate) fn of_cargo_aoc(folder: &Path) -> Self {
        Self { is_cargo_aoc: true, ..Self::anywhere(folder) }
    }

    pub(crate) fn anywhere(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), is_cargo_aoc: false, files: OnceCell::new() }
    }

    pub(crate) fn is_cargo_aoc(&self) -> bool {
        self.is_cargo_aoc
    }

    /// Where the input of a day could be saved.
    pub(crate) fn usual_path(&self, day: u8, calendar: &Calendar) -> PathBuf {
        let year = calendar.year.map(|year| format!("{year}/")).unwrap_or_default();
        plain(&self.folder.join(format!("input/{year}day{day}.txt")))
    }

    pub(crate) fn input(&self, day: u8, calendar: &Calendar) -> Option<Source> {
        let path = if self.is_cargo_aoc {
            Some(self.usual_path(day, calendar)).filter(|path| path.exists())
        } else {
            let says_so =
                |path: &PathBuf| path.to_string_lossy().to_lowercase().matches("input").count();
            self.of_day(day, false, calendar)
                .into_iter()
                .min_by_key(|path| (Reverse(says_so(path)), path.as_os_str().len()))
        };
        path.map(|path| Source::Default(path, day))
    }

    /// Those that have known answers.
    pub(crate) fn examples(&self, day: u8, calendar: &Calendar) -> Vec<Source> {
        let examples = self.of_day(day, true, calendar).into_iter();
        examples
            .filter(|path| answers::exist(path))
            .map(|path| Source::Example(path, day))
            .collect()
    }

    fn of_day(&self, day: u8, is_example: bool, calendar: &Calendar) -> Vec<PathBuf> {
        let files = self.files.get_or_init(|| self.search(calendar)).iter();
        files
            .filter(|it| (it.day, it.is_example) == (day, is_example))
            .map(|it| it.path.clone())
            .collect()
    }

    fn search(&self, calendar: &Calendar) -> Vec<DayFile> {
        let mut folder = self.folder.clone();
        if self.is_cargo_aoc {
            folder.push(format!("input/{}", calendar.year.unwrap_or_default()));
        }
        // A project of one day has that day in its folder's name, and not in those of its files.
        let own_name =
            dunce::canonicalize(&folder).ok().and_then(|it| Some(it.file_name()?.to_owned()));
        let only_day = calendar.days.first().copied().filter(|_| calendar.days.len() == 1);
        let own_day = own_name.and_then(|name| names::day_in(name.as_ref())).map(|day| day.number);
        let sort_out = |path: PathBuf| {
            let inner = path.strip_prefix(&folder).ok()?;
            let day = names::day_in(inner)
                .map(|day| day.number)
                .or(own_day.filter(|_| own_day == only_day))
                .or_else(|| names::numbered_input(inner))?;
            let is_example = names::is_example(inner);
            let is_kept = (is_example || names::is_plain_input(inner))
                && names::could_be_input(inner)
                && calendar.allows_year(names::year_in(inner))
                && path.metadata().is_ok_and(|facts| facts.len() > 0);
            is_kept.then(|| DayFile { path: plain(&path), day, is_example })
        };
        project_files(&folder).filter_map(sort_out).collect()
    }
}

/// The file `path`, or the files in that folder by name, without hidden folders and build output.
pub(crate) fn project_files(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_left_out = |entry: &DirEntry| {
        let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
        let is_target = name == "target"
            && (path.with_file_name("Cargo.toml").exists() || path.join("aoc-lab").exists());
        name.starts_with('.')
            || name == "node_modules"
            || is_target
            || path.join("CACHEDIR.TAG").exists()
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |entry| {
        entry.depth() == 0 || !entry.file_type().is_dir() || !is_left_out(entry)
    })
    .flatten()
    .filter(|entry| entry.file_type().is_file() && entry.file_name() != ".git")
    .map(DirEntry::into_path)
}

/// Without a leading `./`.
fn plain(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}
