//! [Bit slicing](https://en.wikipedia.org/wiki/Bit_slicing): one vector for each column, with a
//! different row in each of its bits.
//!
//! The plain loop holds one row and makes the next from it, 400,000 times. Here the rows are cut
//! into equal *bands*, one for each bit position, or *lane*, of a vector. `jump.rs` finds the first
//! row of each band. With four lanes and bands of 100 rows:
//!
//! ```text
//!           column 1  column 2  column 3 ...
//! lane 0       ^         .         ^         row   0, then   1,   2, ...  99
//! lane 1       .         .         ^         row 100, then 101, 102, ... 199
//! lane 2       ^         ^         .         row 200, then 201, 202, ... 299
//! lane 3       .         ^         .         row 300, then 301, 302, ... 399
//!           a vector  a vector  a vector
//! ```
//!
//! A column of the next row of every band is then one XOR of two vectors, with no shift, and every
//! bit does useful work whatever the width. `half.rs` and `sweep.rs` step and count the vectors.
//!
//! The bands seldom come out even: 330 rows would leave lane 3 only 30. So all lanes run for 30
//! rows, then lane 3 is emptied, and the rest run for the other 70. An empty row stays empty.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::half::Half;
use super::jump::SpacedRows;
use super::packed::Packed;
use super::sweep::SWEEP_ROWS;
use crate::Level;
use crate::cores::on_all_cores;
use crate::day18::Row;

/// A column takes a vector and five words, which is up to 104 bytes, so this takes up to 104 MiB.
pub(super) const WIDEST: usize = 1 << 20;
/// Each core needs columns of its own. They may have this many together, or 416 MiB.
const COLUMNS_OF_ALL_CORES: usize = 4 * WIDEST;
/// From this many tiles on, a job takes over 5 ms at any level, which repays starting threads.
const SHARED_TILES: u128 = 20_000_000_000;
/// A band's rows are a multiple of this, since a number with few set bits is quicker to jump.
const BAND_UNIT: u64 = 4 * SWEEP_ROWS;

/// Counts the traps in the first `rows` rows.
pub(super) fn traps(row: &Row, rows: u64, level: Level) -> u64 {
    // The few rows that make no whole sweep come first, and are stepped one by one.
    let sweeps = rows / SWEEP_ROWS;
    let remainder = rows % SWEEP_ROWS;
    let first_traps = Packed::new(row).count_and_step(level, remainder, 0..row.words.len());

    let traps_of_share = |share: usize, shares: usize| {
        let shares = shares.min(COLUMNS_OF_ALL_CORES / row.width);
        let start = |share: usize| {
            remainder + SWEEP_ROWS * (sweeps * share.min(shares) as u64 / shares as u64)
        };
        dispatch!(level.proof, simd => traps_in(simd, row, start(share)..start(share + 1)))
    };
    if row.tiles_in(rows) < SHARED_TILES {
        first_traps + traps_of_share(0, 1)
    } else {
        first_traps + on_all_cores(traps_of_share).into_iter().sum::<u64>()
    }
}

/// Counts the traps in `rows`, whose length is a multiple of [`SWEEP_ROWS`].
#[simd]
fn traps_in<S: Simd>(simd: S, row: &Row, rows: Range<u64>) -> u64 {
    if rows.is_empty() {
        return 0;
    }
    let count = rows.end - rows.start;
    let lanes = 8 * S::u8s::LEN as u64;
    let band = count.div_ceil(lanes).next_multiple_of(BAND_UNIT);
    let full_lanes = (count / band) as usize;
    let short_band = count % band;

    let mut halves = Half::both(simd, row.width);
    let mut first_rows = SpacedRows::new(simd, row, rows.start, band);
    for word in 0..S::u64s::LEN {
        if word > 0 {
            first_rows.advance(simd);
        }
        for half in &mut halves {
            half.fill_lanes(word, first_rows.words());
        }
    }
    drop(first_rows);

    let mut traps = 0;
    for half in &mut halves {
        half.keep_lanes(simd, full_lanes + 1);
        traps += half.count_and_step(simd, short_band);
        half.keep_lanes(simd, full_lanes);
        traps += half.count_and_step(simd, band - short_band);
    }
    traps
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::simd::at_every_level;

    #[test]
    fn bands_cover_any_range_of_rows() {
        let row = plain::random_row(23);
        for (start, count) in [(0, 0), (0, 4), (3, 2048), (1001, 8192), (6, 8196), (0, 20_000)] {
            let mut tiles = plain::tiles(&row);
            plain::count_and_step(&mut tiles, start);
            let expected = plain::count_and_step(&mut tiles, count);
            at_every_level!(simd => assert_eq!(traps_in(simd, &row, start..start + count), expected));
        }
    }
}
