//! Running Cargo on a copy as it would run in the project's folder.

use std::ffi::OsString;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anstream::{AutoStream, ColorChoice};

use super::messages::Messages;
use super::program::Program;
use super::{glue, rustc_wrapper};
use crate::files::walk::{is_rust, tidy};
use crate::progress::Progress;
use crate::project::cargo::{Config, MANIFEST, TargetKind, tool};
use crate::project::copy::reach::{Needed, Reach};
use crate::project::copy::snapshot::Snapshot;
use crate::project::copy::store::{Site, Store};
use crate::project::copy::tree::Tree;
use crate::text::shown;
use crate::worker::Family;

/// The profile of a build for a profiler.
const WITH_SYMBOLS: &str = "aoc-lab-symbols";

/// How to run Cargo on the copy of one workspace.
#[derive(Clone)]
pub(super) struct Cargo {
    /// The folder of the workspace, in the working tree.
    pub(super) root: PathBuf,
    /// The top of its repository, or else `root`.
    pub(super) top: PathBuf,
    pub(super) snapshot: Snapshot,
    pub(super) store: Rc<Store>,
    pub(super) options: Vec<String>,
    pub(super) is_revision: bool,
    pub(super) is_for_a_profiler: bool,
}

/// All that the packages in these `folders` need, with what their configuration leads to.
pub(super) fn needed(reach: &Reach, folders: &[PathBuf]) -> Needed {
    let paths = folders.iter().flat_map(|folder| Config::of(folder).paths()).map(|(_, path)| path);
    reach.needed(&Vec::from_iter(paths.filter(|path| reach.owns(path)).chain(folders.to_vec())))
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

    /// Builds a crate as the worker of these `days` alone, and sets the `cfg` if one is given. Even
    /// a library is compiled as a program then, so that the compiler drops all other days before it
    /// decides what to inline.
    pub(super) fn build_alone(
        &self,
        program: &Program,
        days: RangeInclusive<u8>,
        cfg: Option<&str>,
        progress: &dyn Progress,
    ) -> io::Result<Messages> {
        let mut cargo = self.for_workers("rustc", &[program]);
        cargo.args(program.crate_options());
        cargo.args((program.kind == TargetKind::Lib).then_some("--crate-type=bin")).arg("--");
        let cfgs =
            days.map(glue::day_cfg).chain(cfg.into_iter().chain([glue::ALONE]).map(str::to_owned));
        cargo.args(cfgs.map(|cfg| format!("--cfg={cfg}")));
        self.run(cargo, progress)
    }

    /// The workspace as it is in the working tree.
    pub(super) fn reach(&self) -> Reach<'_> {
        Reach { tree: &Tree::Working, root: &self.root, top: &self.top }
    }

    /// What `cargo run` would set for a program of the package in `folder`.
    pub(super) fn variables(&self, folder: &Path) -> Vec<(OsString, OsString)> {
        let config = Config::of(folder);
        let mut variables = config.variables();
        for (_, path) in config.paths().iter().filter(|(_, path)| self.reach().owns(path)) {
            for (_, value) in variables.iter_mut().filter(|(_, value)| value == path.as_os_str()) {
                *value = self.snapshot.copy_of(path).into();
            }
        }
        variables.push(("CARGO_MANIFEST_DIR".into(), self.snapshot.copy_of(folder).into()));
        variables
    }

    /// A command that compiles `programs` with our additions. They share a configuration.
    fn for_workers(&self, subcommand: &str, programs: &[&Program]) -> Command {
        let mut cargo = self.command(subcommand, programs);
        rustc_wrapper::install(&mut cargo, &self.snapshot.top(), &Config::of(&programs[0].folder));
        cargo.env(glue::FOLDER, self.snapshot.site.glue());
        cargo.env("CARGO_BUILD_DEP_INFO_BASEDIR", self.snapshot.top());
        if self.is_for_a_profiler {
            cargo.env(rustc_wrapper::FOR_A_PROFILER, "1").args(["--profile", WITH_SYMBOLS]);
            for setting in [r#"inherits="release""#, "debug=1", "strip=false"] {
                cargo.arg(format!("--config=profile.{WITH_SYMBOLS}.{setting}"));
            }
        } else {
            cargo.arg("--release");
        }
        cargo
    }

    /// A command for the packages of `programs`. It starts in the working tree, since that decides
    /// the toolchain and the configuration, but the paths in that configuration lead into the copy.
    pub(super) fn command(&self, subcommand: &str, programs: &[&Program]) -> Command {
        let snapshot = &self.snapshot;
        let mut cargo = tool("cargo", &programs[0].folder);
        cargo.arg(subcommand).args(match AutoStream::choice(&io::stderr()) {
            ColorChoice::Never => ["--color=never", "--message-format=json"],
            _ => ["--color=always", "--message-format=json-diagnostic-rendered-ansi"],
        });
        cargo.arg("--manifest-path").arg(snapshot.copy_of(&self.root).join(MANIFEST));
        let output = &snapshot.site.output;
        cargo.arg("--target-dir").arg(output).env("CARGO_BUILD_BUILD_DIR", output);
        cargo.env("CARGO_TERM_PROGRESS_WHEN", "never").args(&self.options);
        let paths = Config::of(&programs[0].folder).paths();
        for (key, path) in paths.iter().filter(|(_, path)| self.reach().owns(path)) {
            let copy = snapshot.copy_of(path).to_string_lossy().into_owned();
            cargo.arg(format!("--config={key}={}", toml::Value::from(copy)));
        }
        for Program { package, folder, features, .. } in programs {
            cargo.args(["--package", &package_id(package, &snapshot.copy_of(folder))]);
            for feature in features {
                let owner =
                    if feature.contains('/') { String::new() } else { format!("{package}/") };
                cargo.arg(format!("--features={owner}{feature}"));
            }
        }
        cargo
    }

    /// Runs a command that builds.
    pub(super) fn run(&self, cargo: Command, progress: &dyn Progress) -> io::Result<Messages> {
        let output = &self.snapshot.site.output;
        let messages = self.snapshot.building(|| listen(cargo, output, progress))?;
        if self.is_revision {
            self.refuse_todays_code(&messages)?;
        }
        Ok(messages)
    }

    /// Makes sure that no Rust file of the working tree went into a revision's programs.
    fn refuse_todays_code(&self, messages: &Messages) -> io::Result<()> {
        // Beside each program, Cargo lists its sources as a rule for `make`. That list omits a local
        // crate which only a crate from a registry depends on.
        let mut files = messages.local_crates.clone();
        for program in messages.programs.values() {
            let rule = fs::read_to_string(program.with_extension("d"))
                .map_err(|_| io::Error::other("Cargo does not say which files it has compiled"))?;
            let rule = rule.replace("\\ ", "\0");
            files.extend(rule.split([' ', '\n']).map(|word| word.replace('\0', " ").into()));
        }
        let Site { home, output } = &self.snapshot.site;
        let ours = [home, output, &self.store.worker()];
        for file in files.iter().map(|file| tidy(&self.snapshot.top().join(file))) {
            let is_ours = ours.iter().any(|folder| file.starts_with(folder));
            if is_rust(&file) && !is_ours && dunce::canonicalize(&file)?.starts_with(&self.top) {
                return Err(io::Error::other(format!(
                    "Cargo has compiled today's {} into it; a path dependency or a [patch] would \
                     lead to the revision's own code",
                    shown(&file)
                )));
            }
        }
        Ok(())
    }
}

