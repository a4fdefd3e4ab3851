//! How the variants of a lineup are run: their workers, their unit tests and their compiler.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use super::Variants;
use super::entry::Entry;
use crate::Error;
use crate::lab::{Entrant, Side};
use crate::progress::Progress;
use crate::project::build::{TestChoice, Worker, cargo};
use crate::project::config::Config;
use crate::scope::Scope;
use crate::text::{cannot, listed};
use crate::unit_test::UnitTest;
use crate::worker::{Launch, Pool};

/// The time limit of a unit test, which is not optimised.
const TEST_LIMIT: Duration = Duration::from_secs(60);

impl Variants {
    pub(crate) fn workers<'a>(&'a self, scope: &Scope, progress: &'a dyn Progress) -> Pool<'a> {
        let checked = move |variant: usize| {
            let Entry { launch, worker, .. } = &self.entries[variant];
            let (program, sources) = worker.as_ref()?.checked(progress)?;
            Some((Launch { program, ..launch.clone() }, sources))
        };
        Pool::new(
            self.entries.iter().map(|entry| self.launch(entry, scope)).collect(),
            Box::new(checked),
            progress,
        )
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
    pub(crate) fn unit_tests(&self, progress: &dyn Progress) -> Result<Vec<UnitTest>, Error> {
        let Some(project) = &self.project else { return Ok(Vec::new()) };
        let mut crates: Vec<(&Rc<Worker>, Vec<u8>)> = Vec::new();
        for Entry { variant, worker, .. } in &self.entries {
            let is_wanted = variant.is_chosen && variant.side == Side::Current;
            let Some(worker) = worker.as_ref().filter(|_| is_wanted) else { continue };
            match crates.iter_mut().find(|(other, _)| other.is_of_the_crate_of(worker)) {
                Some((_, days)) => days.push(variant.day),
                None => crates.push((worker, vec![variant.day])),
            }
        }
        progress.begin("Testing", crates.len());
        let mut tests = Vec::new();
        for (worker, days) in &crates {
            let limit = self.timeout.unwrap_or(TEST_LIMIT);
            let choice = TestChoice { days, year: self.calendar.year, limit };
            let own = worker.unit_tests(&choice, progress);
            tests.extend(own.map_err(|cause| cannot("run its tests", &project.path, cause))?);
            progress.step();
        }
        tests.sort_by_key(|test| test.day);
        Ok(tests)
    }

    /// The compiler that built them, such as `rustc 1.95.0`.
    pub(crate) fn compiler(&self) -> String {
        if self.are_own() {
            return env!("AOC_LAB_COMPILER").to_owned();
        }
        let chosen = self.entries.iter().filter(|entry| entry.variant.is_chosen);
        let folders = BTreeSet::from_iter(
            chosen.filter_map(|entry| Some(entry.worker.as_ref()?.cargo_folder())),
        );
        let sources = BTreeMap::from_iter(folders.into_iter().map(|it| (Config::source(it), it)));
        listed(BTreeSet::from_iter(sources.into_values().filter_map(cargo::compiler)), "and")
    }
}
