//! What one printed line says: which parts it names, and which value it holds.

use crate::Part;

/// A number on a line with one of these words is a time without its unit.
const OF_TIME: &str = "duration elapsed runtime took";
const OF_EXAMPLES: &str = "example sample test";
const WRAPPINGS: [(&str, &str); 5] =
    [("Some(", ")"), ("Ok(", ")"), ("\"", "\""), ("'", "'"), ("`", "`")];
/// The puzzles' letters are at least this many rows high.
pub(super) const LOWEST_PICTURE: usize = 5;

/// Cuts a line before each name of a part but the first, and takes those names and the day's out.
/// So `Day 3 part 1: 7, part 2: 9` has the pieces `: 7,` and `: 9`.
pub(super) fn split_at_parts(line: &str) -> Vec<(Option<Part>, String)> {
    let lower = line.to_ascii_lowercase();
    let mut pieces = Vec::new();
    let (mut part, mut piece) = (None, String::new());
    let mut at = 0;
    while let Some(next) = line[at..].chars().next() {
        let rest = if line[..at].ends_with(char::is_alphabetic) { "" } else { &lower[at..] };
        if let Some((named, length)) = part_name(rest) {
            if part.is_some() {
                pieces.push((part, std::mem::take(&mut piece)));
            }
            part = Some(named);
            at += length;
        } else if let Some(length) = day_name(rest) {
            at += length;
        } else {
            piece.push(next);
            at += next.len_utf8();
        }
    }
    pieces.push((part, piece));
    pieces
}

/// The part whose name starts `text`, and the length of that name.
fn part_name(text: &str) -> Option<(Part, usize)> {
    let ordinal = text.strip_prefix("part").map(|rest| rest.trim_start_matches([' ', '_', '#']));
    let word = ordinal.unwrap_or(text).split(|it: char| !it.is_alphanumeric()).next()?;
    let after = &ordinal.unwrap_or(text)[word.len()..];
    let (part, after) = match (ordinal.is_some(), word) {
        (true, "1" | "one" | "a" | "i") => (Part::One, after),
        (true, "2" | "two" | "b" | "ii") => (Part::Two, after),
        (false, "p1") if after.starts_with(':') => (Part::One, after),
        (false, "p2") if after.starts_with(':') => (Part::Two, after),
        (false, "first") => (Part::One, after.strip_prefix(" part")?),
        (false, "second") => (Part::Two, after.strip_prefix(" part")?),
        _ => return None,
    };
    (!after.starts_with(char::is_alphanumeric)).then_some((part, text.len() - after.len()))
}

/// The length of a name such as `day 03` at the start of `text`.
fn day_name(text: &str) -> Option<usize> {
    let number = text.strip_prefix("day")?.trim_start_matches([' ', '_', '#']);
    let after = number.trim_start_matches(|it: char| it.is_ascii_digit());
    (after.len() < number.len()).then_some(text.len() - after.len())
}

/// The word that follows the last colon, or else the only number.
pub(super) fn value(text: &str) -> Option<String> {
    let is_digit = |it: char| it.is_ascii_digit();
    let is_in_a_number =
        |at: usize| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    let colon = text.rmatch_indices(':').find(|&(at, _)| !is_in_a_number(at));
    match colon {
        _ if has_word(text, OF_TIME) => None,
        Some((at, _)) => lone_word(&text[at + 1..]).or_else(|| only_number(&text[at + 1..])),
        None => only_number(text),
    }
}

/// The one word of `text`, if that can be an answer. A sentence, an error and a fraction cannot.
pub(super) fn lone_word(text: &str) -> Option<String> {
    let word = bare(text.trim().trim_end_matches([',', ';']));
    let is_answer = word.contains(char::is_alphanumeric)
        && !word.contains(|it: char| it.is_whitespace() || matches!(it, '.' | '!' | '?' | ':'))
        && !word.starts_with("Err(")
        && !is_decoration(word);
    is_answer.then(|| word.to_owned())
}

fn only_number(text: &str) -> Option<String> {
    let mut words =
        text.split_whitespace().filter(|word| word.contains(|it: char| it.is_ascii_digit()));
    let word = words.next().filter(|_| words.next().is_none())?;
    let number = bare(word.trim_end_matches(['.', ',', ';', '!']));
    let digits = number.strip_prefix('-').unwrap_or(number);
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| number.to_owned())
}

/// The word without `Some(…)`, `Ok(…)`, quotes, or a `name=` before it.
fn bare(word: &str) -> &str {
    let unwrapped =
        WRAPPINGS.iter().find_map(|(open, close)| word.strip_prefix(open)?.strip_suffix(close));
    let named = word.trim_start_matches(char::is_alphabetic).strip_prefix('=');
    unwrapped.or(named).map_or(word, bare)
}

/// Whether the line holds no letter or digit, but for the name of a day.
pub(super) fn is_decoration(line: &str) -> bool {
    let is_empty = |(part, rest): &(Option<Part>, String)| {
        part.is_none() && !rest.contains(char::is_alphanumeric)
    };
    split_at_parts(line).iter().all(is_empty)
}

pub(super) fn is_about_an_example(text: &str) -> bool {
    has_word(text.rsplit_once(':').map_or(text, |(label, _)| label), OF_EXAMPLES)
}

/// Whether the `rows` are drawn with two signs at the most, besides blanks.
pub(super) fn is_picture(rows: &[&str]) -> bool {
    let mut signs = Vec::from_iter(rows.concat().chars().filter(|sign| !sign.is_whitespace()));
    signs.sort_unstable();
    signs.dedup();
    rows.len() >= LOWEST_PICTURE && signs.len() <= 2
}

fn has_word(text: &str, list: &str) -> bool {
    text.split(|it: char| !it.is_alphabetic()).any(|word| is_among(word, list))
}

/// Whether a `word` is in a `list` of words between blanks, in whatever case.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
