//! v1: row by row, tile by tile.
//!
//! Each tile follows from the left, centre and right tiles above it. A safe tile at either end
//! stands for the wall, so the edges need no special case.

use super::Tile::{Safe, Trap};
use super::{Row, Tile};
use crate::{Error, Limit};

pub(crate) const LIMIT: Limit = Limit::new(1_000_000_000, "tiles");

/// Counts the safe tiles in the first `rows` rows.
///
/// # Errors
/// Declines past 10⁹ tiles.
pub fn safe_tiles(row: &Row, rows: u64) -> Result<u64, Error> {
    LIMIT.decline_past(row.tiles_in(rows))?;
    let mut above: Vec<Tile> = [Safe].into_iter().chain(row.tiles()).chain([Safe]).collect();
    let mut below = above.clone();
    let mut safe = 0;
    for _ in 0..rows {
        for (tile, three) in below[1..].iter_mut().zip(above.windows(3)) {
            safe += u64::from(three[1] == Safe);
            *tile = tile_below(three[0], three[1], three[2]);
        }
        std::mem::swap(&mut above, &mut below);
    }
    Ok(safe)
}

fn tile_below(left: Tile, centre: Tile, right: Tile) -> Tile {
    match (left, centre, right) {
        (Trap, Trap, Safe) | (Safe, Trap, Trap) | (Trap, Safe, Safe) | (Safe, Safe, Trap) => Trap,
        _ => Safe,
    }
}
