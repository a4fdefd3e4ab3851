//! Moves of any length, with the digits of a count read all at once.
//!
//! The plain loop takes digit after digit, and the processor cannot guess where a count will end.
//! Here eight bytes are loaded as one word, with the first byte lowest, and worked on together.
//! That is known as [SWAR](https://en.wikipedia.org/wiki/SWAR). For the line `R 407`:
//!
//! ```text
//! bytes after "R "             4  0  7 \n  U     1  2
//! not a digit                  .  .  .  x  x  x  .  .     three digits come first
//! digits, shifted to the end   0  0  0  0  0  4  0  7
//! 10 * left + right               0     0     4     7
//! 100 * left + right                    0         407
//! 10,000 * left + right                           407
//! ```

use crate::day09::moves::MAX_STEPS;
use crate::day09::{Direction, MOVES, Move, Moves};

const WORD: usize = 8;
/// Multiplying a byte by this repeats it through a word.
const EACH_BYTE: u64 = u64::MAX / 0xFF;
const SHORTEST_LINE: usize = "R 4\n".len();

/// The direction that each byte stands for.
static DIRECTIONS: [Option<Direction>; 256] = {
    let mut directions = [None; 256];
    let mut index = 0;
    while index < Direction::ALL.len() {
        directions[Direction::ALL[index].letter() as usize] = Some(Direction::ALL[index]);
        index += 1;
    }
    directions
};

pub(super) fn scan(mut text: &[u8]) -> Option<Moves> {
    let most = MOVES.most() as usize;
    let mut moves = Vec::with_capacity(most.min(text.len() / SHORTEST_LINE + 1));
    while moves.len() < most {
        let [letter, b' ', count @ ..] = text else { return None };
        let (steps, rest) = split_count(count)?;
        moves.push(Move { direction: DIRECTIONS[usize::from(*letter)]?, steps });
        match rest {
            [b'\n', next_line @ ..] => text = next_line,
            [] => return Some(Moves::new(moves)),
            _ => return None,
        }
    }
    None
}

/// The step count that `text` starts with, and the text after it.
#[inline(always)]
fn split_count(text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut count, digits) = leading_digits(first_word(text))?;
    let mut rest = &text[digits..];
    // Only a count of nine digits or more goes on past the word.
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (count, rest) = (count.checked_mul(10)?.checked_add((digit - b'0').into())?, after);
    }
    (count <= MAX_STEPS).then_some((count, rest))
}

/// The first eight bytes, with zeros for any that the text lacks.
#[inline(always)]
fn first_word(text: &[u8]) -> u64 {
    match text.first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => text.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The value and the number of the digits that `word` starts with, if there are any.
#[inline(always)]
fn leading_digits(word: u64) -> Option<(u32, usize)> {
    // The XOR turns just the digits into 0 to 9, which stay below 16 even when 6 is added. A carry
    // out of a byte can spoil only bytes after the first that is no digit.
    let values = word ^ (EACH_BYTE * u64::from(b'0'));
    let others = (values | values.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xF0);
    let digits = others.trailing_zeros() as usize / 8;

    let ones = values.checked_shl(8 * (WORD - digits) as u32)?;
    let pairs = (10 * ones + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (100 * pairs + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some((10_000 * fours as u32 + (fours >> 32) as u32, digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_its_digits_up_to_any_other_byte() {
        let counts = ["", "0", "407", "0031", "99999999", "123456789", "4000000000", "4000000001"];
        for count in counts.into_iter().chain(["4294967296", "99999999999"]) {
            for other in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
                for rest in [&[][..], &[other], &[other, b'1', b'2', 0xFF, 0xFF, 0, 0, 0]] {
                    let steps = count.parse().ok().filter(|&steps| steps <= MAX_STEPS);
                    let text = [count.as_bytes(), rest].concat();
                    assert_eq!(split_count(&text), steps.map(|steps| (steps, rest)), "{text:?}");
                }
            }
        }
    }
}
