//! Running Cargo on a copy as it would run in the project's folder.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anstream::{AutoStream, ColorChoice};

use super::messages::Messages;
use super::program::{Kind, Program};
use super::{glue, wrapper};
use crate::progress::Progress;
use crate::project::config::Config;
use crate::project::copy::snapshot::Snapshot;
use crate::project::package::MANIFEST;

/// The profile of a build for a profiler.
const WITH_SYMBOLS: &str = "aoc-lab-symbols";

/// How to build the packages of one workspace that share a toolchain and a configuration.
#[derive(Clone)]
pub(super) struct Cargo {
    /// Where Cargo runs, which decides those two.
    pub(super) folder: PathBuf,
    /// The folder of the workspace, in the working tree.
    pub(super) root: PathBuf,
    pub(super) snapshot: Snapshot,
    pub(super) options: Vec<String>,
    /// The paths in the configuration that `options` turn into those of their copies.
    pub(super) redirected: Vec<PathBuf>,
    pub(super) is_for_a_profiler: bool,
}

impl Cargo {
    /// Overrides a `setting` of the release profile for one package.
    pub(super) fn set(&mut self, package: &str, setting: &str) {
        self.options.push(format!("--config=profile.release.package.{package:?}.{setting}"));
    }

    /// Builds the binaries of `programs`, with the calls of all of their days.
    pub(super) fn build(
        &self,
        programs: &[&Program],
        progress: &dyn Progress,
    ) -> io::Result<Messages> {
        let mut cargo = self.for_workers("build", programs);
        cargo.args((programs.len() > 1).then_some("--keep-going"));
        cargo.args(programs.iter().flat_map(|program| program.binary_options()));
        self.run(cargo, progress)
    }

    /// Builds a crate as the worker of one `day`. Even a library is compiled as a program then, so
    /// that the compiler drops all other days before it decides what to inline.
    pub(super) fn build_alone(
        &self,
        program: &Program,
        day: u8,
        progress: &dyn Progress,
    ) -> io::Result<Messages> {
        let mut cargo = self.for_workers("rustc", &[program]);
        cargo.args(program.crate_options());
        cargo.args((program.kind == Kind::Library).then_some("--crate-type=bin"));
        cargo.args(["--", "--cfg", glue::ALONE, "--cfg", &glue::day_cfg(day)]);
        self.run(cargo, progress)
    }

    /// Builds the unit tests of a crate as `cargo test` does, without any glue.
    pub(super) fn build_tests(
        &self,
        program: &Program,
        progress: &dyn Progress,
    ) -> io::Result<Messages> {
        let mut cargo = self.command("test", &[program]);
        cargo.arg("--no-run").args(program.crate_options());
        self.run(cargo, progress)
    }

    /// What `cargo run` would set for a program of the package in `folder`.
    pub(super) fn variables(&self, folder: &Path) -> Vec<(OsString, OsString)> {
        let mut variables = Config::of(&self.folder).variables();
        for (_, value) in &mut variables {
            if self.redirected.iter().any(|path| path.as_os_str() == value) {
                *value = self.snapshot.copy_of(value.as_ref()).into();
            }
        }
        variables.push(("CARGO_MANIFEST_DIR".into(), self.snapshot.copy_of(folder).into()));
        variables
    }

    fn for_workers(&self, subcommand: &str, programs: &[&Program]) -> Command {
        let mut cargo = self.command(subcommand, programs);
        cargo.env(glue::FOLDER, self.snapshot.site.glue());
        if self.is_for_a_profiler {
            cargo.env(wrapper::FOR_A_PROFILER, "1").args(["--profile", WITH_SYMBOLS]);
            for setting in [r#"inherits="release""#, "debug=1", "strip=false"] {
                cargo.arg(format!("--config=profile.{WITH_SYMBOLS}.{setting}"));
            }
        } else {
            cargo.arg("--release");
        }
        cargo
    }

    fn command(&self, subcommand: &str, programs: &[&Program]) -> Command {
        let output = &self.snapshot.site.output;
        let mut cargo = tool("cargo", &self.folder);
        cargo.arg(subcommand).args(match AutoStream::choice(&io::stderr()) {
            ColorChoice::Never => ["--color=never", "--message-format=json"],
            _ => ["--color=always", "--message-format=json-diagnostic-rendered-ansi"],
        });
        cargo.arg("--manifest-path").arg(self.snapshot.copy_of(&self.root).join(MANIFEST));
        cargo.arg("--target-dir").arg(output).env("CARGO_BUILD_BUILD_DIR", output);
        cargo.env("CARGO_TERM_PROGRESS_WHEN", "never").args(&self.options);
        wrapper::install(&mut cargo, &self.snapshot.top());
        for Program { package, folder, features, .. } in programs {
            cargo.args(["--package", &package_id(package, &self.snapshot.copy_of(folder))]);
            for feature in features {
                let owner =
                    if feature.contains('/') { String::new() } else { format!("{package}/") };
                cargo.arg(format!("--features={owner}{feature}"));
            }
        }
        cargo
    }

    fn run(&self, cargo: Command, progress: &dyn Progress) -> io::Result<Messages> {
        self.snapshot.building(|| listen(cargo, &self.snapshot.site.output, progress))
    }
}

fn listen(mut cargo: Command, output: &Path, progress: &dyn Progress) -> io::Result<Messages> {
    let (reader, writer) = io::pipe()?;
    let mut child = cargo.stdout(writer.try_clone()?).stderr(writer).spawn()?;
    drop(cargo);
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    let mut messages = Messages::default();
    let mut step = "starting Cargo".to_owned();
    let mut has_ended = false;
    loop {
        match lines.recv_timeout(Duration::from_secs(1)) {
            Ok(line) => {
                step = messages.take(&String::from_utf8_lossy(&line), output).unwrap_or(step)
            }
            // A server that the build has started can keep the pipe open after Cargo has ended.
            Err(RecvTimeoutError::Timeout) if !has_ended => has_ended = child.try_wait()?.is_some(),
            Err(_) => break,
        }
        progress.still_building(&step);
    }
    let status = child.wait()?;
    if !status.success() && messages.error_report().is_empty() {
        messages.cargo_errors = format!("Cargo ended without a word ({status})");
    }
    Ok(messages)
}

/// A name alone could also be that of a dependency.
fn package_id(name: &str, folder: &Path) -> String {
    let path = folder.to_string_lossy().replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    format!("file:///{}#{name}", path.trim_start_matches('/'))
}

/// The compiler that builds in `folder`, such as `rustc 1.95.0`.
pub(crate) fn compiler(folder: &Path) -> Option<String> {
    let version = tool("rustc", folder).arg("--version").output().ok()?.stdout;
    Some(String::from_utf8(version).ok()?.split(' ').take(2).collect::<Vec<_>>().join(" "))
}

/// All that decides how code compiles in `folder`, besides the code.
pub(super) fn surroundings(folder: &Path) -> String {
    let is_for_rust = |(name, _): &(OsString, OsString)| {
        ["CARGO", "RUST"].iter().any(|start| name.to_string_lossy().starts_with(start))
    };
    let mut variables = Vec::from_iter(env::vars_os().filter(is_for_rust));
    variables.sort();
    format!("{:?} {variables:?} {}", compiler(folder), Config::of(folder).text())
}

/// A Rust tool as it would run in `folder`, with that folder's toolchain and configuration.
fn tool(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(name);
    command.current_dir(folder).stdin(Stdio::null());
    if env::var_os("CARGO").is_some() {
        // `cargo run` passes its own toolchain on, which would override the project's.
        command.env_remove("RUSTUP_TOOLCHAIN");
    }
    command
}
