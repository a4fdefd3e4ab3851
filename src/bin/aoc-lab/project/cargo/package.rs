//! A Cargo package: its workspace, its targets and its source files.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::project::copy::tree::{Tree, is_rust, tidy};

pub(crate) const MANIFEST: &str = "Cargo.toml";
/// That of a package which names none.
const FIRST_EDITION: u16 = 2015;

pub(crate) struct Package {
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
    pub(crate) manifest: Table,
    /// The folder of its workspace, which is its own if it stands alone.
    pub(crate) root: PathBuf,
    /// The library comes first.
    pub(crate) targets: Vec<Target>,
    /// Its Rust files, but not those of tests and benchmarks.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) uses_cargo_aoc: bool,
    /// Such as 2021.
    pub(crate) edition: u16,
}

/// The library, a binary or an example.
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) file: PathBuf,
    pub(crate) is_library: bool,
    /// Whether it is a program in `examples/`, which can use the dev-dependencies.
    pub(crate) is_example: bool,
    /// Those that it cannot be built without.
    pub(crate) features: Vec<String>,
}

impl Package {
    /// The package in `folder`, unless that has only a workspace. `files` are those of the project.
    pub(crate) fn read(
        tree: &Tree,
        folder: &Path,
        files: &BTreeSet<PathBuf>,
    ) -> Result<Option<Self>, String> {
        let manifest = read_manifest(tree, folder)?;
        let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
        let Some(name) = name.map(str::to_owned) else { return Ok(None) };

        let is_own = |file: &&PathBuf| {
            let owner = || file.ancestors().find(|above| files.contains(&above.join(MANIFEST)));
            let is_in = |name: &&str| file.starts_with(folder.join(name));
            is_rust(file)
                && file.starts_with(folder)
                && owner() == Some(folder)
                && !["tests", "benches", "build.rs"].iter().any(is_in)
        };
        let mut sources: Vec<PathBuf> = files.iter().filter(is_own).cloned().collect();
        let mut targets = targets(folder, &name, &manifest, &sources);
        targets.retain(|target| tree.locate(&target.file).is_some());
        sources.extend(targets.iter().map(|target| target.file.clone()));
        sources.sort();
        sources.dedup();

        let has_attributes = |file: &PathBuf| {
            tree.text(file)
                .is_some_and(|text| text.contains("aoc_lib!") || text.contains("aoc(day"))
        };
        let uses_cargo_aoc =
            depends_on(&manifest, "aoc-runner") && sources.iter().any(has_attributes);
        let root = workspace_of(tree, folder);
        let edition = edition(tree, &manifest, &root).unwrap_or(FIRST_EDITION);
        Ok(Some(Self {
            folder: folder.to_owned(),
            name,
            manifest,
            root,
            targets,
            sources,
            uses_cargo_aoc,
            edition,
        }))
    }

    /// Whether this is aoc-lab itself.
    pub(crate) fn is_ours(&self) -> bool {
        self.name == env!("CARGO_PKG_NAME")
    }

    pub(crate) fn depends_on(&self, package: &str) -> bool {
        depends_on(&self.manifest, &package.replace('_', "-"))
    }

    pub(crate) fn library(&self) -> Option<&Target> {
        self.targets.first().filter(|target| target.is_library)
    }

    /// The numbers of the targets that `file` may be a part of, from the likeliest. Only the
    /// compiler can tell for sure, since a macro may write the `mod` lines.
    pub(crate) fn targets_of(&self, file: &Path) -> Vec<usize> {
        let likelihood = |target: &Target| {
            let folder = target.file.parent().filter(|folder| file.starts_with(folder))?;
            let is_named_after = file.starts_with(target.file.with_extension(""));
            Some((file == target.file, is_named_after, folder.iter().count(), target.is_library))
        };
        let all = self.targets.iter().enumerate();
        let mut all: Vec<_> =
            all.filter_map(|(at, target)| Some((likelihood(target)?, at))).collect();
        all.sort_by_key(|(likelihood, _)| Reverse(*likelihood));
        let is_a_root = all.first().is_some_and(|((is_root, ..), _)| *is_root);
        all.iter().map(|(_, number)| *number).take(if is_a_root { 1 } else { usize::MAX }).collect()
    }
}

