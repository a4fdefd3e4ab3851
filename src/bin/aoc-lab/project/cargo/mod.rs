//! What Cargo says of a folder: its packages, their targets, and its configuration.
//!
//! The other folders of `project/` stand on this one, and it imports none of them.

mod config;
mod metadata;
mod outline;
mod package;

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use toml::{Table, Value};

pub(crate) use self::config::Config;
pub(crate) use self::outline::linked_folders;
pub(crate) use self::package::{Package, Target, TargetKind, packages};

pub(crate) const MANIFEST: &str = "Cargo.toml";

/// The files of a working tree or of a revision, by their absolute paths in the working tree.
pub(crate) trait Files {
    fn text(&self, file: &Path) -> Option<String>;
    /// All files in `folder` and below it.
    fn files(&self, folder: &Path) -> BTreeSet<PathBuf>;
    fn is_revision(&self) -> bool;
}

/// A Rust tool as it would run in `folder`, with that folder's toolchain and configuration.
pub(crate) fn tool(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(name);
    command.current_dir(existing(folder)).stdin(Stdio::null());
    if env::var_os("CARGO").is_some() {
        // `cargo run` passes its own toolchain on, which would override the project's.
        command.env_remove("RUSTUP_TOOLCHAIN");
    }
    command
}

/// The compiler that builds in `folder`, such as `rustc 1.95.0`.
pub(crate) fn compiler(folder: &Path) -> Option<String> {
    let version = tool("rustc", folder).arg("--version").output().ok()?.stdout;
    Some(String::from_utf8(version).ok()?.split(' ').take(2).collect::<Vec<_>>().join(" "))
}

/// The folder itself, or if only a revision has it, the nearest one above it that exists.
pub(crate) fn existing(folder: &Path) -> &Path {
    folder.ancestors().find(|it| it.is_dir()).unwrap_or(folder)
}

/// The manifest in `folder`, if there is one and it is TOML.
pub(crate) fn manifest(tree: &dyn Files, folder: &Path) -> Option<Table> {
    tree.text(&folder.join(MANIFEST))?.parse().ok()
}

/// Makes the `manifest` in the folder `root` that of a workspace with these `members`. Cargo adds
/// their path dependencies by itself, unless those are excluded, so such members stay listed.
pub(crate) fn set_members(manifest: &mut Table, root: &Path, members: &[&Path]) {
    let workspace = manifest.entry("workspace").or_insert(Table::new().into());
    let Some(workspace) = workspace.as_table_mut() else { return };
    let list = |key| {
        workspace.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    };
    let is_excluded = |member: &&str| list("exclude").any(|it| Path::new(member).starts_with(it));
    let mut listed = Vec::from_iter(list("members").filter(is_excluded).map(str::to_owned));
    listed.extend(members.iter().filter(|it| **it != root).map(|it| relative(root, it)));
    workspace.insert("members".to_owned(), listed.into());
    workspace.remove("default-members");
}

/// The way from the folder `from` to `to`, as a manifest would write it.
pub(crate) fn relative(from: &Path, to: &Path) -> String {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    PathBuf::from_iter(up.chain(to.iter().skip(shared))).display().to_string()
}
