//! The outline of a project: the text of its manifests, and the names of its Rust files.
//!
//! That is all that `cargo metadata` reads. So Cargo can be asked about a project that is not on
//! the disk in that form, such as a revision, by writing its outline to a temporary folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{Files, MANIFEST};
use crate::files::walk::{is_rust, tidy};

/// The text of each file by its path. The text of a Rust file is left empty.
#[derive(Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Outline(BTreeMap<PathBuf, String>);

impl Outline {
    /// The outline of all that is in `folder`, and of the workspaces and packages that it names.
    pub(super) fn of(tree: &dyn Files, folder: &Path) -> Self {
        let mut outline = BTreeMap::new();
        let mut open = vec![folder.to_owned()];
        while let Some(folder) = open.pop() {
            if outline.contains_key(&folder.join(MANIFEST)) {
                continue;
            }
            for file in tree.files(&folder) {
                if is_rust(&file) {
                    outline.insert(file, String::new());
                } else if file.ends_with(MANIFEST) && !outline.contains_key(&file) {
                    let text = tree.text(&file).unwrap_or_default();
                    open.extend(folders_named_by(tree, &file, &text));
                    outline.insert(file, text);
                }
            }
        }
        Self(outline)
    }

    /// This outline with the package of `manifest` as the only member of its workspace, so that no
    /// fault of another member keeps Cargo from reading it.
    pub(super) fn isolate(&self, manifest: &Path) -> Self {
        let package = manifest.parent().unwrap_or(manifest);
        let mut files = self.0.clone();
        for (file, text) in self.0.iter().filter(|(file, _)| file.ends_with(MANIFEST)) {
            match text.parse::<Table>() {
                Ok(mut table) if table.contains_key("workspace") => {
                    super::set_members(&mut table, file.parent().unwrap_or(file), &[package]);
                    files.insert(file.clone(), table.to_string());
                }
                Err(_) if file != manifest => drop(files.remove(file)),
                _ => {}
            }
        }
        // Cargo refuses a package that has no target yet.
        files.entry(package.join("src/lib.rs")).or_default();
        Self(files)
    }

    /// Writes the outline out, and gives `cargo` the path that `manifest` has there. In what Cargo
    /// answers, paths are turned back into those of the working tree.
    pub(super) fn ask(
        &self,
        manifest: &Path,
        cargo: impl Fn(&Path) -> Result<String, String>,
    ) -> Result<String, String> {
        let failed = |cause: io::Error| format!("cannot write a temporary file: {cause}");
        let folder = tempfile::tempdir().map_err(failed)?;
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(failed)?;
        // Cargo's search for a workspace goes no higher than a folder of this name.
        let top = folder.path().join("target").join("package");
        let here = |path: &Path| {
            let names = path.components().filter(|name| matches!(name, Component::Normal(_)));
            top.join(names.collect::<PathBuf>())
        };
        for (file, text) in &self.0 {
            let file = here(file);
            fs::create_dir_all(file.parent().unwrap_or(&top)).map_err(failed)?;
            fs::write(file, text).map_err(failed)?;
        }
        let [top, root] = [&top.join(""), manifest.ancestors().last().unwrap_or(manifest)]
            .map(|path| path.to_string_lossy().into_owned());
        let in_json = |path: &str| path.replace('\\', "\\\\").replace('"', "\\\"");
        let json = cargo(&here(manifest)).map_err(|error| error.replace(&top, &root))?;
        Ok(json.replace(&in_json(&top), &in_json(&root)))
    }
}

/// `folder`, the workspace that it is in, and the folders of all path dependencies.
pub(crate) fn linked_folders(tree: &dyn Files, folder: &Path) -> BTreeSet<PathBuf> {
    let manifests = Outline::of(tree, folder).0.into_keys().filter(|it| it.ends_with(MANIFEST));
    manifests.filter_map(|it| Some(it.parent()?.to_owned())).chain([folder.to_owned()]).collect()
}

/// The folders that Cargo may read because of this manifest: each one with a manifest that a string
/// leads to, and the nearest workspace round it. A few too many do no harm.
fn folders_named_by(tree: &dyn Files, manifest: &Path, text: &str) -> Vec<PathBuf> {
    let strings = text.split(['"', '\'']).filter(|string| !string.contains('\n'));
    let folders = strings.map(|string| tidy(&manifest.with_file_name(string)));
    let mut named = Vec::from_iter(folders.filter(|it| tree.text(&it.join(MANIFEST)).is_some()));
    named.extend(manifest.ancestors().find(|it| is_workspace(tree, it)).map(Path::to_owned));
    named
}

fn is_workspace(tree: &dyn Files, folder: &Path) -> bool {
    let manifest = super::manifest(tree, folder);
    manifest.is_some_and(|manifest| manifest.get("workspace").is_some_and(Value::is_table))
}
