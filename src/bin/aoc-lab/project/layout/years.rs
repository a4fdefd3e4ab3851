//! Which year of a project runs. Two years never run together, since their days are other puzzles.

use std::collections::BTreeSet;
use std::path::Path;

use crate::calendar::year_in;
use crate::progress::Progress;
use crate::project::cargo::{Config, Package};
use crate::project::copy::tree::Tree;
use crate::text::listed;

/// Among them, `None` is the year of whatever states none.
pub(super) type Years = BTreeSet<Option<u16>>;

/// The year that a package gives itself.
pub(super) fn stated_by(package: &Package, tree: &Tree) -> Option<u16> {
    if package.uses_cargo_aoc {
        let library = tree.text(&package.library()?.file)?;
        return year_in(library.rsplit_once("aoc_lib!")?.1);
    }
    let variables = Config::of(&package.folder).variables();
    let configured = variables.iter().find(|(name, _)| name == "AOC_YEAR");
    configured.and_then(|(_, year)| year_in(&year.to_string_lossy())).or(year_in(&package.name))
}

/// The year in the name of a project's folder, or of the one above it.
pub(super) fn of_folder(folder: &Path) -> Option<u16> {
    folder.ancestors().take(2).find_map(|it| year_in(&it.file_name()?.to_string_lossy()))
}

/// The year that is `asked` for, or else the latest that has something to run. The `idle` years
/// have only what is passed over.
pub(super) fn choose(
    asked: Option<u16>,
    running: &Years,
    idle: &Years,
    progress: &dyn Progress,
) -> Result<Option<u16>, String> {
    let all = running | idle;
    if let Some(year) = asked {
        return match (all.contains(&asked), all.contains(&None)) {
            (true, _) => Ok(asked),
            (false, has_unnamed) if has_unnamed || all.is_empty() => Ok(None),
            _ => Err(format!("it has nothing of {year}, only of {}", in_words(&all))),
        };
    }
    let rivals = if running.is_empty() { idle } else { running };
    let latest = rivals.last().copied().flatten();
    let later = Years::from_iter(idle.iter().copied().filter(|&year| year > latest));
    let chosen = latest.map_or("the days that name no year".to_owned(), |it| it.to_string());
    let mut reasons = Vec::new();
    reasons.extend((rivals.len() > 1).then(|| format!("the latest of {}", in_words(rivals))));
    reasons.extend((!later.is_empty()).then(|| format!("as nothing of {} fits", in_words(&later))));
    if !reasons.is_empty() {
        progress.note(&format!("chose {chosen}, {}; --year chooses another", reasons.join(", ")));
    }
    Ok(latest)
}

fn in_words(years: &Years) -> String {
    let name = |year: &Option<u16>| year.map_or("one unnamed".to_owned(), |it| it.to_string());
    listed(years.iter().map(name), "and")
}
