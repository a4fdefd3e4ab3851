//! The members of a workspace can differ in their toolchains and flags, so each kind gets its Cargo.

use std::io;
use std::path::{Path, PathBuf};

use super::cargo::Cargo;
use super::{Aim, Builder};
use crate::project::config::Config;
use crate::project::copy::reach::Reach;
use crate::project::copy::snapshot::Snapshot;
use crate::text::shown;

/// Packages that share a toolchain and a configuration.
pub(super) struct Group<'a> {
    /// That of the first of them.
    folder: &'a Path,
    /// The paths into the project that the configuration has, each with its key.
    pub(super) paths: Vec<(String, PathBuf)>,
}

pub(super) fn groups<'a>(
    folders: impl Iterator<Item = &'a Path>,
    reach: &Reach,
) -> io::Result<Vec<Group<'a>>> {
    let mut groups: Vec<Group> = Vec::new();
    for folder in folders {
        if groups.iter().any(|group| Config::source(group.folder) == Config::source(folder)) {
            continue;
        }
        let config = Config::of(folder);
        let overridden = config.overrides().into_iter().find(|path| reach.owns(path));
        if let Some(path) = overridden.filter(|_| reach.tree.commit().is_some()) {
            return Err(io::Error::other(format!(
                "`paths` in Cargo's configuration would give the revision today's code from {}; \
                 use [patch] in its place",
                shown(path)
            )));
        }
        let mut paths = config.paths();
        paths.retain(|(_, path)| reach.owns(path));
        groups.push(Group { folder, paths });
    }
    Ok(groups)
}

impl Group<'_> {
    pub(super) fn cargo(
        &self,
        builder: &Builder,
        packages: &[usize],
        snapshot: &Snapshot,
    ) -> Cargo {
        let packages = Vec::from_iter(packages.iter().map(|&it| &builder.project.packages[it]));
        let redirect = |(key, path): &(String, PathBuf)| {
            let copy = snapshot.copy_of(path).to_string_lossy().into_owned();
            format!("--config={key}={}", toml::Value::from(copy))
        };
        let mut cargo = Cargo {
            folder: self.folder.to_owned(),
            root: packages[0].root.clone(),
            snapshot: snapshot.clone(),
            options: self.paths.iter().map(redirect).collect(),
            redirected: self.paths.iter().map(|(_, path)| path.clone()).collect(),
            is_for_a_profiler: builder.aim == Aim::Profile,
        };
        if packages[0].is_ours() {
            // The variants of aoc-lab need nothing of its command line, which takes long to build.
            cargo.options.push("--no-default-features".to_owned());
        }
        for package in packages.iter().filter(|_| builder.aim == Aim::Compare) {
            // How a crate is split into several units depends on all of its code, so an edit to
            // one variant could change the speed of the others.
            cargo.set(&package.name, "codegen-units=1");
        }
        cargo
    }
}

/// The folder, or if only a revision has it, the nearest above it that the working tree has.
pub(super) fn existing(folder: &Path) -> &Path {
    folder.ancestors().find(|it| it.is_dir()).unwrap_or(folder)
}
