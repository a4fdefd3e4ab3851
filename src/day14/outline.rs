//! The rectangle that frames the picture, and how to find its edges among bits.

use std::ops::{BitAndAssign, Shr};

pub(super) const WIDTH: u32 = 31;
pub(super) const HEIGHT: u32 = 33;
/// From the left side to the right, and from the top to the bottom.
pub(super) const ACROSS: u32 = WIDTH - 1;
pub(super) const DOWN: u32 = HEIGHT - 1;
/// The number of tiles on the outline.
pub(super) const LENGTH: usize = 2 * (WIDTH + HEIGHT - 2) as usize;

/// The outline's tiles, counted from its top left corner.
pub(super) fn tiles() -> impl Iterator<Item = (u32, u32)> {
    let rows = (0..WIDTH).flat_map(|x| [(x, 0), (x, HEIGHT - 1)]);
    rows.chain((1..HEIGHT - 1).flat_map(|y| [(0, y), (WIDTH - 1, y)]))
}

/// The bits that begin a run of at least `length` set bits, counting upwards.
///
/// If a run of `n` begins at a bit and another begins `n` bits later, a run of `2n` begins there.
/// So each shift doubles the length that is proved, and a run of 33 takes six: 2, 4, 8, 16, 32 and
/// 33.
#[inline(always)]
pub(super) fn run_starts<T: Copy + BitAndAssign + Shr<u32, Output = T>>(
    mut bits: T,
    length: u32,
) -> T {
    let mut proved = 1;
    while proved < length {
        let further = proved.min(length - proved);
        bits &= bits >> further;
        proved += further;
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_starts_where_all_its_bits_follow() {
        let bits: u128 = !(1 << 3 | 1 << 37 | 1 << 70 | 1 << 71 | 1 << 103);
        for length in 1..=40 {
            let starts =
                (0..=128 - length).filter(|&i| (i..i + length).all(|j| bits >> j & 1 == 1));
            assert_eq!(run_starts(bits, length), starts.map(|i| 1 << i).sum::<u128>());
        }
    }
}
