//! Counting what a call takes from the heap.
//!
//! A worker's global allocator is [`Counter`], unless the project has one of its own. It counts
//! only during one untimed call, and otherwise costs one branch that always goes the same way.
//! Rust has no safe way to write an allocator, so this file holds the crate's only `unsafe`.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

use super::protocol::Heap;

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
/// The bytes in use beyond those at the start, and the most that there have been.
static LIVE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static PEAK_BEFORE_THE_LAST: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator, with counts.
pub struct Counter;

// SAFETY: each method passes its arguments to `System` unchanged, and returns what that does. The
// counting neither allocates nor panics.
unsafe impl GlobalAlloc for Counter {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` asks for, here and below.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn count(allocations: usize, bytes: isize) {
    #[cold]
    fn add(allocations: usize, bytes: isize) {
        ALLOCATIONS.fetch_add(allocations, Relaxed);
        let live = LIVE.fetch_add(bytes, Relaxed).wrapping_add(bytes);
        PEAK_BEFORE_THE_LAST.store(PEAK.fetch_max(live, Relaxed), Relaxed);
    }
    if IS_COUNTING.load(Relaxed) {
        add(allocations, bytes);
    }
}

/// Counts from zero, if [`Counter`] is the global allocator.
pub fn start() {
    IS_COUNTING.store(true, Relaxed);
    drop(black_box(Box::new(0_u8)));
    IS_COUNTING.store(ALLOCATIONS.swap(0, Relaxed) > 0, Relaxed);
    LIVE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
}

/// Takes back the last allocation, which was a box of `bytes` that is no work of the variant's.
#[inline]
pub fn leave_out_box(bytes: usize) {
    if IS_COUNTING.load(Relaxed) && bytes > 0 {
        ALLOCATIONS.fetch_sub(1, Relaxed);
        LIVE.fetch_sub(bytes as isize, Relaxed);
        PEAK.store(PEAK_BEFORE_THE_LAST.load(Relaxed), Relaxed);
    }
}

/// The bytes in use beyond those at the start.
pub fn live() -> isize {
    LIVE.load(Relaxed)
}

/// `earlier` is what was [`live`] when the count was started a second time.
pub fn stop(earlier: isize) -> Option<Heap> {
    IS_COUNTING.swap(false, Relaxed).then(|| Heap {
        allocations: ALLOCATIONS.load(Relaxed) as u64,
        peak_bytes: PEAK.load(Relaxed) as u64,
        left_bytes: (earlier + live()).max(0) as u64,
    })
}
