//! Finding a room's size in a comment that someone wrote in their own words.
//!
//! A comment is cut into words, and those that say nothing are dropped. It gives a size *plainly*
//! if a size is all that remains, as in `# the room is 15 by 13`. If there are other words too, as
//! in `# was 15 by 13`, it only *mentions* that size.

use self::Word::{Comma, Height, Noun, Number, Other, Times, Width};
use super::Room;
use crate::input::grammar::{Likeness, like_a_robot};
use crate::input::{Line, Lines};

/// The words of a comment that are looked at.
const MOST_WORDS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Number(u32),
    Times,
    Comma,
    Width,
    Height,
    /// A word for the room or its size.
    Noun,
    Other,
}

/// The size that `line` gives plainly, if it is a comment.
pub(super) fn plain_size(line: &Line) -> Option<Room> {
    let mut words = words(line);
    let has_noun = words.contains(&Noun);
    words.retain(|&word| word != Noun);
    match words[..] {
        [Number(width), Times | Comma, Number(height)] => Room::new(width, height).ok(),
        // Without a noun, two numbers could as well be a year and a day.
        [Number(width), Number(height)] if has_noun => Room::new(width, height).ok(),
        _ => named_sides(&without_joins(&words)),
    }
}

/// The first size that a comment of `text` mentions and that `matters`, with that comment.
pub(super) fn find_mention(text: &str, matters: impl Fn(Room) -> bool) -> Option<(Room, Line<'_>)> {
    let mut lines = Lines::new(text);
    let mut above = Vec::new();
    while let Some(line) = lines.next_raw() {
        let words = words(&line);
        // The width and the height may each have a line of their own.
        let both_lines = without_joins(&[&above[..], &words].concat());
        let named = both_lines.windows(4).filter_map(named_sides);
        if let Some(room) = named.chain(pairs(&words)).find(|&room| matters(room)) {
            return Some((room, line));
        }
        above = words;
    }
    None
}

/// The size that just these words give, such as `width 15 height 13` or `13 tall 15 wide`.
fn named_sides(words: &[Word]) -> Option<Room> {
    match *words {
        [Width, Number(width), Height, Number(height)]
        | [Height, Number(height), Width, Number(width)]
        | [Number(width), Width, Number(height), Height]
        | [Number(height), Height, Number(width), Width] => Room::new(width, height).ok(),
        _ => None,
    }
}

/// The pairs of numbers that could be a size. Dates and lists have neighbouring numbers too, so
/// these count only if they follow a noun, or if the comment has no other numbers.
fn pairs(words: &[Word]) -> impl Iterator<Item = Room> {
    let numbers = words.iter().filter(|word| matches!(word, Number(_))).count();
    (0..words.len()).filter_map(move |start| match words[start..] {
        [Number(width), Times, Number(height), ..] => Room::new(width, height).ok(),
        [Number(width), Comma, Number(height), ..] | [Number(width), Number(height), ..]
            if numbers == 2 || words[..start].ends_with(&[Noun]) =>
        {
            Room::new(width, height).ok()
        }
        _ => None,
    })
}

fn without_joins(words: &[Word]) -> Vec<Word> {
    words.iter().copied().filter(|word| !matches!(word, Times | Comma)).collect()
}

/// The words of a comment. Other lines have none, and neither has a robot that is commented out.
fn words(line: &Line) -> Vec<Word> {
    let mut line = line.clone();
    if !line.eat('#') || like_a_robot(line.clone()) == Likeness::Clear {
        return Vec::new();
    }
    let mut rest = line.rest().trim_matches(['#', '.']);
    let pieces = std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let end = if first.is_ascii_digit() {
            rest.find(|next: char| !next.is_ascii_digit())
        } else if first.is_alphabetic() {
            rest.find(|next: char| !next.is_alphabetic())
        } else {
            Some(first.len_utf8())
        };
        let (piece, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(piece)
    });
    pieces.filter_map(word).take(MOST_WORDS).collect()
}

/// The meaning of a run of digits, a run of letters or one other character, if it has any.
fn word(piece: &str) -> Option<Word> {
    match piece.to_lowercase().trim() {
        "" | ":" | "=" | "(" | ")" | "[" | "]" => None,
        "a" | "the" | "is" | "of" | "and" | "tiles" => None,
        "x" | "×" | "*" | "by" => Some(Times),
        "," | ";" => Some(Comma),
        "w" | "width" | "wide" | "cols" | "columns" => Some(Width),
        "h" | "height" | "high" | "tall" | "rows" => Some(Height),
        "room" | "size" | "grid" | "map" | "area" | "space" | "dimensions" => Some(Noun),
        other => Some(other.parse().map_or(Other, Number)),
    }
}
