//! The fast parser, for the standard room in the canonical form.
//!
//! A plain parser reads one byte after another, and branches on the length of every number:
//!
//! ```text
//! for each line:
//!     expect "p=";  x = number;   expect ",";  y = number;   expect " "
//!     expect "v=";  dx = number;  expect ",";  dy = number;  expect "\n"
//! ```
//!
//! This one gives each line a lane of a vector, and reads many lines at once without a branch. It
//! sees a line as two *pairs* of numbers, the place and the velocity, between fixed *labels*:
//!
//! ```text
//! p= | 62,7 | _v= | -5,81 | \n | p= | 100,48 | _v= | 9,-33 | \n      _ stands for a space
//!      pair         pair              pair           pair            the last \n is supplied
//! ```
//!
//! 1. [`windows`] finds the newlines, and copies 16 bytes from each side of one. In such a *window*
//!    a place always begins at the same offset, or a velocity always ends at the same offset.
//! 2. [`transposed`] turns the windows on their side, so that one vector holds the first byte of
//!    every window, the next holds the second byte, and so on.
//! 3. [`pairs`] reads the pairs from those offsets and checks their labels, in all lanes at once.
//!    Its results are already the rows of bytes that a [`Squad`] stores.
//!
//! Every byte is checked. Labels and pairs cannot overlap, since they have no character in common.
//! So if their lengths add up to the length of the text, nothing else is in it.

mod pairs;
mod windows;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use self::pairs::Pairs;
use self::windows::{Line, Lines, SHORTEST_LINE};
use super::robots::Stored;
use super::squad::{self, HEIGHT, Motions, Squad, WIDTH};
use super::{ROBOTS, Robots, Room};
use crate::Level;
use crate::simd::transposed;

/// The windows of the shortest line, which fill the last squad up with zeros.
const FILLER: Line = [*b"p=0,0 v=========", *b"============0,0\n"];

/// Reads `text`, which has no final newline, unless it is for the careful parser. That is so for
/// any other room or form, and for velocities outside -99 to 109.
pub(super) fn fast(text: &[u8], size: Option<Room>, level: Level) -> Option<Robots> {
    if size.is_some_and(|room| room != Room::STANDARD) || !text.starts_with(b"p=") {
        return None;
    }
    let (squads, len) = dispatch!(level.proof, simd => read_squads(simd, text))?;
    let robots = Robots { stored: Stored::Standard(squads), len, is_room_inferred: false };
    let is_standard_room = size.is_some() || !robots.are_like_the_example();
    (is_standard_room && len as u64 <= ROBOTS.most()).then_some(robots)
}

/// The squads, and the number of robots in them.
#[simd]
fn read_squads<S: Simd>(simd: S, text: &[u8]) -> Option<(Vec<Squad>, usize)> {
    let mut squads = Vec::with_capacity(text.len() / (SHORTEST_LINE * squad::SIZE) + 1);
    let mut robots = 0;
    let mut bytes = 0;
    let mut lines = Lines::new(text);
    while let Some((batch, len)) = lines.next_batch(simd) {
        batch[len..].fill(FILLER);
        squads.push(Squad::standing_at_origin(len));
        bytes += read_squad(simd, batch, squads.last_mut()?)? - (squad::SIZE - len) * SHORTEST_LINE;
        robots += len;
    }
    (bytes == text.len() + "\n".len()).then_some((squads, robots))
}

/// Fills `squad` from `lines`, and returns the number of bytes in their pairs and labels.
/// It is inlined because the caller's stack is aligned, which makes its spilled vectors cheaper.
#[inline(always)]
fn read_squad<S: Simd>(simd: S, lines: &[Line; squad::SIZE], squad: &mut Squad) -> Option<usize> {
    let mut is_valid = S::mask8s::splat(simd, true);
    let mut lengths = S::u8s::splat(simd, 0);
    // In one loop, the compiler would mix the two transposes and run out of registers.
    for first in (0..squad::SIZE).step_by(S::u8s::LEN) {
        let lines = &lines[first..][..S::u8s::LEN];
        let lanes = first..first + S::u8s::LEN;
        let place = Pairs::<S>::places(transposed(simd, |lane| &lines[lane][0]));
        place.x.store_slice(&mut squad.x.starts[lanes.clone()]);
        place.y.store_slice(&mut squad.y.starts[lanes]);
        is_valid &= place.is_valid & place.x.simd_lt(WIDTH) & place.y.simd_lt(HEIGHT);
        lengths += place.length;
    }
    for first in (0..squad::SIZE).step_by(S::u8s::LEN) {
        let lines = &lines[first..][..S::u8s::LEN];
        let lanes = first..first + S::u8s::LEN;
        let velocity = Pairs::<S>::velocities(transposed(simd, |lane| &lines[lane][1]));
        speeds::<S, WIDTH>(velocity.x).store_slice(&mut squad.x.speeds[lanes.clone()]);
        speeds::<S, HEIGHT>(velocity.y).store_slice(&mut squad.y.speeds[lanes]);
        is_valid &= velocity.is_valid;
        lengths += velocity.length;
    }
    is_valid.all_true().then_some(lengths.pairwise_widening_add().reduce_sum().into())
}

/// Velocities modulo the side. A negative one is a large byte, which wraps to a small one when the
/// side is added.
#[inline(always)]
fn speeds<S: Simd, const SIDE: u8>(velocities: S::u8s) -> S::u8s {
    Motions::<SIDE>::wrapped(velocities.min(velocities + SIDE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_the_shortest_or_longest_lines_is_taken() {
        for line in ["p=0,0 v=0,0", "p=100,102 v=-99,-99"] {
            for (count, level) in
                (1..200).zip(Level::available().collect::<Vec<_>>().iter().cycle())
            {
                let text = vec![line; count].join("\n");
                let robots = fast(text.as_bytes(), Some(Room::STANDARD), *level).unwrap();
                assert_eq!(robots.len, count);
                assert!(robots.iter().all(|robot| Some(robot) == robots.iter().next()));
            }
        }
    }

    #[test]
    fn bytes_outside_pairs_and_labels_are_noticed() {
        for text in ["p=", "p=1,2", "p=1,2 v=3,4\np=5,6", "p==1,2 v=3,4", "p=1,2 v=9,3,4"] {
            assert!(Level::available().all(|level| fast(text.as_bytes(), None, level).is_none()));
        }
    }
}
