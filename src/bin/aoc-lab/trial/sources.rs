//! Which inputs a command runs: those that it names, the project's own, or generated ones.

use std::path::PathBuf;

use crate::files::{self, Source};
use crate::lab::Purpose;
use crate::lineup::Variants;
use crate::progress::Progress;
use crate::scope::Scope;
use crate::text::{days_in_words, listed, quoted, shown};
use crate::{Day, Error, Recipe};

/// The inputs that are named, or without any the default ones of each day. If answers are to be
/// judged, those include the examples.
pub(crate) fn gather(
    paths: &[PathBuf],
    is_recursive: bool,
    purpose: Purpose,
    scope: &Scope,
    variants: &Variants,
    progress: &dyn Progress,
) -> Result<Vec<Source>, Error> {
    let calendar = &variants.calendar;
    if !paths.is_empty() {
        return files::gather(paths, is_recursive, scope, calendar, progress);
    }
    variants.tell_of_inputs_without_code(scope, progress);
    let mut sources = Vec::new();
    let mut missing = Vec::new();
    let mut empty = Vec::new();
    for &day in calendar.days.iter().filter(|&&day| scope.wants_day(day)) {
        let input = default(day, variants);
        if variants.chosen(day).next().is_some() {
            match (&input, variants.home.empty_input(day, calendar)) {
                (None, Some(path)) => empty.push((day, path)),
                (None, None) => missing.push(day),
                (Some(_), _) => {
                    variants.home.choice(day, calendar).iter().for_each(|it| progress.note(it))
                }
            }
            if purpose == Purpose::Check && scope.flag.is_none() {
                sources.extend(variants.home.examples(day, calendar));
            }
        }
        sources.extend(input);
    }
    if let [(_, path), others @ ..] = &empty[..] {
        let days = days_in_words(empty.iter().map(|(day, _)| day));
        let others = if others.is_empty() { "" } else { ", and so are the others" };
        progress.note(&format!("found no input for {days}: {} is empty{others}", shown(path)));
    }
    if let Some(&first) = missing.first() {
        let path = shown(variants.home.usual_path(first, calendar));
        progress.note(&format!("found no input for {}, such as {path}", days_in_words(&missing)));
    }
    if sources.is_empty() && !(missing.is_empty() && empty.is_empty()) {
        let can_generate = missing.iter().any(|&day| calendar.puzzle(day).is_some());
        let other_way = if can_generate { ", or use `check --random`" } else { "" };
        let advice = format!("save one there or name one{other_way}");
        return Err(Error::Refused(format!("there is no input to run; {advice}")));
    }
    Ok(sources)
}

/// The project's input of a day, or for our own variants of our puzzles a generated sample.
pub(crate) fn default(day: u8, variants: &Variants) -> Option<Source> {
    variants.home.input(day, &variants.calendar).or_else(|| {
        let puzzle = Day::numbered(day).filter(|_| variants.are_own())?;
        let recipe = if has_plain(puzzle, variants) { Recipe::realistic } else { Recipe::new };
        Some(Source::Generated(recipe(puzzle, 0)))
    })
}

/// Whether a plain variant of the day is chosen, which may rely on what real inputs do.
fn has_plain(day: Day, variants: &Variants) -> bool {
    variants.chosen(day.number()).any(|(_, _, row)| row.is_none())
}

/// For each of our puzzles, an input with each of `seeds`, of each shape in turn or of one `shape`.
pub(crate) fn random(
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
        // The realistic shape comes first, so that even a short run has it.
        shapes.sort_by_key(|shape| *shape != Recipe::realistic(day, 0).shape);
        sources.extend(seeds.clone().zip(shapes.into_iter().cycle()).map(|(seed, shape)| {
            let mut recipe = Recipe::new(day, seed);
            recipe.shape = shape.to_owned();
            Source::Generated(recipe)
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
