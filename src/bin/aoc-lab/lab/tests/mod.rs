//! The lab's decisions, on made-up answers and times. No process runs and no clock is read.

mod checking;
mod limits;
mod ranking;

use std::time::Duration;

use aoc_lab::for_the_lab::Random;

use super::{Case, Entrant, Known, Lab, Label, Outcome, Puzzle, Report, Side, Task, Timing};
use crate::Part;
use crate::worker::{FirstCall, Later, Span, Survey, TimeLimit, Timed, Times, Workers};

/// The time on the wall that it takes to start a worker.
const START: f64 = 5e6;

/// A made-up variant of day 1 part 1.
#[derive(Clone)]
pub(crate) struct Fake {
    pub(crate) variant: Entrant,
    /// What it does with a text in the worker with this number.
    pub(crate) outcome: fn(&str, usize) -> Outcome,
    /// The nanoseconds of a first call, and of a later one unless that goes wrong.
    pub(crate) first: f64,
    pub(crate) later: Option<f64>,
    /// How many times as long it takes by the wall.
    pub(crate) stretch: f64,
    pub(crate) overflow: Option<&'static str>,
    pub(crate) threads: bool,
}

pub(crate) fn answered(answer: impl ToString) -> Outcome {
    Outcome::Answered(answer.to_string())
}

/// A variant that answers 7 in so many nanoseconds. With `@` in its name, it is of the other side.
pub(crate) fn fake(name: &str, time: f64) -> Fake {
    let mut variant = Entrant::new(1, Part::One, name);
    if let Some((base_name, _)) = name.split_once('@') {
        (variant.base_name, variant.side) = (base_name.to_owned(), Side::Other);
    }
    let outcome = |_: &str, _| answered(7);
    Fake {
        variant,
        outcome,
        first: time,
        later: Some(time),
        stretch: 1.0,
        overflow: None,
        threads: false,
    }
}

pub(crate) fn answering(name: &str, outcome: fn(&str, usize) -> Outcome) -> Fake {
    Fake { outcome, ..fake(name, 1e3) }
}

/// How a time is disturbed: by this deviation, and in this share of all calls by up to this factor.
#[derive(Clone, Copy, Default)]
pub(crate) struct Noise(pub(crate) f64, pub(crate) f64, pub(crate) f64);

pub(crate) struct Machine {
    fakes: Vec<Fake>,
    noise: Noise,
    random: Random,
    /// How many workers each variant has had, and how many were built to look for overflow.
    pub(crate) workers: Vec<usize>,
    pub(crate) checked_calls: usize,
    now: f64,
}

impl Machine {
    pub(crate) fn new(fakes: &[Fake], noise: Noise, seed: u64) -> Self {
        let (workers, random) = (vec![0; fakes.len()], Random::new(seed));
        Self { fakes: fakes.to_vec(), noise, random, workers, checked_calls: 0, now: 0.0 }
    }

    pub(crate) fn quiet(fakes: &[Fake]) -> Self {
        Self::new(fakes, Noise(0.003, 0.0, 0.0), 0)
    }

    /// Checks one input, which may have a known answer.
    pub(crate) fn check(&mut self, text: &str, known: Option<&str>) -> Report {
        self.run(vec![input(text, known)], None)
    }

    pub(crate) fn compare(&mut self) -> Report {
        self.run(vec![input("text", None)], Some(Timing::default()))
    }

    pub(crate) fn run(&mut self, inputs: Vec<Case>, timing: Option<Timing>) -> Report {
        let variants = self.fakes.iter().map(|fake| fake.variant.clone()).collect();
        let machine = timing.map(|_| Default::default());
        let puzzles = vec![Puzzle { day: 1, parts: Part::BOTH.to_vec(), ..Puzzle::default() }];
        let report = Report { variants, machine, puzzles, ..Report::default() };
        Lab::new(report, timing, self, &()).run(inputs.into_iter(), 0)
    }

    fn outcome(&mut self, variant: usize, text: &str) -> Outcome {
        (self.fakes[variant].outcome)(text, self.workers[variant] - 1)
    }

    fn times(&mut self, variant: usize, time: f64) -> Times {
        let Noise(deviation, share, factor) = self.noise;
        let mut uniform = || self.random.below(1 << 30) as f64 / f64::from(1 << 30);
        // The sum of twelve uniform numbers is close to normal.
        let normal = (0..12).map(|_| uniform()).sum::<f64>() - 6.0;
        let spike = if uniform() < share { 1.0 + (factor - 1.0) * uniform() } else { 1.0 };
        let own = time * (deviation * normal).exp() * spike;
        let wall = own * self.fakes[variant].stretch;
        self.now += wall;
        Times { parse: Span::default(), solve: Span { wall, own } }
    }
}

pub(crate) fn input(text: &str, known: Option<&str>) -> Case {
    let known =
        known.map(|answer| Known { answer: answer.to_owned(), file: "a.answers".to_owned() });
    let label = Label { name: "a.txt".to_owned(), bytes: text.len(), ..Label::default() };
    Case { label, content: Ok((text.to_owned(), vec![Task::new(1, Part::One, known)])) }
}

impl Workers for Machine {
    fn call(&mut self, variant: usize, text: &str, _: TimeLimit) -> FirstCall {
        self.workers[variant] += 1;
        let time = self.times(variant, self.fakes[variant].first).solve.own;
        FirstCall { time, ..self.outcome(variant, text).into() }
    }

    fn overflow(&mut self, variant: usize, _: &str, _: TimeLimit) -> Option<String> {
        self.checked_calls += 1;
        self.fakes[variant].overflow.map(str::to_owned)
    }

    fn survey(&mut self, variant: usize, _: &str, _: TimeLimit) -> Survey {
        Survey { threads: self.fakes[variant].threads, ..Survey::default() }
    }

    fn time(
        &mut self,
        variant: usize,
        texts: &[&str],
        limits: [TimeLimit; 2],
    ) -> Result<Timed, Outcome> {
        self.workers[variant] += 1;
        self.now += START;
        let answers = texts.iter().map(|text| match self.outcome(variant, text) {
            Outcome::Answered(answer) => Ok(answer),
            other => Err(other),
        });
        let answers = answers.collect::<Result<_, _>>()?;
        let (Fake { first, later, .. }, inputs) = (self.fakes[variant].clone(), texts.len() as f64);
        let is_past = |time: f64| limits[1].is_some_and(|limit| time > limit.as_nanos() as f64);
        let later = match later {
            Some(time) if is_past(time * inputs) => Later::Unfinished,
            Some(time) => Later::Took(self.times(variant, time * inputs)),
            None => Later::Differed,
        };
        Ok(Timed { answers, first: self.times(variant, first * inputs), later })
    }

    fn now(&self) -> Duration {
        Duration::from_nanos(self.now as u64)
    }
}
