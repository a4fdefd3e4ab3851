//! The list of a crate's variants that aoc-runner writes, and the `main.rs` that calls them.

use serde::Deserialize;

/// Where aoc-runner lists a crate's variants, from the crate's folder.
pub(super) const LIST: &str = "target/aoc/completed.json";

/// The content of [`LIST`].
#[derive(Default, Deserialize)]
pub(super) struct List {
    pub(super) year: u16,
    pub(super) parts: Vec<Listed>,
}

#[derive(Deserialize)]
pub(super) struct Listed {
    pub(super) day: u8,
    pub(super) part: u8,
    pub(super) name: Option<String>,
}

/// The worker's `main.rs`, which serves the variant whose number is its argument.
pub(super) fn main_source(list: &List) -> String {
    let path =
        |one: &Listed| super::factory::path("puzzles", one.day, one.part, one.name.as_deref());
    let factories: Vec<String> = list.parts.iter().map(path).collect();
    format!(
        "#![allow(warnings)]
mod attribute;
mod child;

fn main() {{
    let factories: &[attribute::Factory] = &[{}];
    let number: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    child::serve(&attribute::Attribute(factories[number]));
}}
",
        factories.join(", ")
    )
}
