//! Asking `cargo metadata` about a project's packages, and remembering its answers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::outline::Outline;
use super::{Files, Target, tool};

/// Where the answers are kept, from the project's folder. Each question takes a start of Cargo,
/// and a project can have a crate for each day.
const CACHE: &str = "target/aoc-lab/packages.json";

/// The few fields that the lab reads of Cargo's output.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    workspace_root: PathBuf,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Member {
    pub(super) name: String,
    pub(super) edition: String,
    pub(super) targets: Vec<Target>,
    pub(super) dependencies: Vec<Dependency>,
    manifest_path: PathBuf,
    #[serde(default)]
    pub(super) workspace_root: PathBuf,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Dependency {
    /// The name of the package, whatever the manifest calls it.
    pub(crate) name: String,
    /// This is `dev` or `build`, or nothing for a normal dependency.
    pub(super) kind: Option<String>,
    /// Only a path dependency has a folder.
    pub(crate) path: Option<PathBuf>,
}

/// Cargo's answer for each manifest, or its error.
type Answers = BTreeMap<PathBuf, Result<Member, String>>;

pub(super) struct Reader {
    outline: Outline,
    is_revision: bool,
    cache: PathBuf,
    answers: Answers,
}

impl Reader {
    /// A reader for the project in `folder`. Earlier answers hold while its outline is the same.
    pub(super) fn new(tree: &dyn Files, folder: &Path) -> Self {
        let outline = Outline::of(tree, folder);
        let cache = folder.join(CACHE);
        let saved = serde_json::from_slice(&fs::read(&cache).unwrap_or_default()).ok();
        let (_, answers) =
            saved.filter(|(old, _): &(Outline, _)| *old == outline).unwrap_or_default();
        Self { outline, is_revision: tree.is_revision(), cache, answers }
    }

    /// What Cargo says of the package with this `manifest`.
    pub(super) fn member(&mut self, manifest: &Path) -> Result<Member, String> {
        if !self.answers.contains_key(manifest) {
            let members = self.workspace_of(manifest);
            for member in members.iter().flatten() {
                self.answers.insert(member.manifest_path.clone(), Ok(member.clone()));
            }
            let error = members.err().unwrap_or("Cargo finds no package in it".to_owned());
            self.answers.entry(manifest.to_owned()).or_insert(Err(error));
        }
        self.answers[manifest].clone()
    }

    /// Keeps the answers about a working tree, if a build has already made the folder for that.
    pub(super) fn save(&self) {
        if !self.is_revision
            && let Ok(json) = serde_json::to_vec(&(&self.outline, &self.answers))
        {
            // A cache that is missing or cut short only costs the questions again.
            let _ = fs::write(&self.cache, json);
        }
    }

    /// The members of the workspace that `manifest` is in. If Cargo refuses that workspace, it is
    /// asked about one that has no other member.
    fn workspace_of(&self, manifest: &Path) -> Result<Vec<Member>, String> {
        let folder = manifest.parent().unwrap_or(manifest);
        let ask = |manifest_here: &Path| {
            // The package's own toolchain may not be installed, and then the default one answers.
            ask(manifest_here, folder)
                .or_else(|error| ask(manifest_here, &env::temp_dir()).or(Err(error)))
        };
        let as_it_is =
            if self.is_revision { self.outline.ask(manifest, ask) } else { ask(manifest) };
        // The first error is the one that `cargo run` would show.
        let json = as_it_is
            .or_else(|error| self.outline.isolate(manifest).ask(manifest, ask).or(Err(error)))?;
        let Metadata { mut packages, workspace_root } =
            serde_json::from_str(&json).map_err(|cause| cause.to_string())?;
        packages.iter_mut().for_each(|member| member.workspace_root.clone_from(&workspace_root));
        Ok(packages)
    }
}

/// The output of `cargo metadata` when it runs in `folder`. It writes and downloads nothing.
fn ask(manifest: &Path, folder: &Path) -> Result<String, String> {
    let mut cargo = tool("cargo", folder);
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--quiet", "--color=never"]);
    cargo.arg("--manifest-path").arg(manifest).env("RUSTUP_AUTO_INSTALL", "0");
    // A manifest with `cargo-features` can then be read by a stable Cargo too.
    cargo.env("RUSTC_BOOTSTRAP", "1");
    let output = cargo.output().map_err(|cause| format!("cannot start Cargo: {cause}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}