/// Starts a command that ends with the lab. All that it prints arrives in pieces, as it comes.
pub(super) fn start(mut command: Command) -> io::Result<(Child, Family, Receiver<Vec<u8>>)> {
    let (mut reader, writer) = io::pipe()?;
    let (child, family) = Family::spawn(command.stdout(writer.try_clone()?).stderr(writer))?;
    let (sender, pieces) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    });
    Ok((child, family, pieces))
}

fn listen(cargo: Command, output: &Path, progress: &dyn Progress) -> io::Result<Messages> {
    let (mut child, _family, pieces) = start(cargo)?;
    let mut messages = Messages::default();
    let mut unread = Vec::new();
    let mut step = "starting Cargo".to_owned();
    let mut has_ended = false;
    loop {
        match pieces.recv_timeout(Duration::from_secs(1)) {
            Ok(piece) => unread.extend(piece),
            // A server that the build has started can keep the pipe open after Cargo has ended.
            Err(RecvTimeoutError::Timeout) if !has_ended => has_ended = child.try_wait()?.is_some(),
            Err(_) => break,
        }
        let whole_lines = unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        for line in String::from_utf8_lossy(unread.drain(..whole_lines).as_slice()).lines() {
            step = messages.take(line, output).unwrap_or(step);
        }
        progress.still_building(&step);
    }
    let status = child.wait()?;
    if !status.success() && messages.error_report().is_empty() {
        messages.cargo_errors = format!("Cargo ended without a word ({status})");
    }
    Ok(messages)
}

/// The package's full name for Cargo. Its plain name could also be that of a dependency.
fn package_id(name: &str, folder: &Path) -> String {
    let path = folder.to_string_lossy().replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    format!("file:///{}#{name}", path.trim_start_matches('/'))
}
