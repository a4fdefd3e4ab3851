//! A program that has been built, with all that it takes to build it again in another way.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::{env, io};

use super::cargo::Cargo;
use super::messages::Messages;
use super::program::Program;
use crate::progress::Progress;
use crate::project::copy::store::Store;
use crate::text::escaped;
use crate::worker::Launch;
use crate::worker::child::protocol::CALL;

/// The variable by which the system finds shared libraries.
const LIBRARY_PATH: &str = match env::consts::OS.as_bytes() {
    b"windows" => "PATH",
    b"macos" => "DYLD_FALLBACK_LIBRARY_PATH",
    _ => "LD_LIBRARY_PATH",
};

/// How to build a worker.
pub(super) struct Blueprint {
    pub(super) cargo: Cargo,
    pub(super) program: Program,
    /// Its day, if it is built for that alone.
    pub(super) alone: Option<u8>,
    /// The names of the project's packages in its workspace.
    pub(super) packages: Vec<String>,
    /// The path of each module of its crate that holds a solver, and that solver's day.
    pub(super) modules: Vec<(String, u8)>,
    pub(super) store: Rc<Store>,
}

pub(crate) struct Worker {
    pub(super) blueprint: Blueprint,
    launch: Launch,
    checked: OnceCell<Option<PathBuf>>,
}

impl Blueprint {
    /// The program that Cargo has built by this blueprint, if it has.
    pub(super) fn built<'m>(&self, messages: &'m Messages) -> Option<&'m PathBuf> {
        let Program { name, crate_name, .. } = &self.program;
        messages.programs.get(if self.alone.is_some() { crate_name } else { name })
    }

    /// How to start a copy of `program` as `cargo run` would start it.
    pub(super) fn launch(&self, program: &Path, libraries: &[PathBuf]) -> io::Result<Launch> {
        let kept = self.store.keep(program, libraries)?;
        let mut variables = self.cargo.variables(&self.program.folder);
        if let Some(beside) = kept.parent().filter(|_| !libraries.is_empty()) {
            let others = env::var_os(LIBRARY_PATH).unwrap_or_default();
            let others = env::split_paths(&others).filter(|it| !it.as_os_str().is_empty());
            let folders = env::join_paths([beside.to_owned()].into_iter().chain(others));
            variables.push((LIBRARY_PATH.into(), folders.map_err(io::Error::other)?));
        }
        Ok(Launch {
            // A profiler reads the symbols when this command, and so the copy, is gone.
            program: if self.cargo.is_for_a_profiler { program.to_owned() } else { kept },
            variables,
            folder: Some(self.cargo.snapshot.copy_of(&self.program.folder)),
            ..Launch::default()
        })
    }
}

impl Worker {
    /// Nothing if it did not compile.
    pub(super) fn of(blueprint: Blueprint, messages: &Messages) -> io::Result<Option<Self>> {
        let Some(program) = blueprint.built(messages) else { return Ok(None) };
        let launch = blueprint.launch(program, &messages.libraries)?;
        Ok(Some(Self { blueprint, launch, checked: OnceCell::new() }))
    }

    /// How to start it for the call with this `id`.
    pub(super) fn launch(&self, id: &str) -> Launch {
        let mut launch = self.launch.clone();
        launch.variables.push((CALL.into(), id.into()));
        launch
    }

    /// Where Cargo ran to build it, which decides the compiler.
    pub(crate) fn cargo_folder(&self) -> &Path {
        &self.blueprint.cargo.folder
    }

    /// Whether both are built from one crate, if perhaps for different days.
    pub(crate) fn is_of_the_crate_of(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|worker| &worker.blueprint.program);
        own.folder == other.folder && own.name == other.name
    }

    /// The ids of the calls that it has.
    pub(super) fn calls(&self) -> io::Result<String> {
        let output = command(&self.launch).env_remove(CALL).output()?;
        if !output.status.success() {
            let words = escaped(String::from_utf8_lossy(&output.stderr).trim());
            let name = &self.blueprint.program.crate_name;
            let status = output.status;
            return Err(io::Error::other(format!("{name} does not start ({status}): {words}")));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// This program with overflow checks in the project's own code, and the folder of that code.
    /// It is built when it is first needed, unless the code has been edited since.
    pub(crate) fn checked(&self, progress: &dyn Progress) -> Option<(PathBuf, PathBuf)> {
        let program = self.checked.get_or_init(|| {
            let program = self.build_checked(progress).ok();
            if program.is_none() {
                progress.warn(
                    "cannot tell whether a variant overflows: the code has changed \
                     meanwhile, or does not build with overflow checks",
                );
            }
            program
        });
        Some((program.clone()?, self.blueprint.cargo.root.clone()))
    }

    fn build_checked(&self, progress: &dyn Progress) -> io::Result<PathBuf> {
        let Blueprint { cargo, program, alone, packages, store, .. } = &self.blueprint;
        let mut cargo = cargo.clone();
        for package in packages {
            for setting in
                ["overflow-checks=true", "debug-assertions=true", "debug=1", "strip=false"]
            {
                cargo.set(package, setting);
            }
        }
        let _lock = store.lock(progress)?;
        let messages = match alone {
            Some(day) => cargo.build_alone(program, *day, progress)?,
            None => cargo.build(&[program], progress)?,
        };
        let built = self.blueprint.built(&messages).ok_or(io::ErrorKind::NotFound)?;
        store.keep(built, &messages.libraries)
    }
}

pub(super) fn command(launch: &Launch) -> Command {
    let mut command = Command::new(&launch.program);
    command.envs(launch.variables.clone()).stdin(Stdio::null());
    if let Some(folder) = &launch.folder {
        command.current_dir(folder);
    }
    command
}
