//! Which day and year a function is of, and which year of a project runs.

use std::collections::BTreeSet;
use std::path::Path;

use super::functions::Function;
use super::names::{PartName, day_in};
use crate::calendar::{spelled_day, year_in};
use crate::progress::Progress;
use crate::project::build::cargo;
use crate::project::layout::Project;
use crate::project::package::Package;
use crate::text::listed;

impl Project {
    /// The year and the day of a function, if anything names its day.
    pub(crate) fn date_of(
        &self,
        function: &Function,
        package: &Package,
        stated_year: Option<u16>,
    ) -> Option<(Option<u16>, u8)> {
        let file = function.file.with_extension("");
        let path = file.strip_prefix(&self.folder).unwrap_or(&file).iter().rev();
        let mut names = Vec::from_iter(PartName::of(&function.name).map(|name| name.before));
        names.extend(function.modules.iter().rev().map(|name| name.to_lowercase()));
        names.extend(path.map(|name| name.to_string_lossy().to_lowercase()));

        // In `day05/src/bin/1.rs` the bare number is no day, and in a package called `aoc-23` it is
        // a year.
        let target = package.targets.iter().find(|target| target.file == function.file);
        let outer = [
            target.map(|it| it.name.clone()),
            Some(package.name.clone()),
            Some(file_name(&self.folder)),
        ];
        let whole_day = |name: &String| {
            spelled_day(&name.to_lowercase()).or(day_in(name).filter(|_| name.len() <= 2))
        };
        let day = (names.iter().find_map(|name| spelled_day(name)))
            .or_else(|| names.iter().find_map(|name| day_in(name)))
            .or_else(|| outer.iter().flatten().find_map(whole_day))?;
        Some((names.iter().find_map(|name| year_in(name)).or(stated_year), day))
    }

    /// The year that a package gives itself.
    pub(crate) fn stated_year(&self, package: &Package) -> Option<u16> {
        if package.uses_cargo_aoc {
            let library = self.tree.text(&package.library()?.file)?;
            return year_in(library.rsplit_once("aoc_lib!")?.1);
        }
        let variables = cargo::variables(&package.folder);
        let configured = variables.iter().find(|(name, _)| name == "AOC_YEAR");
        configured.and_then(|(_, year)| year_in(&year.to_string_lossy())).or(year_in(&package.name))
    }

    /// Keeps what is of the year that is asked for, or else of the latest. A year that nothing
    /// states is taken for that of whatever states none.
    pub(crate) fn choose_year(&mut self, progress: &dyn Progress) -> Result<(), String> {
        let fitting = self.solvers.iter();
        let of_packages: Vec<Option<u16>> =
            self.cargo_aoc.iter().map(|&number| self.stated_year(&self.packages[number])).collect();
        let all: BTreeSet<Option<u16>> =
            fitting.map(|one| one.origin.year).chain(of_packages.clone()).collect();
        let in_words = |years: &BTreeSet<Option<u16>>| {
            let name =
                |year: &Option<u16>| year.map_or("one unnamed".to_owned(), |it| it.to_string());
            listed(years.iter().map(name), "and")
        };

        let Some(&latest) = all.last() else { return Ok(()) };
        let kept = match self.year {
            None => latest,
            Some(_) if all.contains(&self.year) => self.year,
            Some(_) if all.contains(&None) => None,
            Some(year) => {
                return Err(format!("it has nothing of {year}, only of {}", in_words(&all)));
            }
        };
        if let (None, Some(latest), 2..) = (self.year, latest, all.len()) {
            let years = in_words(&all);
            progress
                .note(&format!("chose {latest}, the latest of {years}; --year chooses another"));
        }
        let by_folder = self.folder.ancestors().take(2).find_map(|it| year_in(&file_name(it)));
        self.year = self.year.or(kept).or(by_folder);
        self.solvers.retain(|solver| solver.origin.year == kept);
        self.misfits.retain(|misfit| misfit.origin.year == kept);
        let mut of_packages = of_packages.into_iter();
        self.cargo_aoc.retain(|_| of_packages.next() == Some(kept));
        self.attributed.retain(|one| self.cargo_aoc.contains(&one.origin.package));
        Ok(())
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
