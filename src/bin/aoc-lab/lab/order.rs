//! Telling from noisy times whether one variant is slower than another.
//!
//! Both ran in the same rounds, moments apart, so each round gives a ratio. We bet on each round,
//! at even odds, that its ratio lies above some bound. If the true median is not above it, the bet
//! is at best fair, and the chance that the stake *ever* grows 200-fold is at most 1 in 200
//! ([Ville's inequality](https://en.wikipedia.org/wiki/Ville%27s_inequality)). So we may look after
//! every round and stop when we like, and nothing is assumed about the size of the noise.
//!
//! ```text
//! round          1    2    3    4    5    6    7    8    9   10
//! above 1.025?  yes  yes  yes  yes  yes  yes  yes  yes  yes  yes
//! stake         1.6  2.6  4.4  7.6   13   24   43   79  145  268   slower, proved
//! ```
//!
//! A tie takes two such bets, that neither is more than 4% slower. Noise only slows the bets down,
//! so a busy machine leads to no verdict, and not to a false one.

/// The least ratio that counts as a difference. Moving the same code in memory changes this much.
pub(super) const DIFFERENCE: f64 = 1.025;
/// In a tie, neither is slower than the other by this ratio.
pub(super) const WIDEST_TIE: f64 = 1.04;
/// At most one ranking in this many has a false order or tie.
const SURENESS: f64 = 100.0;
/// The stake is split among bettors, who expect to win these shares of the rounds.
const BETTORS: [f64; 5] = [0.6, 0.7, 0.8, 0.9, 0.98];

/// The nanoseconds that cold caches and page faults can add to a first call.
pub(super) const COLD: f64 = 300_000.0;
/// By the wall clock of a busy machine, equal work can differ this much in every round, since the
/// system treats a thread that sleeps better than one that does not.
const BUSY_MARGIN: f64 = 1.5;

/// A call of more nanoseconds than this is *slow*.
pub(super) const SLOW: f64 = 20e6;
/// A slow variant is not run ten times to prove that it loses by far. Interference only adds time,
/// and only now and then, so it cannot stretch *every* call of one variant and none of the other's
/// by much. It is enough that the slower's best time exceeds the faster's worst by the nth root of
/// this in n rounds: 14 times in two rounds, 5.8 times in three, and 2.9 times in five.
const FAR: f64 = 200.0;
/// One round is never proof.
pub(super) const FEWEST_ROUNDS: usize = 2;

/// How a variant compares with another.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    Faster,
    Same,
    Slower,
    /// The times are too noisy, or too few, to tell.
    Unsettled,
}

/// The times of two variants in the rounds that they share, by one clock.
#[derive(Clone)]
pub(super) struct Pair {
    pub(super) rounds: Vec<[f64; 2]>,
    /// Whether they are those of first calls.
    pub(super) is_cold: bool,
    /// Whether they are by the wall, and include much waiting for a core.
    pub(super) is_busy: bool,
    /// For each of the two, whether first calls deny that it is as slow as these times make it.
    pub(super) is_denied: [bool; 2],
    /// How many chances to err there are in all that is claimed together, such as one for each
    /// pair of variants in a ranking.
    pub(super) chances: usize,
    /// Whether both run the same machine code, which needs no proof by timing.
    pub(super) is_same_code: bool,
}

impl Pair {
    /// How the first compares with the second.
    pub(super) fn order(&self) -> Order {
        let reversed = self.reversed();
        if self.is_same_code {
            Order::Same
        } else if self.is_above(DIFFERENCE) {
            Order::Slower
        } else if reversed.is_above(DIFFERENCE) {
            Order::Faster
        } else if self.is_tied(&reversed) {
            Order::Same
        } else {
            Order::Unsettled
        }
    }

    pub(super) fn reversed(&self) -> Self {
        let rounds = self.rounds.iter().map(|&[this, that]| [that, this]).collect();
        Self { rounds, is_denied: [self.is_denied[1], self.is_denied[0]], ..*self }
    }

    /// The same times, for a claim about a sum of so many ratios, each with two bounds.
    pub(super) fn among(self, ratios: usize) -> Self {
        Self { chances: self.chances * 2 * ratios, ..self }
    }

    /// The least and the most that the ratio is proved to be. Without proof, 0 and infinity.
    pub(super) fn bounds(&self) -> [f64; 2] {
        if self.is_same_code {
            return [1.0, 1.0];
        }
        [self.least_ratio(), 1.0 / self.reversed().least_ratio()]
    }

