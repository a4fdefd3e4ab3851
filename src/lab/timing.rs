//! Timing variants against each other, in rounds, until their order is settled.
//!
//! A *turn* parses, or solves, each input once. A *batch* is enough turns for the clock, but short
//! enough that often nothing interrupts it. In a *round* the variants take three batches each, one
//! after the other on one core, and each keeps its best. `order.rs` judges from the rounds.
//!
//! Where a process lands in memory changes its speed by a few percent for as long as it lives. So a
//! quick variant gets a new worker for each round, which makes that luck part of the noise.

use std::time::{Duration, Instant};

use super::order::{FAR_APART, ROUNDS_FOR_A_TIE};
use super::ranking::Sample;
use super::{Entrant, Order, Outcome, Place, Ranking};
use crate::runner::{Core, Failure, Worker};

/// The nanoseconds that a batch should take.
const BATCH: f64 = 300_000.0;
const BATCHES_A_ROUND: usize = 3;
/// Past this many nanoseconds a turn, a variant is *slow*: it keeps its worker, and takes one batch
/// a round.
const SLOW_TURN: f64 = 10_000_000.0;
/// A variant whose place is settled runs until it has this many rounds, or has used
/// [`ENOUGH_TIME`].
const ENOUGH_ROUNDS: usize = 12;
const ENOUGH_TIME: Duration = Duration::from_millis(250);
/// No round starts after this long.
const BUDGET: Duration = Duration::from_millis(1600);
/// The same, for unsettled variants that have not yet had the rounds for a tie, or if they are
/// slow, [`SLOW_ROUNDS`]. A round of one long batch is noisier than one with the best of three.
const LONG_BUDGET: Duration = Duration::from_secs(8);
const SLOW_ROUNDS: usize = 20;
/// A batch counts as hung once it takes this many times as long as the last, and the time limit
/// too.
const PATIENCE: u32 = 10;

impl<'a> Ranking<'a> {
    /// Times `entrants` on `texts`. The order within each of `pairs` is settled too, even if they
    /// are no neighbours. `progress` is told who runs.
    pub(crate) fn measure(
        entrants: &[&'a Entrant],
        texts: &[&str],
        pairs: &[[&Entrant; 2]],
        progress: &dyn Fn(&Entrant),
    ) -> Self {
        let mut watches: Vec<Stopwatch> =
            entrants.iter().map(|entrant| Stopwatch::new(entrant, texts)).collect();
        let start = Instant::now();
        loop {
            run_round(&mut watches, progress);
            let places = watches.iter().filter(|watch| watch.failure.is_none());
            let places = places.filter_map(|w| Place::new(w.entrant, &w.rounds, w.uses_threads));
            let failures = watches.iter().filter_map(|w| Some((w.entrant, w.failure.clone()?)));
            let ranking = Self::new(places.collect(), failures.collect());

            let open = ranking.open_questions(pairs);
            let is_open = |watch: &Stopwatch| open.iter().any(|entrant| entrant.is(watch.entrant));
            for watch in &mut watches {
                watch.is_running = watch.wants_round(is_open(watch), start.elapsed());
            }
            // A ratio needs both of a pair, even if one has had rounds enough.
            if watches.iter().any(|watch| watch.is_running && is_open(watch)) {
                watches
                    .iter_mut()
                    .filter(|watch| is_open(watch))
                    .for_each(|watch| watch.is_running = true);
            }
            if watches.iter().all(|watch| !watch.is_running) {
                return ranking;
            }
        }
    }

    /// The entrants that are in some pair whose order is not settled.
    fn open_questions(&self, pairs: &[[&Entrant; 2]]) -> Vec<&'a Entrant> {
        let pairs = pairs.iter().filter_map(|[a, b]| Some([self.place_of(a)?, self.place_of(b)?]));
        let open = pairs.filter(|[a, b]| a.against(b) == Order::Unsettled);
        self.unsettled().chain(open).flatten().map(|place| place.entrant).collect()
    }
}

fn run_round(watches: &mut [Stopwatch], progress: &dyn Fn(&Entrant)) {
    for watch in watches.iter_mut() {
        watch.rounds.push(None);
        if watch.is_running {
            progress(watch.entrant);
            watch.attempt(Stopwatch::begin_round);
        }
    }
    mark_slow(watches);
    let core = Core::current();
    let single_threaded = watches.iter().filter(|watch| watch.is_running && !watch.uses_threads);
    single_threaded.filter_map(|watch| watch.worker.as_ref()).for_each(|worker| worker.pin(core));
    for _ in 0..BATCHES_A_ROUND {
        // The order alternates, so that none always runs in the wake of the same other.
        watches.reverse();
        for watch in watches.iter_mut().filter(|watch| watch.is_running) {
            if !watch.is_slow || watch.rounds.last().is_some_and(Option::is_none) {
                progress(watch.entrant);
                watch.attempt(Stopwatch::take_batch);
            }
        }
    }
}

