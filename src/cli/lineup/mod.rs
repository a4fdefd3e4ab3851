//! The variants of one command: ours, a crate's or a revision's, and which of them are chosen.

mod choose;
mod enlist;

use std::path::{Path, PathBuf};

use super::plan::Plan;
use crate::lab::Entrant;
use crate::registry::{VARIANTS, Variant};
use crate::runner::{Crate, Launch};
use crate::{Day, Part};

/// Where a variant comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// This binary.
    Own,
    /// The working tree of a crate.
    Crate,
    Revision,
}

/// An entrant, and what the reports need to know of it.
pub(super) struct Member {
    pub(super) entrant: Entrant,
    pub(super) origin: Origin,
    /// Its name without a revision.
    pub(super) base_name: String,
    /// Its row in the registry, unless it is a plain variant.
    pub(super) row: Option<&'static Variant>,
    is_chosen: bool,
    /// Whether it can be chosen at all, and is not just a reference.
    is_offered: bool,
}

pub(super) struct Lineup {
    /// By day, part and name.
    members: Vec<Member>,
    /// The year of the days that are not our puzzles.
    pub(super) year: u16,
    /// The crate whose variants these are, unless they are this binary's, and its path as given.
    pub(super) foreign: Option<(Crate, PathBuf)>,
    /// The revision of `--against`, made fit to print.
    pub(super) revision: Option<String>,
    /// The names of `--variant`.
    pub(super) names: Vec<String>,
}

impl Lineup {
    /// Which of our puzzles a day is, if any. In aoc-lab each has its true year.
    pub(super) fn puzzle(&self, day: u8) -> Option<Day> {
        let is_ours = self.foreign.as_ref().is_none_or(|(foreign, _)| foreign.is_ours());
        Day::numbered(day).filter(|puzzle| is_ours || puzzle.year() == self.year)
    }

    /// The year in which a day's puzzle was set.
    pub(super) fn year_of(&self, day: u8) -> u16 {
        self.puzzle(day).map_or(self.year, Day::year)
    }

    /// Where cargo-aoc keeps the input of a day.
    pub(super) fn default_input(&self, day: u8) -> PathBuf {
        let folder = self.foreign.as_ref().map_or(Path::new("."), |(_, path)| path);
        let folder =
            if folder.ends_with("Cargo.toml") { folder.parent().unwrap_or(folder) } else { folder };
        let path = folder.join(format!("input/{}/day{day}.txt", self.year));
        path.strip_prefix(".").map(Path::to_owned).unwrap_or(path)
    }

    /// Whether the day has variants, chosen or not.
    pub(super) fn has_day(&self, day: u8) -> bool {
        self.offered().any(|member| member.entrant.day == day)
    }

    /// The days that have variants, chosen or not.
    pub(super) fn days(&self) -> Vec<u8> {
        let mut days: Vec<u8> = self.offered().map(|member| member.entrant.day).collect();
        days.dedup();
        days
    }

    pub(super) fn chosen(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_chosen)
    }

    pub(super) fn has_chosen(&self, day: u8) -> bool {
        self.chosen().any(|member| member.entrant.day == day)
    }

    /// Whether a plain variant of the day is chosen, which may rely on what real inputs do.
    pub(super) fn has_plain(&self, day: u8) -> bool {
        self.chosen().any(|member| member.entrant.day == day && member.row.is_none())
    }

    pub(super) fn chosen_for(&self, day: u8, part: Part) -> impl Iterator<Item = &Member> {
        self.chosen().filter(move |member| (member.entrant.day, member.entrant.part) == (day, part))
    }

    /// The variants that decide a part of one of our puzzles: the naive one, and then the tuned
    /// one.
    pub(super) fn references(&self, day: u8, part: Part) -> Vec<&Entrant> {
        let Some(puzzle) = self.puzzle(day) else { return Vec::new() };
        let rows = || VARIANTS.iter().filter(move |row| row.solves(puzzle, part));
        let entrant_of = |row: &Variant| {
            let has_row = |m: &&Member| {
                m.origin == Origin::Own
                    && m.entrant.part == part
                    && m.row.is_some_and(|own| std::ptr::eq(own, row))
            };
            self.members.iter().find(has_row).map(|member| &member.entrant)
        };
        rows().take(1).chain(rows().filter(|row| row.is_tuned())).filter_map(entrant_of).collect()
    }

    /// Each chosen variant of a part, with the same variant at the revision.
    pub(super) fn twins(&self, day: u8, part: Part) -> Vec<[&Entrant; 2]> {
        let of = |origin| self.chosen_for(day, part).filter(move |member| member.origin == origin);
        let earlier = |now: &Member| of(Origin::Revision).find(|then| then.is_twin_of(now));
        of(Origin::Crate).filter_map(|now| Some([&now.entrant, &earlier(now)?.entrant])).collect()
    }

    fn offered(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_offered)
    }
}

impl Member {
    fn new(
        (day, part, name, launch): (u8, Part, String, Launch),
        origin: Origin,
        row: Option<&'static Variant>,
        plan: &Plan,
    ) -> Self {
        let launch = match &plan.flag {
            Some((_, flag)) if row.is_none() => {
                Err(format!("an #[aoc] function cannot take {flag}"))
            }
            _ => Ok(launch),
        };
        let entrant = Entrant { day, part, name: name.clone(), launch, limit: None };
        Self { entrant, origin, base_name: name, row, is_chosen: false, is_offered: true }
    }

    /// Whether this is one of the typed variants of this binary.
    pub(super) fn typed(&self) -> Option<&'static Variant> {
        self.row.filter(|_| self.origin == Origin::Own)
    }

    /// aoc-runner ignores the case of a name, and so does this.
    fn is_called(&self, name: &str) -> bool {
        self.base_name.eq_ignore_ascii_case(name) || self.entrant.name == name
    }

    fn is_rival_of(&self, other: &Self) -> bool {
        (self.entrant.day, self.entrant.part) == (other.entrant.day, other.entrant.part)
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        self.is_rival_of(other) && self.base_name == other.base_name
    }
}
