//! v2: the row as one 128-bit number.
//!
//! The centre tile never matters: a trap lies below `left XOR right`. With a bit for each tile, two
//! shifts and an XOR make the whole next row, and counting bits counts its traps.

use super::Row;
use crate::{Error, Limit};

pub(crate) const WIDTH: Limit = Limit::new(u128::BITS as u64, "tiles a row");
pub(crate) const ROWS: Limit = Limit::new(1_000_000_000, "rows");

/// Counts the safe tiles in the first `rows` rows.
///
/// # Errors
/// Declines a row of more than 128 tiles, and more than 10⁹ rows.
pub fn safe_tiles(row: &Row, rows: u64) -> Result<u64, Error> {
    WIDTH.decline_past(row.width as u128)?;
    ROWS.decline_past(rows.into())?;
    let floor = u128::MAX >> (u128::BITS as usize - row.width);
    let mut bits = row.first_tiles();
    let mut traps = 0;
    for _ in 0..rows {
        traps += u64::from(bits.count_ones());
        bits = ((bits << 1) ^ (bits >> 1)) & floor;
    }
    Ok(row.width as u64 * rows - traps)
}
