//! The rounds of one ranking: timing each variant in turn, and verifying what was timed.
//!
//! The statistics need rounds that are independent. Where a process lands in memory, the state of
//! its heap and its core each change its speed for as long as it lives. So every round has new
//! workers, a newly chosen core and a new order, which makes all that luck part of the noise.
//!
//! A worker times its first call, and then later ones, which measure a quick variant better. Only
//! first calls count for a variant that is slow, or that *keeps state*: one that is right in a new
//! worker, but wrong, crashing or far quicker on later calls.

use std::time::Duration;

use aoc_lab::for_the_lab::Random;

use super::case::KeptInput;
use super::equality::is_same;
use super::order::{Pair, SLOW};
use super::state::{self, Calls, STATE_GAIN};
use super::{Lab, Outcome};
use crate::worker::{Input, Later, Span, Survey, TimeLimit, Times};

/// Close variants must be treated alike, so the slow ones start only after a gap of this ratio.
const GAP_BEFORE_SLOW: f64 = 2.0;
/// A timed worker counts as hung after its time limit, and this many times its first calls.
const PATIENCE: f64 = 20.0;
/// The machine is busy for a variant that waits for a core for this share of its time.
const BUSY_SHARE: f64 = 0.1;

/// A variant being timed.
#[derive(Clone)]
pub(super) struct Series {
    pub(super) variant: usize,
    /// Its answer to each input, and the nanoseconds that those first calls took together.
    pub(super) answers: Vec<String>,
    pub(super) check_time: f64,
    pub(super) survey: Survey,
    /// Whether it is known to keep no state.
    pub(super) is_builtin: bool,
    /// Whether a process can call it only once, as with a solver that prints its answer.
    pub(super) is_called_once: bool,
    /// The index of an earlier series that runs the same machine code. This one then takes over
    /// the times of that, and is not run itself.
    pub(super) original: Option<usize>,
    pub(super) is_slow: bool,
    pub(super) keeps_state: bool,
    /// For each round, in which it may not have run.
    pub(super) samples: Vec<Option<Sample>>,
    /// The time on the wall of its rounds.
    pub(super) spent: Duration,
}

/// The times for all inputs in one round.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub(super) first: Times,
    pub(super) later: Option<Times>,
}

/// A variant that has failed on a first call, though it passed the check.
pub(super) struct Failure {
    pub(super) variant: usize,
    /// The index of the input among the timed ones.
    pub(super) text: usize,
    pub(super) outcome: Outcome,
}

/// All variants of one ranking.
pub(super) struct Rounds {
    pub(super) series: Vec<Series>,
    /// A variant's threads also wait for each other, so no waiting can be taken off its time. If
    /// one has threads, all are timed by the wall, and none is kept on one core.
    pub(super) is_by_wall: bool,
    random: Random,
}

impl Series {
    pub(super) fn new(variant: usize, answers: Vec<String>, check_time: f64) -> Self {
        Self {
            variant,
            answers,
            check_time,
            survey: Survey::default(),
            is_builtin: false,
            is_called_once: false,
            original: None,
            is_slow: false,
            keeps_state: false,
            samples: Vec::new(),
            spent: Duration::ZERO,
        }
    }

    /// Whether only its first calls count.
    pub(super) fn is_cold(&self) -> bool {
        self.is_slow || self.keeps_state || self.is_called_once
    }

    pub(super) fn rounds(&self) -> usize {
        self.samples.iter().flatten().count()
    }

    fn is_far_quicker(&self, first: Times, later: Times) -> bool {
        let inputs = self.answers.len() as f64;
        let first = (first.parse.own + first.solve.own).min(self.check_time) / inputs;
        let later = (later.parse.own + later.solve.own) / inputs;
        state::is_far_quicker(Calls { first, later }, self.survey)
    }
}

impl Sample {
    pub(super) fn times(self, is_cold: bool) -> Times {
        self.later.filter(|_| !is_cold).unwrap_or(self.first)
    }
}

