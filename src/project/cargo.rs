//! Building the worker of a cargo-aoc crate.
//!
//! The worker is a small generated package that depends on the crate. Which variants it must call
//! is known only once the crate has compiled, for then aoc-runner writes
//! `target/aoc/completed.json`. So the worker is built with the last known list, and built again if
//! the list has changed. On an unchanged crate that is one run of Cargo with nothing to do.
//!
//! ```text
//! target/aoc-lab/
//!   current/        the worker's package, and the last known list
//!   0123456789ab/   the same for one commit, with a copy of its files in tree/
//!   build/          Cargo's output for all of them, so that they share their dependencies
//! ```

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use super::Found;
use super::list::{LIST, List, main_source};
use super::manifest::Manifest;
use super::messages::Build;
use super::revision::Revision;
use crate::Error;
use crate::Part;
use crate::progress::Progress;
use crate::text::escaped;
use crate::worker::Launch;

/// Starts every function on a cache line of 2⁶ bytes. Otherwise a change anywhere in the crate
/// moves the loops of other functions across those lines, which alone can cost them a quarter of
/// their speed.
const ALIGNMENT: &str = "-Cllvm-args=-align-all-functions=6";

/// A cargo-aoc crate as it is in the working tree.
pub(crate) struct Crate(Manifest);

