//! The lab's decisions, on made-up answers and times. No process runs and no clock is read.

mod checking;
mod evidence;
mod examples;
mod figures;
mod history;
mod limits;
mod ranking;
mod recording;
mod state;
mod summary;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Duration;

use aoc_lab::for_the_lab::Random;

use super::{
    Case, Entrant, Known, Lab, Label, Outcome, Purpose, Puzzle, Report, Side, Task, Timing,
};
use crate::Part;
use crate::commit::Against;
use crate::progress::{Progress, Remark};
use crate::unit_test::UnitTest;
use crate::worker::{
    Audit, FirstCall, Input, Later, Span, Survey, TimeLimit, Timed, Times, Workers,
};

/// The time on the wall that it takes to start a worker.
const START: f64 = 5e6;
/// The share of its time that a variant with a parser spends there.
const PARSING: f64 = 0.75;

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
    pub(crate) audit: Audit,
    /// Variants that have the same number here have the same machine code.
    pub(crate) code: Option<u8>,
    pub(crate) survey: Survey,
    /// The last line that it prints.
    pub(crate) prints: Option<&'static str>,
}

pub(crate) fn answered(answer: impl ToString) -> Outcome {
    Outcome::Answered(answer.to_string())
}

/// A variant that answers 7 in so many nanoseconds. With `@` in its name, it is of the other side.
pub(crate) fn fake(name: &str, time: f64) -> Fake {
    let mut variant = Entrant::new(1, Part::One, name);
    if let Some((base_name, _)) = name.split_once('@') {
        variant.base_name = base_name.to_owned();
        variant.side = Side::Other;
    }
    let outcome = |_: &str, _| answered(7);
    Fake {
        variant,
        outcome,
        first: time,
        later: Some(time),
        stretch: 1.0,
        audit: Audit::Clean,
        code: None,
        survey: Survey::default(),
        prints: None,
    }
}

impl Fake {
    pub(crate) fn overflowing(self) -> Self {
        Self { audit: Audit::Overflow("src/lib.rs:3:5".to_owned()), ..self }
    }

    /// The same for another puzzle.
    pub(crate) fn of(self, day: u8, part: Part) -> Self {
        self.with(|variant| (variant.day, variant.part) = (day, part))
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Entrant)) -> Self {
        change(&mut self.variant);
        self
    }
}

pub(crate) fn answering(name: &str, outcome: fn(&str, usize) -> Outcome) -> Fake {
    Fake { outcome, ..fake(name, 1e3) }
}

/// How a time is disturbed: by this deviation, and in this share of all calls by up to this factor.
#[derive(Clone, Copy, Default)]
pub(crate) struct Noise(pub(crate) f64, pub(crate) f64, pub(crate) f64);

pub(crate) struct FakeMachine {
    fakes: Vec<Fake>,
    /// What follows the `@` of their names, in the order in which it first appears.
    pub(crate) against: Vec<Against>,
    /// That of a run without timing.
    pub(crate) purpose: Purpose,
    /// The results of the project's tests, for the next run.
    pub(crate) tests: Option<Vec<UnitTest>>,
    /// What the lab has said during its last run.
    pub(crate) remarks: Vec<String>,
    noise: Noise,
    random: Random,
    /// How many workers each variant has had, and how many audits were made.
    pub(crate) workers: Vec<usize>,
    pub(crate) checked_calls: usize,
    pub(crate) audits_before_answers: usize,
    /// Whether the last round was kept on one core.
    pub(crate) is_pinned: bool,
    now: f64,
}

impl FakeMachine {
    pub(crate) fn new(fakes: &[Fake], noise: Noise, seed: u64) -> Self {
        let mut fakes = fakes.to_vec();
        let mut against: Vec<Against> = Vec::new();
        for Fake { variant, .. } in &mut fakes {
            let Some((_, name)) = variant.name.split_once('@') else { continue };
            variant.side_index = against.iter().take_while(|it| it.name != name).count();
            if variant.side_index == against.len() {
                let subject = format!("Make {name}");
                against.push(Against {
                    name: name.to_owned(),
                    is_revision: true,
                    subject,
                    trouble: None,
                });
            }
        }
        Self {
            workers: vec![0; fakes.len()],
            fakes,
            against,
            purpose: Purpose::Check,
            tests: None,
            remarks: Vec::new(),
            noise,
            random: Random::new(seed),
            checked_calls: 0,
            audits_before_answers: 0,
            is_pinned: false,
            now: 0.0,
        }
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
        let days = BTreeSet::from_iter(self.fakes.iter().map(|fake| fake.variant.day));
        let puzzle = |day| Puzzle { day, parts: Part::BOTH.to_vec(), ..Puzzle::default() };
        let report = Report {
            purpose: timing.map_or(self.purpose, |_| Purpose::Compare),
            variants,
            machine,
            tests: self.tests.take(),
            puzzles: days.into_iter().map(puzzle).collect(),
            against: self.against.clone(),
            ..Report::default()
        };
        let listener = Listener::default();
        let mut audits = 0;
        let mut show = |report: &Report| {
            let attempts = report.checks.iter().flat_map(|check| &check.attempts);
            audits = attempts.filter(|attempt| attempt.audit.is_some()).count();
        };
        let report =
            Lab::new(report, timing, self, &listener).run(&mut inputs.into_iter(), 0, &mut show);
        self.audits_before_answers = audits;
        self.remarks = listener.0.take();
        report
    }

