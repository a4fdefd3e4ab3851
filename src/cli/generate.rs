//! `aoc-lab generate`.

use super::Stop;
use super::args::Generate;
use super::console::Console;
use super::plan::Claim;
use crate::{Day, Recipe};

pub(super) fn run(args: Generate, console: &mut Console) -> Result<(), Stop> {
    let Generate { day, seed, shape, count, longest, size, picture_at } = args;
    Claim::extend(
        Some(Claim::of_day(day)),
        &[
            (longest.is_some(), "--longest", Day::Rope),
            (size.is_some(), "--size", Day::Robots),
            (picture_at.is_some(), "--picture-at", Day::Robots),
        ],
    )?;
    let recipe = Recipe { day, seed, shape, count, longest, room: size, second: picture_at };
    Ok(console.out.write_all(recipe.generate()?.as_bytes())?)
}

/// The end of `--help`: the shapes, and examples.
pub(super) fn help() -> String {
    let mut help = "Shapes:\n".to_owned();
    for &day in Day::ALL {
        let lines: Vec<String> =
            Recipe::shapes(day).chunks(7).map(|names| names.join(", ")).collect();
        help += &format!("  {:8}{}\n", day.to_string(), lines.join(",\n          "));
    }
    help + "
Examples:
  aoc-lab generate --day 14 --seed 7 --picture-at 2024
  aoc-lab generate --day 9 --count 1000000 | aoc-lab solve -"
}
