//! The day's rows in the registry.

use super::{LIMIT, bitmap, naive, tuned};
use crate::Part;
use crate::registry::Solver::Visited;
use crate::registry::Variant;

/// The generated shape that does only what real inputs do.
pub(crate) const REALISTIC_SHAPE: &str = "typical";

/// The first row of a part is its naive variant, which is the reference.
pub(crate) const ROWS: &[Variant] = &[
    Variant::new("v1", "fold, hash set", Visited(|moves, knots, _| naive::visited(moves, knots)))
        .limited_to(&[naive::STEPS, naive::WORK]),
    Variant::new("v2", "bitmap", Visited(|moves, knots, _| bitmap::visited(moves, knots)))
        .limited_to(&[bitmap::AREA, bitmap::WORK]),
    Variant::new("v3", "straight runs", Visited(tuned::visited)).only(Part::One).tuned(&[LIMIT]),
    Variant::new("v3", "SIMD lanes", Visited(tuned::visited)).only(Part::Two).tuned(&[LIMIT]),
];
