//! Collecting chosen bytes of vectors into a list, which is known as *compressing* or left-packing.
//!
//! The plain loop pushes a byte if its bit is set, and the processor cannot predict that branch.
//! AVX-512 has an instruction for the whole job. A level with a shuffle takes eight bytes at a
//! time: their eight bits select a shuffle from a table, and all its output is stored. The list's
//! end then moves on only by the number of chosen bytes, so the next store overwrites the surplus.
//!
//! ```text
//! bytes      a b c d e f g h
//! chosen     0 1 0 0 1 1 0 0
//! shuffle    1 4 5 0 0 0 0 0
//! stored     b e f a a a a a      The end moves on by 3.
//! ```
//!
//! The other levels find the set bits one by one.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64, u64x2};

use super::{has_shuffle, is_avx512};

/// Bytes copied between two tests for the end, which keeps that branch predictable. A block of day
/// 9's text has about 13 to 16 lines, so it nearly always takes three batches.
const BATCH: usize = 6;
/// The most that one push writes: 64 bytes, and the surplus of the last shuffle or batch.
const SLACK: usize = 64 + 16;

/// For each choice among eight bytes: the positions of the chosen ones, a byte each from the
/// lowest.
static SHUFFLES: [u64; 256] = {
    let mut shuffles = [0; 256];
    let mut choice: usize = 1;
    while choice < 256 {
        shuffles[choice] = choice.trailing_zeros() as u64 | shuffles[choice & (choice - 1)] << 8;
        choice += 1;
    }
    shuffles
};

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
    pub(crate) fn push<S: Simd>(&mut self, values: u8x64<S>, chosen: u64) {
        let free = &mut self.bytes[self.len..][..SLACK];
        self.len += chosen.count_ones() as usize;
        if is_avx512::<S>() {
            let chosen = mask8x64::from_bitmask(values.token(), chosen);
            values.compress(chosen).store_slice(&mut free[..64]);
        } else if has_shuffle::<S>() {
            by_shuffles(values, chosen, free);
        } else {
            one_by_one(&values, chosen, free);
        }
    }

    #[inline(always)]
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes
    }
}

#[inline(always)]
fn by_shuffles<S: Simd>(values: u8x64<S>, chosen: u64, free: &mut [u8]) {
    let simd = values.token();
    let words = |word| u64x2::simd_from(simd, [word, 0]);
    let mut written = 0;
    for (&eight, choice) in values.as_chunks().0.iter().zip(chosen.to_le_bytes()) {
        let shuffle: u8x16<S> = words(SHUFFLES[usize::from(choice)].to_le()).bitcast();
        let packed = words(u64::from_ne_bytes(eight)).swizzle_dyn_within_blocks(shuffle);
        free[written..][..16].copy_from_slice(packed.to_bytes().as_slice());
        written += choice.count_ones() as usize;
    }
}

#[inline(always)]
fn one_by_one(values: &[u8; 64], mut chosen: u64, free: &mut [u8]) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{at_every_level, set_bits};

    #[test]
    fn the_list_has_just_the_chosen_bytes() {
        let mixed =
            (1..300).map(|power| 0x9e37_79b9_7f4a_7c15_u64.wrapping_pow(power) >> (power % 3));
        let choices: Vec<u64> = mixed.chain([0, u64::MAX, 1 << 63]).collect();
        let expected: Vec<u8> =
            choices.iter().flat_map(|&c| set_bits(c)).map(|i| i as u8).collect();
        at_every_level!(simd => {
            let mut list = Compressed::with_capacity(expected.len());
            for &chosen in &choices {
                list.push(u8x64::from_fn(simd, |index| index as u8), chosen);
            }
            assert_eq!(list.into_bytes(), expected);
        });
    }
}
