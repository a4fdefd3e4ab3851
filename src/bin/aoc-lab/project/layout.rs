//! A project as it lies in its folder: its packages, and the solvers of each day.

mod years;

use std::path::{Path, PathBuf};

use self::years::Years;
use crate::Error;
use crate::files::walk::is_rust;
use crate::progress::Progress;
use crate::project::cargo::{MANIFEST, Package, Target, packages};
use crate::project::copy::tree::Tree;
use crate::project::find::{Access, Attributed, Findings, Misfit, Origin, Solver, Turn};
use crate::text::cannot;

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
    /// The files that the programs read as their input, each with its day.
    pub(crate) inputs_read: Vec<(u8, PathBuf)>,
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
    /// If it `trims`, each solver gets the text without its final newlines.
    pub(crate) fn read(
        folder: &Path,
        tree: Tree,
        year: Option<u16>,
        trims: bool,
        progress: &dyn Progress,
    ) -> Result<Self, String> {
        let packages = packages(&tree, folder, progress)?;
        let stated_years = Vec::from_iter(packages.iter().map(|it| years::stated_by(it, &tree)));
        let text_of = |file: &Path| tree.text(file);
        let findings = Findings::of(folder, &packages, &stated_years, trims, &text_of);
        let Findings { mut solvers, mut misfits, mut attributed, uncertain } = findings;

        let mut cargo_aoc =
            Vec::from_iter((0..packages.len()).filter(|&it| packages[it].uses_cargo_aoc));
        let mut running = Years::from_iter(solvers.iter().map(|solver| solver.origin.year));
        running.extend(cargo_aoc.iter().map(|&package| stated_years[package]));
        let idle = &Years::from_iter(misfits.iter().map(|misfit| misfit.origin.year)) - &running;
        let kept = years::choose(year, &running, &idle, progress)?;
        solvers.retain(|solver| solver.origin.year == kept);
        misfits.retain(|misfit| misfit.origin.year == kept);
        cargo_aoc.retain(|&package| stated_years[package] == kept);
        attributed.retain(|one| cargo_aoc.contains(&one.origin.package));

        Ok(Self {
            folder: folder.to_owned(),
            tree,
            packages,
            year: year.or(kept).or_else(|| years::of_folder(folder)),
            are_attributed_certain: !cargo_aoc.iter().any(|package| uncertain.contains(package)),
            cargo_aoc,
            inputs_read: inputs_read(&solvers),
            solvers,
            misfits,
            attributed,
        })
    }

    /// Lets the solvers that run only on request take part, if one of these `names` is theirs.
    pub(crate) fn admit(&mut self, names: &[String]) {
        for solver in
            self.solvers.iter_mut().filter(|it| names.iter().any(|name| it.is_called(name)))
        {
            solver.turn = Turn::Always;
        }
        for solver in self.solvers.extract_if(.., |it| it.turn == Turn::OnRequest) {
            let is_told = |it: &Misfit| {
                (&it.origin.file, it.origin.line) == (&solver.origin.file, solver.origin.line)
            };
            if !self.misfits.iter().any(is_told) {
                self.misfits.extend(solver.withheld());
            }
        }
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
}

/// A source file counts as an input only for a day whose solvers all have theirs in the code.
fn inputs_read(solvers: &[Solver]) -> Vec<(u8, PathBuf)> {
    let takes_text =
        |solver: &Solver| !matches!(&solver.call.access, Access::CompiledIn(file) if is_rust(file));
    let mut inputs = Vec::new();
    for solver @ Solver { origin, call, .. } in solvers {
        if takes_text(solver)
            || !solvers.iter().any(|it| it.origin.day == origin.day && takes_text(it))
        {
            inputs.extend(call.access.files().iter().map(|file| (origin.day, file.clone())));
        }
    }
    inputs
}
