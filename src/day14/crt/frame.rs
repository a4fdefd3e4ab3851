//! Looking for the outline at one second, in a room of any size.
//!
//! ```text
//! for each robot:  if every tile of the outline with its corner there is covered, return true
//! ```
//!
//! The room is drawn with a bit for each tile, in words of 32. Each row ends with at least one
//! empty bit and an empty row follows the last, so that no outline can wrap. The 32 tiles of a word
//! are then tried as the top left corner all at once. For an outline of 4 by 3:
//!
//! ```text
//! top      . # # # # # .      a run of 4 starts here        . # # . . . .
//!          # . # . . # .      a robot here and 3 further    . . # . . . .
//! bottom   . . # # # # #      a run of 4 starts here        . . # # . . .
//!                             AND                           . . # . . . .
//! ```
//!
//! Only words that hold a robot are tried and cleared, so the empty part of a room costs nothing.
//! The words of a vast room are wound round a ring of 4 MiB. Tiles far apart then share a bit, so a
//! corner that passes is checked against the robots themselves.

use std::collections::HashSet;

use crate::day14::Room;
use crate::day14::outline::{self, run_starts};

/// Room for 33 rows of the widest room, so that the tiles of one outline never share a bit.
const MOST_WORDS: u32 = (outline::HEIGHT * words_per_row(Room::LONGEST_SIDE)).next_power_of_two();

const fn words_per_row(width: u32) -> u32 {
    width / u32::BITS + 1
}

pub(super) struct Frame {
    /// The words from one row to the next.
    stride: usize,
    /// The words, which are all 0 between calls. Their number is a power of two.
    ring: Vec<u32>,
    /// Whether tiles share bits.
    is_wound: bool,
    /// The indices of the words that hold a robot.
    used: Vec<usize>,
}

impl Frame {
    pub(super) fn new(room: Room) -> Self {
        let stride = words_per_row(room.width);
        let words = stride.saturating_mul(room.height + 1);
        Self {
            stride: stride as usize,
            ring: vec![0; words.min(MOST_WORDS).next_power_of_two() as usize],
            is_wound: words > MOST_WORDS,
            used: Vec::new(),
        }
    }

    /// Whether robots in these columns and rows cover an outline.
    pub(super) fn has_outline(&mut self, xs: &[u32], ys: &[u32]) -> bool {
        let tiles = || xs.iter().copied().zip(ys.iter().copied());
        self.draw(tiles());
        let has_corner = self.used.iter().any(|&word| self.has_corner_in(word));
        self.used.drain(..).for_each(|word| self.ring[word] = 0);
        has_corner && (!self.is_wound || covers_outline(&tiles().collect()))
    }

    fn draw(&mut self, tiles: impl Iterator<Item = (u32, u32)>) {
        let ring = &mut self.ring[..];
        let stride = self.stride;
        for (x, y) in tiles {
            let word = (y as usize).wrapping_mul(stride).wrapping_add((x / u32::BITS) as usize);
            let word = word & (ring.len() - 1);
            if ring[word] == 0 {
                self.used.push(word);
            }
            ring[word] |= 1 << (x % u32::BITS);
        }
    }

    fn has_corner_in(&self, word: usize) -> bool {
        // An outline reaches into the next word, so rows are read two words at a time.
        let word_at = |index: usize| u64::from(self.ring[index & (self.ring.len() - 1)]);
        let row = |down: u32| {
            let index = word + down as usize * self.stride;
            word_at(index + 1) << u32::BITS | word_at(index)
        };
        let mut corners = run_starts(row(0) & row(outline::DOWN), outline::WIDTH) as u32;
        corners != 0
            && (1..outline::DOWN).map(row).all(|row| {
                corners &= (row & row >> outline::ACROSS) as u32;
                corners != 0
            })
    }
}

fn covers_outline(covered: &HashSet<(u32, u32)>) -> bool {
    covered
        .iter()
        .any(|&(left, top)| outline::tiles().all(|(x, y)| covered.contains(&(left + x, top + y))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_outline_inside_the_room_is_found() {
        for (width, height) in [(31, 33), (63, 63), (64, 127), (1024, 1023), (999_999, 1_000_000)] {
            let mut frame = Frame::new(Room { width, height });
            let right = width - outline::WIDTH;
            let low = height - outline::HEIGHT;
            for (left, top) in [(0, 0), (right, low), (right + 1, 0), (0, low + 1)] {
                for gap in 0..=outline::LENGTH {
                    let kept = outline::tiles().enumerate().filter(|&(index, _)| index != gap);
                    let tiles: Vec<_> =
                        kept.map(|(_, (x, y))| ((left + x) % width, (top + y) % height)).collect();
                    let plain = covers_outline(&tiles.iter().copied().collect());
                    let (xs, ys): (Vec<_>, Vec<_>) = tiles.into_iter().unzip();
                    assert_eq!(frame.has_outline(&xs, &ys), plain);
                }
            }
        }
    }

    #[test]
    fn a_tile_that_only_shares_a_bit_fills_no_gap() {
        let mut frame = Frame::new(Room { width: (1 << 16) - 1, height: 1 << 16 });
        let twin_of_corner = (0, MOST_WORDS / frame.stride as u32);
        let (xs, ys): (Vec<_>, Vec<_>) = outline::tiles().skip(1).chain([twin_of_corner]).unzip();
        assert!(!frame.has_outline(&xs, &ys));
    }
}
