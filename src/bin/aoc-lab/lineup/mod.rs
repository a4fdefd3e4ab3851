//! The variants of one command: ours, or those of a project and of what it is held against.

mod choose;
mod open;
pub(crate) mod own;

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use self::choose::{Choice, Skip};
use self::open::Opened;
use crate::calendar::Calendar;
use crate::files::Home;
use crate::lab::{Entrant, Puzzle, Report, Side};
use crate::progress::{Progress, Remark};
use crate::project::Found;
use crate::project::build::{Built, Worker};
use crate::registry::attributes::YEAR;
use crate::registry::{self, VARIANTS};
use crate::scope::Scope;
use crate::text::{days_in_words, shown};
use crate::worker::{Launch, Pool};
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
}

pub(super) struct Entry {
    pub(super) variant: Entrant,
    launch: Launch,
    worker: Option<Rc<Worker>>,
    /// Its row in the registry, unless it is a plain variant.
    pub(super) row: Option<&'static registry::Variant>,
    /// Whether it can be chosen at all, and is not just a reference.
    pub(super) is_offered: bool,
}

impl Variants {
    /// Builds what needs building, and chooses the variants that are asked for.
    pub(crate) fn find(
        choice: &Choice,
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let mut variants = Self::own(scope)?;
        let here = open::nearest_project();
        let implied = choice.against.as_ref().map(|_| here.clone().unwrap_or(".".into()));
        if let Some(path) = choice.project.clone().or(implied) {
            let project = open::open(&path, choice, scope, progress)?;
            project.errors.iter().for_each(|error| progress.remark(Remark::Error, error));
            variants.enter_project(project, choice.project.is_some());
        } else if choice.year.is_some() {
            return Err(Error::Refused(
                "--year is that of a project, so add --crate PATH".to_owned(),
            ));
        } else if let Some(here) = here.filter(|here| open::has_solvers(here)) {
            progress.note(&format!(
                "none of your code runs: these are aoc-lab's own variants; \
                 for yours, add --crate {}",
                shown(here)
            ));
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
            entry.variant.is_stateless = row.is_some();
            entry.variant.is_reference = row.is_some_and(|row| row.is_tuned() || is_naive(entry));
        }
        let calendar = Calendar { year: Some(YEAR), days: days_of(&entries), is_ours: true };
        let (home, skipped_days) = (Home::of_cargo_aoc(Path::new(".")), BTreeSet::new());
        Ok(Self { entries, calendar, home, skipped_days, project: None })
    }

    /// Replaces our variants by those of a project.
    fn enter_project(&mut self, project: Opened, has_guest: bool) {
        let mut theirs = entries(&project.current.found, Side::Current);
        let mut days = project.current.days.clone();
        if let Some((against, other)) = &project.other {
            let mut others = entries(&other.found, Side::Other);
            others.iter_mut().for_each(|other| other.variant.name += &format!("@{}", against.name));
            theirs.extend(others);
            days.extend(&other.days);
        }
        let (year, days) = (project.current.year, Vec::from_iter(days));
        self.calendar = Calendar { year, days, is_ours: project.is_ours };
        (self.home, self.project) = (project.home.clone(), Some(project));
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
            (variant.base_name, variant.side) = (variant.name.clone(), Side::Guest);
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
        for Built { broken_days, passed_over, .. } in project.iter().map(|it| &it.current) {
            days.extend(passed_over.iter().map(|one| one.day).chain(broken_days.clone()));
        }
        Report {
            simd: scope.level.to_string(),
            against: Vec::from_iter(
                project.and_then(|project| Some(project.other.as_ref()?.0.clone())),
            ),
            commit: project.and_then(|project| project.commit.clone()),
            errors: project.map(|project| project.errors.clone()).unwrap_or_default(),
            passed_over: project.map(|it| it.current.passed_over.clone()).unwrap_or_default(),
            puzzles: days.iter().filter(|&&day| scope.wants_day(day)).map(puzzle).collect(),
            variants: self.entries.iter().map(|entry| entry.variant.clone()).collect(),
            ..Report::default()
        }
    }

    pub(crate) fn workers<'a>(&'a self, scope: &Scope, progress: &'a dyn Progress) -> Pool<'a> {
        let launch = |entry: &Entry| match &scope.flag {
            Some((_, flag)) if !entry.variant.is_stateless => {
                let kind = if self.home.is_cargo_aoc() { "an #[aoc] function" } else { "it" };
                Err(format!("{kind} cannot take {flag}"))
            }
            _ => Ok(entry.launch.clone()),
        };
        let checked = move |variant: usize| {
            let Entry { launch, worker, .. } = &self.entries[variant];
            let (program, sources) =
                worker.as_ref()?.checked(&self.project.as_ref()?.store, progress)?;
            Some((Launch { program, ..launch.clone() }, sources))
        };
        Pool::new(self.entries.iter().map(launch).collect(), Box::new(checked), progress)
    }

    fn tell_of_days_without_a_rival(&self, progress: &dyn Progress) {
        let Some((against, _)) = self.project.as_ref().and_then(|it| it.other.as_ref()) else {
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

    /// The compiler that built them, such as `rustc 1.95.0`.
    pub(crate) fn compiler(&self) -> String {
        match &self.project {
            Some(project) => project.compiler.clone(),
            None => env!("AOC_LAB_COMPILER").to_owned(),
        }
    }
}

impl Entry {
    fn describe(&mut self, row: Option<&'static registry::Variant>) {
        self.row = row;
        if let Some(row) = row {
            (self.variant.method, self.variant.is_tuned) = (row.method(), row.is_tuned());
            self.variant.limits = row.limits().iter().map(ToString::to_string).collect();
        }
    }
}

/// A variant without a name is called `default`, unless another of its part is.
fn entries(found: &[Found], side: Side) -> Vec<Entry> {
    let has_name = |one: &Found, name: &str| {
        let mut rivals =
            found.iter().filter(|other| (other.day, other.part) == (one.day, one.part));
        rivals.any(|other| other.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    };
    let entry = |one: &Found| {
        let spare = ["default", "unnamed"].into_iter().find(|name| !has_name(one, name));
        let name = one.name.as_deref().or(spare).unwrap_or("(unnamed)");
        let variant =
            Entrant { side, place: one.place.clone(), ..Entrant::new(one.day, one.part, name) };
        Entry {
            variant,
            launch: one.launch.clone(),
            worker: one.worker.clone(),
            row: None,
            is_offered: true,
        }
    };
    found.iter().map(entry).collect()
}

/// Whether it has the first row of its part.
fn is_naive(Entry { variant, .. }: &Entry) -> bool {
    let day = Day::numbered(variant.day);
    let first = VARIANTS.iter().find(|row| day.is_some_and(|day| row.solves(day, variant.part)));
    first.is_some_and(|first| first.name() == variant.name)
}

fn days_of(entries: &[Entry]) -> Vec<u8> {
    crate::calendar::DAYS
        .filter(|&day| entries.iter().any(|entry| entry.variant.day == day))
        .collect()
}
