//! Which command `watch` runs, and for which day.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::Error;
use crate::cli::args::{Cli, Command};
use crate::files::walk::is_rust;
use crate::git;
use crate::project::find::{day_of_path, year_of_path};
use crate::project::layout::Project;
use crate::project::locate;
use crate::text::{cannot, shown};

pub(super) struct Plan {
    /// The project's folder, as an absolute path.
    pub(super) folder: PathBuf,
    /// Whether the user has named no command, so that the usual run follows each save.
    pub(super) is_usual: bool,
    /// The files and folders that the command names as its inputs.
    pub(super) inputs: Vec<PathBuf>,
    /// The command and its options, without those that depend on the last edit.
    words: Vec<OsString>,
    /// The days of `--day`.
    days: Vec<u8>,
    /// Whether the options leave the day, the year and the revision for the last edit to decide.
    follows_day: bool,
    follows_year: bool,
    compares_with_head: bool,
    /// The file of a day that was edited last, by its path within the project.
    edited: Option<PathBuf>,
}

impl Plan {
    /// `cli` is what the `words` after `watch` mean.
    pub(super) fn new(words: &[OsString], cli: Cli) -> Result<Self, Error> {
        let is_usual = cli.is_bare();
        let command = cli.into_command();
        if matches!(command, Command::Watch(_)) {
            return Err(Error::Refused("watch cannot run watch".to_owned()));
        }
        let project = command.project();
        let named = project.and_then(|project| project.crate_path.as_deref());
        let Some(path) = locate::project(named, &[]) else {
            let cause = "it is in no Cargo project; go to the folder of one, or make one with \
                `cargo new`";
            return Err(cannot("watch it", named.unwrap_or(".".as_ref()), cause));
        };

        let mut words = words.to_vec();
        if is_usual {
            words.insert(0, "after-save".into());
        }
        // Without --crate, a project that has no solver yet would get our three puzzles.
        let runs_project = project.is_some_and(|project| !project.builtin);
        if runs_project && named.is_none() {
            words.splice(1..1, ["--crate".into(), path.clone().into()]);
        }
        let mut plan = Self {
            folder: Project::folder_at(&path)?,
            is_usual,
            inputs: command.paths().to_vec(),
            words,
            days: Vec::new(),
            follows_day: false,
            follows_year: false,
            compares_with_head: false,
            edited: None,
        };
        if let Command::Compare(args) = &command {
            let options = &args.inputs.options;
            let is_open = is_usual && runs_project;
            plan.days = options.choice.days();
            plan.days.extend(options.flags.names().map(|(day, _)| day.number()));
            plan.follows_day = is_open && plan.days.is_empty() && !args.timing.summary;
            plan.follows_year = is_open && options.choice.project.year.is_none();
            plan.compares_with_head = is_open && args.against.revisions.is_empty();
        }
        Ok(plan)
    }

    /// Turns to the day of the last of these files that has one. A file that is reached through a
    /// link is tried under its own name first.
    pub(super) fn follow(&mut self, saved: &[PathBuf]) {
        let is_wanted = |day| self.days.is_empty() || self.days.contains(&day);
        for file in saved {
            for name in [Ok(file.clone()), dunce::canonicalize(file)].into_iter().flatten() {
                if let Ok(inner) = name.strip_prefix(&self.folder)
                    && day_of_path(inner).is_some_and(is_wanted)
                {
                    self.edited = Some(inner.to_owned());
                    break;
                }
            }
        }
    }

    fn day(&self) -> Option<u8> {
        self.edited.as_deref().and_then(day_of_path).filter(|_| self.follows_day)
    }

    pub(super) fn title(&self) -> String {
        match self.day().zip(self.edited.as_ref()) {
            Some((day, file)) => format!("Day {day}, last edited in {}", shown(file)),
            None => "Running".to_owned(),
        }
    }

    /// The arguments of the next run.
    pub(super) fn arguments(&self) -> Vec<OsString> {
        let mut words = self.words.clone();
        let year = self.edited.as_deref().and_then(year_of_path).filter(|_| self.follows_year);
        words.extend(self.day().map(|day| format!("--day={day}").into()));
        words.extend(year.map(|year| format!("--year={year}").into()));

        let days = self.day().map_or(self.days.clone(), |day| vec![day]);
        let is_of_the_day = |file: &PathBuf| {
            is_rust(file)
                && (days.is_empty() || day_of_path(file).is_some_and(|day| days.contains(&day)))
                && year_of_path(file).zip(year).is_none_or(|(own, year)| own == year)
        };
        if self.compares_with_head && git::committed_files(&self.folder).iter().any(is_of_the_day) {
            words.push("--against=HEAD".into());
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `watch` adds to its `options` after each of the `saved` files has been saved in turn.
    fn added(options: &str, saved: &[&str]) -> String {
        let project = tempfile::tempdir().unwrap();
        std::fs::write(project.path().join("Cargo.toml"), "").unwrap();
        let mut words = Vec::from_iter(options.split_whitespace().map(OsString::from));
        words.extend(["--crate".into(), project.path().into()]);
        let mut plan = Plan::new(&words, Cli::of_words(&words).unwrap()).unwrap();
        saved.iter().for_each(|file| plan.follow(&[plan.folder.join(file)]));
        let arguments = plan.arguments();
        let added = arguments.iter().filter_map(|it| it.to_str()).filter(|it| it.contains('='));
        Vec::from_iter(added).join(" ")
    }

    #[test]
    fn the_day_and_year_that_were_edited_are_followed_unless_an_option_names_them() {
        let saved = ["src/y2024/day01.rs", "src/y2023/day05.rs", "src/grid.rs"];
        assert_eq!(added("", &saved), "--day=5 --year=2023");
        assert_eq!(added("--timeout 30", &saved), "--day=5 --year=2023");
        assert_eq!(added("--year 2024", &saved), "--day=5");
        assert_eq!(added("--day 1", &saved), "--year=2024");
        assert_eq!(added("--summary", &saved), "--year=2023");
        assert_eq!(added("check --tests", &saved), "");
        assert_eq!(added("", &["input/day07.txt"]), "--day=7");
    }
}
