//! What all the packages of a project hold, of all years.

use std::collections::BTreeSet;
use std::path::Path;

use super::access::Surroundings;
use super::dates::Dates;
use super::search::{Search, Trim};
use super::source::SourceCode;
use super::{Attributed, Misfit, Origin, Solver, attributed, network};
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
        let dates = |number: usize| Dates {
            folder,
            package: &packages[number],
            stated_year: stated_years[number],
        };
        let sources =
            Vec::from_iter((0..packages.len()).map(|it| SourceCode::read(&dates(it), text_of)));
        let roots = packages.iter().map(|package| package.root.as_path());
        let home =
            Home::anywhere(roots.filter(|root| folder.starts_with(root)).min().unwrap_or(folder));

        let mut findings = Self::default();
        let mut empty_days = Vec::new();
        for (number, (package, source)) in packages.iter().zip(&sources).enumerate() {
            if package.uses_cargo_aoc {
                let (all, is_certain) = attributed::read(source, number);
                findings.attributed.extend(all);
                findings.uncertain.extend((!is_certain).then_some(number));
                continue;
            }
            let is_tied = |other: &Package| {
                other.depends_on(&package.name) || package.depends_on(&other.name)
            };
            let tied = packages.iter().zip(&sources).filter(|(other, _)| is_tied(other));
            let search = Search {
                sources: [source].into_iter().chain(tied.map(|(_, source)| source)).collect(),
                dates: &dates(number),
                package: number,
                surroundings: Surroundings { folder, package, home: &home, text_of },
                client: network::client_of(package, packages, text_of),
                trim: match (trims, package.depends_on("aoc-main")) {
                    (true, _) => Trim::AllNewlines,
                    (false, true) => Trim::OneNewline,
                    (false, false) => Trim::Nothing,
                },
            };
            search.add_to(&mut findings, &mut empty_days);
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
