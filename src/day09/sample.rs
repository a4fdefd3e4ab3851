//! Seeded inputs.

use super::Direction::{self, Down, Left, Right, Up};
use super::moves::{MAX_STEPS, short};
use crate::random::Random;
use crate::{Error, Limit};

pub(crate) const LIMIT: Limit = super::MOVES;
const STEPS: Limit = Limit::new(MAX_STEPS as u64, "steps a move");

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Typical,
    /// A few moves, some of no steps.
    Tiny,
    /// Round and round, so that the rope is never taut.
    Circling,
    /// Mostly one way, so that the path spans a large box.
    Drifting,
    /// Back and forth on one line.
    Straight,
    /// Moves as long as short ones can be, or one step longer.
    ShortEdge,
    Long,
}

pub(crate) const SHAPES: &[(&str, Shape)] = &[
    ("typical", Shape::Typical),
    ("tiny", Shape::Tiny),
    ("circling", Shape::Circling),
    ("drifting", Shape::Drifting),
    ("straight", Shape::Straight),
    ("short-edge", Shape::ShortEdge),
    ("long", Shape::Long),
];

const REAL_MOVES: u32 = 2000;
const REAL_LONGEST: u32 = 19;

pub(crate) fn generate(
    random: &mut Random,
    shape: Shape,
    count: Option<u32>,
    longest: Option<u32>,
) -> Result<String, Error> {
    let count = count.unwrap_or_else(|| match shape {
        Shape::Tiny => random.within(1..=12),
        Shape::Long => 200,
        _ => REAL_MOVES,
    });
    let longest = longest.unwrap_or_else(|| match shape {
        Shape::Circling => random.within(2..=12),
        Shape::ShortEdge => u32::from(short::MAX_STEPS) + random.within(0..=1),
        Shape::Long => 999,
        _ => REAL_LONGEST,
    });
    STEPS.refuse_past(longest.into())?;

    let lines = (0..count).map(|index| {
        let direction = match shape {
            Shape::Circling => [Right, Down, Left, Up][index as usize % 4],
            Shape::Drifting => random.pick(&[Right, Right, Down, Down, Left, Up]),
            Shape::Straight => random.pick(&[Up, Down]),
            _ => random.pick(&Direction::ALL),
        };
        let steps = match shape {
            // As in real inputs, the moves grow longer down the file.
            Shape::Typical if longest > 1 => {
                let growth = u64::from(longest - 1) * u64::from(index) / u64::from(count);
                random.within(1..=2 + growth as u32)
            }
            Shape::Circling => longest,
            _ => random.within(0..=longest),
        };
        format!("{} {steps}\n", char::from(direction.letter()))
    });
    Ok(lines.collect())
}
