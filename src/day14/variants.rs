//! The day's rows in the registry.

use super::{SEARCH_LIMIT, border_scan, closed_form, crt, stepping, tuned};
use crate::registry::Solver::{PictureSecond, SafetyFactor};
use crate::registry::Variant;

/// The generated shape that does only what real inputs do. In `typical`, robots share tiles at the
/// picture's second, which a popular method relies on not happening.
pub(crate) const REALISTIC_SHAPE: &str = "no-overlap";

/// The first row of a part is its naive variant, which is the reference.
pub(crate) const ROWS: &[Variant] = &[
    Variant::new("v1", "stepping", SafetyFactor(|r, t, _| stepping::safety_factor(r, t)))
        .limited_to(&[stepping::LIMIT]),
    Variant::new(
        "v2",
        "closed form",
        SafetyFactor(|r, t, level| Ok(closed_form::safety_factor(r, t, level))),
    )
    .tuned(&[]),
    Variant::new("v1", "border scan", PictureSecond(|r, _| border_scan::picture_second(r)))
        .limited_to(&[border_scan::AREA, border_scan::WORK]),
    Variant::new("v2", "CRT", PictureSecond(|r, _| crt::picture_second(r)))
        .limited_to(&[crt::LIMIT]),
    Variant::new("v3", "SIMD sieve", PictureSecond(tuned::picture_second)).tuned(&[SEARCH_LIMIT]),
];
