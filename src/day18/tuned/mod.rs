//! v3: hundreds of rows at once.
//!
//! Stepping one row is a chain in which each step waits for the last. But the rule, known as
//! [Rule 90](https://en.wikipedia.org/wiki/Rule_90), is only an XOR, so a row far ahead can be
//! computed directly. The main method uses that to start a band of rows in every bit of a vector,
//! and then steps all the bands together. The other methods take the jobs that do not suit it.
//!
//! | Job | Method |
//! |---|---|
//! | 1,024 rows or more, as in part 2 | Bit slicing: read `sliced.rs`, `jump.rs`, `half.rs`, `sweep.rs` |
//! | The same, up to 16 tiles wide | `cycle.rs`: the rows soon repeat |
//! | Fewer rows, up to 128 tiles wide, as in part 1 | `unzipped.rs` steps the even and the odd tiles, a word each |
//! | Any other floor that is too flat or too wide to slice | `packed.rs` steps row by row, in `strips.rs` |
//!
//! Long jobs are shared among all cores.

mod cycle;
mod half;
mod jump;
pub(super) mod packed;
mod sliced;
mod strips;
mod sweep;
mod unzipped;

use fearless_simd::dispatch;

use super::{Row, check_limit};
use crate::{Error, Level};

/// From this many rows on, slicing repays its set-up, by measurement.
const SLICED_ROWS: u64 = 1024;
/// The set-up is dearer once a row outgrows the cache, so a floor may also be only this many times
/// as wide as it is tall.
const SLICED_ASPECT: u64 = 8;

/// Counts the safe tiles in the first `rows` rows.
///
/// # Errors
/// Refuses more than 10¹⁴ tiles.
pub fn safe_tiles(row: &Row, rows: u64, level: Level) -> Result<u64, Error> {
    check_limit(row, rows)?;
    let traps = match Method::choose(row, rows) {
        Method::Sliced => sliced::traps(row, rows, level),
        Method::Cycle => cycle::traps(row, rows),
        Method::Unzipped => dispatch!(level.proof, simd => unzipped::traps(simd, row, rows)),
        Method::Strips => strips::traps(row, rows, level),
    };
    Ok(row.width as u64 * rows - traps)
}

/// The label of the method that [`safe_tiles`] uses for this job.
#[cfg(any(feature = "cli", test))]
pub(crate) fn method(row: &Row, rows: u64) -> &'static str {
    match Method::choose(row, rows) {
        Method::Sliced => "bit slicing",
        Method::Cycle => "cycle skipping",
        Method::Unzipped => "mask, popcount",
        Method::Strips => "packed words",
    }
}

enum Method {
    Sliced,
    Cycle,
    Unzipped,
    Strips,
}

impl Method {
    fn choose(row: &Row, rows: u64) -> Self {
        let is_tall = rows >= SLICED_ROWS && rows >= (row.width as u64).div_ceil(SLICED_ASPECT);
        if is_tall && row.width <= cycle::WIDEST {
            Self::Cycle
        } else if is_tall && row.width <= sliced::WIDEST {
            Self::Sliced
        } else if row.width <= unzipped::WIDEST {
            Self::Unzipped
        } else {
            Self::Strips
        }
    }
}

/// The plain code that the unit tests compare with. A `u64` holds one tile of 64 separate floors.
#[cfg(test)]
mod plain {
    use crate::day18::{Row, Tile, parse};
    use crate::{Day, Level, Recipe};

    pub fn random_row(width: usize) -> Row {
        let recipe = Recipe { count: Some(width as u32), ..Recipe::new(Day::Traps, width as u64) };
        parse(&recipe.generate().unwrap(), Level::current().unwrap()).unwrap()
    }

    pub fn tiles(row: &Row) -> Vec<u64> {
        row.tiles().map(|tile| u64::from(tile == Tile::Trap)).collect()
    }

    /// Counts the traps in `rows` rows, and leaves the row after them in `tiles`.
    pub fn count_and_step(tiles: &mut Vec<u64>, rows: u64) -> u64 {
        let mut traps = 0;
        for _ in 0..rows {
            traps += tiles.iter().map(|tile| u64::from(tile.count_ones())).sum::<u64>();
            let walled = [&[0], &tiles[..], &[0]].concat();
            *tiles = walled.windows(3).map(|three| three[0] ^ three[2]).collect();
        }
        traps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_job_has_its_method() {
        let label = |width, rows| method(&plain::random_row(width), rows);
        assert_eq!(label(100, 40), "mask, popcount");
        assert_eq!(label(100, 400_000), "bit slicing");
        assert_eq!(label(16, 400_000), "cycle skipping");
        assert_eq!(label(129, 40), "packed words");
    }
}
