//! v3: hundreds of rows at once.
//!
//! Stepping one row is a chain in which each step waits for the last. The rule is linear, though,
//! so a row far ahead can be computed directly. `sliced.rs` uses that to start one stretch of rows
//! in every bit of a vector and step them all together.
//!
//! That has a set-up cost, and takes a vector of memory for each column. So few rows, or very
//! wide ones, are stepped one by one instead: as a [`bitmask`] where they fit, else by `packed.rs`.

mod jump;
pub(super) mod packed;
mod sliced;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::{Row, admit, bitmask};
use crate::{Error, Level};
use packed::Packed;

/// From this many rows on, slicing repays its set-up.
const SLICED_ROWS: u64 = 1024;
/// Up to this width, slicing takes about 100 MiB at most.
const SLICED_WIDTH: usize = 1 << 20;

/// Counts the safe tiles in the first `rows` rows.
///
/// # Errors
/// Refuses more than 10¹⁴ tiles.
pub fn safe_tiles(row: &Row, rows: u64, level: Level) -> Result<u64, Error> {
    admit(row, rows)?;
    Ok(row.width as u64 * rows - dispatch!(level.proof, simd => traps(simd, row, rows)))
}

/// The label of the method that [`safe_tiles`] uses for this job.
pub(crate) fn method(row: &Row, rows: u64) -> &'static str {
    match Method::choose(row, rows) {
        Method::Mask => "mask, popcount",
        Method::Packed => "packed words",
        Method::Sliced => "bit slicing",
    }
}

enum Method {
    Mask,
    Packed,
    Sliced,
}

impl Method {
    #[inline(always)]
    fn choose(row: &Row, rows: u64) -> Self {
        if rows >= SLICED_ROWS && row.width <= SLICED_WIDTH {
            Self::Sliced
        } else if row.width <= u128::BITS as usize {
            Self::Mask
        } else {
            Self::Packed
        }
    }
}

#[simd]
fn traps<S: Simd>(simd: S, row: &Row, rows: u64) -> u64 {
    match Method::choose(row, rows) {
        Method::Mask => bitmask::traps(row, rows),
        Method::Packed => Packed::new(row).count_and_step(simd, rows),
        Method::Sliced => {
            let remainder = rows % sliced::SWEEP;
            let mut packed = Packed::new(row);
            packed.count_and_step(simd, remainder)
                + sliced::traps(simd, &packed.row(), rows - remainder)
        }
    }
}
