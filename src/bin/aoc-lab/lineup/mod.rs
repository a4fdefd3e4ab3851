//! The variants of one command: ours, or those of a project and of what it is held against.

mod choose;
mod entry;
pub(crate) mod own;
mod running;

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

pub(crate) use self::choose::{Choice, Skip};
use self::entry::{Entry, days_of, entries, is_naive};
use crate::calendar::{Calendar, DAYS};
use crate::files::Home;
use crate::lab::{Against, Entrant, Puzzle, Report, Side};
use crate::progress::{Progress, Remark};
use crate::project::build::Aim;
use crate::project::sides::{self as open, Opened};
use crate::project::{Found, Roster};
use crate::registry;
use crate::registry::attributes::YEAR;
use crate::scope::Scope;
use crate::text::{days_in_words, first_few, shown};
use crate::{Answer, Day, Error, Part};

/// The time limit of a variant that states no limits of its own.
const PLAIN_LIMIT: Duration = Duration::from_secs(10);
/// The name of our tuned variant among those of a project.
const GUEST: &str = env!("CARGO_PKG_NAME");

pub(crate) struct Variants {
    /// By day, part and name. A variant's number is its place here.
    pub(super) entries: Vec<Entry>,
    pub(crate) calendar: Calendar,
    pub(crate) home: Home,
    pub(super) skipped_days: BTreeSet<u8>,
    /// The project whose variants these are, unless they are this binary's.
    project: Option<Opened>,
    /// That of `--timeout`.
    timeout: Option<Duration>,
}

impl Variants {
    /// Builds what needs building, and chooses the variants that are asked for.
    pub(crate) fn find(
        choice: &Choice,
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let Some((path, project)) = open::read(choice, progress)? else {
            if choice.year.is_some() || choice.trims {
                let option =
                    if choice.trims { "--trim is for the solvers" } else { "--year is that" };
                return Err(Error::Refused(format!("{option} of a project, so add --crate PATH")));
            }
            return Self::choose_among(None, choice, scope, progress);
        };
        // A profile needs one variant, and the source may show that before the long build.
        if choice.aim == Aim::Profile
            && let Some(day) = scope.only_day()
            && let Some(roster) = Roster::without_a_build(&project, scope)
            && !roster.found.is_empty()
        {
            let unbuilt = open::unbuilt(&path, &project, roster);
            Self::choose_among(Some(unbuilt), choice, scope, &())?.only_chosen(day, scope)?;
        }
        let project = open::open(&path, &project, choice, scope, progress)?;
        project.errors.iter().for_each(|error| progress.remark(Remark::Error, error));
        Self::choose_among(Some(project), choice, scope, progress)
    }

