//! Which inputs a command runs: those that it names, the project's own, or generated ones.

use super::args::Inputs;
use crate::files::{self, Source};
use crate::progress::Progress;
use crate::project::Variants;
use crate::scope::Scope;
use crate::text::{listed, quoted, shown};
use crate::{Day, Error, Recipe};

/// The inputs that are named, or without any the default ones of each day.
pub(super) fn gather(
    args: &Inputs,
    scope: &Scope,
    variants: &Variants,
    progress: &dyn Progress,
) -> Result<Vec<Source>, Error> {
    let calendar = &variants.calendar;
    if !args.paths.is_empty() {
        return files::gather(&args.paths, args.recursive, scope, calendar, progress);
    }
    let (mut sources, mut missing) = (Vec::new(), Vec::new());
    for &day in calendar.days.iter().filter(|&&day| scope.wants_day(day)) {
        let of_day = defaults(day, variants);
        if of_day.is_empty() && variants.chosen(day).next().is_some() {
            missing.push(day);
        }
        sources.extend(of_day);
    }
    let Some(&first) = missing.first() else { return Ok(sources) };
    let days =
        format!("day{} {}", if missing.len() > 1 { "s" } else { "" }, listed(&missing, "and"));
    let path = shown(variants.home.usual_path(first, calendar));
    progress.note(&format!("passed over {days}: no input such as {path}"));
    if sources.is_empty() {
        let can_generate = missing.iter().any(|&day| calendar.puzzle(day).is_some());
        let other_way = if can_generate { ", or use `check --random`" } else { "" };
        let advice = format!("save one there or name one{other_way}");
        return Err(Error::Refused(format!("there is no input to run; {advice}")));
    }
    Ok(sources)
}

/// The project's inputs of a day, or for our own variants of our puzzles a generated sample.
pub(super) fn defaults(day: u8, variants: &Variants) -> Vec<Source> {
    let mut sources = variants.home.inputs(day, &variants.calendar);
    if let Some(puzzle) = Day::numbered(day).filter(|_| sources.is_empty() && variants.are_own()) {
        let recipe = if has_plain(puzzle, variants) { Recipe::realistic } else { Recipe::new };
        sources.push(Source::Generated(recipe(puzzle, 0)));
    }
    sources
}

/// Whether a plain variant of the day is chosen, which may rely on what real inputs do.
fn has_plain(day: Day, variants: &Variants) -> bool {
    variants.chosen(day.number()).any(|(_, _, row)| row.is_none())
}

/// For each of our puzzles, an input with each of `seeds`, of each shape in turn or of one `shape`.
pub(super) fn random(
    seeds: impl Iterator<Item = u64> + Clone,
    shape: Option<&str>,
    scope: &Scope,
    variants: &Variants,
) -> Result<Vec<Source>, Error> {
    if let Some(flag) = scope.arguments.last().filter(|_| scope.settings.room.is_some()) {
        let reason = "whose inputs say how to read them";
        return Err(Error::Refused(format!(
            "{} cannot be used with --random, {reason}",
            shown(flag)
        )));
    }
    let days = variants.calendar.days.iter().filter(|&&day| variants.chosen(day).next().is_some());
    let puzzles: Vec<Day> = days.filter_map(|&day| variants.calendar.puzzle(day)).collect();
    if puzzles.is_empty() {
        let known = listed(Day::ALL.iter().map(|day| format!("{} {day}", day.year())), "and");
        return Err(Error::Refused(format!("--random can make inputs only for {known}")));
    }
    let mut sources = Vec::new();
    for &day in &puzzles {
        let mut shapes = Recipe::shapes(day);
        shapes.retain(|name| shape.is_none_or(|wanted| wanted == *name));
        if has_plain(day, variants) {
            // The realistic shape comes first, so that even a short run has it.
            shapes.sort_by_key(|shape| *shape != Recipe::realistic(day, 0).shape);
        }
        sources.extend(seeds.clone().zip(shapes.into_iter().cycle()).map(|(seed, shape)| {
            Source::Generated(Recipe { shape: shape.to_owned(), ..Recipe::new(day, seed) })
        }));
    }
    if let Some(shape) = shape.filter(|_| sources.is_empty()) {
        let known =
            puzzles.iter().map(|&day| format!("{day} has {}", Recipe::shapes(day).join(", ")));
        let known = known.collect::<Vec<_>>().join("; ");
        return Err(Error::Refused(format!("there is no shape {}; {known}", quoted(shape))));
    }
    Ok(sources)
}
