//! The variants of one command: ours, or those of a project and of what it is held against.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cargo::Crate;
use super::{Choice, Found, own};
use crate::calendar::Calendar;
use crate::files::Home;
use crate::lab::{Against, Puzzle, Report, Side, Variant};
use crate::progress::Progress;
use crate::registry::attributes::YEAR;
use crate::registry::{self, VARIANTS};
use crate::scope::Scope;
use crate::text::shown;
use crate::worker::{Launch, Pool};
use crate::{Answer, Day, Error};

/// The time limit of a variant that states no limits of its own.
const PLAIN_LIMIT: Duration = Duration::from_secs(10);
/// The name of our tuned variant among those of a project.
const GUEST: &str = env!("CARGO_PKG_NAME");

pub(crate) struct Variants {
    /// By day, part and name. A variant's number is its place here.
    pub(super) entries: Vec<Entry>,
    pub(crate) calendar: Calendar,
    pub(crate) home: Home,
    /// The project whose variants these are, unless they are this binary's.
    project: Option<Crate>,
    against: Option<Against>,
}

pub(super) struct Entry {
    pub(super) variant: Variant,
    launch: Launch,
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
        let here = nearest_crate();
        let path = choice.project.clone();
        if let Some(path) =
            path.or(choice.against.as_ref().map(|_| here.clone().unwrap_or(".".into())))
        {
            variants.enter_project(&path, choice, progress)?;
        } else if let Some(here) = here.filter(|here| Crate::is_foreign(here)) {
            progress.note(&format!(
                "none of your code runs: these are aoc-lab's own variants; for yours, add --crate {}",
                shown(here)
            ));
        }
        for Entry { variant, row, .. } in &mut variants.entries {
            variant.time_limit = choice.timeout.or(row.is_none().then_some(PLAIN_LIMIT));
        }
        variants.choose(choice, scope)?;
        Ok(variants)
    }

    /// The variants of this binary.
    pub(crate) fn own(scope: &Scope) -> Result<Self, Error> {
        let (found, rows): (Vec<Found>, Vec<_>) = own::find(scope)?.into_iter().unzip();
        let mut entries = entries(found, Side::Current);
        for (entry, row) in entries.iter_mut().zip(rows) {
            entry.describe(row);
            entry.variant.is_stateless = row.is_some();
            entry.variant.is_reference = row.is_some_and(|row| row.is_tuned() || is_naive(entry));
        }
        let calendar = Calendar { year: Some(YEAR), days: days_of(&entries), is_ours: true };
        Ok(Self {
            entries,
            calendar,
            home: Home::CargoAoc(".".into()),
            project: None,
            against: None,
        })
    }

    /// Replaces our variants by those of a project.
    fn enter_project(
        &mut self,
        path: &Path,
        choice: &Choice,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let project = Crate::open(path)?;
        let revision = choice.against.as_ref().map(|name| project.revision(name)).transpose()?;
        progress.begin("Building", 0);
        let (year, found) = project.build(None, progress)?;
        let mut theirs = entries(found, Side::Current);
        if let Some((revision, name)) = revision.zip(choice.against.as_ref().map(shown)) {
            let mut others = entries(project.build(Some(&revision), progress)?.1, Side::Other);
            others.iter_mut().for_each(|other| other.variant.name += &format!("@{name}"));
            theirs.extend(others);
            self.against = Some(Against { name, is_revision: true });
        }
        self.calendar =
            Calendar { year: Some(year), days: days_of(&theirs), is_ours: project.is_ours() };
        let folder =
            if path.ends_with("Cargo.toml") { path.parent().unwrap_or(path) } else { path };
        (self.home, self.project) = (Home::CargoAoc(folder.to_owned()), Some(project));
        self.make_way_for(theirs, choice.project.is_some());
        Ok(())
    }

    /// Ours stay as references, and if `has_guest`, the tuned ones compete too.
    fn make_way_for(&mut self, mut theirs: Vec<Entry>, has_guest: bool) {
        if self.calendar.is_ours {
            // In a copy of aoc-lab, a variant with the name of one of ours has its method and limits.
            for entry in &mut theirs {
                let Variant { day, part, base_name, .. } = &entry.variant;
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
            Puzzle {
                day,
                year: self.calendar.year_of(day),
                subject: ours.map(Day::subject),
                nothing,
            }
        };
        Report {
            simd: scope.level.to_string(),
            against: self.against.clone(),
            puzzles: self.calendar.days.iter().map(puzzle).collect(),
            variants: self.entries.iter().map(|entry| entry.variant.clone()).collect(),
            ..Report::default()
        }
    }

    pub(crate) fn workers(&self, scope: &Scope) -> Pool<'_> {
        let launch = |entry: &Entry| match &scope.flag {
            Some((_, flag)) if !entry.variant.is_stateless => {
                Err(format!("an #[aoc] function cannot take {flag}"))
            }
            _ => Ok(entry.launch.clone()),
        };
        Pool::new(self.entries.iter().map(launch).collect(), Box::new(|_| None))
    }

    /// The chosen variants of a day, each with its number and its row in the registry.
    pub(crate) fn chosen(
        &self,
        day: u8,
    ) -> impl Iterator<Item = (usize, &Variant, Option<&'static registry::Variant>)> {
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
            Some(project) => project.compiler().unwrap_or_default(),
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
fn entries(found: Vec<Found>, side: Side) -> Vec<Entry> {
    let has_name = |one: &Found, name: &str| {
        let mut rivals =
            found.iter().filter(|other| (other.day, other.part) == (one.day, one.part));
        rivals.any(|other| other.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    };
    let entry = |one: &Found| {
        let spare = ["default", "unnamed"].into_iter().find(|name| !has_name(one, name));
        let name = one.name.as_deref().or(spare).unwrap_or("(unnamed)");
        let variant = Variant { side, ..Variant::new(one.day, one.part, name) };
        Entry { variant, launch: one.launch.clone(), row: None, is_offered: true }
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

/// The current folder, or the nearest above it, that has a `Cargo.toml`, as a relative path.
fn nearest_crate() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let steps = here.ancestors().position(|folder| folder.join("Cargo.toml").exists())?;
    Some(if steps == 0 { ".".into() } else { std::iter::repeat_n("..", steps).collect() })
}
