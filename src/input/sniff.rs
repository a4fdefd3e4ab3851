//! What a text looks like: a day's input, or something saved in its place.

use super::{Line, Lines};
use crate::{Day, Error};

/// How many lines may be passed over in search of a telling one.
const LINES_SEEN: usize = 20;
/// How many characters of a line are looked at.
const CHARACTERS_SEEN: usize = 200;

const ANY_INPUT: &str = r#"a move ("R 4"), a robot ("p=0,4 v=3,-3") or a row of tiles (".^^.")"#;

/// What a download can give in place of an input, and the phrases that betray it.
const IMPOSTORS: [(&str, &[&str]); 4] = [
    ("a web page", &["<!doctype", "<html", "<head", "<body", "<?xml", "<pre", "<div"]),
    ("a log-in notice", &["log in", "login", "log-in", "sign in", "differ by user"]),
    ("a notice that the puzzle is locked", &["locked", "unlock"]),
    (
        "an HTTP error",
        &[
            "http/",
            "bad request",
            "unauthorized",
            "forbidden",
            "not found",
            "too many requests",
            "server error",
            "bad gateway",
            "service unavailable",
            "gateway time",
        ],
    ),
];

/// Tells from its first lines which day `text` is meant for. It may still fail to parse.
///
/// # Errors
/// [`Error::Input`] if it looks like no day's input.
pub fn detect(text: &str) -> Result<Day, Error> {
    likely_day(text).ok_or_else(|| match Lines::new(text).require(ANY_INPUT) {
        Ok(line) => name_impostor(line.error(ANY_INPUT), text),
        Err(empty) => empty,
    })
}

/// Adds to `error` what `text` looks like, if that is not the input of the day `wanted`.
pub(super) fn diagnose(error: Error, text: &str, wanted: Day) -> Error {
    match likely_day(text) {
        Some(day) if day == wanted => error,
        Some(day) => error
            .with_remedy(&format!("this looks like {day}'s input, so use --day {}", day.number())),
        None => name_impostor(error, text),
    }
}

fn name_impostor(error: Error, text: &str) -> Error {
    match first_lines(text).find_map(|line| impostor_of(&line)) {
        Some(name) => error
            .with_remedy(&format!("this looks like {name}, so log in and save the input again")),
        None => error,
    }
}

fn first_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    Lines::new(text).with_size_headers().map_while(Result::ok).take(LINES_SEEN)
}

/// The day of the first telling line, unless an impostor's phrase comes before it.
fn likely_day(text: &str) -> Option<Day> {
    let mut has_size = false;
    for line in first_lines(text) {
        if line.is_size_header() {
            has_size = true;
        } else if let Some(day) = day_of(line.clone()) {
            return Some(day);
        } else if impostor_of(&line).is_some() {
            return None;
        }
    }
    has_size.then_some(Day::Robots)
}

fn day_of(mut line: Line) -> Option<Day> {
    let start = || line.rest().chars().take(CHARACTERS_SEEN);
    if 2 * start().filter(|c| matches!(c, '.' | '^')).count() > start().count() {
        Some(Day::Traps)
    } else if line.clone().expect("p=").is_ok() {
        Some(Day::Robots)
    } else {
        let is_move = "UDLR".chars().any(|direction| line.eat(direction))
            && !line.rest().trim_start().starts_with(char::is_alphabetic);
        is_move.then_some(Day::Rope)
    }
}

fn impostor_of(line: &Line) -> Option<&'static str> {
    let start = line.rest().chars().take(CHARACTERS_SEEN).collect::<String>().to_lowercase();
    let mut known = IMPOSTORS.into_iter();
    known.find(|(_, phrases)| phrases.iter().any(|p| start.contains(p))).map(|(name, _)| name)
}
