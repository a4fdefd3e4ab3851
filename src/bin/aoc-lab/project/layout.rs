//! A project as it lies in its folder: its packages, and the solvers of each day.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::progress::Progress;
use crate::project::copy::tree::Tree;
use crate::project::find::functions::{self, Function};
use crate::project::find::{Attributed, Misfit, Origin, Solver, rule};
use crate::project::package::{MANIFEST, Package, Target};
use crate::text::{cannot, escaped, shown};
use crate::{Error, Part};

/// The number of a package, and of one of its targets.
pub(crate) type TargetId = (usize, usize);

pub(crate) struct Project {
    /// It is absolute.
    pub(crate) folder: PathBuf,
    pub(crate) tree: Tree,
    pub(crate) packages: Vec<Package>,
    pub(crate) year: Option<u16>,
    /// The numbers of the cargo-aoc packages of that year.
    pub(crate) cargo_aoc: Vec<usize>,
    /// The plain solvers of that year.
    pub(crate) solvers: Vec<Solver>,
    pub(crate) misfits: Vec<Misfit>,
    /// The functions of the cargo-aoc packages, and whether the source alone shows them all.
    pub(crate) attributed: Vec<Attributed>,
    pub(crate) are_attributed_certain: bool,
}

impl Project {
    /// The absolute folder that `path` is, or whose `Cargo.toml` it is.
    pub(crate) fn folder_at(path: &Path) -> Result<PathBuf, Error> {
        let mut folder = dunce::canonicalize(path).map_err(|it| cannot("open it", path, it))?;
        if folder.ends_with(MANIFEST) {
            folder.pop();
        }
        Ok(folder)
    }

    /// Reads the project in `folder`, and keeps what is of the `year`, or else of its latest.
    pub(crate) fn read(
        folder: &Path,
        tree: Tree,
        year: Option<u16>,
        trims: bool,
        progress: &dyn Progress,
    ) -> Result<Self, String> {
        let mut project = Self {
            packages: packages(&tree, folder, progress)?,
            folder: folder.to_owned(),
            tree,
            year,
            cargo_aoc: Vec::new(),
            solvers: Vec::new(),
            misfits: Vec::new(),
            attributed: Vec::new(),
            are_attributed_certain: false,
        };
        for (number, package) in project.packages.iter().enumerate() {
            if package.uses_cargo_aoc {
                project.cargo_aoc.push(number);
                project.attributed.extend(project.attributed_in(number));
                continue;
            }
            for found in project.solvers_of(number, trims || package.trims_text()) {
                match found {
                    Ok(solver) => project.solvers.push(solver),
                    Err(misfit) => project.misfits.push(misfit),
                }
            }
        }
        project.choose_year(progress)?;
        Ok(project)
    }

    /// Whether it has anything that may be run.
    pub(crate) fn fits(&self) -> bool {
        !self.cargo_aoc.is_empty() || !self.solvers.is_empty()
    }

    pub(crate) fn is_ours(&self) -> bool {
        self.cargo_aoc.iter().any(|&package| self.packages[package].is_ours())
    }

    pub(crate) fn target(&self, (package, target): TargetId) -> (&Package, &Target) {
        (&self.packages[package], &self.packages[package].targets[target])
    }

    /// The targets that may hold a solver, from the likeliest.
    pub(crate) fn targets_of(&self, origin: &Origin) -> Vec<TargetId> {
        let targets = self.packages[origin.package].targets_of(&origin.file);
        targets.into_iter().map(|target| (origin.package, target)).collect()
    }

    /// Such as `src/day04.rs:12`.
    pub(crate) fn place(&self, origin: &Origin) -> String {
        let file = origin.file.strip_prefix(&self.folder).unwrap_or(&origin.file);
        format!("{}:{}", file.display(), origin.line)
    }

    fn attributed_in(&self, package: usize) -> Vec<Attributed> {
        let read = |file: &PathBuf| {
            functions::read(file, &self.tree.text(file).filter(|it| it.contains("aoc("))?).ok()
        };
        let mut all = Vec::new();
        for function in self.packages[package].sources.iter().filter_map(read).flatten() {
            let read = |attribute: &String| {
                let attribute = attribute.replace(' ', "");
                let mut words = attribute.split_once("aoc(day")?.1.strip_suffix(")]")?.split(',');
                let origin = origin(package, (None, words.next()?.parse().ok()?), &function);
                let part = if words.next()? == "part1" { Part::One } else { Part::Two };
                Some(Attributed { origin, part, name: words.next().map(str::to_owned) })
            };
            all.extend(function.attributes.iter().filter_map(read));
        }
        all
    }

    fn solvers_of(&self, number: usize, trims: bool) -> Vec<Result<Solver, Misfit>> {
        let package = &self.packages[number];
        let stated_year = self.stated_year(package);
        let date = |function: &Function| self.date_of(function, package, stated_year);

        let (mut by_date, mut placed) = (BTreeMap::<_, Vec<Function>>::new(), Vec::new());
        for file in &package.sources {
            let text = self.tree.text(file).unwrap_or_default();
            let mut whole = Function::default();
            whole.file.clone_from(file);
            if date(&whole).is_none() && !text.contains("day") {
                continue;
            }
            match (functions::read(file, &text), date(&whole)) {
                (Ok(functions), _) => {
                    for (date, function) in
                        functions.into_iter().filter_map(|it| Some((date(&it)?, it)))
                    {
                        by_date.entry(date).or_default().push(function);
                    }
                }
                (Err(error), Some(date)) => {
                    (whole.name, whole.line) = ("this file".to_owned(), error.span().start().line);
                    let reason = format!("it is not valid Rust: {}", escaped(&error.to_string()));
                    let origin = origin(number, date, &whole);
                    placed.push(Err(Misfit { origin, reason, wrapper: None, is_unreadable: true }));
                }
                (Err(_), None) => {}
            }
        }
        for (date, functions) in by_date {
            placed.extend(
                rule::solvers(&functions)
                    .into_iter()
                    .map(|one| Solver::new(origin(number, date, &one.function), one, trims)),
            );
        }
        placed
    }
}

fn origin(package: usize, (year, day): (Option<u16>, u8), function: &Function) -> Origin {
    let Function { name, file, line, .. } = function.clone();
    Origin { package, day, year, function: name, file, line }
}

/// The package in `folder` and those below it. A cargo-aoc crate is a project by itself.
fn packages(tree: &Tree, folder: &Path, progress: &dyn Progress) -> Result<Vec<Package>, String> {
    let files = tree.files(folder);
    let manifests = files.iter().filter(|file| file.ends_with(MANIFEST));
    let mut packages = Vec::new();
    for (manifest, home) in manifests.filter_map(|file| Some((file, file.parent()?))) {
        match Package::read(tree, home, &files) {
            Ok(Some(package)) if home == folder && package.uses_cargo_aoc => {
                return Ok(vec![package]);
            }
            Ok(package) => packages.extend(package),
            Err(cause) if home == folder => {
                return Err(format!("its {MANIFEST} is faulty: {cause}"));
            }
            Err(_) => progress.warn(&format!("passed over {}, which is faulty", shown(manifest))),
        }
    }
    if packages.is_empty() {
        return Err(format!("it has no {MANIFEST} with a package, nor has any folder in it"));
    }
    Ok(packages)
}
