//! The few changes that a copy makes to a project's manifests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::program::{Kind, Program};
use crate::project::copy::tree::Tree;
use crate::project::layout::{Project, TargetId};
use crate::project::package::{MANIFEST, read_manifest};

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
) -> Vec<(PathBuf, String)> {
    let root = &project.packages[packages[0]].root;
    let mut manifests = BTreeMap::new();
    manifests.insert(root, read_manifest(&project.tree, root).unwrap_or_default());
    let mut members = Vec::new();
    for &number in packages {
        let package = &project.packages[number];
        let with_source = |(&id, program): (&TargetId, &'_ Program)| {
            let source = match program.kind {
                Kind::Library => glue.join(program.main_file()),
                _ => relative(&package.folder, &project.target(id).1.file),
            };
            (program.kind, program.name.clone(), source)
        };
        let own = programs.range((number, 0)..(number + 1, 0)).map(with_source);
        let mut manifest = read_manifest(&project.tree, &package.folder).unwrap_or_default();
        set_programs(&mut manifest, own, worker);
        manifests.insert(&package.folder, manifest);
        if package.folder != *root {
            members.push(relative(root, &package.folder).display().to_string());
        }
    }
    let top = manifests.entry(root).or_default();
    set_members(top, members);
    // A revision gets the working tree's profile, so that only the code differs.
    if let Ok(mut working) = read_manifest(&Tree::Working, root) {
        top.remove("profile");
        top.extend(working.remove_entry("profile"));
    }
    manifests.into_iter().map(|(folder, it)| (folder.join(MANIFEST), it.to_string())).collect()
}

/// Makes `programs` the package's binaries and examples, and lets it use the worker's code.
fn set_programs(
    manifest: &mut Table,
    programs: impl Iterator<Item = (Kind, String, PathBuf)>,
    worker: &Path,
) {
    let mut binaries = Vec::new();
    let mut examples = Vec::new();
    for (kind, name, source) in programs {
        let path = source.to_string_lossy().into_owned();
        let list = if kind == Kind::Example { &mut examples } else { &mut binaries };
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

/// Makes it the root of a workspace with just these `members`, so that no other can break the
/// build.
fn set_members(manifest: &mut Table, members: Vec<String>) {
    let workspace = table(manifest, "workspace");
    workspace.insert("members".to_owned(), members.into());
    workspace.remove("default-members");
}

/// The way from the folder `from` to `to`.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    from.iter().skip(shared).map(|_| "..".as_ref()).chain(to.iter().skip(shared)).collect()
}

/// The table under `key`, which is made if there is none.
fn table<'m>(manifest: &'m mut Table, key: &str) -> &'m mut Table {
    let entry = manifest.entry(key).or_insert(Table::new().into());
    if !entry.is_table() {
        *entry = Table::new().into();
    }
    entry.as_table_mut().expect("it was just made a table")
}
