//! What the options ask for: which day, which parts and which question.

use super::args::Filter;
use super::console::Stop;
use super::flags::Flags;
use crate::registry::options::Settings;
use crate::{Day, Level, Part};

/// The one day that the options allow, and the option that says so.
pub(super) struct Claim {
    pub(super) day: u8,
    pub(super) option: String,
}

impl Claim {
    const DAY_OPTION: &str = "--day";

    /// The claim of `--day` and of the puzzles' `options`, which must all be of one day.
    pub(super) fn of(
        day: Option<u8>,
        options: impl Iterator<Item = (Day, String)>,
    ) -> Result<Option<Self>, Stop> {
        let mut claim = day.map(|day| Self { day, option: Self::DAY_OPTION.to_owned() });
        for (day, option) in options {
            let first =
                claim.get_or_insert_with(|| Self { day: day.number(), option: option.clone() });
            if first.day != day.number() {
                return Err(Stop::Refused(format!(
                    "{option} belongs to {day}, but {} asks for day {}; drop one of them",
                    first.option, first.day
                )));
            }
        }
        Ok(claim)
    }

    /// Whether the day was named, and is not just implied by an option of its puzzle.
    pub(super) fn is_named(&self) -> bool {
        self.option == Self::DAY_OPTION
    }
}

/// The options on what to ask, checked against each other.
pub(super) struct Plan {
    pub(super) claim: Option<Claim>,
    pub(super) part: Option<Part>,
    pub(super) settings: Settings,
    /// The first of the puzzles' own options that was given.
    pub(super) flag: Option<(Day, String)>,
    /// All of those options, for a worker.
    pub(super) arguments: Vec<String>,
    pub(super) level: Level,
}

impl Plan {
    pub(super) fn new(filter: Filter, flags: &Flags<Settings>, level: Level) -> Result<Self, Stop> {
        let plan = Self {
            claim: Claim::of(filter.day, flags.names())?,
            part: filter.part,
            settings: flags.applied_to(Settings::default()),
            flag: flags.names().next(),
            arguments: flags.arguments().collect(),
            level,
        };
        if let (Some(only), Some(part), Some((_, flag))) =
            (plan.settings.only_part(), plan.part, &plan.flag)
            && only != part
        {
            return Err(Stop::Refused(format!(
                "{flag} belongs to {only}, but --part asks for {part}; drop one of them"
            )));
        }
        Ok(plan)
    }

    pub(super) fn wants_day(&self, day: u8) -> bool {
        self.claim.as_ref().is_none_or(|claim| claim.day == day)
    }

    /// A question of the user's own replaces that of one part, by default the first.
    pub(super) fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let only = self.part.or(self.settings.custom.map(|_| Part::One));
        Part::BOTH.iter().copied().filter(move |&part| only.is_none_or(|only| only == part))
    }
}
