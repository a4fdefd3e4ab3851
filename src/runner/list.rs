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

impl Listed {
    /// The name that aoc-runner gives to the variant's factory.
    pub(super) fn function(&self) -> String {
        let name = self.name.as_ref().map(|name| format!("_{}", name.to_lowercase()));
        format!("day{}_part{}{}", self.day, self.part, name.unwrap_or_default())
    }
}

/// The worker's `main.rs`, which serves the variant that its argument names.
pub(super) fn main_source(list: &List) -> String {
    let arm = |listed: &Listed| {
        let (Listed { day, part, name }, function) = (listed, listed.function());
        let capitals = name.as_deref().unwrap_or_default().to_uppercase();
        let factory = format!("<puzzles::Factory as puzzles::Day{day}Part{part}{capitals}>");
        format!("        Some({function:?}) => {factory}::{function},\n")
    };
    let arms: String = list.parts.iter().map(arm).collect();
    format!(
        "#![allow(warnings)]
mod clock;
mod worker;

fn main() {{
    let factory: worker::Factory = match std::env::args().nth(1).as_deref() {{
{arms}        _ => std::process::exit(2),
    }};
    worker::serve(&worker::Plain(factory));
}}
"
    )
}
