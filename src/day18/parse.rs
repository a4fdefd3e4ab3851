//! Text to a row.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Row;
use crate::input::{self, Grammar, Likeness, Line, Lines, for_each_block};
use crate::{Day, Error, Level};

pub(crate) const GRAMMAR: Grammar =
    Grammar { is_other_puzzle: is_map, ..Grammar::new(r#"a row of tiles (".^^.")"#, likeness) };

/// How many characters of a line tell what it is.
const CHARACTERS_SEEN: usize = 200;

/// Reads one row of `.` and `^`.
///
/// # Errors
/// [`Error::Input`] if the text is anything else, and [`Error::Refused`] past 64 MiB.
pub fn parse(text: &str, level: Level) -> Result<Row, Error> {
    input::parse(text, level, fast, careful)
        .map_err(|error| Day::Traps.diagnose(name_row_count(error, text), text))
}

fn fast(text: &[u8], level: Level) -> Option<Row> {
    dispatch!(level.proof, simd => scan(simd, text))
}

/// Each block of text gives one word of the row by a single comparison.
#[simd]
fn scan<S: Simd>(simd: S, text: &[u8]) -> Option<Row> {
    let width = text.len();
    let mut words = Vec::with_capacity(width / 64 + 1);
    let mut tiles = 0;
    for_each_block(
        text,
        #[inline(always)]
        |block| {
            let bytes = block.back(simd, 0);
            let traps = bytes.simd_eq(b'^').to_bitmask();
            tiles += (traps | bytes.simd_eq(b'.').to_bitmask()).count_ones() as usize;
            words.push(traps);
        },
    );
    words.truncate(width.div_ceil(64));
    (width > 0 && tiles == width).then_some(Row { words, width })
}

fn careful(text: &str) -> Result<Row, Error> {
    let mut lines = Lines::new(text).with_headers(has_walls);
    let mut line = lines.require(r#"a row of "." and "^""#)?;
    let width = line.rest().len();
    let mut words = vec![0; width.div_ceil(64)];
    for i in 0..width {
        if line.eat('^') {
            words[i / 64] |= 1 << (i % 64);
        } else if !line.eat('.') {
            return Err(line.error(r#""." or "^""#));
        }
    }
    match lines.next() {
        Some(second) => Err(second?.error("nothing after the one row")),
        None => Ok(Row { words, width }),
    }
}

/// A line is faintly like a row if most of it is tiles, and clearly if it has a trap and nine in
/// ten are, numbers aside.
fn likeness(line: Line) -> Likeness {
    let count =
        |test: fn(&char) -> bool| line.rest().chars().take(CHARACTERS_SEEN).filter(test).count();
    let (tiles, all) = (count(|c| matches!(c, '.' | '^')), count(|_| true));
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
fn has_walls(line: &Line) -> bool {
    let line = line.rest();
    let has_word =
        || line.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_alphanumeric));
    line.contains('#')
        && line.contains(['.', '@'])
        && (line.trim_start_matches('#').contains('#') || !line.contains('^'))
        && !line.contains(char::is_whitespace)
        && !has_word()
}

/// Adds the remedy to `error` if `text` is a row with a number before or after it.
fn name_row_count(error: Error, text: &str) -> Error {
    let lines = Lines::new(text).map_while(Result::ok).map(|line| line.rest());
    let words = lines.flat_map(|line| line.split([' ', '\t', ',', ';', ':', '=']));
    let is_label = |word: &str| word.is_empty() || word.eq_ignore_ascii_case("rows");
    let (rows, others): (Vec<&str>, Vec<&str>) =
        words.filter(|word| !is_label(word)).take(3).partition(|word| word.starts_with(['.', '^']));
    match (&rows[..], &others[..]) {
        ([_], [count]) if count.parse::<u64>().is_ok() => error
            .with_remedy("the input is the row alone, so remove the number")
            .with_command_advice(&format!("if it is the row count, pass --rows {count}")),
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn fast_and_careful_parsers_agree() {
        crate::input::mutations::assert_agreement(crate::Day::Traps, super::fast, super::careful);
    }
}