/// Marks the slow variants. Close ones must be treated alike, so the line is drawn only at a gap.
fn mark_slow(watches: &mut [Stopwatch]) {
    let mut sorted: Vec<&mut Stopwatch> =
        watches.iter_mut().filter(|watch| watch.is_running).collect();
    sorted.sort_by(|a, b| a.best_turn.total().total_cmp(&b.best_turn.total()));
    let (mut is_slow, mut before) = (false, 0.0);
    for watch in sorted {
        let turn = watch.best_turn.total();
        is_slow |= turn > SLOW_TURN && turn > FAR_APART * before;
        (watch.is_slow, before) = (is_slow, turn);
    }
}

/// One variant being timed.
struct Stopwatch<'a, 't> {
    entrant: &'a Entrant,
    texts: &'t [&'t str],
    worker: Option<Worker>,
    /// The least that a turn of each step has taken, which sets the size of a batch.
    best_turn: Sample,
    /// The time on the wall of the last batch, and of all.
    last_batch: Option<Duration>,
    spent: Duration,
    rounds: Vec<Option<Sample>>,
    uses_threads: bool,
    is_slow: bool,
    is_running: bool,
    failure: Option<Outcome>,
}

impl<'a, 't> Stopwatch<'a, 't> {
    fn new(entrant: &'a Entrant, texts: &'t [&'t str]) -> Self {
        Self {
            entrant,
            texts,
            worker: None,
            best_turn: Sample { parse: f64::INFINITY, solve: f64::INFINITY },
            last_batch: None,
            spent: Duration::ZERO,
            rounds: Vec::new(),
            uses_threads: false,
            is_slow: false,
            is_running: true,
            failure: None,
        }
    }

    fn wants_round(&self, is_open: bool, elapsed: Duration) -> bool {
        let rounds = self.rounds.iter().flatten().count();
        if self.failure.is_some() {
            false
        } else if is_open {
            let fewest = if self.is_slow { SLOW_ROUNDS } else { ROUNDS_FOR_A_TIE };
            elapsed < if rounds < fewest { LONG_BUDGET } else { BUDGET }
        } else {
            elapsed < BUDGET && rounds < ENOUGH_ROUNDS && self.spent < ENOUGH_TIME
        }
    }

    /// Takes a step, and takes the variant out of the race if that fails.
    fn attempt(&mut self, step: fn(&mut Self) -> Result<(), Failure>) {
        if let Err(failure) = step(self) {
            self.failure = Some(Outcome::of_failure(failure, self.entrant.limit));
            (self.is_running, self.worker) = (false, None);
        }
    }

    /// Starts a new worker if that is cheap, and in the first round finds the size of a batch.
    fn begin_round(&mut self) -> Result<(), Failure> {
        if !self.is_slow {
            let launch =
                self.entrant.launch.as_ref().map_err(|why| Failure::Returned(why.clone()))?;
            let worker = self.worker.insert(Worker::start(launch)?);
            for text in self.texts {
                worker.ask("keep", text, self.entrant.limit)?;
            }
        }
        if self.last_batch.is_none() {
            // The first batch is one cold turn. It is kept only if the variant is slow.
            self.take_batch()?;
        }
        Ok(())
    }

    fn take_batch(&mut self) -> Result<(), Failure> {
        let Some(worker) = &mut self.worker else { return Ok(()) };
        let turns = |best: f64| (BATCH / best.max(1.0)).ceil().max(1.0);
        let (parses, solves) = (turns(self.best_turn.parse), turns(self.best_turn.solve));
        let inputs = self.texts.len();
        let limit = self.entrant.limit.map(|limit| match self.last_batch {
            Some(last) => limit.saturating_add(PATIENCE * last),
            None => limit.saturating_mul(inputs as u32),
        });

        let start = Instant::now();
        let reply = worker.ask("time", &format!("{parses} {solves}"), limit)?;
        self.spent += *self.last_batch.insert(start.elapsed());
        let fields: Vec<f64> = reply.split(' ').filter_map(|field| field.parse().ok()).collect();
        let &[parse, solve, threads] = &fields[..] else {
            return Err(Failure::Crashed("garbled its worker's reply".to_owned()));
        };
        self.uses_threads |= threads > 0.0;

        // A coarse clock can read zero, which no ratio can be taken of.
        let turn = Sample { parse: parse.max(1.0) / parses, solve: solve.max(1.0) / solves };
        self.best_turn = turn.least(self.best_turn);
        let sample =
            Sample { parse: turn.parse / inputs as f64, solve: turn.solve / inputs as f64 };
        if let Some(round) = self.rounds.last_mut() {
            *round = Some(round.map_or(sample, |best| best.least(sample)));
        }
        Ok(())
    }
}

impl Sample {
    /// The better time of each step.
    fn least(self, other: Self) -> Self {
        Self { parse: self.parse.min(other.parse), solve: self.solve.min(other.solve) }
    }
}
