//! Which crate each file of a package is in, and under which path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use syn::{Attribute, Expr, Item, Lit, Meta};

use crate::project::copy::tree::tidy;
use crate::project::package::Package;

/// Where a module stands in its package.
#[derive(Clone, Default)]
pub(crate) struct Seat {
    /// The number of its target.
    pub(crate) target: Option<usize>,
    /// Its path from the root of that crate.
    pub(crate) path: Vec<String>,
    /// Whether `mod` lines lead to it, and no `cfg` stands in the way.
    pub(crate) is_certain: bool,
}

impl Seat {
    pub(super) fn inner(&self, module: &syn::ItemMod) -> Self {
        Self {
            target: self.target,
            path: [&self.path[..], &[module.ident.to_string()]].concat(),
            is_certain: self.is_certain && !has_cfg(&module.attrs),
        }
    }
}

/// The seat of each file. A file that only tests use has none.
pub(super) fn seats(
    package: &Package,
    files: &BTreeMap<&Path, syn::File>,
) -> BTreeMap<PathBuf, Seat> {
    let mut walk = ModuleWalk { package, files, seats: BTreeMap::new() };
    for (number, target) in package.targets.iter().enumerate() {
        let root = Seat { target: Some(number), path: Vec::new(), is_certain: true };
        walk.enter(&target.file, true, Some(root));
    }
    let seat = |&file: &&Path| {
        let seat = walk.seats.remove(file).unwrap_or_else(|| Some(by_folders(package, file)));
        Some((file.to_owned(), seat?))
    };
    files.keys().filter_map(seat).collect()
}

/// The seat that a file has if a macro writes the usual `mod` lines for it.
fn by_folders(package: &Package, file: &Path) -> Seat {
    let target = package.targets_of(file).first().copied();
    let root = target.and_then(|number| package.targets[number].file.parent());
    let inner = file.strip_prefix(root.unwrap_or(&package.folder)).unwrap_or(file);
    let mut path =
        Vec::from_iter(inner.with_extension("").iter().map(|it| it.display().to_string()));
    path.pop_if(|name| name == "mod");
    Seat { target, path, is_certain: false }
}

struct ModuleWalk<'a> {
    package: &'a Package,
    files: &'a BTreeMap<&'a Path, syn::File>,
    seats: BTreeMap<PathBuf, Option<Seat>>,
}

impl ModuleWalk<'_> {
    /// The modules of a file that `owns_folder` lie beside it, and else in a folder of its name.
    fn enter(&mut self, file: &Path, owns_folder: bool, mut seat: Option<Seat>) {
        let (Some(syntax), Some(beside)) = (self.files.get(file), file.parent()) else { return };
        // A file that several crates share is called in the likeliest of them.
        let likeliest = self.package.targets_of(file).first().copied();
        let is_better = |known: &Option<Seat>| match (known, &seat) {
            (Some(known), Some(seat)) => known.target != likeliest && seat.target == likeliest,
            (known, seat) => known.is_none() && seat.is_some(),
        };
        if !self.seats.get(file).is_none_or(is_better) {
            return;
        }
        if let Some(seat) = &mut seat {
            seat.is_certain &= !has_cfg(&syntax.attrs);
        }
        self.seats.insert(file.to_owned(), seat.clone());
        let folder = if owns_folder { beside.to_owned() } else { file.with_extension("") };
        self.follow(&syntax.items, beside, &folder, seat.as_ref());
    }

    /// A `#[path]` starts at `base`, and other modules are in `folder`.
    fn follow(&mut self, items: &[Item], base: &Path, folder: &Path, outer: Option<&Seat>) {
        for item in items {
            let Item::Mod(module) = item else { continue };
            let seat = outer.filter(|_| !is_for_tests(&module.attrs)).map(|it| it.inner(module));
            let stated = stated_path(&module.attrs).map(|path| tidy(&base.join(path)));
            let usual = folder.join(module.ident.to_string());
            match (&module.content, stated) {
                (Some((_, items)), stated) => {
                    let folder = stated.unwrap_or(usual);
                    self.follow(items, &folder, &folder, seat.as_ref());
                }
                (None, Some(file)) => self.enter(&file, true, seat),
                (None, None) => {
                    self.enter(&usual.with_extension("rs"), false, seat.clone());
                    self.enter(&usual.join("mod.rs"), true, seat);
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

fn has_cfg(attributes: &[Attribute]) -> bool {
    attributes.iter().any(is_cfg)
}

pub(super) fn is_cfg(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
}

/// Besides `#[test]`, there are `#[rstest]`, `#[test_case]` and the like.
pub(crate) fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => list.tokens.to_string() == "test",
        other => {
            other.path().segments.iter().any(|segment| {
                segment.ident.to_string().contains("test") || segment.ident == "bench"
            })
        }
    })
}
