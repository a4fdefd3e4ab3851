//! Text to a row.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::row::{Row, Words};
use crate::input::grammar::has_walls;
use crate::input::{self, Lines};
use crate::{Day, Error, Level};

/// The bytes of text that make one word of the row.
const BLOCK: usize = u64::BITS as usize;

/// Reads one row of `.` and `^`.
///
/// # Errors
/// [`Error::Input`] if the text is anything else, and [`Error::Refused`] past 64 MiB.
#[inline]
pub fn parse(text: &str, level: Level) -> Result<Row, Error> {
    match two_blocks(text.strip_suffix('\n').unwrap_or(text).as_bytes()) {
        Some(row) => Ok(row),
        None => any_row(text, level),
    }
}

/// A row of 65 to 128 tiles, as real ones are. It takes so little time that the way there counts: a
/// call into the code for a level, and copies of the result, would cost more than wider vectors
/// save. So this uses the instructions that every caller has, and is inlined.
#[inline(always)]
fn two_blocks(text: &[u8]) -> Option<Row> {
    let width = Some(text.len()).filter(|width| (BLOCK + 1..=2 * BLOCK).contains(width))?;
    let first = text.first_chunk()?;
    let last = text.last_chunk()?;
    let [first, last] = dispatch!(fearless_simd::Level::baseline(), simd => {
        Some([traps_in(simd, first)?, traps_in(simd, last)?])
    })?;
    // The blocks overlap, so the tiles that they share are shifted out of the last.
    Some(Row { words: Words::from_buf([first, last >> (2 * BLOCK - width)]), width })
}

fn any_row(text: &str, level: Level) -> Result<Row, Error> {
    input::parse(text, level, fast, careful)
        .map_err(|error| Day::Traps.diagnose(name_row_count(error, text), text))
}

fn fast(text: &[u8], level: Level) -> Option<Row> {
    dispatch!(level.proof, simd => scan(simd, text))
}

/// Each block of text gives one word of the row by a single comparison.
#[inline(always)]
fn scan<S: Simd>(simd: S, text: &[u8]) -> Option<Row> {
    let width = text.len();
    let mut words = Words::with_capacity(width.div_ceil(BLOCK));
    let (blocks, rest) = text.as_chunks();
    for block in blocks {
        words.push(traps_in(simd, block)?);
    }
    if !rest.is_empty() {
        // Here too the last block overlaps the one before it.
        words.push(traps_in(simd, &last_block(text))? >> (BLOCK - rest.len()));
    }
    (width > 0).then_some(Row { words, width })
}

/// A bit for each trap, if all the bytes are tiles.
#[inline(always)]
fn traps_in<S: Simd>(simd: S, block: &[u8; BLOCK]) -> Option<u64> {
    let bytes = u8x64::load_array_ref(simd, block);
    let traps = bytes.simd_eq(b'^').to_bitmask();
    let safe = bytes.simd_eq(b'.').to_bitmask();
    (traps | safe == u64::MAX).then_some(traps)
}

/// The block that ends where `text` does. A text that is too short gets safe tiles before it.
#[inline(always)]
fn last_block(text: &[u8]) -> [u8; BLOCK] {
    text.last_chunk().copied().unwrap_or_else(|| {
        let mut block = [b'.'; BLOCK];
        block[BLOCK - text.len()..].copy_from_slice(text);
        block
    })
}

fn careful(text: &str) -> Result<Row, Error> {
    let mut lines = Lines::new(text).with_headers(has_walls);
    let mut line = lines.require(r#"a row of "." and "^""#)?;
    let width = line.rest().len();
    let mut words = Words::from_elem(0, width.div_ceil(64));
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
    use super::*;

    #[test]
    fn every_byte_of_every_block_is_read_and_checked() {
        for width in [1, 63, 64, 65, 100, 127, 128, 129, 200] {
            for (place, level) in (0..width).flat_map(|i| Level::available().map(move |l| (i, l))) {
                let with = |byte| ".".repeat(place) + byte + &".".repeat(width - place - 1);
                let valid = with("^");
                let faulty = with("_");
                assert_eq!(fast(valid.as_bytes(), level), Some(careful(&valid).unwrap()));
                assert_eq!(fast(faulty.as_bytes(), level), None);
                // A row of two blocks does not reach `fast` this way.
                assert_eq!(parse(&valid, level), careful(&valid));
                assert!(parse(&faulty, level).is_err());
            }
        }
    }

    #[test]
    fn fast_and_careful_parsers_agree() {
        input::mutations::assert_agreement(Day::Traps, fast, careful);
    }
}
