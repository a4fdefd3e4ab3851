//! Everything that a command has decided, as plain data. Its parts name each other by number.

use std::collections::BTreeSet;

use super::{Attempt, Cause, Check, Entrant, Fault, Gap, Gate, Label, Ranking, Summary, Verdict};
use crate::Part;
use crate::commit::{Against, Commit};
use crate::description::PassedOver;
use crate::text::shown;
use crate::unit_test::UnitTest;

#[derive(Default)]
pub(crate) struct Report {
    pub(crate) purpose: Purpose,
    pub(crate) simd: String,
    /// Only where variants are timed.
    pub(crate) machine: Option<Machine>,
    /// Revisions come in the order of history, from the oldest.
    pub(crate) against: Vec<Against>,
    /// Only with `check --tests`.
    pub(crate) tests: Option<Vec<UnitTest>>,
    pub(crate) commit: Option<Commit>,
    pub(crate) passed_over: Vec<PassedOver>,
    /// The days that are asked for and have anything like a variant, in order.
    pub(crate) puzzles: Vec<Puzzle>,
    /// By day and part. Some are not chosen, but can still be references.
    pub(crate) variants: Vec<Entrant>,
    pub(crate) inputs: Vec<Label>,
    /// By input and part.
    pub(crate) checks: Vec<Check>,
    pub(crate) refusals: Vec<RefusedCase>,
    /// What went wrong that is the fault of no one input or variant.
    pub(crate) errors: Vec<String>,
    pub(crate) faults: Vec<Fault>,
    /// By day, part and size of input.
    pub(crate) rankings: Vec<Ranking>,
    pub(crate) summary: Option<Summary>,
    /// The percentage of `--fail-if-slower`.
    pub(crate) allowed_slowdown: Option<f64>,
    /// The parts that could not be held to it.
    pub(crate) gaps: Vec<Gap>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Purpose {
    /// Answers are wanted, so the reference is asked only if the variants differ.
    Solve,
    /// The same, but held against known answers. Each variant is called once, and all else waits.
    Glance,
    #[default]
    Check,
    /// The same, and then the right variants are timed.
    Compare,
    /// The inputs are generated, and many are made to be declined. Saying so would drown the rest.
    Stress,
}

impl Purpose {
    /// The purpose that has the same inputs and known answers.
    pub(crate) fn for_inputs(self) -> Self {
        if matches!(self, Self::Glance | Self::Compare) { Self::Check } else { self }
    }

    /// Whether someone waits for the answers, and wants to see what the variants print.
    pub(crate) fn is_for_answers(self) -> bool {
        matches!(self, Self::Solve | Self::Glance)
    }
}

/// What the times were taken on.
#[derive(Clone, Default, serde::Serialize)]
pub(crate) struct Machine {
    pub(crate) cpu: String,
    pub(crate) simd: String,
    pub(crate) compiler: String,
    /// Whether some of the variants were built without optimisation.
    pub(crate) debug: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Puzzle {
    pub(crate) day: u8,
    pub(crate) year: Option<u16>,
    /// Those that are asked for, and that it has.
    pub(crate) parts: Vec<Part>,
    /// What it is about, if it is one of ours.
    pub(crate) subject: Option<&'static str>,
    /// The answer which says that an input holds nothing to find, if there is such an answer.
    pub(crate) nothing: Option<String>,
}

/// An input, or one part of it, that no variant could be asked about.
pub(crate) struct RefusedCase {
    pub(crate) input: usize,
    pub(crate) part: Option<(u8, Part)>,
    pub(crate) message: String,
}

/// The exit status. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine,
    Slower,
    FaultyVariant,
    BadInput,
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Fine => 0,
            Self::FaultyVariant => 1,
            Self::BadInput => 2,
            Self::Slower => 3,
        }
    }
}

impl Report {
    pub(crate) fn status(&self) -> Status {
        if !self.refusals.is_empty() || !self.errors.is_empty() {
            Status::BadInput
        } else if self.checks.iter().any(Check::has_fault)
            || self.failed_tests().next().is_some()
            || self.gaps.iter().any(|gap| gap.cause == Cause::Lost)
        {
            Status::FaultyVariant
        } else if self.rankings.iter().any(|ranking| ranking.gate == Some(Gate::Failed)) {
            Status::Slower
        } else {
            Status::Fine
        }
    }

    /// Whether some variant answers an input that is no example.
    pub(crate) fn has_answer_to_time(&self) -> bool {
        let mut real = self.checks.iter().filter(|check| !self.inputs[check.input].is_example);
        real.any(|check| check.present().any(|attempt| attempt.result().is_some()))
    }

    pub(crate) fn failed_tests(&self) -> impl Iterator<Item = &UnitTest> {
        self.tests.iter().flatten().filter(|test| test.failure.is_some())
    }

    /// Whether a variant could not be called with the constants that an answers file gives it.
    pub(crate) fn has_unfit_constants(&self, check: &Check, attempt: &Attempt) -> bool {
        let takes_constants = self.variants[attempt.variant].description.constants > 0;
        check.has_constants
            && takes_constants
            && attempt.is_own()
            && attempt.verdict == Verdict::Declined
    }

    /// Whether there are several other sides, which are then shown as steps.
    pub(crate) fn is_history(&self) -> bool {
        self.against.len() > 1
    }

    /// Those that have a chosen variant.
    pub(crate) fn parts(&self) -> BTreeSet<(u8, Part)> {
        self.variants.iter().filter(|one| one.is_chosen).map(|one| (one.day, one.part)).collect()
    }

    /// The numbers of the chosen variants of a part.
    pub(crate) fn chosen(&self, day: u8, part: Part) -> Vec<usize> {
        self.numbers(|variant| variant.is_chosen && variant.solves(day, part))
    }

    pub(crate) fn references(&self, day: u8, part: Part) -> Vec<usize> {
        let mut all = self.numbers(|variant| variant.is_reference && variant.solves(day, part));
        all.sort_by_key(|&number| self.variants[number].is_tuned);
        all
    }

    fn numbers(&self, is_wanted: impl Fn(&Entrant) -> bool) -> Vec<usize> {
        (0..self.variants.len()).filter(|&number| is_wanted(&self.variants[number])).collect()
    }

    pub(crate) fn name(&self, variant: usize) -> &str {
        &self.variants[variant].name
    }

    pub(crate) fn puzzle(&self, day: u8) -> Option<&Puzzle> {
        self.puzzles.iter().find(|puzzle| puzzle.day == day)
    }

    /// Whether `answer` says that the input holds nothing to find.
    pub(crate) fn is_nothing(&self, day: u8, answer: &str) -> bool {
        self.puzzle(day).is_some_and(|puzzle| puzzle.nothing.as_deref() == Some(answer))
    }

    /// Such as `input.txt: day 4 part 2 fast`.
    pub(crate) fn subject(&self, check: &Check, variant: usize) -> String {
        format!("{} {}", self.title(check), self.name(variant))
    }

    /// Such as `input.txt: day 4 part 2`.
    pub(crate) fn title(&self, check: &Check) -> String {
        format!("{}: day {} {}", shown(&self.inputs[check.input].name), check.day, check.part)
    }
}
