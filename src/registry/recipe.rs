//! Seeded inputs, of the real shape or an awkward one.

use crate::random::Random;
use crate::text::quoted;
use crate::{Day, Error, Limit, day09, day14, day18};

/// How to generate an input. A recipe gives the same text on every platform.
///
/// ```
/// use aoc_lab::{Day, Recipe};
///
/// let mut recipe = Recipe::new(Day::Rope, 7);
/// recipe.count = Some(3);
/// assert_eq!(recipe.generate()?.lines().count(), 3);
/// # Ok::<(), aoc_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The puzzle.
    pub day: Day,
    /// Another seed gives another input.
    pub seed: u64,
    /// One of [`Recipe::shapes`]. At first `"typical"`.
    pub shape: String,
    /// The moves, robots or tiles, in place of the shape's own number.
    pub count: Option<u32>,
    /// The most steps of a move. Only day 9 looks at it.
    pub longest: Option<u32>,
    /// The room. Only day 14 looks at it.
    pub room: Option<day14::Room>,
    /// The second of the picture. Only day 14 looks at it.
    pub second: Option<u64>,
}

impl Recipe {
    /// An input of the typical shape.
    pub fn new(day: Day, seed: u64) -> Self {
        let shape = "typical".to_owned();
        Self { day, seed, shape, count: None, longest: None, room: None, second: None }
    }

    /// An input that does nothing which real inputs do not, so that it is fair to any solver.
    pub fn realistic(day: Day, seed: u64) -> Self {
        let shape = match day {
            Day::Rope | Day::Traps => "typical",
            // In `typical`, robots share tiles at the picture's second, which a popular method
            // relies on not happening.
            Day::Robots => "no-overlap",
        };
        Self { shape: shape.to_owned(), ..Self::new(day, seed) }
    }

    /// The names of the shapes of `day`, the typical one first.
    pub fn shapes(day: Day) -> Vec<&'static str> {
        fn names<T>(shapes: &[(&'static str, T)]) -> Vec<&'static str> {
            shapes.iter().map(|&(name, _)| name).collect()
        }
        match day {
            Day::Rope => names(day09::sample::SHAPES),
            Day::Robots => names(day14::sample::SHAPES),
            Day::Traps => names(day18::sample::SHAPES),
        }
    }

    /// The input's text.
    ///
    /// # Errors
    /// [`Error::Refused`] if the shape is unknown, or the numbers would make no valid input.
    pub fn generate(&self) -> Result<String, Error> {
        let random = &mut Random::new(self.seed);
        let text = match self.day {
            Day::Rope => {
                let shape = self.checked_shape(day09::sample::SHAPES, day09::sample::LIMIT)?;
                day09::sample::generate(random, shape, self.count, self.longest)?
            }
            Day::Robots => {
                let shape = self.checked_shape(day14::sample::SHAPES, day14::sample::LIMIT)?;
                day14::sample::generate(random, shape, self.count, self.room, self.second)?
            }
            Day::Traps => {
                let shape = self.checked_shape(day18::sample::SHAPES, day18::sample::LIMIT)?;
                day18::sample::generate(random, shape, self.count)
            }
        };
        crate::input::BYTES.refuse_past(text.len() as u128)?;
        Ok(text)
    }

    /// Checks the count, and finds the shape.
    fn checked_shape<T: Copy>(&self, shapes: &[(&str, T)], limit: Limit) -> Result<T, Error> {
        match self.count {
            Some(0) => return Err(Error::Refused("the count must be at least 1".to_owned())),
            Some(count) => limit.refuse_past(count.into())?,
            None => {}
        }
        let known = shapes.iter().find(|(name, _)| *name == self.shape);
        known.map(|&(_, shape)| shape).ok_or_else(|| {
            let (day, found, names) = (self.day, quoted(&self.shape), Self::shapes(self.day));
            Error::Refused(format!("{day} has no shape {found}; choose from {}", names.join(", ")))
        })
    }
}
