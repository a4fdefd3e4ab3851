//! What a name says: that it is of a part, of a solver or of a parser.

use std::path::Path;

use crate::Part;
use crate::calendar::{day_in, words};
use crate::files::{could_be_input, says_example};

/// Words that name a part when its number follows.
const PART_WORDS: [&str; 7] = ["part", "pt", "p", "solve", "star", "task", "puzzle"];
/// Words that a solver's name can start with.
const SOLVER_WORDS: [&str; 7] =
    ["solve", "solver", "solution", "answer", "answers", "process", "run"];
/// Words that it can start with too, if a part or nothing follows.
const VAGUE_WORDS: [&str; 6] = ["do", "get", "calc", "calculate", "compute", "result"];
const PARSER_WORDS: [&str; 3] = ["parse", "parser", "generator"];
/// Words of a function that may be a parser, but as well a step of one part.
const PREPARING_WORDS: [&str; 2] = ["prepare", "preprocess"];
/// Words of other functions that make something of a text.
const MAKING_WORDS: [&str; 7] = ["new", "from", "load", "read", "create", "build", "input"];
/// Words that add nothing to a parser's name.
const IDLE_WORDS: [&str; 8] = ["input", "data", "text", "all", "puzzle", "part", "p", "for"];
/// Words in the name of a file that a runner may read, but that is not the input.
const SECRET_WORDS: [&str; 3] = ["session", "cookie", "token"];

/// A name that holds a part, such as `solve_part1_fast`, taken apart.
#[derive(Debug, PartialEq)]
pub(crate) struct PartName {
    pub(super) before: String,
    pub(super) part: Part,
    pub(super) after: String,
}

impl PartName {
    pub(super) fn of(name: &str) -> Option<Self> {
        Self::counted(name, 1)
    }

    /// The same in a project whose `first` part has the number 0 or 1.
    pub(super) fn counted(name: &str, first: u8) -> Option<Self> {
        let name = name.to_lowercase().replace('-', "_");
        let is_word_start = |&at: &usize| !name[..at].ends_with(char::is_alphabetic);
        name.char_indices().map(|(at, _)| at).filter(is_word_start).find_map(|start| {
            let (part, after) =
                PART_WORDS.iter().find_map(|word| numbered(&name[start..], word, first))?;
            let [before, after] = [&name[..start], after].map(|it| it.trim_matches('_').to_owned());
            Some(Self { before, part, after })
        })
    }

    /// The part that a module is of, given its `names` from the outermost. Besides `part1`, its own
    /// can be such as `day08a`, `day08_1`, or `1` within `day08`.
    pub(super) fn of_module(names: &[&str], first: u8) -> Option<Self> {
        let mut names = names.iter().rev().filter(|name| !["src", "bin"].contains(name));
        let own = names.next()?;
        Self::counted(own, first).or_else(|| {
            let is_in_a_day = names.next().and_then(|it| day_in(it)).is_some();
            let part = match words(own)[..] {
                [number] if is_in_a_day && number.len() == 1 => part_called(number, first),
                [.., "day" | "d", _, number] => part_called(number, first),
                [_, letter @ ("a" | "b")] if day_in(own).is_some() => part_called(letter, first),
                _ => None,
            };
            Some(Self { before: String::new(), part: part?, after: String::new() })
        })
    }

    /// Whether what stands before the part is what a solver would have there.
    pub(super) fn is_a_solvers(&self) -> bool {
        let is_date = |word: &str| word == "day" || word.starts_with(|c: char| c.is_ascii_digit());
        let is_usual = |word| SOLVER_WORDS.contains(word) || VAGUE_WORDS.contains(word);
        words(&self.before).iter().all(|word| is_usual(word) || is_date(word))
    }
}

/// If `name` starts with `word` and then names a part: that part, and the rest.
fn numbered<'n>(name: &'n str, word: &str, first: u8) -> Option<(Part, &'n str)> {
    let rest = name.strip_prefix(word)?.trim_start_matches('_');
    let is_a_number = rest.starts_with(|c: char| c.is_ascii_digit());
    let end = if is_a_number { rest.find(|c: char| !c.is_ascii_digit()) } else { rest.find('_') };
    let (number, after) = rest.split_at(end.unwrap_or(rest.len()));
    // Only `part` takes a word for a number, since `solve_one` is as likely to solve one line.
    let is_a_part = word == "part" || is_a_number && number.len() == 1 && first == 1;
    Some((part_called(number, first).filter(|_| is_a_part)?, after))
}

fn part_called(word: &str, first: u8) -> Option<Part> {
    match (word, word.parse::<u8>().ok().and_then(|number| number.checked_sub(first))) {
        ("one" | "a", _) | (_, Some(0)) => Some(Part::One),
        ("two" | "b", _) | (_, Some(1)) => Some(Part::Two),
        _ => None,
    }
}

/// If a function's name is such as `process`, `solve_fast` or `day04`, what follows that word.
pub(super) fn after_solver_word(name: &str) -> Option<&str> {
    let (first, rest) = name.split_once('_').unwrap_or((name, ""));
    let is_whole = VAGUE_WORDS.contains(&name)
        || matches!(words(name)[..], ["day", _] if day_in(name).is_some());
    if is_whole { Some("") } else { SOLVER_WORDS.contains(&first).then_some(rest) }
}

