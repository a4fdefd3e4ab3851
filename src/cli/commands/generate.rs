//! `aoc-lab generate`.

use std::io::Write;

use crate::Recipe;
use crate::cli::args::Generate;
use crate::cli::console::{Console, Stop};
use crate::cli::plan::Claim;

pub(super) fn run(args: Generate, console: &mut Console) -> Result<(), Stop> {
    let Generate { day, seed, shape, count, flags } = args;
    Claim::of(Some(day.number()), flags.names())?;
    let recipe = flags.applied_to(Recipe { shape, count, ..Recipe::new(day, seed) });
    Ok(console.out.write_all(recipe.generate()?.as_bytes())?)
}
