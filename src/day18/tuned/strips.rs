//! Very wide rows, in strips that fit the cache and can go to different cores.
//!
//! The plain loop steps the whole row before it starts the next. But a tile affects only one more
//! column on each side with each row. So a *strip* of columns can be stepped `n` rows on its own,
//! if it takes along a *halo* of `n` columns on either side. The halo's outer edge is treated as a
//! wall. That is wrong, but the error, `x` below, does not reach the strip in time:
//!
//! ```text
//!          halo |  strip  | halo
//! row 0   . . . | . . . . | . . .
//! row 1   x . . | . . . . | . . x
//! row 2   x x . | . . . . | . x x
//! row 3   x x x | . . . . | x x x
//! ```
//!
//! Only the strip's own tiles are counted. After a *round* of `n` rows the strips are joined into a
//! whole row, from which the next round cuts fresh halos.

use std::ops::Range;

use super::packed::Packed;
use crate::Level;
use crate::cores::on_all_cores;
use crate::day18::Row;

/// Two rows of this many words take 16 KiB, which is half of a first-level cache.
const STRIP_WORDS: usize = 1024;
/// The two halos add 6% to the work. Narrower ones would mean more rounds, and more thread starts.
const HALO_WORDS: usize = 32;
const ROUND_ROWS: u64 = 64 * HALO_WORDS as u64;
/// From this many tiles on, a round takes about a millisecond, which repays starting threads.
const SHARED_TILES: u128 = 500_000_000;

/// Counts the traps in the first `rows` rows.
pub(super) fn traps(row: &Row, rows: u64, level: Level) -> u64 {
    let words = row.words.len();
    let mut traps = 0;
    if words <= STRIP_WORDS {
        return Packed::new(row).count_and_step(level, rows, 0..words);
    }
    let mut row = row.clone();
    let strips = words.div_ceil(STRIP_WORDS);
    for done in (0..rows).step_by(ROUND_ROWS as usize) {
        let round = ROUND_ROWS.min(rows - done);
        let step_share = |share: usize, shares: usize| -> Vec<(u64, Vec<u64>)> {
            let start = |strip: usize| (strip as u64 * words as u64 / strips as u64) as usize;
            (share * strips / shares..(share + 1) * strips / shares)
                .map(|strip| step_strip(&row, start(strip)..start(strip + 1), round, level))
                .collect()
        };
        let is_long = row.tiles_in(round) >= SHARED_TILES;
        let stepped = if is_long { on_all_cores(step_share) } else { vec![step_share(0, 1)] };

        row.words.clear();
        for (strip_traps, strip_words) in stepped.into_iter().flatten() {
            traps += strip_traps;
            row.words.extend(strip_words);
        }
    }
    traps
}

/// The traps in the words `strip` of `rows` rows, and those words in the row after them.
fn step_strip(row: &Row, strip: Range<usize>, rows: u64, level: Level) -> (u64, Vec<u64>) {
    let start = strip.start.saturating_sub(HALO_WORDS);
    let end = row.words.len().min(strip.end + HALO_WORDS);
    let width = row.width.min(64 * end) - 64 * start;
    let mut packed = Packed::new(&Row { words: row.words[start..end].into(), width });

    let own = strip.start - start..strip.end - start;
    (packed.count_and_step(level, rows, own.clone()), packed.row().words[own].to_vec())
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;

    /// The first round is long enough to be shared among the cores, and the second is not.
    #[test]
    fn strips_count_as_the_whole_row_does() {
        let row = plain::random_row(4 * 64 * STRIP_WORDS + 70);
        let rows = ROUND_ROWS + 5;
        for level in Level::available() {
            let expected = Packed::new(&row).count_and_step(level, rows, 0..row.words.len());
            assert_eq!(traps(&row, rows, level), expected);
        }
    }
}
