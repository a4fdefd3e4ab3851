//! Every `#[aoc]` function of this crate, as `build.rs` finds them. This is public only so that the
//! benchmarks and tests can reach it.

use std::error::Error;

pub use aoc_runner::ArcStr;
use aoc_runner::Runner;

use super::{VARIANTS, Variant};
use crate::{Day, Part};

/// What aoc-runner makes of a function: this runs its generator, and returns what runs its solver.
pub type Factory = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// One `#[aoc]` function.
pub struct Attribute {
    pub day: u8,
    pub part: Part,
    /// The name in the attribute, or `default` where it has none.
    pub name: &'static str,
    /// Whether the attribute has a name, which may be `default` too.
    pub is_named: bool,
    pub factory: Factory,
}

/// Sorted by day, part and name.
pub static ATTRIBUTES: &[Attribute] = &include!(concat!(env!("OUT_DIR"), "/attributes.rs"));

/// The year under which cargo-aoc files all days of this crate.
pub const YEAR: u16 = 2024;

impl Attribute {
    /// The function's row in the registry. Without one it is a *plain* variant.
    pub fn row(&self) -> Option<&'static Variant> {
        let day = *Day::ALL.iter().find(|day| day.number() == self.day)?;
        VARIANTS.iter().find(|row| row.solves(day, self.part) && row.name() == self.name)
    }
}
