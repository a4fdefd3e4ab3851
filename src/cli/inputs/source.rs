//! One input: where it is, and reading it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{answers, names};
use crate::cli::console::{explained, shown};
use crate::cli::lineup::Lineup;
use crate::cli::plan::Plan;
use crate::input::impostors::Impostor;
use crate::registry::Input;
use crate::{Day, Error, Recipe, input};

/// Where an input comes from.
pub(in crate::cli) enum Origin {
    Named(PathBuf),
    /// A file in a folder, and the day that it looks like.
    Found(PathBuf, u8),
    /// cargo-aoc's file for a day.
    Default(PathBuf, u8),
    Stdin,
    Generated(Recipe),
    /// A folder that gave no inputs, and why.
    Refused(PathBuf, String),
}

/// An input. Its text is read anew whenever it is needed, so that many inputs take little memory.
pub(in crate::cli) struct Source {
    pub(in crate::cli) origin: Origin,
    /// The text of a pipe, which can be read only once.
    kept: OnceCell<String>,
}

/// An input whose day is known.
pub(in crate::cli) struct Loaded<'a> {
    pub(in crate::cli) day: u8,
    pub(in crate::cli) text: Cow<'a, str>,
    /// If the day is one of our puzzles: that puzzle, and what the text parses to.
    pub(in crate::cli) parsed: Option<(Day, Input)>,
}

impl Source {
    pub(in crate::cli) fn new(origin: Origin) -> Self {
        Self { origin, kept: OnceCell::new() }
    }

    /// The file at `path`, or standard input for `-`.
    pub(in crate::cli) fn at(path: &Path) -> Self {
        Self::new(if path == Path::new("-") {
            Origin::Stdin
        } else {
            Origin::Named(path.to_owned())
        })
    }

    pub(in crate::cli) fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Named(path)
            | Origin::Found(path, _)
            | Origin::Default(path, _)
            | Origin::Refused(path, _) => Some(path),
            Origin::Stdin | Origin::Generated(_) => None,
        }
    }

    /// The name as it is, for JSON.
    pub(in crate::cli) fn raw_name(&self) -> String {
        match (&self.origin, self.path()) {
            (_, Some(path)) => path.display().to_string(),
            (Origin::Generated(Recipe { shape, seed, .. }), _) => {
                format!("generated ({shape}, seed {seed})")
            }
            _ => "standard input".to_owned(),
        }
    }

    pub(in crate::cli) fn name(&self) -> String {
        shown(self.raw_name())
    }

    /// Its shape, if it is generated and that shape goes beyond what real inputs do.
    pub(in crate::cli) fn unrealistic_shape(&self) -> Option<&str> {
        let Origin::Generated(recipe) = &self.origin else { return None };
        (recipe.shape != Recipe::realistic(recipe.day, 0).shape).then_some(&recipe.shape)
    }

    /// Whether only its content says that it is an input, so that it may well be something else.
    pub(in crate::cli) fn is_guessed(&self) -> bool {
        matches!(&self.origin, Origin::Found(path, _) if !names::is_text(path))
    }

    pub(in crate::cli) fn text(&self) -> Result<Cow<'_, str>, Error> {
        if let Some(text) = self.kept.get() {
            return Ok(Cow::Borrowed(text));
        }
        let keep = |text| Cow::Borrowed(self.kept.get_or_init(|| text).as_str());
        match (&self.origin, self.path()) {
            (Origin::Generated(recipe), _) => recipe.generate().map(Cow::Owned),
            (Origin::Refused(_, reason), _) => Err(Error::Refused(reason.clone())),
            (_, Some(path)) if path.is_file() => read(path).map(Cow::Owned),
            (_, Some(path)) => read(path).map(keep),
            (_, None) => input::read(io::stdin().lock()).map(keep),
        }
    }

    /// Reads the input, tells its day, and if that is one of our puzzles, parses it.
    pub(in crate::cli) fn load(&self, plan: &Plan, lineup: &Lineup) -> Result<Loaded<'_>, String> {
        let text = self.text().map_err(|error| explained(&error))?;
        let day = self.day(&text, plan, lineup)?;
        let parse =
            |puzzle| plan.settings.parse(puzzle, &text, plan.level).map(|input| (puzzle, input));
        let parsed = lineup
            .puzzle(day)
            .map(parse)
            .transpose()
            .map_err(|error| self.refusal(error, &text, lineup))?;
        Ok(Loaded { day, text, parsed })
    }

    fn day(&self, text: &str, plan: &Plan, lineup: &Lineup) -> Result<u8, String> {
        let seen = match (&self.origin, &plan.claim) {
            (Origin::Found(_, day) | Origin::Default(_, day), _) => return Ok(*day),
            (Origin::Generated(recipe), _) => return Ok(recipe.day.number()),
            (_, Some(claim)) if claim.is_named() => return Ok(claim.day),
            _ => input::detect(text),
        };
        if let Some(claim) = &plan.claim {
            let (day, option) = (claim.day, &claim.option);
            return match seen {
                Ok(seen) if seen.number() != day => Err(format!(
                    "{option} belongs to day {day}, but this looks like {seen}'s input; \
                     drop {option}"
                )),
                _ => Ok(day),
            };
        }

        let has_other_days = lineup.days().into_iter().any(|day| lineup.puzzle(day).is_none());
        let by_name = || names::day_of(self.path(), Day::clearly_of(text), lineup);
        let by_content = || names::day_of(None, seen.clone().ok(), lineup);
        has_other_days.then(by_name).flatten().or_else(by_content).ok_or_else(|| {
            let advice = "to run it as another day, pass --day N or put dayN in its name";
            match seen {
                Ok(seen) => format!(
                    "this looks like the input of {} {seen}, which the crate does not solve; \
                     {advice}",
                    seen.year()
                ),
                Err(error) if has_other_days => {
                    format!("{}; {advice}", self.refusal(error, text, lineup))
                }
                Err(error) => self.refusal(error, text, lineup),
            }
        })
    }

    /// The message of `error`, with any remedy that the file's name or the command line can offer.
    fn refusal(&self, error: Error, text: &str, lineup: &Lineup) -> String {
        let Error::Input { line, command_advice: None, .. } = error else {
            return explained(&error);
        };
        if Day::clearly_of(text).is_some() {
            if !answers::is_answer_line(text, line) {
                return error.to_string();
            }
            let file = self
                .path()
                .map_or("NAME.answers".to_owned(), |path| shown(path.with_extension("answers")));
            return format!("{error}; if that is an answer, move it to {file}");
        }
        let is_other_puzzle = !text.trim().is_empty() && Impostor::of(text).is_none();
        let named =
            self.path().filter(|_| is_other_puzzle).and_then(|path| names::puzzle_in(path, lineup));
        match named {
            Some(puzzle) => format!(
                "{error}; {puzzle} here means that of {}, so for another year's puzzle, \
                 run your own solvers with --crate PATH",
                puzzle.year()
            ),
            None => error.to_string(),
        }
    }
}

pub(super) fn read(path: &Path) -> Result<String, Error> {
    input::read(
        File::open(path).map_err(|cause| Error::Refused(format!("cannot open it: {cause}")))?,
    )
}
