//! Which variants take part in a command: ours, or those of a project and of what it is held
//! against. `project/` finds and builds the latter, and `worker/` runs them all.

mod choose;
mod entry;
mod notes;
mod running;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use self::choose::{Choice, NO_CODE, Skip};
use self::entry::{Entry, entries};
use crate::calendar::{Calendar, DAYS};
use crate::files::Home;
use crate::lab::{Entrant, Puzzle, Report, Side};
use crate::progress::{Progress, Remark};
use crate::project::build::Aim;
use crate::project::copy::range::is_range;
use crate::project::copy::tree::Tree;
use crate::project::layout::Project;
use crate::project::sides::{Request, Sides};
use crate::project::{Roster, locate};
use crate::registry;
use crate::registry::attributes::YEAR;
use crate::scope::Scope;
use crate::text::{cannot, shown};
use crate::{Answer, Day, Error, Part};

/// The time limit of a variant that states no limits of its own.
const PLAIN_LIMIT: Duration = Duration::from_secs(10);
/// The name of our tuned variant among those of a project.
const GUEST: &str = env!("CARGO_PKG_NAME");

pub(crate) struct Variants {
    /// The variants by day, part and name. A variant's number is its place here.
    pub(super) entries: Vec<Entry>,
    pub(crate) calendar: Calendar,
    pub(crate) home: Home,
    pub(super) skipped_days: BTreeSet<u8>,
    /// The project whose variants these are, unless they are this binary's.
    project: Option<Sides>,
    /// The time limit that `--timeout` sets.
    timeout: Option<Duration>,
}

impl Variants {
    /// Builds what needs building, and chooses the variants that are asked for.
    pub(crate) fn find(
        choice: &Choice,
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let Choice { ref against, ref names, trims, aim, is_for_list, .. } = *choice;
        let is_history = against.len() > 1 || against.iter().any(|name| is_range(name));
        if let Some(option) = choice.option_for_one_side.filter(|_| is_history) {
            let refusal = format!("{option} takes one revision, not several or a range");
            return Err(Error::Refused(refusal));
        }
        let Some((path, project)) = &project(choice, scope, progress)? else {
            if choice.year.is_some() || trims {
                let option = if trims { "--trim is for the solvers" } else { "--year is that" };
                return Err(Error::Refused(format!("{option} of a project, so add --crate PATH")));
            }
            return Self::choose_among(None, choice, scope, progress);
        };
        // A profile needs one variant, and the source may show before the long build that it lacks one.
        if let Some(day) = scope.only_day().filter(|_| aim == Aim::Profile)
            && let Some(current) = Roster::without_a_build(project, scope)
            && !current.found.is_empty()
        {
            let unbuilt =
                Some((project, Sides { current, path: path.clone(), ..Sides::default() }));
            Self::choose_among(unbuilt, choice, scope, &())?.only_chosen(day, scope)?;
        }
        let request = Request { path, against, names, trims, aim, is_for_list, scope, progress };
        let sides = request.sides(project)?;
        sides.errors.iter().for_each(|error| progress.remark(Remark::Error, error));
        Self::choose_among(Some((project, sides)), choice, scope, progress)
    }

    fn choose_among(
        project: Option<(&Project, Sides)>,
        choice: &Choice,
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let mut variants = Self { timeout: choice.timeout, ..Self::own(scope)? };
        if let Some((project, sides)) = project {
            // With `--against` alone, the question is only what an edit has changed.
            let has_guest = choice.project.is_some() || choice.against.is_empty();
            variants.enter_project(project, sides, has_guest);
        }
        for Entry { variant, row, .. } in &mut variants.entries {
            variant.time_limit = choice.timeout.or(row.is_none().then_some(PLAIN_LIMIT));
        }
        variants.choose(choice, scope, progress)?;
        variants.tell_of_days_without_a_rival(progress);
        Ok(variants)
    }

    /// The variants of this binary.
    pub(crate) fn own(scope: &Scope) -> Result<Self, Error> {
        let entries = entry::builtin(scope)?;
        let days = DAYS.filter(|&day| entries.iter().any(|it| it.variant.day == day)).collect();
        let calendar = Calendar { year: Some(YEAR), days, is_ours: true };
        let home = Home::of_cargo_aoc(Path::new("."));
        let (skipped_days, project, timeout) = Default::default();
        Ok(Self { entries, calendar, home, skipped_days, project, timeout })
    }

    /// Replaces our variants by those of a project.
    fn enter_project(&mut self, project: &Project, sides: Sides, has_guest: bool) {
        let mut theirs = entries(&sides.current.found, Side::Current);
        let mut days = sides.current.days.clone();
        for (number, (against, other)) in sides.others.iter().enumerate() {
            for mut entry in entries(&other.found, Side::Other) {
                entry.variant.name += &format!("@{}", against.name);
                entry.variant.side_index = number;
                theirs.push(entry);
            }
            days.extend(&other.days);
        }
        let days = Vec::from_iter(days);
        self.calendar = Calendar { year: sides.current.year, days, is_ours: project.is_ours() };
        let has_inputs = |home: &Home| {
            self.calendar.days.iter().any(|&day| home.input(day, &self.calendar).is_some())
        };
        let mut homes = locate::homes(project, &sides.path);
        self.home = homes.remove(homes.iter().position(has_inputs).unwrap_or(0));
        self.project = Some(sides);
        self.make_way_for(theirs, has_guest);
    }

