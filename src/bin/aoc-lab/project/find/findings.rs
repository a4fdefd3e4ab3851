//! What all the packages of a project hold, of all years.

use std::collections::BTreeSet;
use std::path::Path;

use super::dates::Dates;
use super::search::Search;
use super::source::SourceCode;
use super::{Attributed, Misfit, Origin, Solver, network};
use crate::files::Home;
use crate::project::cargo::Package;

#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) solvers: Vec<Solver>,
    pub(crate) misfits: Vec<Misfit>,
    pub(crate) attributed: Vec<Attributed>,
    /// The packages that may have other `#[aoc]` functions than these.
    pub(crate) uncertain: Vec<usize>,
}

impl Findings {
    /// Those of the project in `folder`, given its `packages` and the year that each states. If it
    /// `trims`, each solver gets the text without its final newlines.
    pub(crate) fn of(
        folder: &Path,
        packages: &[Package],
        stated_years: &[Option<u16>],
        trims: bool,
        text_of: &dyn Fn(&Path) -> Option<String>,
    ) -> Self {
        let dated = packages.iter().zip(stated_years);
        let dates = dated.map(|(package, &stated_year)| Dates { folder, package, stated_year });
        let all = Vec::from_iter(dates.map(|dates| (SourceCode::read(&dates, text_of), dates)));
        let roots = packages.iter().map(|package| package.root.as_path());
        let top = roots.filter(|root| folder.starts_with(root)).min();
        let home = &Home::anywhere(top.unwrap_or(folder));

        let mut findings = Self::default();
        let mut empty_days = Vec::new();
        for (number, (source, dates @ Dates { package, .. })) in all.iter().enumerate() {
            let is_tied = |other: &Package| {
                other.depends_on(&package.name) || package.depends_on(&other.name)
            };
            let tied = all.iter().filter(|it| is_tied(it.1.package)).map(|it| &it.0).collect();
            let lock = text_of(&package.root.join("Cargo.lock")).unwrap_or_default();
            let client = network::client_of(package, packages, &lock);
            let search = Search { source, tied, dates, number, home, text_of, client, trims };
            match package.uses_cargo_aoc {
                true => search.add_attributed(&mut findings),
                false => search.add_to(&mut findings, &mut empty_days),
            }
        }
        findings.explain(empty_days);
        findings
    }

    /// Adds one of the `empty_days` for each day of which no package has a solver or a misfit.
    fn explain(&mut self, empty_days: Vec<Misfit>) {
        let date = |origin: &Origin| (origin.year, origin.day);
        let mut explained = BTreeSet::from_iter(self.solvers.iter().map(|it| date(&it.origin)));
        explained.extend(self.misfits.iter().map(|it| date(&it.origin)));
        self.misfits.extend(empty_days.into_iter().filter(|it| explained.insert(date(&it.origin))));
        self.misfits.sort_by_key(|misfit| misfit.origin.day);
    }
}
