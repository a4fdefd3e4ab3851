//! Picking the inputs out of a folder, by the first bytes of each file.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use aoc_lab::for_the_lab::{GIT_CRYPT, Impostor, Lines};
use walkdir::DirEntry;

use super::{Source, answers, names, walk};
use crate::calendar::Calendar;
use crate::scope::Scope;
use crate::text::{counted, listed};
use crate::{Day, input};

/// How many bytes of a file tell what it is.
const START: u64 = 8192;

/// Why a file is passed over. The note counts them in this order.
#[derive(Clone, Copy)]
enum Unused {
    OtherDay,
    Encrypted,
    LfsPointer,
    BrokenLink,
    Other,
}

/// A search of one folder or more, and how many files it has passed over for each reason.
pub(super) struct FolderSearch<'a> {
    scope: &'a Scope,
    calendar: &'a Calendar,
    skipped: [usize; Unused::Other as usize + 1],
}

impl<'a> FolderSearch<'a> {
    pub(super) fn new(scope: &'a Scope, calendar: &'a Calendar) -> Self {
        Self { scope, calendar, skipped: Default::default() }
    }

    /// The inputs in `folder`, and in its subfolders if `is_recursive` or if it has none of its
    /// own. A folder without an input of any day gives one source that is refused.
    pub(super) fn folder(&mut self, folder: &Path, is_recursive: bool) -> Vec<Source> {
        let before = self.skipped;
        let mut sources = self.walk(folder, if is_recursive { usize::MAX } else { 1 });
        if sources.is_empty() && !is_recursive {
            self.skipped = before;
            sources = self.walk(folder, usize::MAX);
        }
        let has_other_days =
            self.skipped[Unused::OtherDay as usize] > before[Unused::OtherDay as usize];
        if sources.is_empty() && !has_other_days {
            let days = self.calendar.days.iter().map(|&day| match self.calendar.year_of(day) {
                Some(year) => format!("{day} ({year})"),
                None => day.to_string(),
            });
            let reason =
                format!("this folder has no inputs; expected some of day {}", listed(days, "or"));
            sources.push(Source::Refused(folder.to_owned(), reason));
        }
        sources
    }

    /// What was passed over, in words, if anything was.
    pub(super) fn passed_over(&self) -> Option<String> {
        let [other_days, encrypted, pointers, links, others] = self.skipped;
        let kinds = [
            (other_days, "input", " of other days"),
            (encrypted, "file", " encrypted by git-crypt"),
            (pointers, "Git LFS pointer", ""),
            (links, "broken link", ""),
            (others, "file", " with no input to run"),
        ];
        let present = kinds.into_iter().filter(|&(count, ..)| count > 0);
        Some(listed(present.map(|(count, noun, rest)| counted(count, noun) + rest), "and"))
            .filter(|list| !list.is_empty())
    }

    fn walk(&mut self, folder: &Path, depth: usize) -> Vec<Source> {
        // Links are followed, so a folder can be reached twice, or from within itself.
        let mut entered = HashSet::new();
        let enters = |folder: &DirEntry| entered.insert(fs::canonicalize(folder.path()).ok());
        let mut sources = Vec::new();
        for entry in walk::entries(folder, depth, enters) {
            let source = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if answers::is_answers_file(entry.path()) => continue,
                // Opening a pipe would wait for its writer.
                Ok(entry) if !entry.file_type().is_file() => Err(Unused::Other),
                Ok(entry) => self.sort_out(entry.path()),
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) if error.depth() == 0 => {
                    let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                    Ok(Source::Refused(folder.to_owned(), format!("cannot list it: {cause}")))
                }
                Err(error) if error.path().is_some_and(Path::is_symlink) => Err(Unused::BrokenLink),
                Err(_) => Err(Unused::Other),
            };
            match source {
                Ok(source) => sources.push(source),
                Err(skip) => self.skipped[skip as usize] += 1,
            }
        }
        sources
    }

    /// What to do with one file.
    fn sort_out(&self, path: &Path) -> Result<Source, Unused> {
        // Loading it as if it had been named gives the error.
        let as_error = || {
            if names::is_text(path) {
                Ok(Source::Named(path.to_owned()))
            } else {
                Err(Unused::Other)
            }
        };
        let Ok(bytes) = first_bytes(path) else { return as_error() };
        if bytes.starts_with(GIT_CRYPT) {
            return Err(Unused::Encrypted);
        }
        let (text, is_text) = start_as_text(path, &bytes);
        let seen = Day::clearly_of(&text);
        match Impostor::of(&text).filter(|_| seen.is_none()) {
            Some(Impostor::Download(_)) => return as_error(),
            Some(Impostor::LfsPointer) => return Err(Unused::LfsPointer),
            None => {}
        }
        // Source code and notes can quote an input, so a file with such a name must be nothing
        // else.
        let parses = |day| self.scope.settings.parse(day, &text, self.scope.level).is_ok();
        let seen =
            seen.filter(|&day| names::is_text(path) || names::could_be_input(path) || parses(day));

        let could_be_any = is_text && !text.trim().is_empty() && names::could_be_input(path);
        let claimed = self.scope.only_day().filter(|&day| {
            could_be_any
                && seen.is_none()
                && self.calendar.puzzle(day).is_none()
                && names::allows(path, day, self.calendar)
        });
        match names::day_of(could_be_any.then_some(path), seen, self.calendar).or(claimed) {
            Some(day) if self.scope.wants_day(day) => Ok(Source::Found(path.to_owned(), day)),
            Some(_) => Err(Unused::OtherDay),
            None => Err(Unused::Other),
        }
    }
}

fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(START).read_to_end(&mut bytes).map(|_| bytes)
}

/// The first whole lines of a file, and whether they are sound text. Bytes that are no text are
/// left out, so that an input in another encoding is still seen for what it is.
fn start_as_text(path: &Path, bytes: &[u8]) -> (String, bool) {
    let is_cut = bytes.len() as u64 == START;
    // The cut may have split a character, which has four bytes at the most.
    let decoded = (0..if is_cut { 4 } else { 1 })
        .find_map(|split| input::read(&bytes[..bytes.len() - split]).ok());
    let is_text = decoded.is_some();
    let mut text =
        decoded.unwrap_or_else(|| String::from_utf8_lossy(bytes).replace(['\0', '\u{fffd}'], ""));
    if is_cut {
        text.truncate(
            text.rfind(['\n', '\r'])
                .filter(|_| Lines::new(&text).nth(1).is_some())
                .unwrap_or(text.len()),
        );
        // After so many comments or blank lines, only the rest of the file can tell.
        if names::is_text(path) && Lines::new(&text).nth(1).is_none() && text.contains(['\n', '\r'])
        {
            text = super::read_file(path).unwrap_or(text);
        }
    }
    (text, is_text)
}
