//! A program that has been built, with all that it takes to build it again in another way.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{env, io};

use super::invocation::Cargo;
use super::messages::Messages;
use super::program::Program;
use crate::progress::Progress;
use crate::project::cargo::{Config, compiler};
use crate::text::{escaped, listed};
use crate::worker::child::protocol::CALL;
use crate::worker::{Launch, ProjectCopy, Rebuild};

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
    /// The crates that may hold tests of this worker's days.
    pub(super) tested: Vec<Program>,
    /// The folder in which the files that its variants write are kept, if they are kept.
    pub(super) written: Option<PathBuf>,
}

pub(crate) struct Worker {
    pub(super) blueprint: Blueprint,
    launch: Launch,
    /// The outcome of each kind of [`Rebuild`], once it has been needed.
    rebuilds: [OnceCell<Result<PathBuf, String>>; 2],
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
                written: written.clone(),
            }),
            ..Launch::default()
        };
        Ok(Some(Self { blueprint, launch, rebuilds: Default::default() }))
    }

    /// How to start it for the call with this `id`.
    pub(super) fn launch(&self, id: &str) -> Launch {
        let mut launch = self.launch.clone();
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

    /// This program built in another way, or why that cannot be done. It is built on first need.
    pub(crate) fn rebuilt(&self, how: Rebuild, progress: &dyn Progress) -> Result<PathBuf, String> {
        let build = || self.rebuild(how, progress).map_err(|cause| cause.to_string());
        self.rebuilds[how as usize].get_or_init(build).clone()
    }

    fn rebuild(&self, how: Rebuild, progress: &dyn Progress) -> io::Result<PathBuf> {
        let Blueprint { cargo, program, alone, own_packages, .. } = &self.blueprint;
        let mut cargo = cargo.clone();
        for package in own_packages.iter().filter(|_| how == Rebuild::Checked) {
            CHECKS.iter().for_each(|setting| cargo.set(package, setting));
        }
        let _lock = cargo.store.lock(progress)?;
        let days = alone.map_or(1..=25, |day| day..=day);
        let messages = cargo.build_alone(program, days, Some("aoc_lab_constants"), progress)?;
        let Some(built) = messages.programs.get(&program.crate_name) else {
            let first = messages.errors.first().map_or("", |error| &error.message);
            return Err(io::Error::other(format!("it does not compile: {}", escaped(first))));
        };
        cargo.store.keep(built, &messages.libraries)
    }
}

/// The compilers that have built these `workers`, such as `rustc 1.95.0`.
pub(crate) fn compilers(workers: &[&Worker]) -> String {
    let folders = workers.iter().map(|worker| worker.blueprint.cargo.folder.as_path());
    let distinct = BTreeMap::from_iter(folders.map(|folder| (Config::source(folder), folder)));
    listed(BTreeSet::from_iter(distinct.into_values().filter_map(compiler)), "and")
}