    fn least_ratio(&self) -> f64 {
        const WIDEST: f64 = 1e12;
        const HALVINGS: usize = 24;
        let is_proved =
            |bound| self.is_far_above(bound) || self.stake_reaches(self.needed_stake(), bound);
        let (mut proved, mut unproved) = (1.0 / WIDEST, WIDEST);
        if !is_proved(proved) {
            return 0.0;
        }
        for _ in 0..HALVINGS {
            let middle = (proved * unproved).sqrt();
            *(if is_proved(middle) { &mut proved } else { &mut unproved }) = middle;
        }
        proved
    }

    /// Whether it is proved that the first takes more than `bound` times as long as the second.
    pub(super) fn is_above(&self, bound: f64) -> bool {
        if self.is_same_code {
            return bound < 1.0;
        }
        // A false order can point either way.
        self.is_far_above(bound) || self.stake_reaches(2.0 * self.needed_stake(), bound)
    }

    /// A false tie takes one bet alone to be false, so each needs only half the stake of an order.
    fn is_tied(&self, reversed: &Self) -> bool {
        [self, reversed]
            .iter()
            .all(|pair| pair.stake_reaches(self.needed_stake(), 1.0 / WIDEST_TIE))
    }

    fn needed_stake(&self) -> f64 {
        SURENESS * self.chances as f64
    }

    fn stake_reaches(&self, needed: f64, bound: f64) -> bool {
        let mut stakes = [1.0 / BETTORS.len() as f64; BETTORS.len()];
        !self.is_denied[0]
            && self.rounds.iter().any(|&[this, that]| {
                let is_won = this > self.bar(that, bound);
                for (stake, share) in stakes.iter_mut().zip(BETTORS) {
                    *stake *= 2.0 * if is_won { share } else { 1.0 - share };
                }
                stakes.iter().sum::<f64>() >= needed
            })
    }

    fn is_far_above(&self, bound: f64) -> bool {
        let best = self.rounds.iter().map(|[this, _]| *this).fold(f64::INFINITY, f64::min);
        let worst = self.rounds.iter().map(|[_, that]| *that).fold(0.0, f64::max);
        let gap = FAR.powf(1.0 / self.rounds.len() as f64);
        !self.is_denied[0]
            && self.rounds.len() >= FEWEST_ROUNDS
            && best > SLOW
            && best > gap * self.bar(worst, bound)
    }

    /// The time that counts as more than `bound` times `time`, with room for what can bias it.
    fn bar(&self, time: f64, bound: f64) -> f64 {
        let busy = if self.is_busy { BUSY_MARGIN } else { 1.0 };
        let cold = if self.is_cold { COLD - (DIFFERENCE - 1.0) * time } else { 0.0 };
        bound * busy * time + cold.max(0.0)
    }

    /// The median of the rounds' ratios.
    pub(super) fn ratio(&self) -> Option<f64> {
        let mut ratios: Vec<f64> = self.rounds.iter().map(|[this, that]| this / that).collect();
        ratios.sort_by(f64::total_cmp);
        let last = ratios.len().checked_sub(1)?;
        Some((ratios[last / 2] * ratios[ratios.len() / 2]).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two variants that take the same `times` in each of so many rounds.
    fn steady(times: [f64; 2], rounds: usize) -> Pair {
        Pair {
            rounds: vec![times; rounds],
            is_cold: false,
            is_busy: false,
            is_denied: [false; 2],
            chances: 1,
            is_same_code: false,
        }
    }

    #[test]
    fn a_bound_on_a_sum_takes_more_rounds_for_more_ratios() {
        let rounds_needed = |chances, ratios| {
            let pair = |rounds| Pair { chances, ..steady([2e3, 1e3], rounds) }.among(ratios);
            (1..30).find(|&rounds| pair(rounds).bounds()[0] > 1.9)
        };
        assert_eq!([rounds_needed(1, 1), rounds_needed(3, 5)], [Some(10), Some(14)]);
    }

    #[test]
    fn the_same_code_has_a_ratio_of_one_whatever_its_times() {
        let pair = Pair { is_same_code: true, ..steady([2e3, 1e3], 20) };
        assert_eq!([0.9, 1.0, 1.1].map(|bound| pair.is_above(bound)), [true, false, false]);
    }

    #[test]
    fn first_calls_must_differ_by_more_than_a_cold_start() {
        let order = |lag| Pair { is_cold: true, ..steady([1e6 + lag, 1e6], 20) }.order();
        assert_eq!([order(0.97 * COLD), order(1.03 * COLD)], [Order::Unsettled, Order::Slower]);
    }
}
