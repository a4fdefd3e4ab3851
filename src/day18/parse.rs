//! Text to a row.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Row;
use crate::input::{self, Lines, for_each_block};
use crate::{Day, Error, Level};

/// Reads one row of `.` and `^`.
///
/// # Errors
/// [`Error::Input`] if the text is anything else, and [`Error::Refused`] past 64 MiB.
pub fn parse(text: &str, level: Level) -> Result<Row, Error> {
    input::parse(text, Day::Traps, level, fast, careful)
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
    let mut lines = Lines::new(text);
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

#[cfg(test)]
mod tests {
    #[test]
    fn fast_and_careful_parsers_agree() {
        crate::input::mutations::assert_agreement(crate::Day::Traps, super::fast, super::careful);
    }
}
