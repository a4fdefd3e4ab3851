//! The day's rows in the registry.

use super::{LIMIT, bitmask, naive, tuned};
use crate::Part;
use crate::registry::Solver::SafeTiles;
use crate::registry::Variant;

/// The generated shape that does only what real inputs do.
pub(crate) const REALISTIC_SHAPE: &str = "typical";

/// The first row of a part is its naive variant, which is the reference.
pub(crate) const ROWS: &[Variant] = &[
    Variant::new("v1", "tile by tile", SafeTiles(|row, rows, _| naive::safe_tiles(row, rows)))
        .limited_to(&[naive::LIMIT]),
    Variant::new("v2", "128-bit mask", SafeTiles(|row, rows, _| bitmask::safe_tiles(row, rows)))
        .limited_to(&[bitmask::WIDTH, bitmask::ROWS]),
    Variant::new("v3", "mask, popcount", SafeTiles(tuned::safe_tiles))
        .only(Part::One)
        .tuned(&[LIMIT]),
    Variant::new("v3", "bit slicing", SafeTiles(tuned::safe_tiles)).only(Part::Two).tuned(&[LIMIT]),
];