impl Rounds {
    pub(super) fn new(mut series: Vec<Series>) -> Self {
        let mut by_time: Vec<&mut Series> = series.iter_mut().collect();
        by_time.sort_by(|a, b| a.check_time.total_cmp(&b.check_time));
        let mut is_slow = false;
        let mut before = 0.0;
        for one in by_time {
            is_slow |= one.check_time > SLOW && one.check_time > GAP_BEFORE_SLOW * before;
            one.is_slow = is_slow;
            before = one.check_time;
        }
        let is_by_wall = series.iter().any(|one| one.survey.threads);
        Self { series, is_by_wall, random: Random::new(0) }
    }

    /// The nanoseconds of a span by the clock of this ranking.
    pub(super) fn read(&self, span: Span) -> f64 {
        if self.is_by_wall { span.wall } else { span.own }
    }

    /// The times of two series for one input. If only first calls count for one, so they do for
    /// both.
    pub(super) fn pair(&self, this: usize, that: usize) -> Pair {
        let is_same_code = self.original(this) == self.original(that);
        let (this, that) = (&self.series[this], &self.series[that]);
        let is_cold = this.is_cold() || that.is_cold();
        let shared = this.samples.iter().zip(&that.samples).filter_map(|(a, b)| a.zip(*b));
        let shared: Vec<[Times; 2]> =
            shared.map(|(a, b)| [a.times(is_cold), b.times(is_cold)]).collect();

        let has_waited = |&Times { parse, solve }: &Times| {
            parse.own + solve.own < (1.0 - BUSY_SHARE) * (parse.wall + solve.wall)
        };
        let busy_rounds = shared.iter().filter(|both| both.iter().any(has_waited)).count();
        Pair {
            rounds: shared.iter().map(|both| both.map(|times| self.total(times))).collect(),
            is_cold,
            is_busy: self.is_by_wall && 2 * busy_rounds >= shared.len(),
            is_denied: [(this, that), (that, this)]
                .map(|(own, rival)| !is_cold && self.first_calls_deny(own, rival)),
            chances: self.series.len() * (self.series.len() - 1) / 2,
            is_same_code,
        }
    }

    /// The index of the series that is run for the one at `index`.
    fn original(&self, index: usize) -> usize {
        self.series[index].original.unwrap_or(index)
    }

    /// Gives each copy what has been measured of its original.
    fn update_copies(&mut self) {
        for index in 0..self.series.len() {
            if let Series { variant, original: Some(original), .. } = self.series[index] {
                let measured = self.series[original].clone();
                self.series[index] = Series { variant, original: Some(original), ..measured };
            }
        }
    }

    /// The nanoseconds for one input.
    fn total(&self, times: Times) -> f64 {
        (self.read(times.parse) + self.read(times.solve)) / self.series[0].answers.len() as f64
    }

    /// Whether in most rounds the first calls deny that `own` is as slow as later ones make it.
    fn first_calls_deny(&self, own: &Series, rival: &Series) -> bool {
        let calls = |sample: &Option<Sample>| {
            let Sample { first, later } = (*sample)?;
            Some(Calls { first: self.total(first), later: self.total(later?) })
        };
        let leaves_more = state::left_bytes(rival.survey) > state::left_bytes(own.survey);
        let shared =
            own.samples.iter().zip(&rival.samples).filter_map(|(a, b)| calls(a).zip(calls(b)));
        let votes =
            shared.map(|(a, b)| if state::first_calls_deny(a, b, leaves_more) { 1 } else { -1 });
        !rival.is_builtin && votes.sum::<isize>() > 0
    }
}

