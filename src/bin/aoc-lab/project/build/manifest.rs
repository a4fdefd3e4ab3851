//! The few changes that a snapshot makes to a project's manifests.

use std::path::Path;

use toml::{Table, Value};

use super::cargo::Program;

/// The name of the package that holds `worker/child/`.
const WORKER: &str = "aoc-lab-worker";

pub(crate) fn of_worker() -> String {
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

/// Makes `programs` the package's binaries, and lets it use the worker's code in that folder.
pub(crate) fn add_programs(manifest: &mut Table, programs: &[&Program], worker: &Path) {
    let binary = |program: &&Program| {
        let (name, path) = (program.name.clone(), program.source.to_string_lossy().into_owned());
        Value::Table(toml::toml! { name = name path = path })
    };
    manifest.insert("bin".to_owned(), programs.iter().map(binary).collect::<Vec<_>>().into());
    let package = table(manifest, "package");
    package.insert("autobins".to_owned(), false.into());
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
pub(crate) fn set_members(manifest: &mut Table, members: Vec<String>) {
    let workspace = table(manifest, "workspace");
    workspace.insert("members".to_owned(), members.into());
    workspace.remove("default-members");
}

pub(crate) fn take_profiles(manifest: &mut Table, mut from: Table) {
    manifest.remove("profile");
    manifest.extend(from.remove_entry("profile"));
}

/// The table under `key`, which is made if there is none.
fn table<'m>(manifest: &'m mut Table, key: &str) -> &'m mut Table {
    let entry = manifest.entry(key).or_insert(Table::new().into());
    if !entry.is_table() {
        *entry = Table::new().into();
    }
    entry.as_table_mut().expect("it was just made a table")
}
