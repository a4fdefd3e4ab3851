//! What the options ask for: which days, parts, questions and variants.

use super::Stop;
use super::args::Puzzle;
use crate::registry::{Question, Variant};
use crate::text::quoted;
use crate::{Day, Part};

/// The one day that the options allow, and the option that says so.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub(super) day: Day,
    pub(super) option: &'static str,
}

impl Claim {
    /// Adds to `claim` each option that is given, with its day. All must be of one day.
    pub(super) fn extend(
        mut claim: Option<Self>,
        options: &[(bool, &'static str, Day)],
    ) -> Result<Option<Self>, Stop> {
        for &(_, option, day) in options.iter().filter(|(is_given, ..)| *is_given) {
            let first = *claim.get_or_insert(Self { day, option });
            if first.day != day {
                return Err(Stop::Refused(format!(
                    "{option} belongs to {day}, but {} asks for {}; drop one of them",
                    first.option, first.day
                )));
            }
        }
        Ok(claim)
    }

    pub(super) fn of_day(day: Day) -> Self {
        Self { day, option: "--day" }
    }
}

/// The options on what to ask, checked against each other.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) puzzle: Puzzle,
    pub(super) claim: Option<Claim>,
    /// The question that replaces the puzzle's own.
    pub(super) custom: Option<Question>,
}

impl Plan {
    pub(super) fn new(puzzle: Puzzle) -> Result<Self, Stop> {
        let Puzzle { filter, rows, knots, seconds, size } = puzzle;
        let claim = Claim::extend(
            filter.day.map(Claim::of_day),
            &[
                (rows.is_some(), "--rows", Day::Traps),
                (knots.is_some(), "--knots", Day::Rope),
                (seconds.is_some(), "--seconds", Day::Robots),
                (size.is_some(), "--size", Day::Robots),
            ],
        )?;
        if seconds.is_some() && filter.part == Some(Part::Two) {
            let reason = "--seconds belongs to part 1, as part 2 searches every second";
            return Err(Stop::Refused(format!("{reason}; drop one of them")));
        }
        let custom = (rows.map(Question::SafeTiles))
            .or(knots.map(Question::Visited))
            .or(seconds.map(Question::SafetyFactor));
        Ok(Self { puzzle, claim, custom })
    }

    pub(super) fn days(&self) -> impl Iterator<Item = Day> {
        Day::ALL.iter().copied().filter(|&day| self.claim.is_none_or(|claim| claim.day == day))
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let only = self.puzzle.filter.part.or(self.custom.map(|_| Part::One));
        Part::BOTH.iter().copied().filter(move |&part| only.is_none_or(|only| only == part))
    }

    pub(super) fn question(&self, day: Day, part: Part) -> Question {
        self.custom.unwrap_or(Question::of(day, part))
    }

    /// The variants called `names`, or all if there are no names.
    pub(super) fn choose<'a>(
        &self,
        variants: &'a [Variant],
        names: &[String],
    ) -> Result<Lineup<'a>, Stop> {
        let is_wanted =
            |v: &&Variant| self.days().any(|day| self.parts().any(|p| v.solves(day, p)));
        let mut chosen: Vec<&Variant> = variants.iter().filter(is_wanted).collect();
        chosen.sort_by_key(|variant| variant.name());
        if let Some(unknown) = names.iter().find(|name| chosen.iter().all(|v| v.name() != *name)) {
            let mut known: Vec<&str> = chosen.iter().map(|variant| variant.name()).collect();
            known.dedup();
            let (unknown, known) = (quoted(unknown), known.join(", "));
            return Err(Stop::Refused(format!("no variant {unknown} here; choose from {known}")));
        }
        chosen
            .retain(|variant| names.is_empty() || names.iter().any(|name| name == variant.name()));
        Ok(Lineup(chosen))
    }
}

/// The variants to run, by name.
pub(super) struct Lineup<'a>(pub(super) Vec<&'a Variant>);

impl<'a> Lineup<'a> {
    pub(super) fn of(&self, day: Day, part: Part) -> Vec<&'a Variant> {
        self.0.iter().copied().filter(|variant| variant.solves(day, part)).collect()
    }
}
