//! Whether later calls in a worker can stand for the one call that a person's program makes.
//!
//! Later calls measure a quick variant far better, since a first call also pays for cold caches and
//! new pages. But a variant that remembers its work makes later calls for nothing. Where that is
//! plain, it *keeps state* and is timed on first calls only. Where it is only possible, the first
//! calls can deny what the later ones say.

use super::order::{COLD, DIFFERENCE};
use crate::worker::Survey;

/// Later calls are far quicker if the first takes this many times as long, its cold start aside.
pub(super) const STATE_GAIN: f64 = 3.0;
/// A cold start costs at most this many nanoseconds, and so many more for each nanosecond of a
/// later call, up to twice [`COLD`]. A very short call has no time to touch many pages.
const LEAST_COLD_START: f64 = 40_000.0;
const COLD_START_A_NANOSECOND: f64 = 500.0;
/// The nanoseconds that it can take to touch a byte of new heap, and of new stack. The stack gets a
/// wider margin, since it cannot hold state.
const COLD_START_OF_HEAP: f64 = 1.5;
const COLD_START_OF_STACK: f64 = 4.0;
/// A first call that leaves more bytes on the heap than a small table has may have cached its work
/// there. It gets no allowance for a cold start, and keeps state if later calls gain this ratio.
const SMALL_TABLE: u64 = 1024;
const GAIN_BY_MEMORY: f64 = 1.1;

/// First calls cannot show a difference of fewer nanoseconds than this.
const UNSEEN: f64 = 2_000.0;
/// The share by which first calls of equal work can differ, beyond a cold start.
const COLD_SHARE: f64 = 0.1;

/// The nanoseconds that a variant took for one input in one worker.
#[derive(Clone, Copy)]
pub(super) struct Calls {
    pub(super) first: f64,
    pub(super) later: f64,
}

pub(super) fn left_bytes(survey: Survey) -> u64 {
    survey.heap.map_or(0, |heap| heap.left_bytes)
}

/// Whether later calls are so much quicker that the variant must keep state.
pub(super) fn is_far_quicker(Calls { first, later }: Calls, survey: Survey) -> bool {
    let of_code = (LEAST_COLD_START + COLD_START_A_NANOSECOND * later).min(2.0 * COLD);
    // Touching new memory excuses a slow first call only if later calls use that memory too. So
    // what is left behind does not count, and neither does more than a later call has time to use.
    let heap = survey.heap.map_or(0, |heap| heap.peak_bytes.saturating_sub(heap.left_bytes));
    let of_memory =
        COLD_START_OF_HEAP * heap as f64 + COLD_START_OF_STACK * survey.stack_bytes as f64;
    let of_memory = of_memory.min(COLD_START_A_NANOSECOND * later);

    first > STATE_GAIN * later + of_code + of_memory
        || survey.is_spared_later && first > STATE_GAIN * later
        || left_bytes(survey) > SMALL_TABLE && first > GAIN_BY_MEMORY * later + of_memory
}

/// Whether the first calls of one round deny that a variant is as slow beside its `rival` as the
/// later calls make it. `leaves_more` is whether the rival leaves more memory behind.
pub(super) fn first_calls_deny(own: Calls, rival: Calls, leaves_more: bool) -> bool {
    let first_lag = own.first - rival.first;
    let later_lag = own.later - rival.later;
    let may_remember = leaves_more && own.later > DIFFERENCE * rival.later
        || own.later > STATE_GAIN * rival.later && later_lag > UNSEEN;
    if may_remember {
        // A true lead shows in first calls too, and one that comes from memory does not.
        first_lag < later_lag / 2.0
    } else {
        first_lag < later_lag.min(0.0) - LEAST_COLD_START - COLD_SHARE * rival.first
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::worker::Heap;

    #[test]
    fn each_kind_of_memory_excuses_its_own_cold_start() {
        let with_heap = |left_bytes| {
            let heap = Heap { allocations: 1, peak_bytes: 1_000_000 + left_bytes, left_bytes };
            Survey { heap: Some(heap), ..Survey::default() }
        };
        // Each row has the longest first call that shows no state, where later calls take 100 µs.
        for (survey, longest) in [
            (Survey::default(), 900e3),
            (with_heap(0), 2400e3),
            (with_heap(2000), 1610e3),
            (Survey { stack_bytes: 1_000_000, ..Survey::default() }, 4900e3),
            (Survey { is_spared_later: true, ..Survey::default() }, 300e3),
        ] {
            let shows_state = |first| is_far_quicker(Calls { first, later: 100e3 }, survey);
            assert_eq!(
                [0.99 * longest, 1.01 * longest].map(shows_state),
                [false, true],
                "{longest}"
            );
        }
    }

    #[test]
    fn first_calls_deny_only_what_lies_outside_their_margins() {
        let rival = Calls { first: 1e6, later: 1e6 };
        let by_later = |later| first_calls_deny(Calls { first: 1e6, later }, rival, true);
        assert_eq!([1.02e6, 1.03e6].map(by_later), [false, true]);
        let by_first = |first| first_calls_deny(Calls { first, later: 1e6 }, rival, false);
        assert_eq!([870e3, 850e3].map(by_first), [false, true]);
    }
}
