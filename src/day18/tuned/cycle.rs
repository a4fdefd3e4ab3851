//! Narrow rows, which soon repeat.
//!
//! Each row decides the next, so once a row comes back, the floor repeats for ever. The plain loop
//! counts every row. This method counts a lead-in, one cycle and a part of a cycle, and multiplies:
//!
//! ```text
//! row    0     1     2     3     4     5     6     7     8     9     10
//!        ^.... .^... ^.^.. ...^. ..^.^ .^... ^.^.. ...^. ..^.^ .^... ^.^..
//!        |-------- lead-in ----------| |------- cycle -------| |- part --|
//! ```
//!
//! The first row need not come back, but row number `width` always does. The rule is a linear map
//! on `width` bits, so the rows that are possible after `n` steps form a vector space. Each step
//! either lowers its dimension or maps it onto itself, and the dimension can fall only `width`
//! times. From then on the rule only permutes the rows, so each lies on a cycle.

use std::iter;

use crate::day18::Row;

/// Up to this width no cycle is longer than 126 rows. At width 18 one has 1,022 rows, and at width
/// 28 it takes longer to go round one than to slice the puzzle's 400,000 rows.
pub(super) const WIDEST: usize = 16;

/// Counts the traps in `rows` rows. There must be at least as many rows as columns.
pub(super) fn traps(row: &Row, rows: u64) -> u64 {
    let floor = (1 << row.width) - 1;
    let below = |&bits: &u64| Some((bits << 1 ^ bits >> 1) & floor);
    let mut all_rows = iter::successors(Some(row.words[0]), below);

    let lead_in: Vec<u64> = all_rows.by_ref().take(row.width).collect();
    let mut cycle = Vec::new();
    for bits in all_rows {
        if cycle.first() == Some(&bits) {
            break;
        }
        cycle.push(bits);
    }

    let rest = rows - lead_in.len() as u64;
    let period = cycle.len() as u64;
    let part = &cycle[..(rest % period) as usize];
    traps_in(&lead_in) + rest / period * traps_in(&cycle) + traps_in(part)
}

fn traps_in(rows: &[u64]) -> u64 {
    rows.iter().map(|bits| u64::from(bits.count_ones())).sum()
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;

    #[test]
    fn skipping_cycles_counts_as_stepping_does() {
        for row in (1..=WIDEST).map(plain::random_row) {
            for rows in (16..400).step_by(7) {
                assert_eq!(traps(&row, rows), plain::count_and_step(&mut plain::tiles(&row), rows));
            }
        }
    }
}
