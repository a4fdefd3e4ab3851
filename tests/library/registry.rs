//! The registry against the `#[aoc]` attributes.

use std::fs;
use std::path::Path;

use aoc_lab::registry::VARIANTS;
use aoc_lab::{Day, Part};

fn attributes_in(path: &Path) -> Vec<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| attributes_in(&entry.unwrap().path())).collect();
    }
    let source = String::from_utf8_lossy(&fs::read(path).unwrap()).replace(' ', "");
    source.lines().filter(|line| line.starts_with("#[aoc(")).map(str::to_owned).collect()
}

#[test]
fn registry_and_attributes_list_the_same_variants() {
    let mut registered = Vec::new();
    for &day in Day::ALL {
        for &part in Part::BOTH {
            let variants: Vec<_> = VARIANTS.iter().filter(|v| v.solves(day, part)).collect();
            assert_eq!(variants.iter().filter(|v| v.is_tuned()).count(), 1, "{day} {part}");
            let (day, part) = (day.number(), part.number());
            registered.extend(
                variants.iter().map(|v| format!("#[aoc(day{day},part{part},{})]", v.name())),
            );
        }
    }
    let mut attributes = attributes_in(Path::new("src"));
    attributes.sort();
    registered.sort();
    assert_eq!(attributes, registered, "left: the attributes; right: src/registry/mod.rs");
}
