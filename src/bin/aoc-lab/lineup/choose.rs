//! Choosing among the variants, and saying why a choice cannot be met.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use super::Variants;
use crate::lab::{Entrant, Report};
use crate::progress::Progress;
use crate::project::build::Aim;
use crate::scope::Scope;
use crate::text::{days_in_words, listed, quoted, shown};
use crate::{Day, Error};

/// How the refusal of a day without any code starts.
pub(crate) const NO_CODE: &str = "there is no code for";

/// Which variants a command asks for.
#[derive(Default)]
pub(crate) struct Choice {
    pub(crate) project: Option<PathBuf>,
    /// Whether aoc-lab's own variants are wanted, although the current folder is in a project.
    pub(crate) builtin: bool,
    pub(crate) against: Vec<String>,
    /// The option, if any, that allows only one of those.
    pub(crate) option_for_one_side: Option<&'static str>,
    pub(crate) aim: Aim,
    /// Whether the text is passed without its final newlines.
    pub(crate) trims: bool,
    pub(crate) year: Option<u16>,
    pub(crate) skips: Vec<Skip>,
    /// Only the variants with these names, or all if there are none.
    pub(crate) names: Vec<String>,
    /// Whether only the tuned variant is wanted where one of our parts has one.
    pub(crate) only_tuned: bool,
    /// Whether the variants are only to be listed.
    pub(crate) is_for_list: bool,
    pub(crate) timeout: Option<Duration>,
}

/// The variants with this name are left out, on one day or on all.
#[derive(Clone)]
pub(crate) struct Skip {
    pub(crate) day: Option<u8>,
    pub(crate) name: String,
}

impl Skip {
    fn covers(&self, variant: &Entrant) -> bool {
        self.day.is_none_or(|day| day == variant.day) && is_called(variant, &self.name)
    }
}

impl Variants {
    pub(super) fn choose(
        &mut self,
        choice: &Choice,
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let is_wanted =
            |one: &Entrant| scope.wants_day(one.day) && scope.parts().contains(&one.part);
        // Where nothing can run, `list` still shows what was passed over.
        let is_explained =
            |report: Report| !report.passed_over.is_empty() || !report.errors.is_empty();
        if choice.is_for_list && !self.offered().any(is_wanted) && is_explained(self.report(scope))
        {
            self.entries.iter_mut().for_each(|entry| entry.variant.is_chosen = false);
            return Ok(());
        }
        self.check_scope(scope).map_err(Error::Refused)?;
        if !self.offered().any(is_wanted) {
            return Err(Error::Refused("that part has no variants; see `aoc-lab list`".to_owned()));
        }
        for name in &choice.names {
            if !self.offered().any(|one| is_wanted(one) && is_called(one, name)) {
                let lack = self.lack_of(std::slice::from_ref(name), scope.only_day(), scope);
                return Err(Error::Refused(lack));
            }
        }
        let only_tuned = choice.only_tuned && self.are_own();
        for entry in &mut self.entries {
            let variant = &mut entry.variant;
            let is_named =
                choice.names.is_empty() || choice.names.iter().any(|name| is_called(variant, name));
            let is_spare = only_tuned && Day::numbered(variant.day).is_some() && !variant.is_tuned;
            variant.is_chosen = entry.is_offered && is_wanted(variant) && is_named && !is_spare;
        }
        self.skip(&choice.skips, scope, progress).map_err(Error::Refused)
    }

