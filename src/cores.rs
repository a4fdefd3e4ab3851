//! Sharing a long job among the processor's cores.

use std::num::NonZero;
use std::{panic, thread};

/// Calls `work(share, shares)` once for each `share` below `shares`, the number of cores, and
/// returns the results in that order. Starting threads takes about 0.1 ms, so this is for long
/// jobs.
pub(crate) fn on_all_cores<T: Send>(work: impl Fn(usize, usize) -> T + Sync) -> Vec<T> {
    let shares = thread::available_parallelism().map_or(1, NonZero::get);
    let work = &work;
    thread::scope(|scope| {
        let spawn = |share| thread::Builder::new().spawn_scoped(scope, move || work(share, shares));
        let threads: Vec<_> = (1..shares).map(|share| (share, spawn(share))).collect();
        let others = threads.into_iter().map(|(share, thread)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            // Where the system gives no more threads, this one does the work.
            Err(_) => work(share, shares),
        });
        [work(0, shares)].into_iter().chain(others).collect()
    })
}
