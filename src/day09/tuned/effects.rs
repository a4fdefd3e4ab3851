//! What a short move does to a tail right behind the head, from a table.
//!
//! The plain loop pulls the tail step by step. But the tail is always in one of nine places round
//! the head, and there are only 128 short moves, so every outcome can be worked out in advance.
//!
//! # The run
//! Number the cells of a move of `n` steps from 0, where the head starts, to `n`. The tail *waits*
//! 0 steps if it starts behind the head, 1 if it is level with it, and 2 if it is in front. For a
//! move to the right:
//!
//! ```text
//! 0 1 2
//! 0 H 2   ->      With H at the centre, the tail may also lie under it, and then waits 1.
//! 0 1 2
//! ```
//!
//! If `n` is more than the wait, the tail visits the cells from number `wait` to `n - 1`, and ends
//! straight behind the head. Otherwise it stays where it is. The run is given as bits counted from
//! the move's upper or left end: cell `c` is bit `c` for `R` and `D`, and bit `n - c` for `L` and
//! `U`.
//!
//! # The next state, by one shift
//! Each move needs the tail's place after the last, so a table indexed by that place would make
//! each load wait for the one before. Instead the table is indexed by the move alone. It holds a
//! word with a 6-bit field for each of the nine places, and a place is named by the position of its
//! field, its *state*: 0, 6, 12 and so on to 48. A field holds the state after the move. So the
//! next state is `word >> state`, which takes one cycle. A second word holds the waits in the same
//! way. This is known as a shift-based
//! [finite automaton](https://en.wikipedia.org/wiki/Deterministic_finite_automaton).

use crate::day09::Move;
use crate::day09::geometry::Vector;
use crate::day09::moves::short;

/// A shift of a `u64` looks only at this many bits of its count, so a state needs no masking.
const STATE_BITS: u32 = u64::BITS.ilog2();

/// The tail's state, in the lowest [`STATE_BITS`]. The bits above mean nothing.
pub(super) struct Tail(u64);

impl Tail {
    pub(super) const UNDER_HEAD: Self = Self(state(Vector::ZERO));

    /// Follows the head through a short move, and returns the bits of the run.
    #[inline(always)]
    pub(super) fn follow(&mut self, short_move: u8) -> u32 {
        let effect = &EFFECTS[usize::from(short_move) % short::COUNT];
        let wait = effect.waits.wrapping_shr(self.0 as u32) as usize % effect.runs.len();
        self.0 = effect.next_states.wrapping_shr(self.0 as u32);
        effect.runs[wait]
    }
}

/// The state in which the head is `gap` from the tail.
const fn state(gap: Vector) -> u64 {
    (3 * (gap.y + 1) + gap.x + 1) as u64 * STATE_BITS as u64
}

/// What one short move does.
#[derive(Clone, Copy)]
struct Effect {
    /// In each state's field: the state after the move.
    next_states: u64,
    /// In each state's field: the steps that the tail waits.
    waits: u64,
    /// The run for each wait. An unused fourth lets any two bits serve as an index.
    runs: [u32; 4],
}

static EFFECTS: [Effect; short::COUNT] = {
    let mut effects = [Effect::of(short::unpack(0)); short::COUNT];
    let mut byte = 0;
    while byte < short::COUNT {
        effects[byte] = Effect::of(short::unpack(byte as u8));
        byte += 1;
    }
    effects
};

impl Effect {
    const fn of(Move { direction, steps }: Move) -> Self {
        let mut next_states = 0;
        let mut waits = 0;
        let mut runs = [0; 4];
        let step = direction.step();
        let is_left_or_up = step.x + step.y < 0;
        let mut place = 0;
        while place < 9 {
            let gap = Vector { x: place % 3 - 1, y: place / 3 - 1 };
            let head_lead = gap.x * step.x + gap.y * step.y;
            let wait = (1 - head_lead) as u32;
            let next_gap = if steps > wait {
                step
            } else {
                Vector { x: gap.x + step.x * steps as i64, y: gap.y + step.y * steps as i64 }
            };
            next_states |= state(next_gap) << state(gap);
            waits |= (wait as u64) << state(gap);
            let cells = (1 << steps.saturating_sub(wait)) - 1;
            runs[wait as usize] = cells << if is_left_or_up { 1 } else { wait };
            place += 1;
        }
        Self { next_states, waits, runs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_that_of_single_steps() {
        for (byte, place) in (0..short::COUNT as u8).flat_map(|b| (0..9).map(move |p| (b, p))) {
            let Move { direction, steps } = short::unpack(byte);
            let step = direction.step();
            let mut gap = Vector { x: place % 3 - 1, y: place / 3 - 1 };
            let mut tail = Tail(state(gap));

            let mut run = 0;
            for cell_left in 0..steps {
                let own = (gap + step).pull();
                gap += step - own;
                let bit = if step.x + step.y > 0 { cell_left } else { steps - cell_left };
                run |= u32::from(own != Vector::ZERO) << bit;
            }
            assert_eq!((tail.follow(byte), tail.0 % 64), (run, state(gap)));
        }
    }
}