/// If a function that returns a pair is named as one that solves both parts, its variant's name.
pub(super) fn of_both_parts(name: &str) -> Option<&str> {
    let is_idle = |word: &&str| ["both", "parts", "all", "puzzle", "day", "input"].contains(word);
    let is_named_so = ["both", "both_parts", "parts", "main"].contains(&name);
    let rest = after_solver_word(name).or(is_named_so.then_some(""))?;
    Some(if words(rest).iter().all(is_idle) { "" } else { rest })
}

pub(super) fn is_parser(name: &str) -> bool {
    has_word(name, &PARSER_WORDS)
}

pub(super) fn prepares(name: &str) -> bool {
    has_word(name, &PREPARING_WORDS)
}

/// Whether a function is the parser of a part, as `parse_part1` and `part1_parse` are, although
/// `part1_single_parse` is a solver.
pub(super) fn parses_for_a_part(name: &str) -> bool {
    let parses = |name: &str| is_parser(name) || prepares(name);
    let Some(PartName { before, part, after }) = PartName::of(name) else { return parses(name) };
    parses(&before) || parses(&after) && closeness(&after, part, "").is_some()
}

/// Whether a function of this name may make a solver's input of the text.
pub(super) fn makes_input(name: &str) -> bool {
    is_parser(name) || prepares(name) || has_word(name, &MAKING_WORDS)
}

/// Whether a function is named for one piece of the input.
pub(super) fn is_for_one_line(name: &str) -> bool {
    has_word(name, &["line", "row", "entry", "item"])
}

/// Whether a parameter is named for a file's path.
pub(super) fn says_path(name: &str) -> bool {
    ["path", "filename", "file_name"].iter().any(|word| name.contains(word))
}

/// Whether a path, or a piece of one, names an example or something else than an input.
pub(super) fn is_no_input(path: &str) -> bool {
    let path = Path::new(path);
    let is_of_another_kind = path.extension().is_some() && !could_be_input(path);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    is_an_example(path) || is_of_another_kind || has_word(&name, &SECRET_WORDS)
}

/// Whether the name of a file or of its folder says that it is an example.
pub(super) fn is_an_example(file: &Path) -> bool {
    file.iter().rev().take(2).any(|name| says_example(&name.to_string_lossy().to_lowercase()))
}

/// How closely a parser's name is tied to the solver of `part` that is called `variant`: from 0 for
/// `parse` to 3 for `parse1_fast`. Nothing if it says something else, as `parse_line` does.
pub(super) fn closeness(parser: &str, part: Part, variant: &str) -> Option<u8> {
    let unnamed =
        parser.strip_suffix(variant).filter(|rest| rest.ends_with('_') && !variant.is_empty());
    let mut rest = words(unnamed.unwrap_or(parser));
    rest.retain(|word| ![&PARSER_WORDS[..], &PREPARING_WORDS, &IDLE_WORDS].concat().contains(word));
    let by_variant = 2 * u8::from(unnamed.is_some());
    match rest[..] {
        [] => Some(by_variant),
        [number] if part_called(number, 1) == Some(part) => Some(by_variant + 1),
        _ => None,
    }
}

/// Whether a name such as `parse2` or `new_part2` ties a function to the other part than `part`.
pub(super) fn is_of_other_part(name: &str, part: Part) -> bool {
    words(name).into_iter().filter_map(|word| part_called(word, 1)).any(|named| named != part)
}

/// Whether `name` is in a `list` of names between blanks.
pub(super) fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

fn has_word(name: &str, list: &[&str]) -> bool {
    words(name).iter().any(|word| list.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_found_in_the_names_that_people_use() {
        let first = "part1 solve_p1 part_one_new part1_new";
        let second = "part_2 part_02 solve_part_two solve2 part_b day01_part2 part2new";
        for (part, names) in [(Part::One, first), (Part::Two, second)] {
            for name in names.split(' ') {
                let found = PartName::of(name).expect(name);
                let after = if name.ends_with("new") { "new" } else { "" };
                assert_eq!((found.part, &*found.after, found.is_a_solvers()), (part, after, true));
            }
        }
        for name in "partial_cmp part12 part_area step1 solve_one parts apart1".split(' ') {
            assert_eq!(PartName::of(name), None, "{name}");
        }
        assert!(!PartName::of("is_valid_part1").unwrap().is_a_solvers());
    }

    #[test]
    fn a_module_can_name_a_part_after_its_day() {
        let part = |path: &str| {
            PartName::of_module(&Vec::from_iter(path.split('/')), 1).map(|it| it.part.number())
        };
        for path in ["src/day08b", "day08b/src", "day8/2", "day_08_2", "d8-2", "08b", "day04_p2"] {
            assert_eq!(part(path), Some(2), "{path}");
        }
        for path in ["src/day2", "src/bin/2", "2022/day_2", "src/day08_fast", "day8/grid"] {
            assert_eq!(part(path), None, "{path}");
        }
    }

    #[test]
    fn the_closest_parser_names_the_variant_and_the_part() {
        let names = ["parse", "input_generator", "parse1", "parse_fast", "parse_part1_fast"];
        assert_eq!(names.map(|name| closeness(name, Part::One, "fast")), [0, 0, 1, 2, 3].map(Some));
        for name in ["parse2", "parse_line", "parse_slow"] {
            assert_eq!(closeness(name, Part::One, "fast"), None, "{name}");
        }
    }
}
