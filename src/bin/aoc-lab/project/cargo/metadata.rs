//! Asking `cargo metadata` about a project's packages, and remembering its answers.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::outline::Outline;
use super::{Files, MANIFEST, Target, tool};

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

/// What Cargo says of the packages in these `homes`, which lie in the project in `folder`.
pub(super) fn members(
    tree: &dyn Files,
    folder: &Path,
    homes: &[&Path],
) -> Vec<Result<Member, String>> {
    let outline = Outline::of(tree, folder);
    let saved = serde_json::from_slice(&fs::read(folder.join(CACHE)).unwrap_or_default()).ok();
    // Earlier answers hold for as long as the outline is the same.
    let (_, mut known): (Outline, Vec<Member>) =
        saved.filter(|(old, _)| *old == outline).unwrap_or_default();
    let member = |home: &&Path| {
        let manifest = home.join(MANIFEST);
        if !known.iter().any(|it| it.manifest_path == manifest) {
            known.extend(workspace_of(&manifest, &outline, tree.is_revision())?);
        }
        let member = known.iter().find(|it| it.manifest_path == manifest);
        member.cloned().ok_or("Cargo finds no package in it".to_owned())
    };
    let members = homes.iter().map(member).collect();
    if let (false, Ok(json)) = (tree.is_revision(), serde_json::to_vec(&(outline, known))) {
        // This fails until a build has made the folder, which only costs the questions again.
        let _ = fs::write(folder.join(CACHE), json);
    }
    members
}

/// The members of the workspace that `manifest` is in. If Cargo refuses that workspace, it is asked
/// about one that has no other member. The error is always that of the first question.
fn workspace_of(
    manifest: &Path,
    outline: &Outline,
    is_revision: bool,
) -> Result<Vec<Member>, String> {
    let folder = manifest.parent().unwrap_or(manifest);
    // The package's own toolchain may not be installed, and then the default one answers.
    let ask =
        |file: &Path| ask(file, folder).or_else(|error| ask(file, &env::temp_dir()).or(Err(error)));
    let as_it_is = if is_revision { outline.ask(manifest, ask) } else { ask(manifest) };
    let json =
        as_it_is.or_else(|error| outline.isolate(manifest).ask(manifest, ask).or(Err(error)))?;
    let Metadata { mut packages, workspace_root } =
        serde_json::from_str(&json).map_err(|cause| cause.to_string())?;
    packages.iter_mut().for_each(|member| member.workspace_root.clone_from(&workspace_root));
    Ok(packages)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::{folder_with, write};
    use crate::project::copy::tree::Tree;

    #[test]
    fn cargo_is_asked_again_once_a_file_is_added_or_a_manifest_is_edited() {
        let files = [(MANIFEST, "package.name = 'old'"), ("src/lib.rs", ""), (CACHE, "")];
        let (_folder, root) = folder_with(&files);
        let targets = || {
            let member = members(&Tree::Working, &root, &[&root]).remove(0).unwrap();
            Vec::from_iter(member.targets.into_iter().map(|target| target.name)).join(" ")
        };
        assert_eq!(targets(), "old");
        write(&root, &[("src/bin/day01.rs", "")]);
        assert_eq!(targets(), "old day01");
        write(&root, &[(MANIFEST, "package.name = 'new'")]);
        assert_eq!(targets(), "new day01");
    }
}
