//! A program that has been built, with all that it takes to build it again in another way.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;
use std::{env, io};

use super::calling;
use super::invocation::Cargo;
use super::messages::Messages;
use super::program::Program;
use super::suite::Suite;
use crate::files::walk::is_rust;
use crate::progress::Progress;
use crate::project::cargo::{Config, compiler};
use crate::project::copy::store::update;
use crate::project::find::{Access, Output, Solver};
use crate::text::{counted, escaped, listed};
use crate::worker::child::protocol::CALL;
use crate::worker::{Intake, Launch, Literal, Printing, ProjectCopy, Rebuild, feed};

/// The variable by which the system finds shared libraries.
const LIBRARY_PATH: &str = match env::consts::OS.as_bytes() {
    b"windows" => "PATH",
    b"macos" => "DYLD_FALLBACK_LIBRARY_PATH",
    _ => "LD_LIBRARY_PATH",
};
/// The settings of a checked build. Its line tables lead from a panic to the user's line.
const CHECKS: [&str; 4] =
    ["overflow-checks=true", "debug-assertions=true", "debug=1", "strip=false"];

/// How to build a worker.
pub(super) struct Blueprint {
    pub(super) cargo: Cargo,
    pub(super) program: Program,
    /// The worker's day, if it is built for that day alone.
    pub(super) alone: Option<u8>,
    /// The names of the packages that hold the user's own code.
    pub(super) own_packages: BTreeSet<String>,
    /// The tests of its workspace.
    pub(super) suite: Rc<Suite>,
    /// The folder in which the files that its variants write are kept, if they are kept.
    pub(super) written: Option<PathBuf>,
}

pub(crate) struct Worker {
    pub(super) blueprint: Blueprint,
    launch: Launch,
    /// The outcome of each further build that has been needed so far.
    rebuilds: RefCell<HashMap<Variation, Result<PathBuf, String>>>,
}

/// How a further build differs from the first.
#[derive(PartialEq, Eq, Hash)]
struct Variation {
    is_checked: bool,
    /// The `cfg` that has some calls take the `constants`, if there are any.
    cfg: Option<String>,
    constants: Vec<Literal>,
}

impl Worker {
    /// The worker that Cargo has built by this `blueprint`, or nothing if it did not compile. It is
    /// started as `cargo run` would start it.
    pub(super) fn of(blueprint: Blueprint, messages: &Messages) -> io::Result<Option<Self>> {
        let Blueprint { cargo, program, alone, written, .. } = &blueprint;
        let name = if alone.is_some() { &program.crate_name } else { &program.name };
        let Some(built) = messages.programs.get(name) else { return Ok(None) };
        let kept = cargo.store.keep(built, &messages.libraries)?;
        let mut variables = cargo.variables(&program.folder);
        if let Some(beside) = kept.parent().filter(|_| !messages.libraries.is_empty()) {
            let others = env::var_os(LIBRARY_PATH).unwrap_or_default();
            let others = env::split_paths(&others).filter(|it| !it.as_os_str().is_empty());
            let folders = env::join_paths([beside.to_owned()].into_iter().chain(others));
            variables.push((LIBRARY_PATH.into(), folders.map_err(io::Error::other)?));
        }
        let launch = Launch {
            // A profiler reads the symbols after this command has ended, when `kept` is gone.
            program: if cargo.is_for_a_profiler { built.clone() } else { kept },
            variables,
            folder: Some(cargo.snapshot.copy_of(&program.folder)),
            copy: Some(ProjectCopy {
                top: cargo.snapshot.top(),
                workspace: cargo.snapshot.copy_of(&cargo.root),
                original: cargo.root.clone(),
                build_lock: cargo.store.lock_file(),
                build_marker: cargo.snapshot.site.home.join("built"),
                written: written.clone(),
            }),
            ..Launch::default()
        };
        Ok(Some(Self { blueprint, launch, rebuilds: Default::default() }))
    }

    /// How to start it for the `#[aoc]` function with this `id`.
    pub(super) fn launch_attribute(self: &Rc<Self>, id: &str, access: &Access) -> Launch {
        self.with_access(self.launch_call(id, 0, String::new()), access)
    }