    /// One list of skips can serve every command, so a skip that covers nothing is no error.
    fn skip(
        &mut self,
        skips: &[Skip],
        scope: &Scope,
        progress: &dyn Progress,
    ) -> Result<(), String> {
        let mut skipped = Vec::new();
        for skip in skips {
            let mut days = BTreeSet::new();
            for variant in self.entries.iter_mut().map(|entry| &mut entry.variant) {
                if variant.is_chosen && skip.covers(variant) {
                    variant.is_chosen = false;
                    days.insert(variant.day);
                    self.skipped_days.insert(variant.day);
                }
            }
            let may_be_unbuilt = skip.day.map_or(scope.days.is_some(), |day| !scope.wants_day(day));
            if !days.is_empty() {
                skipped.push(format!("{} ({})", shown(&skip.name), days_in_words(&days)));
            } else if !may_be_unbuilt && !self.offered().any(|variant| skip.covers(variant)) {
                let place = skip.day.map(|day| format!(" of day {day}")).unwrap_or_default();
                progress
                    .warn(&format!("--skip: no variant{place} is called {}", quoted(&skip.name)));
            }
        }
        if skipped.is_empty() {
            return Ok(());
        }
        progress.note(&format!("skipped {}", listed(skipped, "and")));
        let is_any_left = self.entries.iter().any(|entry| entry.variant.is_chosen);
        if is_any_left { Ok(()) } else { Err("--skip leaves no variant to run".to_owned()) }
    }

    /// Refuses days without variants, and the option of a puzzle that is not among them.
    fn check_scope(&self, scope: &Scope) -> Result<(), String> {
        let known = &self.calendar.days;
        if let Some(days) =
            scope.days.as_ref().filter(|_| !known.iter().any(|&day| scope.wants_day(day)))
        {
            let (option, asked) = (&days.option, days.in_words());
            if !self.are_own() {
                let is_ours = days.numbers.iter().any(|&day| Day::numbered(day).is_some());
                let hint = if is_ours { "; --builtin runs aoc-lab's own solvers" } else { "" };
                let known = days_in_words(known);
                return Err(format!("{NO_CODE} {asked} yet; the project has {known}{hint}"));
            }
            let known = listed(known, "or");
            return Err(format!(
                "{option} asks for {asked}, which has no variants; expected {known}"
            ));
        }
        match &scope.flag {
            Some((day, flag)) if self.calendar.puzzle(day.number()).is_none() => {
                let own =
                    self.calendar.year.map_or("no known year".to_owned(), |year| year.to_string());
                Err(format!(
                    "{flag} belongs to {day} of {}, but this crate is of {own}",
                    day.year()
                ))
            }
            _ => Ok(()),
        }
    }

    /// Says that the parts asked for, of `day` or of any day, have no variant with one of `names`.
    pub(crate) fn lack_of(&self, names: &[String], day: Option<u8>, scope: &Scope) -> String {
        let of_day = self.offered().filter(|variant| day.is_none_or(|day| day == variant.day));
        let (inside, outside): (Vec<&Entrant>, Vec<_>) =
            of_day.partition(|variant| scope.parts().contains(&variant.part));
        let place = match (day, &scope.parts()[..]) {
            (Some(day), [part]) => format!("day {day} {part}"),
            (Some(day), _) => format!("day {day}"),
            (None, [part]) => part.to_string(),
            (None, _) => "the crate".to_owned(),
        };
        let mut known: Vec<&str> =
            inside.iter().map(|variant| variant.base_name.as_str()).collect();
        known.sort_unstable();
        known.dedup();
        if names.is_empty() && day.is_some_and(|day| self.is_skipped(day)) {
            return format!("--skip leaves {place} no variant");
        } else if known.is_empty() || names.is_empty() {
            return format!("{place} has no variants");
        }
        let elsewhere = outside.iter().find(|one| names.iter().any(|name| is_called(one, name)));
        let elsewhere =
            elsewhere.map(|one| format!(", though {} has", one.part)).unwrap_or_default();
        let names = listed(names.iter().map(|name| quoted(name)), "or");
        format!("{place} has no variant {names}{elsewhere}; choose from {}", known.join(", "))
    }

    /// Whether `--skip` has left out any variant of a day.
    pub(crate) fn is_skipped(&self, day: u8) -> bool {
        self.skipped_days.contains(&day)
    }

    fn offered(&self) -> impl Iterator<Item = &Entrant> {
        self.entries.iter().filter(|entry| entry.is_offered).map(|entry| &entry.variant)
    }
}

/// aoc-runner ignores the case of a name, and so does this.
fn is_called(variant: &Entrant, name: &str) -> bool {
    variant.base_name.eq_ignore_ascii_case(name) || variant.name == name
}