    /// Any constants come after the text.
    fn outcome(&mut self, variant: usize, input: Input) -> Outcome {
        let constants = input.constants.iter().map(|constant| format!(" {constant}"));
        let text = input.text.to_owned() + &constants.collect::<String>();
        (self.fakes[variant].outcome)(&text, self.workers[variant] - 1)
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
        let share = |share: f64| Span { wall: share * wall, own: share * own };
        let parsing =
            if self.fakes[variant].variant.description.parser.is_some() { PARSING } else { 0.0 };
        Times { parse: share(parsing), solve: share(1.0 - parsing) }
    }
}

pub(crate) fn input(text: &str, known: Option<&str>) -> Case {
    let known =
        known.map(|answer| Known { answer: answer.to_owned(), file: "a.answers".to_owned() });
    let label = Label { name: "a.txt".to_owned(), bytes: text.len(), ..Label::default() };
    Case {
        label,
        content: Ok((text.to_owned(), vec![Task::new(1, Part::One, known)])),
        keeps_meaning: None,
    }
}

pub(crate) fn example<'a>(text: &str, known: impl Into<Option<&'a str>>) -> Case {
    let mut case = input(text, known.into());
    case.label.name = "example.txt".to_owned();
    case.label.is_example = true;
    case
}

/// An input for both parts of `day`.
pub(crate) fn input_of(day: u8) -> Case {
    let tasks = [Part::One, Part::Two].map(|part| Task::new(day, part, None));
    Case { content: Ok(("text".to_owned(), tasks.into())), ..input("text", None) }
}

/// Keeps the remarks that it hears.
#[derive(Default)]
struct Listener(RefCell<Vec<String>>);

impl Progress for Listener {
    fn remark(&self, _: Remark, message: &str) {
        self.0.borrow_mut().push(message.to_owned());
    }
}

impl Workers for FakeMachine {
    fn call(&mut self, variant: usize, input: Input, _: TimeLimit) -> FirstCall {
        self.workers[variant] += 1;
        let Times { parse, solve } = self.times(variant, self.fakes[variant].first);
        let time = parse.own + solve.own;
        let last_lines = Vec::from_iter(self.fakes[variant].prints.map(str::to_owned));
        FirstCall { time, last_lines, ..self.outcome(variant, input).into() }
    }

    fn audit(&mut self, variant: usize, _: Input, _: TimeLimit) -> Audit {
        self.checked_calls += 1;
        self.fakes[variant].audit.clone()
    }

    fn have_same_code(&mut self, this: usize, that: usize) -> bool {
        self.fakes[this].code.is_some() && self.fakes[this].code == self.fakes[that].code
    }

    fn survey(&mut self, variant: usize, _: Input, _: TimeLimit) -> Survey {
        self.fakes[variant].survey
    }

    fn time(
        &mut self,
        variant: usize,
        texts: &[Input],
        limits: [TimeLimit; 2],
    ) -> Result<Timed, Outcome> {
        self.workers[variant] += 1;
        self.now += START;
        let answers = texts.iter().map(|input| match self.outcome(variant, *input) {
            Outcome::Answered(text) | Outcome::Printed(text) => Ok(text),
            other => Err(other),
        });
        let answers = answers.collect::<Result<_, _>>()?;
        let Fake { first, later, .. } = self.fakes[variant];
        let inputs = texts.len() as f64;
        let is_past = |time: f64| limits[1].is_some_and(|limit| time > limit.as_nanos() as f64);
        let later = match later {
            Some(time) if is_past(time * inputs) => Later::Unfinished,
            Some(time) => Later::Took(self.times(variant, time * inputs)),
            None => Later::Differed,
        };
        Ok(Timed { answers, first: self.times(variant, first * inputs), later })
    }

    fn choose_core(&mut self, is_pinned: bool) {
        self.is_pinned = is_pinned;
    }

    fn now(&self) -> Duration {
        Duration::from_nanos(self.now as u64)
    }
}
