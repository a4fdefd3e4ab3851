//! The few changes that a copy makes to a project's manifests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::program::Program;
use crate::project::cargo::{self, MANIFEST, Package, TargetKind, relative};
use crate::project::copy::tree::Tree;
use crate::project::layout::{Project, TargetId};

/// The name of the package that holds `worker/child/`.
const WORKER: &str = "aoc-lab-worker";

pub(super) fn of_worker() -> String {
    let manifest = toml::toml! {
        [package]
        name = WORKER
        version = "0.0.0"
        edition = "2021"

        [lib]
        path = "mod.rs"

        [workspace]
    };
    manifest.to_string()
}

/// The manifests of these `packages` and of their workspace. `glue` is the folder of the files
/// that we add, and `worker` that of the worker's own code.
pub(super) fn edited(
    project: &Project,
    packages: &[usize],
    programs: &BTreeMap<TargetId, Program>,
    glue: &Path,
    worker: &Path,
) -> BTreeMap<PathBuf, String> {
    let mut manifests = BTreeMap::new();
    for &number in packages {
        let folder = &project.packages[number].folder;
        let with_source = |program: &Program| {
            let source = match program.kind {
                TargetKind::Lib => glue.join(program.main_file()).display().to_string(),
                _ => relative(folder, &program.file),
            };
            (program.kind, program.name.clone(), source)
        };
        let own = programs.values().filter(|it| it.folder == *folder).map(with_source);
        let mut manifest = cargo::manifest(&project.tree, folder).unwrap_or_default();
        set_programs(&mut manifest, own, worker);
        manifests.insert(folder.as_path(), manifest);
    }
    with_workspace(project, packages, manifests)
}

/// These `manifests`, and that of a workspace which has no other members than these `packages`, so
/// that no other can break the build.
pub(super) fn with_workspace<'p>(
    project: &'p Project,
    packages: &[usize],
    mut manifests: BTreeMap<&'p Path, Table>,
) -> BTreeMap<PathBuf, String> {
    let members = Vec::from_iter(packages.iter().map(|&it| project.packages[it].folder.as_path()));
    let Package { root, dependencies, .. } = &project.packages[packages[0]];
    let top = manifests
        .entry(root)
        .or_insert_with(|| cargo::manifest(&project.tree, root).unwrap_or_default());
    if !top.contains_key("workspace") {
        // A package that stands alone needs a workspace here, or Cargo would look for one round the
        // copy. Its path dependencies stay out of that, since they may have workspaces of their own.
        let inside = dependencies.iter().filter_map(|it| it.path.as_ref()?.strip_prefix(root).ok());
        let inside = inside.map(|path| path.display().to_string()).filter(|path| !path.is_empty());
        table(top, "workspace").insert("exclude".to_owned(), Vec::from_iter(inside).into());
    }
    cargo::set_members(top, root, &members);
    // A revision gets the working tree's profile, so that only the code differs.
    if let Some(mut working) = cargo::manifest(&Tree::Working, root) {
        top.remove("profile");
        top.extend(working.remove_entry("profile"));
    }
    manifests.into_iter().map(|(folder, it)| (folder.join(MANIFEST), it.to_string())).collect()
}

/// Makes `programs` the package's binaries and examples, and lets it use the worker's code.
fn set_programs(
    manifest: &mut Table,
    programs: impl Iterator<Item = (TargetKind, String, String)>,
    worker: &Path,
) {
    let mut binaries = Vec::new();
    let mut examples = Vec::new();
    for (kind, name, path) in programs {
        let list = if kind == TargetKind::Example { &mut examples } else { &mut binaries };
        list.push(Value::Table(toml::toml! { name = name path = path }));
    }
    manifest.insert("bin".to_owned(), binaries.into());
    manifest.insert("example".to_owned(), examples.into());
    let package = table(manifest, "package");
    package.insert("autobins".to_owned(), false.into());
    package.insert("autoexamples".to_owned(), false.into());
    package.remove("default-run");

    let path = worker.to_string_lossy().into_owned();
    table(manifest, "dependencies").insert(WORKER.to_owned(), toml::toml! { path = path }.into());
    // A library for C cannot be called from Rust, and would only take time to link.
    if let Some(Value::Table(library)) = manifest.get_mut("lib") {
        library.retain(|key, _| key.replace('_', "-") != "crate-type");
    }
}

/// The table under `key`, which is made if there is none.
fn table<'m>(manifest: &'m mut Table, key: &str) -> &'m mut Table {
    let entry = manifest.entry(key).or_insert(Table::new().into());
    if !entry.is_table() {
        *entry = Table::new().into();
    }
    entry.as_table_mut().expect("it was just made a table")
}