impl Crate {
    /// Opens the crate in the folder `path`, or the one whose `Cargo.toml` that is.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let mut folder =
            fs::canonicalize(path).map_err(|cause| Error::cannot("open it", path, cause))?;
        if folder.ends_with("Cargo.toml") {
            folder.pop();
        }
        if !folder.join("Cargo.toml").exists() {
            return Err(Error::cannot("run it as a cargo-aoc crate", path, "it has no Cargo.toml"));
        }
        Manifest::read(&folder, tool("cargo", &folder)).map(Self)
    }

    /// Whether `folder` holds a cargo-aoc crate other than aoc-lab.
    pub(crate) fn is_foreign(folder: &Path) -> bool {
        Manifest::name_in(folder).is_some_and(|name| name != env!("CARGO_PKG_NAME"))
    }

    /// Whether this is aoc-lab itself.
    pub(crate) fn is_ours(&self) -> bool {
        self.0.is_ours()
    }

    /// The compiler that builds it, such as `rustc 1.95.0`.
    pub(crate) fn compiler(&self) -> Option<String> {
        let version = tool("rustc", &self.0.folder).arg("--version").output().ok()?.stdout;
        Some(String::from_utf8(version).ok()?.split(' ').take(2).collect::<Vec<_>>().join(" "))
    }

    pub(crate) fn revision(&self, name: &str) -> Result<Revision, Error> {
        Revision::find(&self.0.folder, name)
    }

    /// Builds the worker of the working tree, or of a `revision`. Both get the working tree's
    /// toolchain and profiles, so that only their code differs. `progress` is told what Cargo does.
    pub(crate) fn build(
        &self,
        revision: Option<&Revision>,
        progress: &dyn Progress,
    ) -> Result<(u16, Vec<Found>), Error> {
        let progress = &|step: &str| progress.show(&|| step.to_owned());
        let label = revision.map_or("current", Revision::short_hash);
        let home = self.0.folder.join("target/aoc-lab").join(label);
        let unwritable = |cause| Error::cannot("write there", &home, cause);
        let _lock = self.lock().map_err(unwritable)?;
        let exported = revision
            .map(|revision| Manifest::read(&revision.export(&home)?, tool("cargo", &self.0.folder)))
            .transpose()?;
        let manifest = exported.as_ref().unwrap_or(&self.0);

        let package = home.join("worker");
        self.write_package(&package, &format!("worker-{label}"), manifest).map_err(unwritable)?;
        let (list, build) = self.build_package(&package, manifest, progress)?;

        let what =
            revision.map_or("build it".to_owned(), |r| format!("build it at {}", escaped(&r.name)));
        let refusal = |cause: &str| Error::cannot(&what, &self.0.folder, cause);
        let program = build.program.ok_or_else(|| {
            refusal(&format!("it does not compile\n\n{}", build.errors.trim_end()))
        })?;
        if list.parts.is_empty() {
            return Err(refusal(
                "it has no #[aoc] function, or no `aoc_lib!` at the end of its library",
            ));
        }
        let variants = list.parts.iter().enumerate().map(|(number, listed)| {
            let launch = Launch {
                program: program.clone(),
                arguments: vec![format!("{number:04}")],
                variables: Vec::new(),
                folder: Some(package.clone()),
            };
            let part = if listed.part == 1 { Part::One } else { Part::Two };
            Found { day: listed.day, part, name: listed.name.clone(), launch }
        });
        Ok((list.year, variants.collect()))
    }

    /// Builds until the worker calls just the variants that the crate has.
    fn build_package(
        &self,
        package: &Path,
        manifest: &Manifest,
        progress: &dyn Fn(&str),
    ) -> Result<(List, Build), Error> {
        let unwritable = |cause| Error::cannot("write there", package, cause);
        let parsed = |json: &[u8]| serde_json::from_slice::<List>(json).unwrap_or_default();
        let write_main = |json: &[u8]| {
            update(&package.join("src/main.rs"), &main_source(&parsed(json))).map_err(unwritable)
        };

        // Any other build of the crate overwrites aoc-runner's list, so a copy is kept. The copy is
        // gone while Cargo runs, so that an interrupted build cannot leave a stale one.
        let kept = package.join("variants.json");
        let mut json = fs::read(&kept).unwrap_or_default();
        if fs::remove_file(&kept).is_err() {
            // The list is written only when the crate compiles, so it must not count as built.
            let _ = self.cargo("clean", package).args(["--package", &manifest.name]).output();
        }
        write_main(&json)?;
        let mut build = self.run_cargo(package, manifest, progress)?;
        if build.was_compiled {
            json = fs::read(manifest.folder.join(LIST)).unwrap_or_default();
        }
        fs::write(&kept, &json).map_err(unwritable)?;
        if write_main(&json)? {
            build = self.run_cargo(package, manifest, progress)?;
        }
        Ok((parsed(&json), build))
    }

    /// Makes the crate's `target/aoc-lab`, and keeps other runs of aoc-lab out until dropped.
    fn lock(&self) -> io::Result<fs::File> {
        // A workspace member has no `target/` of its own until now, and git may not ignore one
        // there.
        let target = self.0.folder.join("target");
        if !target.exists() {
            update(&target.join(".gitignore"), "*\n")?;
        }
        fs::create_dir_all(target.join("aoc-lab"))?;
        let lock = fs::File::create(target.join("aoc-lab/lock"))?;
        lock.lock().map(|()| lock)
    }

    /// Writes all of the worker's package but its `main.rs`.
    fn write_package(&self, package: &Path, name: &str, manifest: &Manifest) -> io::Result<()> {
        update(&package.join("Cargo.toml"), &manifest.of_worker(name, &self.0))?;
        for (name, source) in crate::worker::SOURCES {
            update(&package.join("src").join(name), source)?;
        }
        // Cargo adds the worker to its lock file, so a second copy shows whether the crate's
        // changed.
        let lock = [manifest, &self.0]
            .iter()
            .find_map(|m| fs::read_to_string(m.root.join("Cargo.lock")).ok());
        if let Some(lock) = lock
            && update(&package.join("original.lock"), &lock)?
        {
            fs::write(package.join("Cargo.lock"), lock)?;
        }
        Ok(())
    }

    fn cargo(&self, action: &str, package: &Path) -> Command {
        let mut cargo = tool("cargo", &self.0.folder);
        cargo.args([action, "--release", "--color", "never"]);
        cargo.arg("--manifest-path").arg(package.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(self.0.folder.join("target/aoc-lab/build"));
        // Cargo adds the second variable to the flags of its configuration, but the first replaces
        // them.
        let is_set = |name: &&str| env::var_os(name).is_some();
        let variable = Some("RUSTFLAGS").filter(is_set).unwrap_or("CARGO_BUILD_RUSTFLAGS");
        cargo.env(variable, format!("{} {ALIGNMENT}", env::var(variable).unwrap_or_default()));
        cargo
    }

    fn run_cargo(
        &self,
        package: &Path,
        manifest: &Manifest,
        progress: &dyn Fn(&str),
    ) -> Result<Build, Error> {
        let run = || {
            let (output, writer) = io::pipe()?;
            let mut child = (self.cargo("build", package).args(["--message-format", "json"]))
                .stdout(writer.try_clone()?)
                .stderr(writer)
                .spawn()?;
            let mut build = Build::default();
            for line in BufReader::new(output).split(b'\n') {
                build.take(&String::from_utf8_lossy(&line?), &manifest.folder, progress);
            }
            let is_built = child.wait()?.success();
            io::Result::Ok(Build { program: build.program.filter(|_| is_built), ..build })
        };
        run().map_err(|cause| Error::Refused(format!("cannot run cargo: {cause}")))
    }
}

/// A Rust tool as it would run in `folder`, with that folder's toolchain and configuration.
fn tool(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(name);
    command.current_dir(folder).stdin(Stdio::null());
    if env::var_os("CARGO").is_some() {
        // `cargo run` passes its own toolchain on, which would override the crate's.
        command.env_remove("RUSTUP_TOOLCHAIN");
    }
    command
}

/// Writes a file unless it has that content already, since Cargo rebuilds what is touched. Tells
/// whether it wrote.
fn update(path: &Path, content: &str) -> io::Result<bool> {
    if fs::read_to_string(path).is_ok_and(|old| old == content) {
        return Ok(false);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, content).map(|()| true)
}
