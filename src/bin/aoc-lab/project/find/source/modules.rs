//! Which crate each file of a package is in, and under which path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use syn::{Attribute, Expr, Item, Lit, Meta};

use super::mentions::segments;
use crate::files::walk::tidy;
use crate::project::cargo::Package;

type Files<'a> = BTreeMap<&'a Path, syn::File>;

/// Where a module stands in its package.
#[derive(Clone, Default)]
pub(crate) struct ModulePath {
    /// The number of its target.
    pub(crate) target: Option<usize>,
    /// Whether that target is a binary or an example.
    pub(crate) is_in_a_program: bool,
    /// Its path from the root of that crate.
    pub(crate) names: Vec<String>,
    /// Whether `mod` lines or a macro in the crate's root lead to it, and no `cfg` stands in the way.
    pub(crate) is_certain: bool,
}

impl ModulePath {
    pub(super) fn inner(&self, module: &syn::ItemMod) -> Self {
        Self {
            names: [&self.names[..], &[module.ident.to_string()]].concat(),
            is_certain: self.is_certain && !module.attrs.iter().any(is_cfg),
            ..*self
        }
    }
}

/// The module path of each file. A file that only tests use has none.
pub(super) fn paths(package: &Package, files: &Files) -> BTreeMap<PathBuf, ModulePath> {
    let mut walk = ModuleWalk { package, files, paths: BTreeMap::new() };
    for (number, target) in package.targets.iter().enumerate() {
        let (names, is_in_a_program) = (Vec::new(), package.library().is_none() || number > 0);
        let root = ModulePath { target: Some(number), is_in_a_program, names, is_certain: true };
        walk.enter(&target.file, true, Some(root));
    }
    for &file in files.keys() {
        walk.paths.entry(file.to_owned()).or_insert_with(|| Some(by_folders(package, file, files)));
    }
    walk.paths.into_iter().filter_map(|(file, path)| Some((file, path?))).collect()
}

/// The module path that a file has if a macro writes the usual `mod` lines for it.
fn by_folders(package: &Package, file: &Path, files: &Files) -> ModulePath {
    let target = package.targets_of(file).first().copied();
    let root = target.and_then(|number| package.targets[number].file.parent());
    let inner =
        file.strip_prefix(root.unwrap_or(&package.folder)).unwrap_or(file).with_extension("");
    let mut path = Vec::from_iter(inner.iter().map(|it| it.display().to_string()));
    path.pop_if(|name| name == "mod");
    let root = target.and_then(|number| files.get(&*package.targets[number].file));
    let is_certain =
        root.is_some_and(|root| root.items.iter().any(|it| matches!(it, Item::Macro(_))));
    ModulePath { target, names: path, is_certain, ..ModulePath::default() }
}

struct ModuleWalk<'a> {
    package: &'a Package,
    files: &'a Files<'a>,
    paths: BTreeMap<PathBuf, Option<ModulePath>>,
}

impl ModuleWalk<'_> {
    /// The modules of a file that `owns_folder` lie beside it, and else in a folder of its name.
    fn enter(&mut self, file: &Path, owns_folder: bool, mut module_path: Option<ModulePath>) {
        let (Some(syntax), Some(beside)) = (self.files.get(file), file.parent()) else { return };
        // A file that several crates share is called in the likeliest of them.
        let likeliest = self.package.targets_of(file).first().copied();
        let rank = |path: &Option<ModulePath>| path.as_ref().map(|it| it.target == likeliest);
        if self.paths.get(file).is_some_and(|known| rank(known) >= rank(&module_path)) {
            return;
        }
        if let Some(module_path) = &mut module_path {
            module_path.is_certain &= !syntax.attrs.iter().any(is_cfg);
        }
        self.paths.insert(file.to_owned(), module_path.clone());
        let folder = if owns_folder { beside.to_owned() } else { file.with_extension("") };
        self.follow(&syntax.items, beside, &folder, module_path.as_ref());
    }

    /// A `#[path]` starts at `base`, and other modules are in `folder`.
    fn follow(&mut self, items: &[Item], base: &Path, folder: &Path, outer: Option<&ModulePath>) {
        for item in items {
            let Item::Mod(module) = item else { continue };
            let module_path =
                outer.filter(|_| !is_for_tests(&module.attrs)).map(|it| it.inner(module));
            let stated = stated_path(&module.attrs).map(|path| tidy(&base.join(path)));
            let usual = folder.join(module.ident.to_string());
            match (&module.content, stated) {
                (Some((_, items)), stated) => {
                    let folder = stated.unwrap_or(usual);
                    self.follow(items, &folder, &folder, module_path.as_ref());
                }
                (None, Some(file)) => self.enter(&file, true, module_path),
                (None, None) => {
                    self.enter(&usual.with_extension("rs"), false, module_path.clone());
                    self.enter(&usual.join("mod.rs"), true, module_path);
                }
            }
        }
    }
}

fn stated_path(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|it| it.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

pub(super) fn is_cfg(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
}

/// Besides `#[test]`, there are `#[rstest]`, `#[test_case]` and the like.
pub(crate) fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => list.tokens.to_string() == "test",
        other => segments(other.path()).iter().any(|name| name.contains("test") || name == "bench"),
    })
}
