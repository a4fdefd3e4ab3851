//! One input: where it is, and reading it.

use std::io;
use std::path::{Path, PathBuf};

use aoc_lab::for_the_lab::Impostor;

use super::{answers, names};
use crate::calendar::Calendar;
use crate::registry::Input;
use crate::scope::Scope;
use crate::text::shown;
use crate::{Day, Error, Recipe, input};

/// Where an input comes from. It is read only when its turn comes, so many take little memory.
pub(crate) enum Source {
    Named(PathBuf),
    /// A file in a folder, and the day that it looks like.
    Found(PathBuf, u8),
    /// A project's own input of a day.
    Default(PathBuf, u8),
    /// A project's own example of a day.
    Example(PathBuf, u8),
    Stdin,
    Generated(Recipe),
    /// A folder that gave no inputs, and why.
    Refused(PathBuf, String),
}

/// An input whose day is known.
pub(crate) struct Loaded {
    pub(crate) day: u8,
    pub(crate) text: String,
    /// If the day is one of our puzzles: that puzzle, and what the text parses to.
    pub(crate) parsed: Option<(Day, Input)>,
}

impl Source {
    /// The file at `path`, or standard input for `-`.
    pub(crate) fn at(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::Named(path.to_owned()) }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Named(path)
            | Self::Found(path, _)
            | Self::Default(path, _)
            | Self::Example(path, _)
            | Self::Refused(path, _) => Some(path),
            Self::Stdin | Self::Generated(_) => None,
        }
    }

    /// The name as it is, not yet fit to print.
    pub(crate) fn name(&self) -> String {
        match (self, self.path()) {
            (_, Some(path)) => path.display().to_string(),
            (Self::Generated(Recipe { shape, seed, .. }), _) => {
                format!("generated ({shape}, seed {seed})")
            }
            _ => "standard input".to_owned(),
        }
    }

    /// Whether only its content says that it is an input, so that it may well be something else.
    pub(crate) fn is_guessed(&self) -> bool {
        matches!(self, Self::Found(path, _) if !names::is_text(path))
    }

    /// Whether the file's own name, and not just its folder's, is that of an example.
    pub(crate) fn is_named_as_example(&self) -> bool {
        let name = self.path().and_then(Path::file_name);
        name.is_some_and(|name| names::is_example(name.as_ref()))
    }

    /// Reads the input, tells its day, and if that is one of our puzzles, parses it.
    pub(crate) fn load(&self, scope: &Scope, calendar: &Calendar) -> Result<Loaded, String> {
        let text = self.read().map_err(|error| error.explained())?;
        let day = self.day(&text, scope, calendar)?;
        let Some(puzzle) = calendar.puzzle(day) else {
            return match Impostor::of(&text) {
                Some(impostor) => Err(impostor.remedy()),
                None => Ok(Loaded { day, text, parsed: None }),
            };
        };
        match scope.settings.parse(puzzle, &text, scope.level) {
            Ok(input) => Ok(Loaded { day, text, parsed: Some((puzzle, input)) }),
            Err(error) => Err(self.refusal(error, &text, calendar)),
        }
    }

    fn read(&self) -> Result<String, Error> {
        match (self, self.path()) {
            (Self::Generated(recipe), _) => recipe.generate(),
            (Self::Refused(_, reason), _) => Err(Error::Refused(reason.clone())),
            (_, Some(path)) => super::read_file(path),
            (_, None) => input::read(io::stdin().lock()),
        }
    }

    fn day(&self, text: &str, scope: &Scope, calendar: &Calendar) -> Result<u8, String> {
        match self {
            Self::Found(_, day) | Self::Default(_, day) | Self::Example(_, day) => return Ok(*day),
            Self::Generated(recipe) => return Ok(recipe.day.number()),
            _ => {}
        }
        let Some(days) = &scope.days else { return self.guess_day(text, calendar) };
        let option = &days.option;
        match days.only() {
            Some(day) if days.are_named() => Ok(day),
            Some(day) => match input::detect(text) {
                Ok(seen) if seen.number() != day => Err(format!(
                    "{option} belongs to day {day}, but this looks like {seen}'s input; \
                     drop {option}"
                )),
                _ => Ok(day),
            },
            None => match self.guess_day(text, calendar)? {
                day if scope.wants_day(day) => Ok(day),
                day => Err(format!("this is day {day}'s input, but {option} leaves that day out")),
            },
        }
    }

    fn guess_day(&self, text: &str, calendar: &Calendar) -> Result<u8, String> {
        let seen = input::detect(text);
        let has_other_days = calendar.days.iter().any(|&day| calendar.puzzle(day).is_none());
        let by_name = || names::day_of(self.path(), Day::clearly_of(text), calendar);
        let by_content = || names::day_of(None, seen.clone().ok(), calendar);
        has_other_days.then(by_name).flatten().or_else(by_content).ok_or_else(|| {
            let advice = "to run it as another day, pass --day N or put dayN in its name";
            match seen {
                Ok(seen) => format!(
                    "this looks like the input of {} {seen}, which the crate does not solve; \
                     {advice}",
                    seen.year()
                ),
                Err(error) if has_other_days => {
                    format!("{}; {advice}", self.refusal(error, text, calendar))
                }
                Err(error) => self.refusal(error, text, calendar),
            }
        })
    }

    /// The message of `error`, with any remedy that the file's name or the command line can offer.
    fn refusal(&self, error: Error, text: &str, calendar: &Calendar) -> String {
        let Error::Input { line, command_advice: None, .. } = error else {
            return error.explained();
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
        let named = self
            .path()
            .filter(|_| is_other_puzzle)
            .and_then(|path| names::puzzle_in(path, calendar));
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
