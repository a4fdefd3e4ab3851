//! How the files of a snapshot differ from the project's own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::cargo::Program;
use super::{glue, manifest};
use crate::project::copy::store::Store;
use crate::project::copy::tree::Tree;
use crate::project::digest;
use crate::project::find::{self, Solver};
use crate::project::layout::{Project, TargetId};
use crate::project::package::{MANIFEST, Target, read_manifest};

/// A program for each library, and for each binary that may hold a solver.
pub(crate) fn programs(
    project: &Project,
    packages: &[usize],
    solvers: &[&Solver],
) -> BTreeMap<TargetId, Program> {
    let with_library =
        packages.iter().filter(|&&number| project.packages[number].library().is_some());
    let mut ids: BTreeSet<TargetId> = with_library.map(|&package| (package, 0)).collect();
    ids.extend(solvers.iter().flat_map(|placed| project.targets_of(&placed.origin)));

    let mut programs = BTreeMap::<TargetId, Program>::new();
    for id in ids {
        let (package, target) = project.target(id);
        let is_taken = programs.values().any(|program| program.name == target.name);
        let name = match target.is_library || is_taken {
            true => format!("aoc-lab-{}-{}", package.name, id.1),
            false => target.name.clone(),
        };
        let source = match target.is_library {
            true => PathBuf::from(format!("{}main.in", glue::PREFIX)),
            false => relative(&package.folder, &target.file),
        };
        let (package, features) = (package.name.clone(), target.features.clone());
        programs.insert(id, Program { package, name, source, features });
    }
    programs
}

/// The sources that include our additions. No line of them moves.
pub(crate) fn sources(
    project: &Project,
    programs: &BTreeMap<TargetId, Program>,
    solvers: &[&Solver],
) -> BTreeMap<PathBuf, String> {
    const END: usize = usize::MAX;
    let mut insertions: BTreeMap<&Path, Vec<(usize, String)>> = BTreeMap::new();
    for Solver { origin: function, id, module_end, .. } in solvers {
        let at = module_end.unwrap_or(END);
        let include = glue::include(&glue::file(&function.file, "call", id));
        insertions.entry(&function.file).or_default().push((at, include));
    }
    for (package, target) in programs.keys().map(|&id| project.target(id)) {
        let mut added = Vec::new();
        if !target.is_library {
            let mains = mains(project, target);
            added.extend(mains.is_empty().then(|| (0, "#![no_main] ".to_owned())));
            added.extend(mains.into_iter().map(|name_end| (name_end, "#[cfg(any())] ".to_owned())));
        }
        if !package.uses_cargo_aoc {
            added.push((END, glue::include(&root_file(target))));
            insertions.entry(&target.file).or_default().extend(added);
        }
    }
    let edit = |(file, mut insertions): (&Path, Vec<(usize, String)>)| {
        // The last line may be a comment.
        let mut text = project.tree.text(file).unwrap_or_default() + "\n";
        insertions.sort();
        insertions.dedup();
        for (at, added) in insertions.iter().rev() {
            // The file may have been saved again since it was read.
            let at = if text.is_char_boundary(*at) { *at } else { text.len() };
            text.insert_str(at, added);
        }
        (file.to_owned(), text)
    };
    insertions.into_iter().map(edit).collect()
}

pub(crate) fn manifests(
    project: &Project,
    packages: &[usize],
    programs: &BTreeMap<TargetId, Program>,
    store: &Store,
) -> Vec<(PathBuf, String)> {
    let root = &project.packages[packages[0]].root;
    let mut manifests =
        BTreeMap::from([(root.clone(), read_manifest(&project.tree, root).unwrap_or_default())]);
    let mut members = Vec::new();
    for &number in packages {
        let package = &project.packages[number];
        let own: Vec<&Program> =
            programs.range((number, 0)..(number + 1, 0)).map(|(_, it)| it).collect();
        let mut manifest = package.manifest.clone();
        manifest::add_programs(&mut manifest, &own, &store.worker());
        manifests.insert(package.folder.clone(), manifest);
        members.extend(
            (package.folder != *root)
                .then(|| relative(root, &package.folder).display().to_string()),
        );
    }
    let top = manifests.entry(root.clone()).or_default();
    manifest::set_members(top, members);
    // A revision gets the working tree's profile, so that only the code differs.
    if let Ok(working) = read_manifest(&Tree::Working, root) {
        manifest::take_profiles(top, working);
    }
    manifests
        .into_iter()
        .map(|(folder, manifest)| (folder.join(MANIFEST), manifest.to_string()))
        .collect()
}

/// Where the name of each `fn main` ends in the root of a binary.
pub(crate) fn mains(project: &Project, target: &Target) -> Vec<usize> {
    let text = project.tree.text(&target.file).unwrap_or_default();
    find::mains(&text)
}

pub(crate) fn root_file(target: &Target) -> PathBuf {
    glue::file(&target.file, "root", &digest(&target.file))
}

/// The way from the folder `from` to `to`.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    from.iter().skip(shared).map(|_| "..".as_ref()).chain(to.iter().skip(shared)).collect()
}
