//! One row of the registry.

use super::{Input, Question};
use crate::day09::{Knots, Moves};
use crate::day14::Robots;
use crate::day18::Row;
use crate::{Answer, Day, Error, Level, Limit, Part};

/// A function that answers one kind of [`Question`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum SolveFn {
    Visited(fn(&Moves, Knots, Level) -> Result<u64, Error>),
    SafetyFactor(fn(&Robots, u64, Level) -> Result<u128, Error>),
    PictureSecond(fn(&Robots, Level) -> Result<Option<u64>, Error>),
    SafeTiles(fn(&Row, u64, Level) -> Result<u64, Error>),
}

/// One way of solving one or both parts of a day.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    name: &'static str,
    method: &'static str,
    solver: SolveFn,
    only: Option<Part>,
    limits: &'static [Limit],
    is_tuned: bool,
}

impl Variant {
    /// A variant for every part whose question `solver` answers.
    pub(crate) const fn new(name: &'static str, method: &'static str, solver: SolveFn) -> Self {
        let only = match solver {
            SolveFn::SafetyFactor(_) => Some(Part::One),
            SolveFn::PictureSecond(_) => Some(Part::Two),
            SolveFn::Visited(_) | SolveFn::SafeTiles(_) => None,
        };
        Self { name, method, solver, only, limits: &[], is_tuned: false }
    }

    pub(crate) const fn only(self, part: Part) -> Self {
        Self { only: Some(part), ..self }
    }

    /// States the limits past which the solver declines.
    pub(crate) const fn limited_to(self, limits: &'static [Limit]) -> Self {
        Self { limits, ..self }
    }

    /// Makes this the tuned variant of its part, which has no limits but those of the day.
    pub(crate) const fn tuned(self, day_limits: &'static [Limit]) -> Self {
        Self { is_tuned: true, ..self.limited_to(day_limits) }
    }

    /// The name in its attribute, such as `v3`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How it works, in a few words.
    pub fn method(&self) -> &'static str {
        self.method
    }

    /// The limits past which it gives no answer.
    pub fn limits(&self) -> &'static [Limit] {
        self.limits
    }

    /// The method that runs for this job. A tuned variant chooses among several.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn method_for(&self, input: &Input, question: Question, level: Level) -> &'static str {
        use crate::{day09, day14, day18};
        match (input, question) {
            _ if !self.is_tuned => self.method,
            (Input::Moves(moves), Question::Visited(knots)) => {
                day09::tuned::method(moves, knots, level)
            }
            (Input::Robots(robots), Question::PictureSecond) => day14::tuned::method(robots),
            (Input::Row(row), Question::SafeTiles(rows)) => day18::tuned::method(row, rows),
            _ => self.method,
        }
    }

    /// Whether this is the variant that `aoc-lab solve` uses.
    pub fn is_tuned(&self) -> bool {
        self.is_tuned
    }

    /// Whether it is a variant of this day and part.
    pub fn solves(&self, day: Day, part: Part) -> bool {
        let own_day = match self.solver {
            SolveFn::Visited(_) => Day::Rope,
            SolveFn::SafetyFactor(_) | SolveFn::PictureSecond(_) => Day::Robots,
            SolveFn::SafeTiles(_) => Day::Traps,
        };
        day == own_day && self.only.is_none_or(|only| only == part)
    }

    /// Answers `question` about `input`.
    ///
    /// # Errors
    /// [`Error::Declined`] past the variant's own limits. [`Error::Refused`] past those of the day,
    /// or if the variant, the input and the question do not belong together.
    pub fn run(&self, input: &Input, question: Question, level: Level) -> Result<Answer, Error> {
        input.check_limits(question)?;
        match (self.solver, input, question) {
            (SolveFn::Visited(solve), Input::Moves(moves), Question::Visited(knots)) => {
                solve(moves, knots, level).map(|cells| Answer::Number(cells.into()))
            }
            (SolveFn::SafetyFactor(solve), Input::Robots(robots), Question::SafetyFactor(time)) => {
                solve(robots, time, level).map(Answer::Number)
            }
            (SolveFn::PictureSecond(solve), Input::Robots(robots), Question::PictureSecond) => {
                solve(robots, level).map(Answer::from)
            }
            (SolveFn::SafeTiles(solve), Input::Row(row), Question::SafeTiles(rows)) => {
                solve(row, rows, level).map(|tiles| Answer::Number(tiles.into()))
            }
            _ => Err(Error::Refused(format!(
                "{} ({}) is a variant of another day or part",
                self.name, self.method
            ))),
        }
    }
}
