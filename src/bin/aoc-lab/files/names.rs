//! What a file's path says about it.

use std::path::Path;

use crate::Day;
use crate::calendar::{self, Calendar, NamedDay};

/// A day is looked for in the names of a file and of this many folders above it, and a year too.
const FOLDERS_SEEN: usize = 3;
/// Extensions that say that a file is an input, as having none does.
const INPUT_EXTENSIONS: [&str; 6] = ["txt", "in", "input", "data", "dat", "example"];
/// Words in the name of a file that lies among inputs but is none.
const OTHER_WORDS: [&str; 13] = [
    "answer", "answers", "expected", "output", "out", "solution", "result", "results", "readme",
    "notes", "puzzle", "makefile", "license",
];

/// Words in the path of an example.
const EXAMPLE_WORDS: [&str; 9] =
    ["example", "examples", "ex", "sample", "samples", "test", "tests", "demo", "small"];
/// The words that the name of a day's own input can have.
const INPUT_WORDS: [&str; 9] =
    ["input", "inputs", "in", "data", "day", "d", "puzzle", "real", "txt"];

/// The day that a file belongs to. `seen` is the puzzle that its content looks like.
///
/// Our puzzles are told by content, and other days by name. Where both speak, a name such as `day4`
/// wins unless it is that very puzzle's, and a bare number such as `4.txt` loses.
pub(super) fn day_of(path: Option<&Path>, seen: Option<Day>, calendar: &Calendar) -> Option<u8> {
    let by_content = seen
        .map(Day::number)
        .filter(|&day| calendar.puzzle(day).is_some() && calendar.days.contains(&day));
    let by_name = path.filter(|path| calendar.allows_year(year_in(path))).and_then(day_in);
    let by_name = by_name
        .filter(|day| calendar.days.contains(&day.number) && calendar.puzzle(day.number).is_none());
    match (by_name, seen) {
        (Some(named), None) => Some(named.number),
        (Some(named), Some(seen)) if named.is_spelled_out && named.number != seen.number() => {
            Some(named.number)
        }
        _ => by_content,
    }
}

/// Whether the path names neither a day nor a year that goes against `day`.
pub(super) fn allows(path: &Path, day: u8, calendar: &Calendar) -> bool {
    day_in(path).is_none_or(|named| named.number == day || !named.is_spelled_out)
        && calendar.allows_year(year_in(path))
}

/// The puzzle of ours that has the number of the day which the path names.
pub(super) fn puzzle_in(path: &Path, calendar: &Calendar) -> Option<Day> {
    calendar.puzzle(day_in(path)?.number)
}

pub(super) fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

/// Whether a file could be an input, going by its name alone.
pub(crate) fn could_be_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_among_inputs = names(path).skip(1).any(|it| it.contains("input") || it == "data");
    let has_input_extension = path
        .extension()
        .is_none_or(|own| INPUT_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)));
    // A file such as `day1-puzzle.txt` is an input among inputs. Elsewhere it is the puzzle's text.
    let is_other = |word| OTHER_WORDS.contains(&word) && (word != "puzzle" || !is_among_inputs);
    has_input_extension
        && !name.starts_with('.')
        && (name.contains("input") || !words(&name).any(is_other))
}

/// The number in a name such as `input09.txt`, which is a day if nothing else is.
pub(super) fn numbered_input(path: &Path) -> Option<u8> {
    let name = names(path).next()?;
    Some(calendar::day_in(name.strip_prefix("input")?.trim_start_matches('-'))?.number)
}

pub(super) fn is_example(path: &Path) -> bool {
    names(path).any(|name| says_example(&name))
}

/// Whether a lower-case name has a word such as `example`, `test` or `testinput`.
pub(crate) fn says_example(name: &str) -> bool {
    words(name).any(|word| {
        let rest = |input: &&str| word.strip_suffix(input).or(word.strip_prefix(input));
        let rests = ["input", "inputs", "data"].iter().filter_map(rest);
        rests.chain([word]).any(|word| EXAMPLE_WORDS.contains(&word))
    })
}

/// Whether a path within a project is named as a day's input or as an example.
pub(crate) fn is_input_or_example(path: &Path) -> bool {
    could_be_input(path) && (is_example(path) || is_plain_input(path))
}

/// Whether a path says that this is a day's input, and nothing more.
pub(crate) fn is_plain_input(path: &Path) -> bool {
    let names: Vec<String> = names(path).collect();
    let Some(own) = names.first() else { return false };
    let says_input = own.contains("input");
    let is_among_others =
        names[1..].iter().any(|name| words(name).any(|it| OTHER_WORDS.contains(&it)));
    // A bare number in a day's folder, as in `day02/9.txt`, is something else.
    let own_day = calendar::day_in(own);
    let is_numbered = own_day.zip(day_in(path)).is_some_and(|(own, day)| own.number != day.number);
    words(own).all(|word| INPUT_WORDS.contains(&word))
        && !is_numbered
        && (says_input || !is_among_others)
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    calendar::words(name).into_iter().filter(|word| word.starts_with(char::is_alphabetic))
}

/// The names of a file and of the folders above it, from the nearest.
fn names(path: &Path) -> impl Iterator<Item = String> + use<> {
    calendar::names_in(path).into_iter().take(1 + FOLDERS_SEEN)
}

pub(super) fn year_in(path: &Path) -> Option<u16> {
    names(path).find_map(|name| calendar::year_in(&name))
}

/// The day in a path such as `day9.txt`, `day_09/input`, `09.in` or `2022_09_input.txt`.
pub(super) fn day_in(path: &Path) -> Option<NamedDay> {
    let names = Vec::from_iter(names(path));
    // Further up, a bare number is as likely to be anything else.
    let near = || calendar::day_among(&names[..names.len().min(2)]);
    calendar::day_among(&names).filter(|day| day.is_spelled_out).or_else(near)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_and_years_are_read_from_paths() {
        for (path, day, year) in [
            ("input/2024/day4.txt", Some(4), Some(2024)),
            ("Day_04/2.txt", Some(4), None),
            ("aoc2016/18/input", Some(18), Some(2016)),
            ("2022_09_input.txt", Some(9), Some(2022)),
            ("birthday/example1.txt", None, None),
            ("2024.txt", None, Some(2024)),
        ] {
            let path = Path::new(path);
            assert_eq!(
                (day_in(path).map(|day| day.number), year_in(path)),
                (day, year),
                "{path:?}"
            );
        }
    }
}
