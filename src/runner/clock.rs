//! Timing a batch of calls, without the time that other programs take from it.
//!
//! On a busy machine a thread often waits for a core. Linux adds those waits up for each thread, so
//! they can be taken off the time on the wall. That is right for one thread only: a variant's
//! threads also wait for each other. So a variant that starts threads is timed by the wall alone,
//! as is every variant on other systems.

use std::time::{Duration, Instant};
use std::{fs, thread};

/// How long a batch took.
#[derive(Clone, Copy)]
pub struct Span {
    pub wall: Duration,
    /// The same, less the time spent waiting for a core.
    pub own: Duration,
}

pub struct Clock {
    /// The number of the last thread that the clock itself started.
    last_thread: Option<u64>,
    /// Threads are looked for after the first batch only, since looking starts one.
    has_seen_threads: Option<bool>,
}

impl Clock {
    /// Must be made before the variant first runs.
    pub fn new() -> Self {
        Self { last_thread: next_thread_number(), has_seen_threads: None }
    }

    /// Times `count` calls of `turn`. If they are several, one more first warms the caches.
    pub fn time(&self, count: u64, turn: impl Fn()) -> Span {
        if count > 1 {
            turn();
        }
        let (outer, waited_before, inner) = (Instant::now(), waited(), Instant::now());
        for _ in 0..count {
            turn();
        }
        let wall = inner.elapsed();
        // A wait may have come just outside the inner span, so it is taken from the outer one. The
        // result can then be too long, but never too short.
        let waited = waited().saturating_sub(waited_before);
        Span { wall, own: wall.min(outer.elapsed().saturating_sub(waited)) }
    }

    /// Whether the variant has started a thread. Threads are numbered in turn, so it has if the
    /// next number is not the one after the clock's own.
    pub fn has_seen_threads(&mut self) -> bool {
        let last_thread = self.last_thread;
        *self.has_seen_threads.get_or_insert_with(|| {
            let numbers = last_thread.zip(next_thread_number());
            !matches!(numbers, Some((last, next)) if next == last + 1)
        })
    }
}

/// How long this thread has waited for a core so far, or zero if the system does not say.
fn waited() -> Duration {
    let statistics = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = statistics.split(' ').nth(1).and_then(|field| field.parse().ok());
    Duration::from_nanos(nanoseconds.unwrap_or(0))
}

/// Starts a thread and returns its number, which `std` shows only through `Debug`.
fn next_thread_number() -> Option<u64> {
    let started = thread::Builder::new().spawn(|| ()).ok()?;
    let shown = format!("{:?}", started.thread().id());
    started.join().ok()?;
    shown.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}
