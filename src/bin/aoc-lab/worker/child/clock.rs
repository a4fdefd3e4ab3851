//! Timing calls, without the time that other programs take from them.
//!
//! On a busy machine a thread often waits for a core. Linux adds those waits up for each thread, so
//! they can be taken off the time on the wall. On other systems the two times are the same.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::protocol::Span;

/// The nanoseconds of a batch: enough for the clock, but so few that often nothing interrupts it.
const BATCH: f64 = 300_000.0;
const BATCHES: usize = 3;
/// No batch starts after this many nanoseconds, so that a rival's turn is never far away.
const ALL_BATCHES: f64 = 4_000_000.0;

pub struct Stopwatch {
    outer: Instant,
    waited: Duration,
    inner: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { outer: Instant::now(), waited: waited(), inner: Instant::now() }
    }

    pub fn read(&self) -> Span {
        let wall = self.inner.elapsed();
        // A wait may have come just outside the inner span, so it is taken from the outer one. The
        // result can then be too long, but never too short.
        let waited = waited().saturating_sub(self.waited);
        let own = wall.min(self.outer.elapsed().saturating_sub(waited));
        // A coarse clock can read zero, which no ratio can be taken of.
        let [wall, own] = [wall, own].map(|time| time.as_nanos().max(1) as f64);
        Span { wall, own }
    }
}

/// The least time of one turn in a few batches. `batch` takes as many turns as it is told, and
/// gives nothing if one goes wrong.
pub fn best_turn(batch: &mut dyn FnMut(usize) -> Option<Span>) -> Option<Span> {
    let mut best = Span { wall: f64::INFINITY, own: f64::INFINITY };
    let mut turns = 1.0;
    let mut batches = 0;
    let mut spent = 0.0;
    while batches < BATCHES && spent < ALL_BATCHES {
        let span = batch(turns as usize)?;
        // Shorter batches only find out how many turns fill one.
        if span.own > BATCH / 2.0 {
            best.wall = best.wall.min(span.wall / turns);
            best.own = best.own.min(span.own / turns);
            batches += 1;
            spent += span.own;
        }
        turns = (turns * BATCH / span.own).min(100.0 * turns).ceil();
    }
    Some(best)
}

/// How long the variant's thread has waited for a core so far, or zero if the system does not say.
fn waited() -> Duration {
    static STATISTICS: OnceLock<Option<File>> = OnceLock::new();
    let open =
        || File::open("/proc/thread-self/schedstat").ok().filter(|_| cfg!(target_os = "linux"));
    let read = |mut file: &File| {
        let mut bytes = [0; 100];
        let length = file.rewind().and_then(|()| file.read(&mut bytes)).ok()?;
        std::str::from_utf8(&bytes[..length]).ok()?.split(' ').nth(1)?.parse().ok()
    };
    Duration::from_nanos(STATISTICS.get_or_init(open).as_ref().and_then(read).unwrap_or(0))
}
