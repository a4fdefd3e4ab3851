//! Reading a crate's `Cargo.toml`, and writing that of its worker.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use toml::{Table, Value};

use crate::Error;

const RUNNER: &str = "aoc-runner";

/// A package's manifest, and that of its workspace, which is the same if it stands alone.
pub(super) struct Manifest {
    pub(super) folder: PathBuf,
    pub(super) name: String,
    own: Table,
    /// The workspace's folder, where the lock file is.
    pub(super) root: PathBuf,
    workspace: Table,
}

impl Manifest {
    /// Reads the package in `folder`, which is absolute. `cargo` finds its workspace.
    pub(super) fn read(folder: &Path, mut cargo: Command) -> Result<Self, Error> {
        let path = folder.join("Cargo.toml");
        let own = read_table(&path)?;
        let refusal = |cause| Error::cannot("run it as a cargo-aoc crate", folder, cause);
        let name = package_name(&own)
            .ok_or_else(|| refusal("it is a workspace, so name the folder of one member"))?;
        if !own.contains_key("lib") && !folder.join("src/lib.rs").exists() {
            return Err(refusal("it has no library; cargo-aoc needs `aoc_lib!` in src/lib.rs"));
        }

        cargo.args(["locate-project", "--workspace", "--message-format", "plain"]);
        let located = cargo.arg("--manifest-path").arg(&path).output();
        let located =
            located.map_err(|cause| Error::Refused(format!("cannot run cargo: {cause}")))?;
        let root = PathBuf::from(String::from_utf8_lossy(&located.stdout).trim_end());
        let root = if located.status.success() { root } else { path };
        let (workspace, root) = (read_table(&root)?, root.parent().unwrap_or(folder).to_owned());

        let manifest = Self { folder: folder.to_owned(), name, own, root, workspace };
        manifest.runner().ok_or_else(|| refusal("it does not depend on aoc-runner"))?;
        Ok(manifest)
    }

    /// The name of the cargo-aoc package in `folder`, if there is one. This runs no program.
    pub(super) fn name_in(folder: &Path) -> Option<String> {
        let own = read_table(&folder.join("Cargo.toml")).ok()?;
        package_name(&own).filter(|_| runner_entry(&own).is_some())
    }

    /// Whether this is aoc-lab itself.
    pub(super) fn is_ours(&self) -> bool {
        self.name == env!("CARGO_PKG_NAME")
    }

    /// The manifest of a package called `name` that calls this one as `puzzles`. It has the
    /// profiles of `profiles`, since Cargo ignores those of a dependency.
    pub(super) fn of_worker(&self, name: &str, profiles: &Self) -> String {
        let (package, path) = (self.name.as_str(), self.folder.to_string_lossy().into_owned());
        // The variants of aoc-lab need nothing of its command line, which takes long to build.
        let has_features = !self.is_ours();
        let mut manifest = toml::toml! {
            [package]
            name = name
            version = "0.0.0"
            edition = "2021"

            [dependencies.puzzles]
            package = package
            path = path
            default-features = has_features

            [workspace]
        };
        if let Some(Value::Table(dependencies)) = manifest.get_mut("dependencies") {
            dependencies.extend(self.runner().map(|runner| (RUNNER.to_owned(), runner)));
        }
        for (key, from) in [("profile", profiles), ("patch", self), ("replace", self)] {
            let copied =
                from.workspace.get(key).map(|value| with_absolute_paths(value, &from.root));
            manifest.extend(copied.map(|value| (key.to_owned(), value)));
        }
        manifest.to_string()
    }

    /// How the package depends on aoc-runner. The worker must use the very same one.
    fn runner(&self) -> Option<Value> {
        let own = runner_entry(&self.own)?;
        if own.get("workspace").is_none() {
            return Some(with_absolute_paths(own, &self.folder));
        }
        let shared = runner_entry(self.workspace.get("workspace")?.as_table()?)?;
        Some(with_absolute_paths(shared, &self.root))
    }
}

fn read_table(path: &Path) -> Result<Table, Error> {
    let text = fs::read_to_string(path).map_err(|cause| Error::cannot("read it", path, cause))?;
    text.parse().map_err(|cause| Error::cannot("read it", path, cause))
}

fn package_name(manifest: &Table) -> Option<String> {
    Some(manifest.get("package")?.get("name")?.as_str()?.to_owned())
}

fn runner_entry(manifest: &Table) -> Option<&Value> {
    let dependencies = manifest.get("dependencies")?.as_table()?;
    let is_renamed = |entry: &&Value| entry.get("package").and_then(Value::as_str) == Some(RUNNER);
    dependencies.get(RUNNER).or_else(|| dependencies.values().find(is_renamed))
}

/// `value` with each `path` in it taken from `folder`.
fn with_absolute_paths(value: &Value, folder: &Path) -> Value {
    let Value::Table(table) = value else { return value.clone() };
    let entries = table.iter().map(|(key, value)| match value {
        Value::String(path) if key == "path" => {
            (key.clone(), folder.join(path).to_string_lossy().as_ref().into())
        }
        _ => (key.clone(), with_absolute_paths(value, folder)),
    });
    Value::Table(entries.collect())
}
