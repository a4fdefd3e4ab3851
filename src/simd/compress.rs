//! Collecting chosen bytes of vectors into a list.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::is_avx512;

/// Bytes copied between two tests for the end, which keeps that branch predictable.
const BATCH: usize = 6;
/// Room after the list for the surplus that a whole vector or batch writes.
const SLACK: usize = 64 + BATCH;

/// A list that grows by the chosen bytes of one vector after another.
pub(crate) struct Compressed {
    bytes: Vec<u8>,
    len: usize,
}

impl Compressed {
    /// An empty list with room for `capacity` bytes.
    #[inline(always)]
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { bytes: vec![0; capacity + SLACK], len: 0 }
    }

    /// Appends the bytes of `values` whose bit is set in `chosen`, which must fit the capacity.
    #[inline(always)]
    pub(crate) fn push<S: Simd>(&mut self, values: u8x64<S>, mut chosen: u64) {
        let free = &mut self.bytes[self.len..][..SLACK];
        self.len += chosen.count_ones() as usize;
        if is_avx512::<S>() {
            let chosen = mask8x64::from_bitmask(values.token(), chosen);
            return values.compress(chosen).store_slice(&mut free[..64]);
        }
        for batch in free.as_chunks_mut::<BATCH>().0 {
            for byte in batch {
                *byte = values[chosen.trailing_zeros() as usize % 64];
                chosen &= chosen.wrapping_sub(1);
            }
            if chosen == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes
    }
}
