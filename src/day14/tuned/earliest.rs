//! The earliest picture that any core has found so far.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::cores::on_all_cores;

pub(super) struct Earliest(AtomicU64);

impl Earliest {
    const NONE: u64 = u64::MAX;

    /// Calls `search(share, shares, earliest)` for each share of a job, and returns the earliest
    /// second that was recorded. A job that `is_long` has a share for each core, and any other has
    /// one.
    pub(super) fn of(is_long: bool, search: impl Fn(usize, usize, &Self) + Sync) -> Option<u64> {
        let earliest = Self(AtomicU64::new(Self::NONE));
        if is_long {
            on_all_cores(|share, shares| search(share, shares, &earliest));
        } else {
            search(0, 1, &earliest);
        }
        Some(earliest.0.into_inner()).filter(|&second| second != Self::NONE)
    }

    /// Whether a picture at `second` would be the earliest so far.
    pub(super) fn is_after(&self, second: u64) -> bool {
        self.0.load(Relaxed) > second
    }

    pub(super) fn record(&self, second: u64) {
        self.0.fetch_min(second, Relaxed);
    }
}
