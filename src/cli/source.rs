//! Finding inputs, and loading them with their known answers.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::plan::{Claim, Plan};
use crate::input::{self, Lines};
use crate::registry::Input;
use crate::text::escaped;
use crate::{Answer, Day, Error, Level, Limit, Recipe};

/// The most characters of a name that a message or table repeats.
const LONGEST_NAME: usize = 160;

/// Where an input comes from.
#[derive(Clone)]
pub(super) enum Source {
    Named(PathBuf),
    /// A file found in a folder, to be passed over if it is of a day that was not asked for.
    Found(PathBuf),
    /// cargo-aoc's file for a day.
    Default(PathBuf, Day),
    Stdin,
    Generated(Recipe),
    /// A folder that gave no inputs, and why.
    Barren(PathBuf, Error),
}

/// A valid input.
pub(super) struct Loaded {
    pub(super) day: Day,
    pub(super) text: String,
    pub(super) input: Input,
}

impl Loaded {
    /// Warns if the input may not be meant the way that it is read.
    pub(super) fn warn_of_doubt(&self, source: &Source, console: &mut Console) {
        if let Input::Robots(robots) = &self.input
            && let Some(doubt) = robots.doubt()
        {
            console.warn(format_args!("{}: {doubt}", source.name()));
        }
    }
}

impl Source {
    /// The inputs at `paths`, or without any the default input of each day.
    pub(super) fn gather(paths: &[PathBuf], plan: &Plan) -> Vec<Self> {
        if paths.is_empty() {
            return plan.days().map(Self::default_of).collect();
        }
        let expand = |path: &PathBuf| match path.is_dir().then(|| text_files(path)) {
            None => vec![Self::at(path)],
            Some(Ok(files)) => files.into_iter().map(Self::Found).collect(),
            Some(Err(error)) => vec![Self::Barren(path.clone(), error)],
        };
        paths.iter().flat_map(expand).collect()
    }

    pub(super) fn at(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::Named(path.to_owned()) }
    }

    pub(super) fn default_of(day: Day) -> Self {
        let path = PathBuf::from(format!("input/2024/day{}.txt", day.number()));
        if path.exists() { Self::Default(path, day) } else { Self::Generated(Recipe::new(day, 0)) }
    }

    /// The name as it is, for JSON.
    pub(super) fn raw_name(&self) -> String {
        match self {
            Self::Named(path)
            | Self::Found(path)
            | Self::Default(path, _)
            | Self::Barren(path, _) => path.display().to_string(),
            Self::Stdin => "standard input".to_owned(),
            Self::Generated(Recipe { shape, seed, .. }) => {
                format!("generated ({shape}, seed {seed})")
            }
        }
    }

    pub(super) fn name(&self) -> String {
        shown(&self.raw_name())
    }

    /// The input, or nothing if it is passed over.
    pub(super) fn load(&self, plan: &Plan, level: Level) -> Result<Option<Loaded>, Error> {
        let (text, own_day) = match self {
            Self::Named(path) | Self::Found(path) => (read(path)?, None),
            Self::Default(path, day) => (read(path)?, Some(*day)),
            Self::Stdin => (input::read(io::stdin().lock())?, None),
            Self::Generated(recipe) => (recipe.generate()?, Some(recipe.day)),
            Self::Barren(_, error) => return Err(error.clone()),
        };
        let seen = own_day.map_or_else(|| input::detect(&text), Ok);
        let day = match (plan.claim, seen) {
            (None, seen) => seen?,
            (Some(claim), Ok(seen)) if seen != claim.day && matches!(self, Self::Found(_)) => {
                return Ok(None);
            }
            (Some(Claim { day, option }), Ok(seen))
                if seen != day && plan.puzzle.filter.day.is_none() =>
            {
                let fault =
                    format!("{option} belongs to {day}, but this looks like {seen}'s input");
                return Err(Error::Refused(format!("{fault}; drop {option}")));
            }
            (Some(claim), _) => claim.day,
        };
        let input = Input::parse(day, &text, plan.puzzle.size, level)?;
        Ok(Some(Loaded { day, text, input }))
    }

    /// The answers in `NAME.answers`, by part. None apply to a question of the user's own.
    pub(super) fn known_answers(&self, plan: &Plan) -> Result<Vec<Answer>, Error> {
        let (Self::Named(path) | Self::Found(path) | Self::Default(path, _)) = self else {
            return Ok(Vec::new());
        };
        let path = path.with_extension("answers");
        if plan.custom.is_some() || !path.exists() {
            return Ok(Vec::new());
        }
        let answers = read(&path).and_then(|text| parse_answers(&text));
        answers
            .map_err(|error| Error::Refused(format!("{}: {error}", shown(&path.to_string_lossy()))))
    }
}

/// A name made fit to print: escaped, and cut to its end if it is long.
pub(super) fn shown(name: &str) -> String {
    match name.char_indices().nth_back(LONGEST_NAME) {
        Some((cut, _)) => format!("...{}", escaped(&name[cut..])),
        None => escaped(name),
    }
}

fn read(path: &Path) -> Result<String, Error> {
    input::read(
        File::open(path).map_err(|cause| Error::Refused(format!("cannot open it: {cause}")))?,
    )
}

fn text_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        entries.map_err(|cause| Error::Refused(format!("cannot list it: {cause}")))?;
    files.retain(|path| {
        path.extension().is_some_and(|e| e.eq_ignore_ascii_case("txt")) && !path.is_dir()
    });
    files.sort();
    if files.is_empty() {
        let reason = "this folder has no inputs; expected *.txt files directly in it";
        return Err(Error::Refused(reason.to_owned()));
    }
    Ok(files)
}

fn parse_answers(text: &str) -> Result<Vec<Answer>, Error> {
    const AN_ANSWER: &str = r#"a number or "none""#;
    let mut lines = Lines::new(text);
    let first = lines.require(AN_ANSWER)?;
    lines.records(first, Limit::new(2, "answers"), |line| {
        if line.expect("none").is_ok() {
            return Ok(Answer::NoPicture);
        }
        let start = line.clone();
        let number = line.integer(AN_ANSWER, 0..=i128::MAX).map_err(|_| start.error(AN_ANSWER))?;
        Ok(Answer::Number(number.unsigned_abs()))
    })
}
