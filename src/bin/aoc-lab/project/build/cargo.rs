//! Running Cargo on a snapshot as it would run in the project's folder, and reading what it says.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;

use super::glue;
use crate::progress::Progress;
use crate::text::escaped;

/// With this variable set, this program stands between Cargo and the compiler.
const WRAPPING: &str = "AOC_LAB_WRAPS_RUSTC";
/// Starts every function on a cache line of 2⁶ bytes. Otherwise a change anywhere in the crate
/// moves the loops of other functions across those lines, which alone can cost them a quarter of
/// their speed.
const ALIGNMENT: &str = "-Cllvm-args=-align-all-functions=6";
/// The project's lints are not meant for what we add.
const NO_LINTS: &str = "--cap-lints=allow";

/// It is asked for once, since the answer changes if a new build takes its place.
static THIS_PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| env::current_exe().unwrap_or_default());

/// A binary that becomes a worker.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) package: String,
    /// No other program of its workspace has it.
    pub(crate) name: String,
    /// Its root, from the package's folder.
    pub(crate) source: PathBuf,
    pub(crate) features: Vec<String>,
}

/// How to build one workspace.
#[derive(Clone)]
pub(crate) struct Cargo {
    /// Where Cargo runs, which decides its toolchain and its configuration.
    pub(crate) folder: PathBuf,
    pub(crate) manifest: PathBuf,
    pub(crate) output: PathBuf,
    pub(crate) options: Vec<String>,
}

/// What one run of Cargo did.
#[derive(Default)]
pub(crate) struct Output {
    /// The programs that were built, by name.
    pub(crate) programs: HashMap<String, PathBuf>,
    pub(crate) errors: Vec<CompileError>,
    /// All errors, as the compiler and Cargo worded them.
    pub(crate) complaints: String,
}

pub(crate) struct CompileError {
    pub(crate) target: String,
    pub(crate) message: String,
    /// The call of ours that it is in, if any.
    pub(crate) call: Option<String>,
}

impl Cargo {
    /// Overrides a `setting` of the release profile for one package.
    pub(crate) fn set(&mut self, package: &str, setting: &str) {
        self.options.push(format!("--config=profile.release.package.{package:?}.{setting}"));
    }

    pub(crate) fn build(
        &self,
        programs: &[&Program],
        progress: &dyn Progress,
    ) -> io::Result<Output> {
        let mut cargo = tool("cargo", &self.folder);
        cargo.args(["build", "--release", "--color=never", "--message-format=json"]);
        cargo.arg("--manifest-path").arg(&self.manifest).arg("--target-dir").arg(&self.output);
        cargo.env("CARGO_BUILD_BUILD_DIR", &self.output).env("CARGO_TERM_PROGRESS_WHEN", "never");
        // Unlike any way to set flags, a wrapper adds to those that the project has.
        cargo.env("RUSTC_WORKSPACE_WRAPPER", &*THIS_PROGRAM).env(WRAPPING, "1");
        cargo.args(&self.options).args((programs.len() > 1).then_some("--keep-going"));
        for Program { package, name, features, .. } in programs {
            cargo.args(["--package", package, "--bin", name]);
            let in_full =
                |it: &String| if it.contains('/') { it.clone() } else { format!("{package}/{it}") };
            cargo.args(features.iter().map(|feature| format!("--features={}", in_full(feature))));
        }

        let (reader, writer) = io::pipe()?;
        let mut child = cargo.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        drop(cargo);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|it| sender.send(it))
        });
        let (mut output, mut step) = (Output::default(), "starting Cargo".to_owned());
        let mut has_ended = false;
        loop {
            match lines.recv_timeout(Duration::from_secs(1)) {
                Ok(line) => step = output.take(&String::from_utf8_lossy(&line)).unwrap_or(step),
                // A server that the build has started can keep the pipe open after Cargo has ended.
                Err(RecvTimeoutError::Timeout) if !has_ended => {
                    has_ended = child.try_wait()?.is_some()
                }
                Err(_) => break,
            }
            progress.still_building(&step);
        }
        let status = child.wait()?;
        if !status.success() && output.complaints.is_empty() {
            output.complaints = format!("Cargo ended without a word ({status})");
        }
        Ok(output)
    }
}

impl Output {
    /// Takes in one line of Cargo's. If that tells what Cargo is doing, returns it.
    fn take(&mut self, line: &str) -> Option<String> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let Ok(json @ Value::Object(_)) = serde_json::from_str(line) else {
            let is_step = line.starts_with(' ') && line.trim().starts_with(char::is_uppercase);
            let is_noise =
                line.contains(" Compiling ") || line.starts_with("warning: build failed");
            if line.starts_with("error") || !self.complaints.is_empty() && !is_noise {
                self.complaints += &(escaped(line) + "\n");
            }
            return is_step.then(|| escaped(line.split(" (").next().unwrap_or(line).trim()));
        };
        let (target, message) = (text(&json["target"]["name"]), &json["message"]);
        if let Some(program) = json["executable"].as_str() {
            self.programs.insert(target, program.into());
        } else if text(&message["level"]).starts_with("error") {
            self.complaints.extend(text(&message["rendered"]).lines().map(|it| escaped(it) + "\n"));
            let mut spans = message["spans"].as_array().into_iter().flatten();
            let call = spans.find_map(|span| glue::call_in(span["file_name"].as_str()?));
            let (call, message) = (call.map(str::to_owned), text(&message["message"]));
            self.errors.push(CompileError { target, message, call });
        }
        None
    }
}

/// If Cargo has started this program in place of the compiler, runs that with our flags added.
pub(crate) fn wrap_compiler() -> Option<ExitCode> {
    env::var_os(WRAPPING)?;
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let (compiler, arguments) = arguments.split_first()?;
    let has_cap = arguments.iter().any(|it| it.to_string_lossy().starts_with("--cap-lints"));
    let mut compiler = Command::new(compiler);
    compiler.args(arguments).arg(ALIGNMENT).args((!has_cap).then_some(NO_LINTS));
    let is_done = compiler.status().is_ok_and(|status| status.success());
    Some(if is_done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The compiler that builds in `folder`, such as `rustc 1.95.0`.
pub(crate) fn compiler(folder: &Path) -> Option<String> {
    let version = tool("rustc", folder).arg("--version").output().ok()?.stdout;
    Some(String::from_utf8(version).ok()?.split(' ').take(2).collect::<Vec<_>>().join(" "))
}

/// What `[env]` in Cargo's configuration sets for a program that `cargo run` starts in `folder`.
pub(crate) fn variables(folder: &Path) -> Vec<(OsString, OsString)> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let mut variables = BTreeMap::new();
    for folder in folder.ancestors().map(|folder| folder.join(".cargo")).chain(home) {
        let text = ["config", "config.toml"]
            .iter()
            .find_map(|it| fs::read_to_string(folder.join(it)).ok());
        let configuration: toml::Table = text.and_then(|it| it.parse().ok()).unwrap_or_default();
        for (name, entry) in
            configuration.get("env").and_then(|it| it.as_table()).into_iter().flatten()
        {
            let is = |flag| entry.get(flag).and_then(|it| it.as_bool()).unwrap_or(false);
            let value = entry.get("value").unwrap_or(entry).as_str().unwrap_or_default();
            let value =
                if is("relative") { folder.with_file_name(value).into() } else { value.into() };
            let kept = env::var_os(name).filter(|_| !is("force"));
            variables.entry(OsString::from(name)).or_insert(kept.unwrap_or(value));
        }
    }
    variables.into_iter().collect()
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
