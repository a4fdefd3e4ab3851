//! How a day's input is told from any other text.

use super::size_line::is_size;
use super::{Line, Lines};
use crate::Day;

/// How much one line is like a line of some day's input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Likeness {
    Unlike,
    /// Enough to choose a day for a text that is said to be an input.
    Faint,
    /// Enough to pick a file out of a folder that holds other puzzles' inputs too.
    Clear,
}

/// The look of one day's input.
#[derive(Clone, Copy)]
pub(crate) struct Grammar {
    /// A line in words, with an example.
    pub(crate) line: &'static str,
    pub(crate) likeness: fn(Line) -> Likeness,
    /// Whether a line may stand before the data.
    pub(crate) is_header: fn(&Line) -> bool,
    /// Whether a whole text is another puzzle's input, however alike some of its lines are.
    pub(crate) is_other_puzzle: fn(&str) -> bool,
}

impl Grammar {
    pub(super) fn of(day: Day) -> Self {
        let plain = |line, likeness| Self {
            line,
            likeness,
            is_header: |_| false,
            is_other_puzzle: |_| false,
        };
        match day {
            Day::Rope => plain(r#"a move ("R 4")"#, like_a_move),
            Day::Robots => {
                Self { is_header: is_size, ..plain(r#"a robot ("p=0,4 v=3,-3")"#, like_a_robot) }
            }
            Day::Traps => {
                Self { is_other_puzzle: is_map, ..plain(r#"a row of tiles (".^^.")"#, like_a_row) }
            }
        }
    }
}

/// Other puzzles have lines such as `R75,D30` and `R 6 (#70c710)`, which are only faintly alike.
fn like_a_move(mut line: Line) -> Likeness {
    let has_direction = "UDLR".chars().any(|letter| line.eat(letter));
    if !has_direction || line.rest().trim_start().starts_with(char::is_alphabetic) {
        Likeness::Unlike
    } else if line.eat_blanks() && line.eat_integer() && !line.rest().contains([' ', ',']) {
        Likeness::Clear
    } else {
        Likeness::Faint
    }
}

/// Another puzzle has lines such as `p=<3,0,0>, v=<2,0,0>`, which are only faintly alike.
pub(crate) fn like_a_robot(mut line: Line) -> Likeness {
    match line.expect("p=") {
        Ok(()) if line.eat_integer() && line.expect(",").is_ok() => Likeness::Clear,
        Ok(()) => Likeness::Faint,
        Err(_) => Likeness::Unlike,
    }
}

/// A line is faintly like a row if most of it is tiles, and clearly if it has a trap and nine in
/// ten are, numbers aside.
fn like_a_row(line: Line) -> Likeness {
    const CHARACTERS_SEEN: usize = 200;
    let count =
        |test: fn(&char) -> bool| line.rest().chars().take(CHARACTERS_SEEN).filter(test).count();
    let tiles = count(|c| matches!(c, '.' | '^'));
    let all = count(|_| true);
    let strays = all - tiles - count(|c| c.is_ascii_digit() || c.is_whitespace());
    if tiles == all || (count(|&c| c == '^') > 0 && 9 * strays <= tiles && 2 * tiles > all) {
        Likeness::Clear
    } else if 2 * tiles > all {
        Likeness::Faint
    } else {
        Likeness::Unlike
    }
}

/// Whether `text` is a map: it has walls, or more rows than a slip of the hand would add.
fn is_map(text: &str) -> bool {
    const LINES_SEEN: usize = 20;
    let lines = Lines::new(text).with_headers(has_walls).map_while(Result::ok).take(LINES_SEEN);
    lines.clone().any(|line| has_walls(&line))
        || lines.filter(|line| line.rest().contains(['.', '^'])).count() > 2
}

/// Whether a line is a row of a map with `#` for its walls, such as `#.@.#`, and so no comment. A
/// row of tiles that has been commented out, such as `#.^^.`, is none.
pub(crate) fn has_walls(line: &Line) -> bool {
    let line = line.rest();
    let has_word =
        || line.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_alphanumeric));
    line.contains('#')
        && line.contains(['.', '@'])
        && (line.trim_start_matches('#').contains('#') || !line.contains('^'))
        && !line.contains(char::is_whitespace)
        && !has_word()
}