    /// Adds a project's variants. Where it solves one of our puzzles, our naive and tuned variants
    /// stay as references. If `has_guest`, the tuned one is also ranked with theirs.
    fn make_way_for(&mut self, mut theirs: Vec<Entry>, has_guest: bool) {
        if self.calendar.is_ours {
            // In a checkout of aoc-lab, a variant is described like ours of the same name.
            for entry in &mut theirs {
                let Entrant { day, part, base_name, .. } = &entry.variant;
                let is_twin = |own: &&Entry| {
                    own.variant.solves(*day, *part) && own.variant.name == *base_name
                };
                entry.describe(self.entries.iter().find(is_twin).and_then(|own| own.row));
            }
        }
        let calendar = &self.calendar;
        self.entries
            .retain(|own| own.variant.is_reference && calendar.puzzle(own.variant.day).is_some());
        for Entry { variant, is_offered, .. } in &mut self.entries {
            variant.name = if variant.is_tuned {
                GUEST.to_owned()
            } else {
                format!("{GUEST} {}", variant.name)
            };
            variant.base_name = variant.name.clone();
            variant.side = Side::Guest;
            let has_rival =
                theirs.iter().any(|other| other.variant.solves(variant.day, variant.part));
            *is_offered = has_guest && variant.is_tuned && has_rival;
        }
        self.entries.extend(theirs);
        self.entries.sort_by_key(|Entry { variant, .. }| {
            (variant.day, variant.part, variant.side == Side::Guest, variant.base_name.clone())
        });
    }

    /// A report that names the variants, and has no results yet.
    pub(crate) fn report(&self, scope: &Scope) -> Report {
        let puzzle = |&day: &u8| {
            let ours = self.calendar.puzzle(day);
            let nothing = ours.map(|_| Answer::NoPicture.to_string());
            let has_second = self.chosen(day).any(|(_, variant, _)| variant.part == Part::Two);
            let mut parts = scope.parts();
            parts.retain(|&part| part == Part::One || has_second || !self.calendar.is_last(day));
            Puzzle {
                day,
                parts,
                year: self.calendar.year_of(day),
                subject: ours.map(Day::subject),
                nothing,
            }
        };
        let no_project = Sides::default();
        let Sides { commit, current, others, errors, .. } =
            self.project.as_ref().unwrap_or(&no_project);
        let mut days = current.broken_days.clone();
        days.extend(current.passed_over.iter().map(|one| &one.day).chain(&self.calendar.days));
        Report {
            simd: scope.level.to_string(),
            against: others.iter().map(|(against, _)| against.clone()).collect(),
            commit: commit.clone(),
            errors: errors.clone(),
            passed_over: current.passed_over.clone(),
            puzzles: days.iter().filter(|&&day| scope.wants_day(day)).map(puzzle).collect(),
            variants: self.entries.iter().map(|entry| entry.variant.clone()).collect(),
            ..Report::default()
        }
    }

    /// The chosen variants of a day, each with its number and its row in the registry.
    pub(crate) fn chosen(
        &self,
        day: u8,
    ) -> impl Iterator<Item = (usize, &Entrant, Option<&'static registry::Variant>)> {
        let all = self.entries.iter().enumerate().map(|(at, it)| (at, &it.variant, it.row));
        all.filter(move |(_, variant, _)| variant.is_chosen && variant.day == day)
    }

    pub(crate) fn are_own(&self) -> bool {
        self.project.is_none()
    }
}

/// The project whose variants run, and its path. There is none if aoc-lab's own variants run.
fn project(
    choice: &Choice,
    scope: &Scope,
    progress: &dyn Progress,
) -> Result<Option<(PathBuf, Project)>, Error> {
    let is_asked_for = choice.project.is_some() || !choice.against.is_empty();
    let days = scope.days.as_ref().map_or(&[][..], |days| &days.numbers);
    let found = (!choice.builtin).then(|| locate::project(choice.project.as_deref(), days));
    let path = match found.flatten() {
        // In aoc-lab's own checkout, the variants that are wanted are in this binary already.
        Some(path) if is_asked_for || !locate::is_aoc_lab(&path) => path,
        None if is_asked_for => choice.project.clone().unwrap_or(".".into()),
        _ => return Ok(None),
    };
    let folder = Project::folder_at(&path)?;
    let project = Project::read(&folder, Tree::Working, choice.year, choice.trims, progress);
    let mut project = project.map_err(|cause| cannot("run it", &path, cause))?;
    if !is_asked_for && !locate::has_solvers(&project) {
        progress.note(&format!(
            "this project has no solver yet, so these are aoc-lab's own variants; \
             `aoc-lab list --crate {}` shows what would fit",
            shown(&path)
        ));
        return Ok(None);
    }
    project.admit(&choice.names);
    Ok(Some((path, project)))
}
