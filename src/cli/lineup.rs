//! The variants of one command: ours, a crate's or a revision's, and which of them are chosen.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::args::Choice;
use super::console::{Console, Stop, shown};
use super::plan::Plan;
use crate::lab::Entrant;
use crate::registry::attributes::{ATTRIBUTES, Attribute, YEAR};
use crate::registry::{VARIANTS, Variant};
use crate::runner::{Built, Crate, Launch};
use crate::text::{listed, quoted};
use crate::{Day, Part};

/// The time limit of a variant that states no limits of its own.
const PLAIN_LIMIT: Duration = Duration::from_secs(10);
/// The name of our tuned variant among those of another crate.
const GUEST: &str = env!("CARGO_PKG_NAME");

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
    /// Builds what needs building, and chooses the variants that `choice` and `plan` ask for.
    pub(super) fn new(
        choice: &Choice,
        against: Option<&str>,
        timeout: Option<Duration>,
        plan: &Plan,
        console: &mut Console,
    ) -> Result<Self, Stop> {
        let mut lineup = Self::own(plan)?;
        let here = nearest_crate();
        let path =
            choice.crate_path.clone().or(against.map(|_| here.clone().unwrap_or(".".into())));
        if let Some(path) = path {
            lineup.enter_crate(path, against, choice.crate_path.is_some(), plan, console)?;
        } else if let Some(here) = here.filter(|here| Crate::is_foreign(here)) {
            let option = format!("--crate {}", shown(here));
            console.note(format_args!("these are aoc-lab's own variants; for those of the cargo-aoc crate here, add {option}"));
        }
        for member in &mut lineup.members {
            member.entrant.limit = timeout.or(member.row.is_none().then_some(PLAIN_LIMIT));
        }
        lineup.choose(&choice.variants, plan)?;
        Ok(lineup)
    }

    /// The variants of this binary, with none chosen yet.
    pub(super) fn own(plan: &Plan) -> Result<Self, Stop> {
        let program = env::current_exe().map_err(|cause| {
            Stop::Refused(format!("cannot find this program's own file: {cause}"))
        })?;
        let member = |attribute @ &Attribute { day, part, name, .. }: &Attribute| {
            let head =
                ["worker".to_owned(), day.to_string(), part.number().to_string(), name.to_owned()];
            let arguments = head.into_iter().chain(plan.arguments.clone()).collect();
            let launch = Launch { program: program.clone(), arguments, folder: None };
            Member::new((day, part, name.to_owned(), launch), Origin::Own, attribute.row(), plan)
        };
        Ok(Self {
            members: ATTRIBUTES.iter().map(member).collect(),
            year: YEAR,
            foreign: None,
            revision: None,
            names: Vec::new(),
        })
    }

    /// Replaces our variants by those of a crate. Ours stay as references, and if `has_guest`, the
    /// tuned ones compete too.
    fn enter_crate(
        &mut self,
        path: PathBuf,
        against: Option<&str>,
        has_guest: bool,
        plan: &Plan,
        console: &mut Console,
    ) -> Result<(), Stop> {
        let foreign = Crate::open(&path)?;
        let revision = against.map(|name| foreign.revision(name)).transpose()?;
        let bar = console.progress("Building", 0);
        let progress = |step: &str| bar.set_message(step.to_owned());
        let current = foreign.build(None, &progress)?;
        let earlier =
            revision.map(|revision| foreign.build(Some(&revision), &progress)).transpose()?;
        let is_ours = foreign.is_ours();
        (self.year, self.foreign, self.revision) =
            (current.year, Some((foreign, path)), against.map(shown));

        let mut own = std::mem::take(&mut self.members);
        let builds = [(Origin::Crate, Some(current)), (Origin::Revision, earlier)];
        for (origin, Built { variants, .. }) in
            builds.into_iter().filter_map(|(origin, built)| Some((origin, built?)))
        {
            for variant in variants {
                let mut member = Member::new(variant, origin, None, plan);
                // In a copy of aoc-lab, a variant with the name of one of ours has its method and limits.
                member.row = own
                    .iter()
                    .find(|own| is_ours && own.is_twin_of(&member))
                    .and_then(|own| own.row);
                if let (Origin::Revision, Some(revision)) = (origin, &self.revision) {
                    member.entrant.name += &format!("@{revision}");
                }
                self.members.push(member);
            }
        }

        own.retain(|own| own.row.is_some() && self.puzzle(own.entrant.day).is_some());
        for member in &mut own {
            let is_tuned = member.row.is_some_and(Variant::is_tuned);
            member.base_name =
                if is_tuned { GUEST.to_owned() } else { format!("{GUEST} {}", member.base_name) };
            member.entrant.name = member.base_name.clone();
            member.is_offered =
                has_guest && is_tuned && self.members.iter().any(|other| other.is_rival_of(member));
        }
        self.members.extend(own);
        self.members.sort_by_key(|m| {
            (m.entrant.day, m.entrant.part, m.origin == Origin::Own, m.base_name.clone())
        });
        Ok(())
    }

    /// Chooses the variants called `names`, or all if there are no names.
    fn choose(&mut self, names: &[String], plan: &Plan) -> Result<(), Stop> {
        let refuse = |message| Err(Stop::Refused(message));
        if let Some(claim) = plan.claim.as_ref().filter(|claim| !self.has_day(claim.day)) {
            let days = listed(days_of(self.offered()), "or");
            return refuse(format!(
                "{} asks for day {}, which has no variants; expected {days}",
                claim.option, claim.day
            ));
        }
        if let Some((day, flag)) =
            plan.flag.as_ref().filter(|(day, _)| self.puzzle(day.number()).is_none())
        {
            return refuse(format!(
                "{flag} belongs to {day} of {}, but this crate is of {}",
                day.year(),
                self.year
            ));
        }
        let is_wanted = |m: &Member| {
            plan.wants_day(m.entrant.day) && plan.parts().any(|part| part == m.entrant.part)
        };
        if !self.offered().any(is_wanted) {
            return refuse("that part has no variants; see `aoc-lab list`".to_owned());
        }
        if let Some(unknown) =
            names.iter().find(|name| !self.offered().any(|m| is_wanted(m) && m.is_called(name)))
        {
            return refuse(self.lack_of(
                std::slice::from_ref(unknown),
                plan.claim.as_ref().map(|claim| claim.day),
                plan,
            ));
        }
        self.names = names.to_vec();
        for member in &mut self.members {
            let is_named = names.is_empty() || names.iter().any(|name| member.is_called(name));
            member.is_chosen = member.is_offered && is_wanted(member) && is_named;
        }
        Ok(())
    }

    /// Says that the parts asked for, of `day` or of any day, have no variant with one of `names`.
    pub(super) fn lack_of(&self, names: &[String], day: Option<u8>, plan: &Plan) -> String {
        let of_day =
            self.offered().filter(|member| day.is_none_or(|day| day == member.entrant.day));
        let (inside, outside): (Vec<&Member>, Vec<_>) =
            of_day.partition(|m| plan.parts().any(|part| part == m.entrant.part));
        let mut place = day.map_or("the crate".to_owned(), |day| format!("day {day}"));
        if let [only] = plan.parts().collect::<Vec<_>>()[..] {
            place = if day.is_some() { format!("{place} {only}") } else { only.to_string() };
        }
        let mut known: Vec<&str> = inside.iter().map(|member| member.base_name.as_str()).collect();
        known.sort_unstable();
        known.dedup();
        if known.is_empty() {
            return format!("{place} has no variants");
        }
        let elsewhere =
            outside.iter().find(|member| names.iter().any(|name| member.is_called(name)));
        let elsewhere =
            elsewhere.map(|m| format!(", though {} has", m.entrant.part)).unwrap_or_default();
        let names = listed(names.iter().map(|name| quoted(name)), "or");
        format!("{place} has no variant {names}{elsewhere}; choose from {}", known.join(", "))
    }

    /// Where one of our parts has a tuned variant, leaves only that chosen.
    pub(super) fn keep_tuned(&mut self) {
        for member in
            self.members.iter_mut().filter(|member| Day::numbered(member.entrant.day).is_some())
        {
            member.is_chosen &= member.row.is_some_and(Variant::is_tuned);
        }
    }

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
        days_of(self.offered())
    }

    pub(super) fn chosen(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_chosen)
    }

    pub(super) fn chosen_for(&self, day: u8, part: Part) -> impl Iterator<Item = &Member> {
        self.chosen().filter(move |member| (member.entrant.day, member.entrant.part) == (day, part))
    }

    /// The variants that decide a part of one of our puzzles: the naive one, and then the tuned one.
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

fn days_of<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<u8> {
    let mut days: Vec<u8> = members.map(|member| member.entrant.day).collect();
    days.dedup();
    days
}

/// The current folder, or the nearest above it, that has a `Cargo.toml`, as a relative path.
fn nearest_crate() -> Option<PathBuf> {
    let steps = env::current_dir()
        .ok()?
        .ancestors()
        .position(|folder| folder.join("Cargo.toml").exists())?;
    Some(if steps == 0 { ".".into() } else { std::iter::repeat_n("..", steps).collect() })
}