pub(crate) fn read_manifest(tree: &Tree, folder: &Path) -> Result<Table, String> {
    let text = tree.text(&folder.join(MANIFEST)).ok_or("it is not readable text")?;
    text.parse().map_err(|cause: toml::de::Error| cause.to_string())
}

/// The nearest folder from `package` upward with a workspace that does not exclude it.
pub(crate) fn workspace_of(tree: &Tree, package: &Path) -> PathBuf {
    let holds_it = |folder: &&Path| {
        let manifest = read_manifest(tree, folder).unwrap_or_default();
        manifest.get("workspace").is_some_and(|workspace| {
            !texts(workspace.get("exclude")).iter().any(|it| package.starts_with(folder.join(it)))
        })
    };
    package.ancestors().find(holds_it).unwrap_or(package).to_owned()
}

fn edition(tree: &Tree, manifest: &Table, root: &Path) -> Option<u16> {
    if let Some(own) = manifest["package"].get("edition")?.as_str() {
        return own.parse().ok();
    }
    let root = read_manifest(tree, root).ok()?;
    text(root.get("workspace")?.get("package"), "edition")?.parse().ok()
}

/// The targets that the manifest names, and those that Cargo finds by itself.
fn targets(folder: &Path, package: &str, manifest: &Table, sources: &[PathBuf]) -> Vec<Target> {
    let new = |name, file: &Path, is_example| Target {
        name,
        file: tidy(&folder.join(file)),
        is_library: false,
        is_example,
        features: Vec::new(),
    };

    let mut targets = Vec::new();
    let library = manifest.get("lib");
    if library.and_then(|library| library.get("proc-macro")?.as_bool()) != Some(true) {
        let name = text(library, "name").unwrap_or(package.replace('-', "_"));
        let file = text(library, "path").unwrap_or("src/lib.rs".to_owned());
        targets.push(Target { is_library: true, ..new(name, file.as_ref(), false) });
    }

    for (kind, place, is_example) in [("bin", "src/bin", false), ("example", "examples", true)] {
        let usual_name = |file: &Path| {
            if !is_example && file == folder.join("src/main.rs") {
                return Some(package.to_owned());
            }
            let inner = file.strip_prefix(folder.join(place)).ok()?;
            match Vec::from_iter(inner.iter().flat_map(|name| name.to_str()))[..] {
                [name] | [name, "main.rs"] => Some(name.trim_end_matches(".rs").to_owned()),
                _ => None,
            }
        };
        let by_place = |file: &PathBuf| Some(new(usual_name(file)?, file, is_example));
        let mut usual: Vec<Target> = sources.iter().filter_map(by_place).collect();
        for entry in manifest.get(kind).and_then(Value::as_array).into_iter().flatten() {
            let name = text(Some(entry), "name").unwrap_or_default();
            let by_name = usual.iter().find(|it| it.name == name).map(|it| it.file.clone());
            let file = text(Some(entry), "path").map(PathBuf::from).or(by_name).unwrap_or_default();
            let features = texts(entry.get("required-features"));
            let target = Target { features, ..new(name, &file, is_example) };
            usual.retain(|usual| usual.name != target.name && usual.file != target.file);
            targets.push(target);
        }
        if manifest["package"].get(format!("auto{kind}s")).and_then(Value::as_bool) != Some(false) {
            targets.extend(usual);
        }
    }
    targets
}

fn text(table: Option<&Value>, key: &str) -> Option<String> {
    Some(table?.get(key)?.as_str()?.to_owned())
}

fn depends_on(manifest: &Table, package: &str) -> bool {
    let dependencies = manifest.get("dependencies").and_then(Value::as_table);
    dependencies.into_iter().flatten().any(|(name, entry)| {
        entry.get("package").and_then(Value::as_str).unwrap_or(name).replace('_', "-") == package
    })
}

fn texts(list: Option<&Value>) -> Vec<String> {
    let items = list.and_then(Value::as_array).into_iter().flatten();
    items.filter_map(Value::as_str).map(str::to_owned).collect()
}