    fn choose_among(
        project: Option<Opened>,
        choice: &Choice,
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let mut variants = Self::own(scope)?;
        variants.timeout = choice.timeout;
        if let Some(project) = project {
            // With `--against` alone, the question is only what an edit has changed.
            let has_guest = choice.project.is_some() || choice.against.is_empty();
            variants.enter_project(project, has_guest);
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
        let (found, rows): (Vec<Found>, Vec<_>) = own::find(scope)?.into_iter().unzip();
        let mut entries = entries(&found, Side::Current);
        for (entry, row) in entries.iter_mut().zip(rows) {
            entry.describe(row);
            entry.variant.is_builtin = row.is_some();
            entry.variant.is_reference = row.is_some_and(|row| row.is_tuned() || is_naive(entry));
        }
        let calendar = Calendar { year: Some(YEAR), days: days_of(&entries), is_ours: true };
        let home = Home::of_cargo_aoc(Path::new("."));
        Ok(Self {
            entries,
            calendar,
            home,
            skipped_days: BTreeSet::new(),
            project: None,
            timeout: None,
        })
    }

    /// Replaces our variants by those of a project.
    fn enter_project(&mut self, project: Opened, has_guest: bool) {
        let mut theirs = entries(&project.current.found, Side::Current);
        let mut days = project.current.days.clone();
        for (number, (against, other)) in project.others.iter().enumerate() {
            for mut entry in entries(&other.found, Side::Other) {
                entry.variant.name += &format!("@{}", against.name);
                entry.variant.against = number;
                theirs.push(entry);
            }
            days.extend(&other.days);
        }
        let days = Vec::from_iter(days);
        self.calendar = Calendar { year: project.current.year, days, is_ours: project.is_ours };
        let has_inputs = |home: &&Home| {
            self.calendar.days.iter().any(|&day| home.input(day, &self.calendar).is_some())
        };
        self.home = match &project.homes[..] {
            [own, _] => project.homes.iter().find(has_inputs).unwrap_or(own).clone(),
            homes => homes[0].clone(),
        };
        self.project = Some(project);
        self.make_way_for(theirs, has_guest);
    }

    /// Ours stay as references, and if `has_guest`, the tuned ones compete too.
    fn make_way_for(&mut self, mut theirs: Vec<Entry>, has_guest: bool) {
        if self.calendar.is_ours {
            // In a copy of aoc-lab, a variant with the name of one of ours has its method and
            // limits.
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
        let project = self.project.as_ref();
        let mut days = BTreeSet::from_iter(self.calendar.days.clone());
        for Roster { broken_days, passed_over, .. } in project.iter().map(|it| &it.current) {
            days.extend(passed_over.iter().map(|one| one.day).chain(broken_days.clone()));
        }
        Report {
            simd: scope.level.to_string(),
            against: self.others().map(|(against, _)| against.clone()).collect(),
            commit: project.and_then(|project| project.commit.clone()),
            errors: project.map(|project| project.errors.clone()).unwrap_or_default(),
            passed_over: project.map(|it| it.current.passed_over.clone()).unwrap_or_default(),
            puzzles: days.iter().filter(|&&day| scope.wants_day(day)).map(puzzle).collect(),
            variants: self.entries.iter().map(|entry| entry.variant.clone()).collect(),
            ..Report::default()
        }
    }

    /// Tells what may be the lab's own part in a fault: a file that it has not copied.
    pub(crate) fn explain_faults(&self, progress: &dyn Progress) {
        if let Some(note) = self.project.as_ref().and_then(|it| open::left_out(&it.current)) {
            progress.note(&note);
        }
    }

    fn others(&self) -> impl Iterator<Item = &(Against, Roster)> {
        self.project.iter().flat_map(|project| &project.others)
    }

    fn tell_of_days_without_a_rival(&self, progress: &dyn Progress) {
        let Some((against, _)) = self.others().next().filter(|_| self.others().count() == 1) else {
            return;
        };
        let has = |day, side| self.chosen(day).any(|(_, variant, _)| variant.side == side);
        let mut days = self.calendar.days.clone();
        days.retain(|&day| has(day, Side::Current) && !has(day, Side::Other));
        if !days.is_empty() {
            progress.note(&format!(
                "{} has nothing to compare on {}",
                against.name,
                days_in_words(&days)
            ));
        }
    }

    /// Tells of the days that have an input, but nothing like a solver.
    pub(crate) fn tell_of_inputs_without_code(&self, scope: &Scope, progress: &dyn Progress) {
        let puzzles = self.report(scope).puzzles;
        let has_code = |day| puzzles.iter().any(|puzzle| puzzle.day == day);
        let days = DAYS.filter(|&day| !self.are_own() && scope.wants_day(day) && !has_code(day));
        let inputs = days.filter_map(|day| Some((day, self.home.input(day, &self.calendar)?)));
        let (days, inputs): (Vec<u8>, Vec<_>) = inputs.unzip();
        if !days.is_empty() {
            let inputs = first_few(inputs.iter().map(|input| shown(input.name())), "and");
            progress.note(&format!("{inputs}: there is no code for {} yet", days_in_words(&days)));
        }
    }

    pub(crate) fn tell_of_passed_over(&self, progress: &dyn Progress) {
        let passed_over =
            self.project.iter().flat_map(|it| open::reasons(&it.current.passed_over, false));
        passed_over.for_each(|reason| progress.note(&reason));
    }

    /// The chosen variants of a day, each with its number and its row in the registry.
    pub(crate) fn chosen(
        &self,
        day: u8,
    ) -> impl Iterator<Item = (usize, &Entrant, Option<&'static registry::Variant>)> {
        let all = self
            .entries
            .iter()
            .enumerate()
            .map(|(number, entry)| (number, &entry.variant, entry.row));
        all.filter(move |(_, variant, _)| variant.is_chosen && variant.day == day)
    }

    pub(crate) fn are_own(&self) -> bool {
        self.project.is_none()
    }
}
