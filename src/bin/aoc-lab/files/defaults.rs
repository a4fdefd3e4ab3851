//! The inputs and examples that a project keeps, for a command that names none.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use super::walk::is_rust;
use super::{Source, names, project_files};
use crate::calendar::{self, Calendar};
use crate::description::DayInputs;
use crate::text::{listed, shown};

/// A file of more bytes than this is not empty, whatever they are.
const LONGEST_BLANK: u64 = 16;

/// Where a project keeps its inputs.
#[derive(Clone)]
pub(crate) struct Home {
    /// As the user has named it.
    folder: PathBuf,
    /// If so, they are in `input/YEAR/`, and otherwise anywhere.
    is_cargo_aoc: bool,
    /// The files that the project's programs read, each with its day.
    read: Vec<(u8, PathBuf)>,
    files: OnceCell<Vec<DayFile>>,
}

/// A file that is named like an input or an example of some day.
#[derive(Clone)]
struct DayFile {
    path: PathBuf,
    day: u8,
    is_example: bool,
    year: Option<u16>,
}

impl Home {
    pub(crate) fn of_cargo_aoc(folder: &Path) -> Self {
        Self { is_cargo_aoc: true, ..Self::anywhere(folder) }
    }

    pub(crate) fn anywhere(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            is_cargo_aoc: false,
            read: Vec::new(),
            files: OnceCell::new(),
        }
    }

    /// Makes the files that programs `read` the inputs of their days, whatever their names are.
    /// Their paths are absolute.
    pub(crate) fn preferring(mut self, read: Vec<(u8, PathBuf)>) -> Self {
        let Ok(real) = dunce::canonicalize(&self.folder) else { return self };
        for (day, file) in read {
            let path = match file.strip_prefix(&real) {
                Ok(inner) if names::is_example(inner) && !is_rust(inner) => continue,
                Ok(inner) => plain(&self.folder.join(inner)),
                Err(_) => file,
            };
            self.read.push((day, path));
        }
        self
    }

    pub(crate) fn is_cargo_aoc(&self) -> bool {
        self.is_cargo_aoc
    }

    /// Where the input of a day could be saved.
    pub(crate) fn usual_path(&self, day: u8, calendar: &Calendar) -> PathBuf {
        if let Some((_, path)) = self.read.iter().find(|it| it.0 == day) {
            return path.clone();
        }
        let year = calendar.year.map(|year| format!("{year}/")).unwrap_or_default();
        plain(&self.folder.join(format!("input/{year}day{day}.txt")))
    }

    pub(crate) fn input(&self, day: u8, calendar: &Calendar) -> Option<Source> {
        let is_refused_later = self.is_cargo_aoc && calendar.puzzle(day).is_some();
        let mut paths = self.inputs(day, calendar).into_iter();
        Some(Source::Default(paths.find(|path| is_refused_later || !is_empty(path))?, day))
    }

    /// The file that would be a day's input if it were not empty, as a template leaves it.
    pub(crate) fn empty_input(&self, day: u8, calendar: &Calendar) -> Option<PathBuf> {
        self.inputs(day, calendar).into_iter().find(|path| is_empty(path))
    }

    /// What to say if other files, with another text, could be the day's input too.
    pub(crate) fn choice(&self, day: u8, calendar: &Calendar) -> Option<String> {
        let mut paths = self.inputs(day, calendar);
        paths.retain(|path| !is_empty(path));
        let (chosen, others) = paths.split_first()?;
        let text = |path: &Path| Some(super::read_file(path).ok()?.trim_end().to_owned());
        let others = others.iter().filter(|other| text(other) != text(chosen));
        let others = Some(listed(others.map(shown), "and")).filter(|list| !list.is_empty())?;
        Some(format!(
            "day {day}: chose {} over {others}; name a file to run another",
            shown(chosen)
        ))
    }

    /// What `list` says of a day's files.
    pub(crate) fn listed(&self, day: u8, calendar: &Calendar) -> DayInputs {
        DayInputs {
            day,
            input: self.input(day, calendar).as_ref().map(Source::name),
            usual_path: self.usual_path(day, calendar),
            examples: self.examples(day, calendar).iter().map(Source::name).collect(),
        }
    }

    /// The examples of a day that are not empty.
    pub(crate) fn examples(&self, day: u8, calendar: &Calendar) -> Vec<Source> {
        let examples = self.of_day(day, calendar).filter(|it| it.is_example).map(|it| &it.path);
        examples
            .filter(|path| !is_empty(path))
            .map(|path| Source::Example(path.clone(), day))
            .collect()
    }

    /// The files that could be a day's input. One that a program reads comes first, then one that
    /// names the year, then one that says "input" more often, and then the shorter path.
    pub(crate) fn inputs(&self, day: u8, calendar: &Calendar) -> Vec<PathBuf> {
        if self.is_cargo_aoc {
            return Vec::from_iter(Some(self.usual_path(day, calendar)).filter(|it| it.exists()));
        }
        let mut files = Vec::from_iter(self.of_day(day, calendar).filter(|it| !it.is_example));
        files.sort_by_key(|file| {
            let path = file.path.to_string_lossy().to_lowercase();
            (file.year.is_none(), Reverse(path.matches("input").count()), path.len())
        });
        let read = self.read.iter().filter(|it| it.0 == day && it.1.is_file()).map(|it| &it.1);
        let mut paths = Vec::new();
        for path in read.chain(files.iter().map(|file| &file.path)) {
            if !paths.contains(path) {
                paths.push(path.clone());
            }
        }
        paths
    }

    fn of_day(&self, day: u8, calendar: &Calendar) -> impl Iterator<Item = &DayFile> {
        let files = self.files.get_or_init(|| self.search(calendar)).iter();
        files.filter(move |it| it.day == day && calendar.allows_year(it.year))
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
            let inner_names = calendar::names_in(inner);
            let year = inner_names.iter().find_map(|name| calendar::year_in(name));
            let day = calendar::day_among(&inner_names)
                .map(|day| day.number)
                .or(own_day.filter(|_| own_day == only_day))
                .or_else(|| names::numbered_input(inner))?;
            let is_example = names::is_example(inner);
            let is_kept = names::is_input_or_example(inner);
            is_kept.then(|| DayFile { path: plain(&path), day, is_example, year })
        };
        project_files(&folder).filter_map(sort_out).collect()
    }
}

fn is_empty(path: &Path) -> bool {
    let is_short = fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() <= LONGEST_BLANK);
    is_short && super::read_file(path).is_ok_and(|text| text.trim().is_empty())
}

/// Without a leading `./`.
fn plain(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}
