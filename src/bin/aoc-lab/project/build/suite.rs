//! A project's own tests: which of them are run, and which day each belongs to.
//!
//! `cargo test` runs them in a copy of their own, which has none of our additions.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::invocation::{Cargo, needed};
use super::messages::screenful;
use super::program::Program;
use super::worker::Worker;
use super::{harness, manifest};
use crate::progress::Progress;
use crate::project::cargo::{Target, TargetKind};
use crate::project::copy::snapshot::Snapshot;
use crate::project::copy::store::Site;
use crate::project::find::{self, Origin};
use crate::project::layout::Project;
use crate::unit_test::UnitTest;
use crate::worker::MemoryCap;

/// Which tests are wanted, and what each may take.
#[derive(Default)]
pub(crate) struct TestScope<'a> {
    /// The days that the user has asked for. Without any, all tests of shared code run too.
    pub(crate) days: Option<&'a [u8]>,
    pub(crate) year: Option<u16>,
    pub(crate) timeout: Option<Duration>,
    /// The most bytes that a test may use, if the user has said.
    pub(crate) memory: Option<u64>,
    /// Whether the user has asked for tests. If not, and the project's code does not even have the
    /// word `test`, it is not worth a debug build to look for them.
    pub(crate) is_asked_for: bool,
}

/// The crates of one workspace that may hold tests.
pub(super) struct Suite {
    manifests: BTreeMap<PathBuf, String>,
    crates: Vec<Crate>,
    mentions_tests: bool,
}

struct Crate {
    program: Program,
    /// Whether it is the likeliest home of a solver.
    has_solvers: bool,
    /// Each module that is of one day, such as `days::day04`. The path of the root is empty.
    modules: Vec<(String, u8)>,
}

impl Suite {
    /// The tests of these `packages`, whose solvers are at `origins`, and of the packages of their
    /// workspace that they depend on.
    pub(super) fn new(project: &Project, packages: &[usize], origins: &[&Origin]) -> Self {
        let mut crates = Vec::new();
        for (number, package) in project.packages.iter().enumerate() {
            let mut users = packages.iter().map(|&it| &project.packages[it]);
            let is_used = users.any(|it| it.root == package.root && it.depends_on(&package.name));
            if !packages.contains(&number) && !is_used {
                continue;
            }
            let origins = Vec::from_iter(origins.iter().filter(|it| it.package == number));
            let only_day = origins.first().map(|it| it.day);
            let only_day = only_day.filter(|&day| origins.iter().all(|it| it.day == day));
            for (index, target) in package.targets.iter().chain(&package.tests).enumerate() {
                let held =
                    origins.iter().filter(|it| package.targets_of(&it.file).contains(&index));
                let mut modules = Vec::from_iter(held.map(|it| (module(target, &it.file), it.day)));
                let mut program = Program::new(package, target);
                let has_solvers =
                    origins.iter().any(|it| package.targets_of(&it.file).first() == Some(&index));
                if modules.is_empty() {
                    let path = target.file.strip_prefix(&package.folder).unwrap_or(&target.file);
                    if !target.is_tested || is_of_another_year(path, project.year) {
                        continue;
                    }
                    let day = find::day_of_path(path).or(only_day.filter(|_| !target.is_library()));
                    modules.extend(day.map(|day| (String::new(), day)));
                    program.features.clear();
                }
                crates.push(Crate { program, has_solvers, modules });
            }
        }
        let mut sources = project.packages.iter().flat_map(|package| &package.sources);
        let mentions_tests = project.packages.iter().any(|package| !package.tests.is_empty())
            || sources.any(|file| project.tree.text(file).is_some_and(|it| it.contains("test")));
        let manifests = manifest::with_workspace(project, packages, BTreeMap::new());
        Self { manifests, crates, mentions_tests }
    }

    /// Copies the workspace, and returns a Cargo that is like the `workers_cargo` but runs there.
    fn copy(&self, workers_cargo: &Cargo) -> io::Result<Cargo> {
        let home = workers_cargo.snapshot.site.home.join("tests");
        let site = Site { output: home.join("build"), home };
        let reach = workers_cargo.reach();
        let folders = BTreeSet::from_iter(self.crates.iter().map(|it| it.program.folder.clone()));
        let needed = needed(&reach, &Vec::from_iter(folders));
        let snapshot = Snapshot::take(site, &reach, &needed, &self.manifests)?;
        Ok(Cargo { snapshot, ..workers_cargo.clone() })
    }
}

/// Runs the chosen tests of the workspaces that these `workers` were built from.
pub(crate) fn run_tests(
    workers: &[&Worker],
    scope: &TestScope,
    progress: &dyn Progress,
) -> io::Result<Vec<UnitTest>> {
    let mut blueprints = Vec::from_iter(workers.iter().map(|worker| &worker.blueprint));
    blueprints.retain(|it| scope.is_asked_for || it.suite.mentions_tests);
    let built = BTreeSet::from_iter(blueprints.iter().map(|it| &it.program.file));
    let mut tests = Vec::new();
    while let Some(&first) = blueprints.first() {
        blueprints.retain(|other| !Rc::ptr_eq(&other.suite, &first.suite));
        let mut crates = Vec::from_iter(&first.suite.crates);
        crates.retain(|it| it.is_wanted(scope, built.contains(&it.program.file)));
        let _lock = first.cargo.store.lock(progress)?;
        let cargo = first.suite.copy(&first.cargo)?;
        progress.begin("Testing", crates.len());
        for one in crates {
            tests.extend(one.test(&cargo, scope, progress)?);
            progress.step();
        }
    }
    tests.sort_by_key(|test| test.day);
    Ok(tests)
}

