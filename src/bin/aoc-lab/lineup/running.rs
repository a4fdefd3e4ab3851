//! Handing the chosen variants to `worker/`, which runs them, and to `project/`, which tests them.

use super::Variants;
use super::entry::Entry;
use crate::Error;
use crate::lab::{Entrant, Side};
use crate::progress::Progress;
use crate::project::build::{TestScope, compilers, run_tests};
use crate::scope::Scope;
use crate::text::{cannot, listed};
use crate::unit_test::UnitTest;
use crate::worker::{Launch, Pool};

impl Variants {
    pub(crate) fn workers<'a>(&'a self, scope: &Scope, progress: &'a dyn Progress) -> Pool<'a> {
        Pool::new(self.entries.iter().map(|entry| self.launch(entry, scope)).collect(), progress)
    }

    /// How to start the worker of a variant, or why it cannot take the question.
    fn launch(&self, entry: &Entry, scope: &Scope) -> Result<Launch, String> {
        match &scope.flag {
            Some((_, flag)) if !entry.variant.is_builtin => {
                let kind = if self.home.is_cargo_aoc() { "an #[aoc] function" } else { "it" };
                Err(format!("{kind} cannot take {flag}"))
            }
            _ => Ok(entry.launch.clone()),
        }
    }

    /// The worker of the one chosen variant, for `profile`.
    pub(crate) fn only_chosen(&self, day: u8, scope: &Scope) -> Result<(&Entrant, Launch), Error> {
        let is_candidate = |entry: &&Entry| entry.variant.is_chosen && entry.variant.day == day;
        let mut all = Vec::from_iter(self.entries.iter().filter(is_candidate));
        if all.iter().any(|entry| entry.variant.side == Side::Current) {
            all.retain(|entry| entry.variant.side == Side::Current);
        }
        match all[..] {
            [only] => Ok((&only.variant, self.launch(only, scope).map_err(Error::Refused)?)),
            _ => {
                let names = listed(all.iter().map(|entry| &entry.variant.name), "or");
                Err(Error::Refused(format!("choose one variant with --variant: {names}")))
            }
        }
    }

    /// Runs the project's own unit tests of the chosen days.
    pub(crate) fn unit_tests(
        &self,
        memory: Option<u64>,
        is_asked_for: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<UnitTest>, Error> {
        let Some(project) = &self.project else { return Ok(Vec::new()) };
        let is_wanted = |it: &&Entry| it.variant.is_chosen && it.variant.side == Side::Current;
        let chosen = Vec::from_iter(self.entries.iter().filter(is_wanted));
        let workers = Vec::from_iter(chosen.iter().filter_map(|entry| entry.worker.as_deref()));
        let days = Vec::from_iter(chosen.iter().map(|entry| entry.variant.day));
        let has_every_day = project.current.days.iter().all(|day| days.contains(day));
        let scope = TestScope {
            days: (!has_every_day).then_some(&days),
            year: self.calendar.year,
            timeout: self.timeout,
            memory,
            is_asked_for,
        };
        run_tests(&workers, &scope, progress)
            .map_err(|cause| cannot("run its tests", &project.path, cause))
    }

    /// The compiler that built the chosen variants, such as `rustc 1.95.0`.
    pub(crate) fn compiler(&self) -> String {
        if self.are_own() {
            return env!("AOC_LAB_COMPILER").to_owned();
        }
        let chosen = self.entries.iter().filter(|entry| entry.variant.is_chosen);
        compilers(&Vec::from_iter(chosen.filter_map(|entry| entry.worker.as_deref())))
    }
}