impl Lab<'_> {
    /// Runs one round of the series with these indices.
    pub(super) fn run_round(
        &mut self,
        rounds: &mut Rounds,
        mut running: Vec<usize>,
        texts: &[KeptInput],
    ) -> Result<(), Failure> {
        rounds.series.iter_mut().for_each(|series| series.samples.push(None));
        running.iter_mut().for_each(|index| *index = rounds.original(*index));
        running.sort_unstable();
        running.dedup();
        rounds.random.shuffle(&mut running);
        self.workers.choose_core(!rounds.is_by_wall);
        for index in running {
            let series = &mut rounds.series[index];
            let start = self.workers.now();
            self.progress.show(&|| self.report.variants[series.variant].full_name());
            let variant = &self.report.variants[series.variant];
            let inputs = texts.iter().map(|(text, constants)| variant.input(text, constants));
            let sample = self.take_sample(series, &Vec::from_iter(inputs))?;
            series.samples.pop();
            series.samples.push(Some(sample));
            series.spent += self.workers.now() - start;
        }
        rounds.update_copies();
        Ok(())
    }

    fn take_sample(&mut self, series: &mut Series, texts: &[Input]) -> Result<Sample, Failure> {
        let is_builtin = series.is_builtin;
        // A slow variant gets later calls once, and only for long enough to show state.
        let is_probed =
            series.is_slow && series.rounds() == 0 && !is_builtin && !series.is_called_once;
        if series.is_cold() && !is_probed {
            return self.time_first_calls(series, texts);
        }
        let limit = self.patience(series);
        let probe = Duration::from_nanos((series.check_time / STATE_GAIN) as u64);
        let limits = [limit, if is_probed { Some(probe) } else { limit }];
        let timed = match self.workers.time(series.variant, texts, limits) {
            Err(outcome @ Outcome::Declined(_)) => {
                return Err(Failure { variant: series.variant, text: 0, outcome });
            }
            other => other.ok(),
        };
        let is_right =
            |answers: &[String]| answers.iter().zip(&series.answers).all(|(a, b)| is_same(a, b));
        let Some(timed) = timed.filter(|timed| is_right(&timed.answers)) else {
            return self.start_over_with_state(series, texts);
        };
        let first = timed.first;
        match timed.later {
            Later::Took(later) if is_builtin || !series.is_far_quicker(first, later) => {
                Ok(Sample { first, later: Some(later) })
            }
            Later::Unfinished if is_probed => Ok(Sample { first, later: None }),
            _ => self.start_over_with_state(series, texts),
        }
    }

    fn start_over_with_state(
        &mut self,
        series: &mut Series,
        texts: &[Input],
    ) -> Result<Sample, Failure> {
        series.keeps_state = true;
        series.samples.fill(None);
        self.time_first_calls(series, texts)
    }

    /// Gives each input a worker of its own.
    fn time_first_calls(&mut self, series: &Series, texts: &[Input]) -> Result<Sample, Failure> {
        let limits = [self.patience(series), Some(Duration::ZERO)];
        let mut sum = Times::default();
        for (text, expected) in series.answers.iter().enumerate() {
            let now = match self.workers.time(series.variant, &texts[text..=text], limits) {
                Ok(timed) if is_same(&timed.answers.concat(), expected) => {
                    sum = Times {
                        parse: sum.parse + timed.first.parse,
                        solve: sum.solve + timed.first.solve,
                    };
                    continue;
                }
                Ok(timed) => Outcome::Answered(timed.answers.concat()),
                Err(outcome) => outcome,
            };
            let outcome = match now {
                Outcome::TimedOut(_) | Outcome::Declined(_) => now,
                _ => Outcome::Varied(Box::new([Outcome::Answered(expected.clone()), now])),
            };
            return Err(Failure { variant: series.variant, text, outcome });
        }
        Ok(Sample { first: sum, later: None })
    }

    pub(super) fn patience(&self, series: &Series) -> TimeLimit {
        let extra = Duration::from_nanos((PATIENCE * series.check_time.max(SLOW)) as u64);
        self.report.variants[series.variant].time_limit.map(|limit| limit.saturating_add(extra))
    }
}
