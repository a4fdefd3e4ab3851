//! A project as it lies in its folder: its packages, and the solvers of each day.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::progress::Progress;
use crate::project::copy::tree::Tree;
use crate::project::digest;
use crate::project::find::functions::{self, Function};
use crate::project::find::rule::{self, Solver};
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
    /// The plain solvers of that year, whether they fit or not.
    pub(crate) solvers: Vec<Placed>,
}

/// A solver, and where it belongs.
pub(crate) struct Placed {
    pub(crate) solver: Solver,
    pub(crate) package: usize,
    pub(crate) day: u8,
    pub(crate) year: Option<u16>,
    /// Whether it only stands for a day's file that cannot be parsed.
    pub(crate) is_unreadable: bool,
    /// It stays the same when other functions are edited, so that their targets need no new build.
    pub(crate) id: String,
}

impl Placed {
    /// Whether the compiler has a say about it.
    pub(crate) fn is_to_be_built(&self) -> bool {
        self.solver.calls.is_ok() || self.is_unreadable
    }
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
        progress: &dyn Progress,
    ) -> Result<Self, String> {
        let packages = packages(&tree, folder, progress)?;
        let (folder, cargo_aoc, solvers) = (folder.to_owned(), Vec::new(), Vec::new());
        let mut project = Self { folder, tree, packages, year, cargo_aoc, solvers };
        for (number, package) in project.packages.iter().enumerate() {
            if package.uses_cargo_aoc {
                project.cargo_aoc.push(number);
            } else {
                let solvers = project.solvers_of(number);
                project.solvers.extend(solvers);
            }
        }
        project.choose_year(progress)?;
        Ok(project)
    }

    /// Whether it has anything that may be run.
    pub(crate) fn fits(&self) -> bool {
        !self.cargo_aoc.is_empty() || self.solvers.iter().any(|one| one.solver.calls.is_ok())
    }

    pub(crate) fn is_ours(&self) -> bool {
        self.cargo_aoc.iter().any(|&package| self.packages[package].is_ours())
    }

    pub(crate) fn target(&self, (package, target): TargetId) -> (&Package, &Target) {
        (&self.packages[package], &self.packages[package].targets[target])
    }

    /// The targets that may hold a solver, from the likeliest.
    pub(crate) fn targets_of(&self, placed: &Placed) -> Vec<TargetId> {
        let targets = self.packages[placed.package].targets_of(&placed.solver.function.file);
        targets.into_iter().map(|target| (placed.package, target)).collect()
    }

    /// Such as `src/day04.rs:12`.
    pub(crate) fn place(&self, function: &Function) -> String {
        let file = function.file.strip_prefix(&self.folder).unwrap_or(&function.file);
        format!("{}:{}", file.display(), function.line)
    }

    fn solvers_of(&self, number: usize) -> Vec<Placed> {
        let package = &self.packages[number];
        let stated_year = self.stated_year(package);
        let date = |function: &Function| self.date_of(function, package, stated_year);
        let place = |solver: Solver, (year, day), is_unreadable| {
            let Function { file, modules, name, attributes, .. } = &solver.function;
            let id = digest((file, modules, name, attributes, &solver.function.parameters));
            Placed { solver, package: number, day, year, is_unreadable, id }
        };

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
                    let calls =
                        Err(format!("it is not valid Rust: {}", escaped(&error.to_string())));
                    let solver =
                        Solver { function: whole, part: Part::One, name: String::new(), calls };
                    placed.push(place(solver, date, true));
                }
                (Err(_), None) => {}
            }
        }
        for (date, functions) in by_date {
            placed.extend(rule::solvers(&functions).into_iter().map(|one| place(one, date, false)));
        }
        placed
    }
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
