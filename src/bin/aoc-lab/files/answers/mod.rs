//! Known answers, and the files in which they are found.
//!
//! `format.rs` reads and writes the text of such a file, and `record.rs` adds answers to one.

mod format;
mod record;

use std::fs;
use std::path::{Path, PathBuf};

pub(super) use self::format::is_answer_line;
use self::format::parse;
pub(crate) use self::record::{Recorded, record};
use super::names;
use crate::progress::Progress;
use crate::text::shown;
use crate::worker::Literal;
use crate::{Error, Part};

const EXTENSION: &str = "answers";

/// The answer of each part, where it is known.
pub(crate) type Answers = [Option<String>; 2];

/// What an answers file says of one part.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// Nothing if the file has a dash.
    pub(crate) answer: Option<String>,
    /// The constants that this input needs, as in `Part 1 (11, 7): 12`.
    pub(crate) constants: Vec<Literal>,
}

/// For each part that an answers file speaks of: its entry, and the name of that file.
pub(crate) type KnownParts = [Option<(Entry, String)>; 2];

/// The known answers of `input`. Those of our puzzles must be `numeric`. An input that `is_guessed`
/// leaves `NAME.answers` to any `NAME.txt`.
///
/// A fault in our own kind of file is an error. Other tools' files may hold anything, so one that
/// cannot be understood is left out with a warning.
pub(crate) fn find(
    input: &Path,
    is_guessed: bool,
    numeric: bool,
    progress: &dyn Progress,
) -> Result<KnownParts, String> {
    let (files, is_own) = files(input, is_guessed);
    let mut known = KnownParts::default();
    for (path, part) in files {
        let placed = |error: &dyn ToString| format!("{}: {}", shown(&path), error.to_string());
        if !path.exists() {
            return Err(placed(&"it is a link to a file that is missing"));
        }
        let text = if path.is_file() {
            super::read_file(&path)
        } else {
            Err(Error::Refused("it is not a file".to_owned()))
        };
        match text.and_then(|text| parse(&text, part, numeric)) {
            Ok(entries) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                for (slot, entry) in known.iter_mut().zip(entries) {
                    *slot = entry.map(|entry| (entry, name.to_string())).or(slot.take());
                }
            }
            Err(error) if is_own => return Err(placed(&error)),
            Err(error) => progress.warn(&format!("{}; its answers are not used", placed(&error))),
        }
    }
    Ok(known)
}

pub(crate) fn exist(input: &Path) -> bool {
    !files(input, false).0.is_empty()
}

/// The files with the answers of `input`, each with its part if it has only one, and whether they
/// are of our own kind.
fn files(input: &Path, is_guessed: bool) -> (Vec<(PathBuf, Option<Part>)>, bool) {
    let is_there = |path: &PathBuf| fs::symlink_metadata(path).is_ok();
    let own = own_file(input, is_guessed).filter(is_there);
    let others = [input.with_extension("refout"), extended(input, "expected")];
    let of_part = |&part| Some((aocd_file(input, part).filter(is_there)?, Some(part)));
    match own.clone().or_else(|| others.into_iter().find(is_there)) {
        Some(path) => (vec![(path, None)], own.is_some()),
        None => (Part::BOTH.iter().filter_map(of_part).collect(), false),
    }
}

/// Whether a file holds known answers, going by its name.
pub(super) fn is_answers_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".answers", ".refout", ".expected", "_answer.txt"].iter().any(|end| name.ends_with(end))
}

/// `NAME.answers`. Inputs such as `a.txt` and `a.in` cannot share one, so the latter has
/// `a.in.answers`.
fn own_file(input: &Path, is_guessed: bool) -> Option<PathBuf> {
    let full =
        Some(extended(input, EXTENSION)).filter(|full| !names::is_text(input) && full.exists());
    let is_taken = is_guessed && input.with_extension("txt").exists();
    full.or((!is_taken).then(|| input.with_extension(EXTENSION)))
}

fn extended(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}

/// Where advent-of-code-data keeps an answer: `2022_09a_answer.txt` beside `2022_09_input.txt`.
fn aocd_file(input: &Path, part: Part) -> Option<PathBuf> {
    let start = input.file_name()?.to_str()?.strip_suffix("_input.txt")?;
    Some(input.with_file_name(format!("{start}{}_answer.txt", ["a", "b"][part as usize])))
}