impl Crate {
    /// Whether it is worth compiling for this `scope`.
    fn is_wanted(&self, scope: &TestScope, has_worker: bool) -> bool {
        match (self.program.kind, scope.days) {
            // One that has solvers but no worker is not chosen, or does not compile.
            (TargetKind::Bin | TargetKind::Example, _) => {
                has_worker || scope.days.is_none() && !self.has_solvers
            }
            (_, Some(days)) if !self.modules.is_empty() => {
                self.modules.iter().any(|(_, day)| days.contains(day))
            }
            _ => true,
        }
    }

    fn test(
        &self,
        cargo: &Cargo,
        scope: &TestScope,
        progress: &dyn Progress,
    ) -> io::Result<Vec<UnitTest>> {
        let cargo_test = || {
            let mut command = cargo.command("test", &[&self.program]);
            command.args(self.program.crate_options()).arg("--");
            command
        };
        let mut list = cargo_test();
        list.arg("--list");
        let listing = cargo.run(list, progress)?;
        let errors = listing.error_report();
        // A plain `cargo test` passes over a target whose features are off.
        if !errors.is_empty() && !errors.contains("requires the features") {
            let errors = errors.replace(&*cargo.snapshot.top().to_string_lossy(), "");
            let errors = screenful(&errors, "cargo test");
            return Err(io::Error::other(format!("`cargo test` fails\n\n{}", errors.trim_end())));
        }
        let mut names = Vec::from_iter(listing.tests.iter().map(String::as_str));
        names.retain(|name| is_in(scope, name, &self.modules));

        let mut tests = Vec::new();
        // After a hang or an abort, Cargo is started again for the tests that are left.
        while !names.is_empty() {
            let memory = MemoryCap::new(scope.memory);
            let results = harness::run(cargo_test(), &names, scope.timeout, memory, progress)?;
            for (name, result) in names.drain(..results.len()).zip(results) {
                let days = days_of(name, &self.modules);
                let day = days.first().copied().filter(|_| days.len() == 1);
                let name = name.to_owned();
                tests.extend(result.map(|result| UnitTest { day, name, failure: result.err() }));
            }
        }
        Ok(tests)
    }
}

/// The path that `file` would have as a module of `target`.
fn module(target: &Target, file: &Path) -> String {
    let inner = target.file.parent().and_then(|folder| file.strip_prefix(folder).ok());
    let inner = inner.filter(|_| file != target.file).unwrap_or("".as_ref()).with_extension("");
    let names = inner.iter().map(|name| name.to_string_lossy());
    Vec::from_iter(names.filter(|name| name != "mod")).join("::")
}

fn is_of_another_year(path: &Path, year: Option<u16>) -> bool {
    find::year_of_path(path).zip(year).is_some_and(|(own, chosen)| own != chosen)
}

/// Whether a `test` is chosen. A test of shared code is also run for a day that it is named after.
fn is_in(scope: &TestScope, test: &str, modules: &[(String, u8)]) -> bool {
    let mut days = days_of(test, modules);
    days.extend(find::day_in(test).filter(|_| days.is_empty()));
    !is_of_another_year(modules_of(test).join("/").as_ref(), scope.year)
        && scope.days.is_none_or(|chosen| days.iter().any(|day| chosen.contains(day)))
}

fn modules_of(test: &str) -> Vec<&str> {
    test.rsplit_once("::").map_or(Vec::new(), |(modules, _)| modules.split("::").collect())
}

/// The days of the place where a test stands, given the `modules` of its crate that hold solvers.
/// The nearest of those round the test decides, and where that leaves a doubt, the modules' names.
fn days_of(test: &str, modules: &[(String, u8)]) -> BTreeSet<u8> {
    let is_round = |module: &&String| module.is_empty() || test.starts_with(&format!("{module}::"));
    let nearest = modules.iter().map(|(module, _)| module).filter(is_round).max();
    let days = modules.iter().filter(|(module, _)| Some(module) == nearest).map(|(_, day)| *day);
    let days = BTreeSet::from_iter(days);
    match modules_of(test).into_iter().find_map(find::day_in) {
        Some(named) if days.len() != 1 => BTreeSet::from([named]),
        _ => days,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_of_the_day_where_it_stands_whatever_its_name_says() {
        let library = [("trebuchet", 1), ("y2023::day02", 2), ("", 3), ("", 4)];
        for (modules, test, days) in [
            (&library[..], "trebuchet::day_18::example", &[1][..]),
            (&library, "y2023::day02::tests::after_day_10", &[2]),
            (&library, "day04::example", &[4]),
            (&library, "tests::day3_example", &[3, 4]),
            (&library[..2], "grid::tests::day_1", &[]),
            (&[("", 6)], "tests::day_18::fish_on_day_18", &[6]),
        ] {
            let modules = Vec::from_iter(modules.iter().map(|&(path, day)| (path.to_owned(), day)));
            assert_eq!(Vec::from_iter(days_of(test, &modules)), days, "{test}");
        }
    }

    #[test]
    fn a_name_chooses_only_among_the_tests_of_shared_code() {
        let modules = [("day01".to_owned(), 1)];
        let is_run = |days, test| {
            is_in(&TestScope { days, year: Some(2021), ..TestScope::default() }, test, &modules)
        };
        assert!(
            is_run(Some(&[1]), "day01::after_day_3") && !is_run(Some(&[3]), "day01::after_day_3")
        );
        assert!(is_run(Some(&[3]), "tests::day3_example") && !is_run(Some(&[3]), "grid::turns"));
        assert!(is_run(None, "grid::turns") && !is_run(None, "y2020::day01::example"));
    }
}
