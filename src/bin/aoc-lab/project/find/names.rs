//! What the name of a function, a module or a file says: a day, a part, or that it is a parser.

use crate::Part;
use crate::calendar::{bare_day, spelled_day};

/// Words that name a part when its number follows.
const PART_WORDS: [&str; 7] = ["part", "pt", "p", "solve", "star", "task", "puzzle"];
/// Words that a solver's name can start with.
const SOLVER_WORDS: [&str; 11] = [
    "solve",
    "solver",
    "solution",
    "answer",
    "process",
    "run",
    "do",
    "get",
    "calc",
    "calculate",
    "compute",
];
const PARSER_WORDS: [&str; 5] = ["parse", "parser", "generator", "prepare", "preprocess"];
/// Words that add nothing to a parser's name.
const IDLE_WORDS: [&str; 8] = ["input", "data", "text", "all", "puzzle", "part", "p", "for"];

/// A name that holds a part, such as `solve_part1_fast`, taken apart.
#[derive(Debug, PartialEq)]
pub(crate) struct PartName {
    pub(crate) before: String,
    pub(crate) part: Part,
    pub(crate) after: String,
}

impl PartName {
    pub(crate) fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace('-', "_");
        let is_word_start = |&at: &usize| !name[..at].ends_with(char::is_alphabetic);
        name.char_indices().map(|(at, _)| at).filter(is_word_start).find_map(|start| {
            let (part, after) =
                PART_WORDS.iter().find_map(|word| numbered(&name[start..], word))?;
            let [before, after] = [&name[..start], after].map(|it| it.trim_matches('_').to_owned());
            Some(Self { before, part, after })
        })
    }

    /// Whether what stands before the part is what a solver would have there.
    pub(crate) fn is_a_solvers(&self) -> bool {
        let is_date = |word: &str| word == "day" || word.starts_with(|c: char| c.is_ascii_digit());
        words(&self.before).iter().all(|word| SOLVER_WORDS.contains(&&**word) || is_date(word))
    }
}

/// If `name` starts with `word` and then names a part: that part, and the rest.
fn numbered<'n>(name: &'n str, word: &str) -> Option<(Part, &'n str)> {
    let rest = name.strip_prefix(word)?.trim_start_matches('_');
    let end = match rest.starts_with(|c: char| c.is_ascii_digit()) {
        true => rest.find(|c: char| !c.is_ascii_digit()),
        false => rest.find('_'),
    };
    let (number, after) = rest.split_at(end.unwrap_or(rest.len()));
    // Only `part` takes a word for a number, since `solve_one` is as likely to solve one line.
    match (number, word) {
        ("1", _) | ("one" | "a", "part") => Some((Part::One, after)),
        ("2", _) | ("two" | "b", "part") => Some((Part::Two, after)),
        _ => None,
    }
}

/// If a function's name is such as `process` or `solve_fast`, what follows its first word.
pub(crate) fn after_solver_word(name: &str) -> Option<&str> {
    let (first, rest) = name.split_once('_').unwrap_or((name, ""));
    let is_vague =
        ["do", "get", "calc", "calculate", "compute"].contains(&first) && !rest.is_empty();
    (SOLVER_WORDS.contains(&first) && !is_vague).then_some(rest)
}

pub(crate) fn is_parser(name: &str) -> bool {
    words(name).iter().any(|word| PARSER_WORDS.contains(&&**word))
}

/// How closely a parser's name is tied to the solver of `part` that is called `variant`: from 0 for
/// `parse` to 3 for `parse1_fast`. Nothing if it says something else, as `parse_line` does.
pub(crate) fn closeness(parser: &str, part: Part, variant: &str) -> Option<u8> {
    let unnamed =
        parser.strip_suffix(variant).filter(|rest| rest.ends_with('_') && !variant.is_empty());
    let mut rest = words(unnamed.unwrap_or(parser));
    rest.retain(|word| !PARSER_WORDS.contains(&&**word) && !IDLE_WORDS.contains(&&**word));
    let numbers = if part == Part::One { ["1", "one", "a"] } else { ["2", "two", "b"] };
    let by_variant = 2 * u8::from(unnamed.is_some());
    match &rest[..] {
        [] => Some(by_variant),
        [number] if numbers.contains(&&**number) => Some(by_variant + 1),
        _ => None,
    }
}

/// The day in a name such as `day_09`, `09`, `_09`, `d09` or `y2022d09`.
pub(crate) fn day_in(name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    let words = words(&name);
    let after_a_d =
        || words.windows(2).find(|pair| pair[0] == "d").and_then(|pair| bare_day(&pair[1]));
    spelled_day(&name).or_else(|| bare_day(name.trim_start_matches('_'))).or_else(after_a_d)
}

/// The runs of letters and of digits in a name.
fn words(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.chars().collect();
    let kind = |character: &char| (character.is_alphabetic(), character.is_ascii_digit());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_found_in_the_names_that_people_use() {
        for (name, number, after) in [
            ("part1", 1, ""),
            ("part_2", 2, ""),
            ("part_one_reversed", 1, "reversed"),
            ("solve_part_two", 2, ""),
            ("solve_p1", 1, ""),
            ("solve2", 2, ""),
            ("part_b", 2, ""),
            ("part1_v2", 1, "v2"),
            ("part2b", 2, "b"),
            ("day01_part2", 2, ""),
        ] {
            let found = PartName::of(name).expect(name);
            assert_eq!((found.part.number(), &*found.after), (number, after), "{name}");
            assert!(found.is_a_solvers(), "{name}");
        }
        for name in ["partial_cmp", "part12", "part_area", "step1", "solve_one", "parts", "apart1"]
        {
            assert_eq!(PartName::of(name), None, "{name}");
        }
        assert!(!PartName::of("is_valid_part1").unwrap().is_a_solvers());
    }

    #[test]
    fn the_closest_parser_names_the_variant_and_the_part() {
        let names = ["parse", "input_generator", "parse1", "parse_fast", "parse_part1_fast"];
        assert_eq!(names.map(|name| closeness(name, Part::One, "fast")), [0, 0, 1, 2, 3].map(Some));
        for name in ["parse2", "parse_line", "parse_slow"] {
            assert_eq!(closeness(name, Part::One, "fast"), None, "{name}");
        }
    }

    #[test]
    fn days_are_found_in_the_names_of_modules() {
        for name in ["day09", "Day-9", "09", "_09", "d09", "y2022d09", "2022_09", "aoc_day_9"] {
            assert_eq!(day_in(name), Some(9), "{name}");
        }
        for name in ["md5", "grid2d", "year2022", "2022", "day26", "utils"] {
            assert_eq!(day_in(name), None, "{name}");
        }
    }
}