    /// How to start it for a plain `solver`, give that its input and get its answer.
    pub(super) fn launch_solver(self: &Rc<Self>, solver: &Solver) -> Launch {
        let Solver { id, call, origin, part, .. } = solver;
        let cfg = calling::other_constants_cfg(solver);
        let mut launch = self.launch_call(id, call.constants().len(), cfg);
        if let Output::Printed(parts) = &call.output {
            let function = (origin.file.clone(), origin.line);
            launch.printing = Some(Printing { part: *part, parts: parts.clone(), function });
        }
        self.with_access(launch, &call.access)
    }

    /// Tells a `launch` how the input reaches its call.
    fn with_access(&self, mut launch: Launch, access: &Access) -> Launch {
        let Cargo { snapshot, root, .. } = &self.blueprint.cargo;
        match access {
            Access::Argument => {}
            Access::AtRunTime { folder, files, reads_arguments } => {
                launch.folder = Some(snapshot.copy_of(folder));
                let files = files.iter().map(|file| snapshot.copy_of(file)).collect();
                launch.intake = Intake::AtRunTime { files, reads_arguments: *reads_arguments };
            }
            Access::CompiledIn(file) => {
                let name = file.strip_prefix(root).unwrap_or(file).display().to_string();
                // A source file stands for an input that is written into it. Its copy is edited.
                let copied = feed::read(&snapshot.copy_of(file)).filter(|_| !is_rust(file));
                let text = copied.or_else(|| feed::read(file));
                launch.intake = Intake::CompiledIn { name, text };
            }
        }
        launch
    }

    /// The call with this `id` passes `count` constants, and takes others under the `cfg`.
    fn launch_call(self: &Rc<Self>, id: &str, count: usize, cfg: String) -> Launch {
        let worker = self.clone();
        let rebuilder = move |Rebuild { is_checked, constants }: Rebuild,
                              progress: &dyn Progress| {
            if ![0, count].contains(&constants.len()) {
                let (own, given) = (counted(count, "constant"), constants.len());
                return Err(format!("its call passes {own}, but the answers file gives {given}"));
            }
            let cfg = constants.first().map(|_| cfg.clone());
            let mut rebuilds = worker.rebuilds.borrow_mut();
            let build =
                |how: &Variation| worker.rebuild(how, progress).map_err(|it| it.to_string());
            let how = Variation { is_checked, cfg, constants: constants.to_vec() };
            rebuilds.entry(how).or_insert_with_key(build).clone()
        };
        let mut launch = Launch { rebuilder: Some(Rc::new(rebuilder)), ..self.launch.clone() };
        launch.variables.push((CALL.into(), id.into()));
        launch
    }

    /// The ids of the calls that it has.
    pub(super) fn calls(&self) -> io::Result<String> {
        let output = self.launch.command().env_remove(CALL).output()?;
        if !output.status.success() {
            let words = escaped(String::from_utf8_lossy(&output.stderr).trim());
            let name = &self.blueprint.program.crate_name;
            let status = output.status;
            return Err(io::Error::other(format!("{name} does not start ({status}): {words}")));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn rebuild(&self, how: &Variation, progress: &dyn Progress) -> io::Result<PathBuf> {
        let Blueprint { cargo, program, alone, own_packages, .. } = &self.blueprint;
        let mut cargo = cargo.clone();
        for package in own_packages.iter().filter(|_| how.is_checked) {
            CHECKS.iter().for_each(|setting| cargo.set(package, setting));
        }
        let _lock = cargo.store.lock(progress)?;
        for (index, literal) in how.constants.iter().enumerate() {
            let file = cargo.snapshot.site.glue().join(calling::constant_file(index));
            update(&file, literal.to_string())?;
        }
        let days = alone.map_or(1..=25, |day| day..=day);
        let messages = cargo.build_alone(program, days, how.cfg.as_deref(), progress)?;
        let Some(built) = messages.programs.get(&program.crate_name) else {
            let with =
                if how.is_checked { "overflow checks" } else { "the answers file's constants" };
            let first = escaped(messages.errors.first().map_or("", |error| &error.message));
            return Err(io::Error::other(format!("it does not compile with {with}: {first}")));
        };
        cargo.store.keep(built, &messages.libraries)
    }
}

/// The compilers that have built these `workers`, such as `rustc 1.95.0`.
pub(crate) fn compilers(workers: &[&Worker]) -> String {
    let folders = workers.iter().map(|worker| worker.blueprint.program.folder.as_path());
    let distinct = BTreeMap::from_iter(folders.map(|folder| (Config::source(folder), folder)));
    listed(BTreeSet::from_iter(distinct.into_values().filter_map(compiler)), "and")
}
