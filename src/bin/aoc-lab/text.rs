//! Numbers, names and untrusted text, made fit for a message.

use std::fmt::Display;
use std::path::Path;

pub(crate) use aoc_lab::for_the_lab::{escaped, grouped, listed, quoted, quoted_at_length};

use crate::{Day, Error};

/// Such as `1 input` or `2 inputs`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u128), if count == 1 { "" } else { "s" })
}

/// Such as `day 4` or `days 1, 5 and 9`.
pub(crate) fn days_in_words<'a>(days: impl IntoIterator<Item = &'a u8>) -> String {
    let days = Vec::from_iter(days);
    format!("day{} {}", if days.len() > 1 { "s" } else { "" }, listed(days, "and"))
}

/// The numbers of our puzzles' days, in words.
pub(crate) fn puzzle_days() -> String {
    listed(Day::ALL.iter().map(|day| day.number()), "or")
}

/// A name made fit to print: escaped, and cut to its end if it is long.
pub(crate) fn shown(name: impl AsRef<std::ffi::OsStr>) -> String {
    const LONGEST: usize = 160;
    let name = name.as_ref().to_string_lossy();
    match name.char_indices().nth_back(LONGEST) {
        Some((cut, _)) => format!("...{}", escaped(&name[cut..])),
        None => escaped(&name),
    }
}

/// A line that a user's code has printed, made fit to print. Only its tabs still act.
pub(crate) fn inert(line: &str) -> String {
    line.split('\t').map(escaped).collect::<Vec<_>>().join("\t")
}

/// Such as `a, b and 7 more`. A list of many would fill the screen.
pub(crate) fn first_few(items: impl IntoIterator<Item: Display>, last_word: &str) -> String {
    const FEW: usize = 4;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > FEW + 1 {
        let more = items.drain(FEW..).count();
        items.push(format!("{more} more"));
    }
    listed(items, last_word)
}

/// The start of `text`, if it has more than so many `characters`, and then `...`.
pub(crate) fn cut(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The refusal for failing to do `what` with `path`.
pub(crate) fn cannot(what: &str, path: &Path, cause: impl Display) -> Error {
    let name = if path == Path::new(".") { "this folder".to_owned() } else { shown(path) };
    Error::Refused(format!("{name}: cannot {what}: {cause}"))
}
