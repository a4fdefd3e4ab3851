//! Lists the crate's `#[aoc]` functions, and records the compiler's version for `aoc-lab compare`.
//!
//! aoc-runner makes a factory for each function but publishes no list of them. So this follows the
//! `mod` lines from `src/lib.rs`, and writes the list that `src/registry/attributes.rs` includes.

#[path = "src/registry/factory.rs"]
mod factory;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Item, Token};

/// The day, the part and the name of an attribute.
type Found = (u8, u8, Option<String>);

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    println!("cargo::rustc-env=AOC_LAB_COMPILER={}", compiler());

    let mut found = Vec::new();
    if env::var_os("DOCS_RS").is_some() {
        // aoc-runner's macros write beside the source, which docs.rs keeps read-only. They do
        // nothing at all if they take themselves to be running in RLS, the old language server.
        println!("cargo::rustc-env=CARGO=rls");
    } else {
        search_file(Path::new("src/lib.rs"), Path::new("src"), &mut found);
    }
    found.sort();
    let list = format!("[{}]", found.iter().map(entry).collect::<String>());
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join("attributes.rs"), list).expect("OUT_DIR is writable");
}

fn compiler() -> String {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc).arg("--version").output().map(|output| output.stdout);
    let version = String::from_utf8_lossy(output.as_deref().unwrap_or(b"unknown compiler"));
    version.split_whitespace().take(2).collect::<Vec<_>>().join(" ")
}

/// Searches a file whose modules lie in `folder`. One that does not parse is left to the compiler.
fn search_file(file: &Path, folder: &Path, found: &mut Vec<Found>) {
    let source = fs::read_to_string(file).unwrap_or_default();
    // This runs after every edit, so files without anything to find are not parsed.
    let names_module = |line: &str| line.contains("mod ") && line.contains(';');
    if (source.contains("aoc(") || source.lines().any(names_module))
        && let Ok(parsed) = syn::parse_file(&source)
    {
        search(&parsed.items, file.parent().unwrap_or(folder), folder, found);
    }
}

/// Searches items whose modules lie in `folder`, or if they have a `#[path]`, relative to `beside`.
fn search(items: &[Item], beside: &Path, folder: &Path, found: &mut Vec<Found>) {
    let is_conditional = |all: &[Attribute]| all.iter().any(|one| one.path().is_ident("cfg"));
    for item in items {
        match item {
            Item::Fn(function) if !is_conditional(&function.attrs) => {
                found.extend(function.attrs.iter().filter_map(read_attribute));
            }
            Item::Mod(module) if !is_conditional(&module.attrs) => {
                let own = folder.join(module.ident.to_string().trim_start_matches("r#"));
                if let Some((_, items)) = &module.content {
                    search(items, &own, &own, found);
                } else if let Some(path) = module.attrs.iter().find_map(read_path) {
                    let file = beside.join(path);
                    search_file(&file, file.parent().unwrap_or(beside), found);
                } else {
                    search_file(&own.with_extension("rs"), &own, found);
                    search_file(&own.join("mod.rs"), &own, found);
                }
            }
            _ => {}
        }
    }
}

fn read_path(attribute: &Attribute) -> Option<String> {
    let pair =
        attribute.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("path"))?;
    match &pair.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

fn read_attribute(attribute: &Attribute) -> Option<Found> {
    attribute.path().segments.last().filter(|last| last.ident == "aoc")?;
    let words = attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated).ok()?;
    let mut words = words.iter().map(Ident::to_string);
    let day = words.next()?.strip_prefix("day")?.parse().ok()?;
    let part = words.next()?.strip_prefix("part")?.parse().ok()?;
    Some((day, part, words.next()))
}

/// The source of one entry.
fn entry((day, part, name): &Found) -> String {
    let factory = factory::path("crate", *day, *part, name.as_deref());
    let part = if *part == 1 { "Part::One" } else { "Part::Two" };
    let (is_named, name) = (name.is_some(), name.as_deref().unwrap_or("default"));
    format!(
        "Attribute {{ day: {day}, part: {part}, name: {name:?}, is_named: {is_named}, \
         factory: {factory} }},\n"
    )
}
