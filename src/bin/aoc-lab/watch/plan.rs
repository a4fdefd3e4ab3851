//! Which command `watch` runs, and for which day.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::files::walk::is_rust;
use crate::git;
use crate::lineup::Choice;
use crate::project::find::{day_of_path, year_of_path};
use crate::project::layout::Project;
use crate::project::locate;
use crate::text::{cannot, shown};

/// The words after `watch`, and what they say.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) words: Vec<OsString>,
    /// Whether they name no command, so that the usual run follows each save.
    pub(crate) is_usual: bool,
    /// The variants that they ask for, if the command runs any.
    pub(crate) choice: Option<Choice>,
    /// The days that the options of the usual run name, and whether it has `--summary`.
    pub(crate) days: Vec<u8>,
    pub(crate) is_summary: bool,
    /// The files and folders that the command names as its inputs.
    pub(crate) inputs: Vec<PathBuf>,
}

pub(super) struct Plan {
    pub(super) request: Request,
    /// The project's folder, as an absolute path.
    pub(super) folder: PathBuf,
    /// The file of a day that was edited last, by its path within the project.
    edited: Option<PathBuf>,
}

impl Plan {
    pub(super) fn new(mut request: Request) -> Result<Self, Error> {
        request.choice.take_if(|choice| choice.builtin);
        let named = request.choice.as_ref().and_then(|choice| choice.project.as_deref());
        let Some(path) = locate::project(named, &request.days) else {
            let cause = "it is in no Cargo project; go to the folder of one, or make one with \
                `cargo new`";
            return Err(cannot("watch it", named.unwrap_or(".".as_ref()), cause));
        };
        // Without --crate, a project that has no solver yet would get our three puzzles.
        if request.choice.is_some() && named.is_none() {
            let start = usize::from(!request.is_usual);
            request.words.splice(start..start, ["--crate".into(), path.clone().into()]);
        }
        Ok(Self { request, folder: Project::folder_at(&path)?, edited: None })
    }

    /// Turns to the day of the last of these files that has one. A file that is reached through a
    /// link is tried under its own name first.
    pub(super) fn follow(&mut self, saved: &[PathBuf]) {
        let is_wanted = |day| self.request.days.is_empty() || self.request.days.contains(&day);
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

    /// The day that was edited last, unless the options leave no choice of day.
    fn day(&self) -> Option<u8> {
        let Request { is_usual, choice, days, is_summary, .. } = &self.request;
        let is_open = *is_usual && choice.is_some() && days.is_empty() && !is_summary;
        self.edited.as_deref().and_then(day_of_path).filter(|_| is_open)
    }

    pub(super) fn title(&self) -> String {
        match self.day().zip(self.edited.as_ref()) {
            Some((day, file)) => format!("Day {day}, last edited in {}", shown(file)),
            None => "Running".to_owned(),
        }
    }

    /// The arguments of the next run. The usual run writes its `offers` to that file.
    pub(super) fn arguments(&self, offers: &Path) -> Vec<OsString> {
        let Request { words, is_usual, choice, days, .. } = &self.request;
        let mut words = words.clone();
        if *is_usual {
            words.extend(["--offers".into(), offers.into()]);
        }
        let Some(choice) = choice.as_ref().filter(|_| *is_usual) else { return words };
        let year = self.edited.as_deref().and_then(year_of_path).filter(|_| choice.year.is_none());
        words.extend(self.day().map(|day| format!("--day={day}").into()));
        words.extend(year.map(|year| format!("--year={year}").into()));

        let days = self.day().map_or(days.clone(), |day| vec![day]);
        let year = year.or(choice.year);
        let is_of_the_day = |file: &PathBuf| {
            is_rust(file)
                && (days.is_empty() || day_of_path(file).is_some_and(|day| days.contains(&day)))
                && year_of_path(file).zip(year).is_none_or(|(own, year)| own == year)
        };
        if choice.against.is_empty() && git::committed_files(&self.folder).iter().any(is_of_the_day)
        {
            words.push("--against=HEAD".into());
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `watch` adds to its options after each of the `saved` files has been saved in turn.
    fn added(saved: &[&str], options: fn(&mut Request)) -> String {
        let (_folder, root) = crate::files::walk::tests::folder_with(&[("Cargo.toml", "")]);
        let choice = Some(Choice { project: Some(root), ..Choice::default() });
        let mut request = Request { is_usual: true, choice, ..Request::default() };
        options(&mut request);
        let mut plan = Plan::new(request).unwrap();
        saved.iter().for_each(|file| plan.follow(&[plan.folder.join(file)]));
        let arguments = plan.arguments("offers".as_ref());
        let added = arguments.iter().filter_map(|it| it.to_str()).filter(|it| it.contains('='));
        Vec::from_iter(added).join(" ")
    }

    #[test]
    fn the_day_and_year_that_were_edited_are_followed_unless_an_option_names_them() {
        let saved = ["src/y2024/day01.rs", "src/y2023/day05.rs", "src/grid.rs"];
        assert_eq!(added(&saved, |_| {}), "--day=5 --year=2023");
        assert_eq!(added(&saved, |it| it.choice.as_mut().unwrap().year = Some(2024)), "--day=5");
        assert_eq!(added(&saved, |it| it.days = vec![1]), "--year=2024");
        assert_eq!(added(&saved, |it| it.is_summary = true), "--year=2023");
        assert_eq!(added(&saved, |it| it.is_usual = false), "");
        assert_eq!(added(&["input/day07.txt"], |_| {}), "--day=7");
    }

    #[cfg(unix)]
    #[test]
    fn a_save_by_way_of_a_linked_folder_is_of_the_day_that_the_link_leads_to() {
        let files = [("Cargo.toml", ""), ("src/day02/mod.rs", "")];
        let (_folder, root) = crate::files::walk::tests::folder_with(&files);
        std::os::unix::fs::symlink("src/day02", root.join("today")).unwrap();
        let request =
            Request { is_usual: true, choice: Some(Choice::default()), ..Request::default() };
        let mut plan = Plan { request, folder: root.clone(), edited: None };
        plan.follow(&[root.join("src/day01/mod.rs"), root.join("today/mod.rs")]);
        assert_eq!(plan.day(), Some(2));
    }
}
