//! Finding the inputs of a command, and loading them.

pub(super) mod answers;
mod folders;
mod names;
mod source;

use std::path::PathBuf;

use folders::Search;
pub(super) use source::{Loaded, Origin, Source};

use super::console::{Console, Stop, shown};
use super::lineup::Lineup;
use super::plan::Plan;
use crate::Recipe;
use crate::text::listed;

/// The inputs at `paths`, or without any the default input of each day.
pub(super) fn gather(
    paths: &[PathBuf],
    is_recursive: bool,
    plan: &Plan,
    lineup: &Lineup,
    console: &mut Console,
) -> Result<Vec<Source>, Stop> {
    if paths.is_empty() {
        return defaults(plan, lineup, console);
    }
    let mut search = Search::new(plan, lineup);
    let mut sources = Vec::new();
    for path in paths {
        if path.is_dir() {
            sources.extend(search.folder(path, is_recursive));
        } else {
            sources.push(Source::at(path));
        }
    }
    match (search.passed_over(), &plan.claim) {
        (Some(others), Some(claim)) if sources.is_empty() => {
            return Err(Stop::Refused(format!(
                "found no input of day {}, only {others}",
                claim.day
            )));
        }
        (Some(others), _) => console.note(format_args!("passed over {others}")),
        (None, _) => {}
    }
    Ok(sources)
}

fn defaults(plan: &Plan, lineup: &Lineup, console: &mut Console) -> Result<Vec<Source>, Stop> {
    let (mut sources, mut missing) = (Vec::new(), Vec::new());
    for day in lineup.days().into_iter().filter(|&day| plan.wants_day(day)) {
        match default_of(day, lineup) {
            Some(source) => sources.push(source),
            None if lineup.has_chosen(day) => missing.push(day),
            None => {}
        }
    }
    let Some(&first) = missing.first() else { return Ok(sources) };
    let days =
        format!("day{} {}", if missing.len() > 1 { "s" } else { "" }, listed(&missing, "and"));
    let lack = format!("no input such as {}", shown(lineup.default_input(first)));
    console.note(format_args!("passed over {days}: {lack}"));
    if sources.is_empty() {
        let can_generate = missing.iter().any(|&day| lineup.puzzle(day).is_some());
        let other_way = if can_generate { ", or use `check --random`" } else { "" };
        return Err(Stop::Refused(format!(
            "there is no input to run; save one there or name one{other_way}"
        )));
    }
    Ok(sources)
}

/// cargo-aoc's file for a day, or for our own variants of our puzzles a generated sample.
pub(super) fn default_of(day: u8, lineup: &Lineup) -> Option<Source> {
    let path = lineup.default_input(day);
    if path.exists() {
        return Some(Source::new(Origin::Default(path, day)));
    }
    let puzzle = lineup.puzzle(day).filter(|_| lineup.foreign.is_none())?;
    let recipe =
        if lineup.has_plain(day) { Recipe::realistic(puzzle, 0) } else { Recipe::new(puzzle, 0) };
    Some(Source::new(Origin::Generated(recipe)))
}
