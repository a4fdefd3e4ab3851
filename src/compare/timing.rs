//! Timing variants against each other.
//!
//! A *rotation* runs one step, parsing or one variant's solving, once on each input. After a
//! warm-up, every step gets a batch of rotations long enough for the clock. A *round* times one
//! batch of each step, so that whatever slows the machine slows them all. A figure is the median
//! over the rounds, and its spread is half the distance between the quartiles.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::guard::guarded;
use crate::day14::Room;
use crate::registry::{Input, Question, Variant};
use crate::{Day, Level};

const WARM_UP: Duration = Duration::from_millis(10);
const BATCH: Duration = Duration::from_millis(2);
/// Rounds stop after this long, once there are [`FEWEST_ROUNDS`].
const BUDGET: Duration = Duration::from_millis(600);
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 41;
/// A difference below this fraction is a tie even on a quiet machine: moving code moves that much.
const LEAST_DIFFERENCE: f64 = 0.03;

/// One question, and the inputs to cycle through.
pub(crate) struct Contest<'a> {
    pub(crate) day: Day,
    pub(crate) question: Question,
    /// Each text, and what it parses to.
    pub(crate) inputs: Vec<(&'a str, &'a Input)>,
    pub(crate) size: Option<Room>,
    pub(crate) level: Level,
}

/// A variant's times for one input, in nanoseconds, and its place.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    pub(crate) parse: f64,
    pub(crate) solve: f64,
    /// Of the total.
    pub(crate) spread: f64,
    /// From 1. Variants that tie share one.
    pub(crate) rank: usize,
    pub(crate) is_tied: bool,
    /// The total, as a multiple of the least.
    pub(crate) ratio: f64,
}

impl Standing {
    pub(crate) fn total(&self) -> f64 {
        self.parse + self.solve
    }
}

impl Contest<'_> {
    /// The standing of each of `variants`, or its panic. Each round reports the fraction done.
    pub(crate) fn run(
        &self,
        variants: &[&Variant],
        mut progress: impl FnMut(f64),
    ) -> Vec<Result<Standing, String>> {
        let mut parsing = Stopwatch::default();
        let mut solving: Vec<_> = variants.iter().map(|_| Ok(Stopwatch::default())).collect();
        let start = Instant::now();
        for round in 1..=MOST_ROUNDS {
            parsing.time(|| self.parse_all());
            for (variant, state) in variants.iter().zip(&mut solving) {
                if let Ok(watch) = state
                    && let Err(panic) = guarded(|| watch.time(|| self.solve_all(variant)))
                {
                    *state = Err(panic);
                }
            }
            let by_time =
                start.elapsed().div_duration_f64(BUDGET).min(round as f64 / FEWEST_ROUNDS as f64);
            let done = by_time.max(round as f64 / MOST_ROUNDS as f64).min(1.0);
            progress(done);
            if done == 1.0 {
                break;
            }
        }

        let (parse, parse_spread) = parsing.summary(self.inputs.len());
        let standing = |watch: Stopwatch| {
            let (solve, spread) = watch.summary(self.inputs.len());
            Standing { parse, solve, spread: spread + parse_spread, ..Standing::default() }
        };
        let mut standings: Vec<_> = solving.into_iter().map(|watch| watch.map(standing)).collect();
        rank(standings.iter_mut().flatten().collect());
        standings
    }

    fn parse_all(&self) {
        for (text, _) in &self.inputs {
            drop(black_box(Input::parse(self.day, black_box(text), self.size, self.level)));
        }
    }

    fn solve_all(&self, variant: &Variant) {
        for (_, input) in &self.inputs {
            drop(black_box(variant.run(black_box(input), black_box(self.question), self.level)));
        }
    }
}

/// The times of one step.
#[derive(Default)]
struct Stopwatch {
    /// The rotations in a batch, once the warm-up has shown how many are needed.
    batch: Option<u32>,
    /// Nanoseconds for one rotation, from each round.
    samples: Vec<f64>,
}

impl Stopwatch {
    fn time(&mut self, rotation: impl Fn()) {
        let batch = *self.batch.get_or_insert_with(|| {
            let (start, mut count) = (Instant::now(), 0);
            while start.elapsed() < WARM_UP {
                rotation();
                count += 1;
            }
            (BATCH.div_duration_f64(start.elapsed()) * f64::from(count)).ceil().max(1.0) as u32
        });
        // A short step first gets its data back into the caches that the others have used.
        if batch > 1 {
            rotation();
        }
        let start = Instant::now();
        for _ in 0..batch {
            rotation();
        }
        self.samples.push(start.elapsed().as_nanos() as f64 / f64::from(batch));
    }

    /// The median and the spread, for one of `inputs`.
    fn summary(mut self, inputs: usize) -> (f64, f64) {
        self.samples.sort_by(f64::total_cmp);
        let quartile = |q: usize| self.samples[q * (self.samples.len() - 1) / 4] / inputs as f64;
        (quartile(2), (quartile(3) - quartile(1)) / 2.0)
    }
}

/// Fills in ranks and ratios. A variant ties with the fastest of a group if it is within the noise.
fn rank(mut standings: Vec<&mut Standing>) {
    standings.sort_by(|a, b| a.total().total_cmp(&b.total()));
    let least = standings.first().map_or(1.0, |fastest| fastest.total());
    let mut ranked = 0;
    while let [leader, others @ ..] = &standings[ranked..] {
        let is_tied = |other: &&&mut Standing| {
            let noise = (leader.spread + other.spread).max(LEAST_DIFFERENCE * leader.total());
            other.total() - leader.total() <= noise
        };
        let size = 1 + others.iter().take_while(is_tied).count();
        for standing in &mut standings[ranked..ranked + size] {
            (standing.rank, standing.is_tied) = (ranked + 1, size > 1);
            standing.ratio = standing.total() / least;
        }
        ranked += size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_within_the_noise_is_a_tie() {
        let times = [(200.0, 1.0), (100.0, 6.0), (110.0, 5.0), (204.0, 0.0), (400.0, 1.0)];
        let mut all =
            times.map(|(solve, spread)| Standing { solve, spread, ..Standing::default() });
        rank(all.iter_mut().collect());
        assert_eq!(all.map(|s| s.rank), [3, 1, 1, 3, 5]);
        assert_eq!(all.map(|s| s.is_tied), [true, true, true, true, false]);
        assert_eq!(all[4].ratio, 4.0);
    }

    #[test]
    fn an_outlier_moves_neither_median_nor_spread() {
        let watch = Stopwatch { batch: None, samples: vec![24.0, 9000.0, 20.0, 16.0, 18.0] };
        assert_eq!(watch.summary(2), (10.0, 1.5));
    }
}
