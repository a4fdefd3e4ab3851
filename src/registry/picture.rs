//! What `render` draws for each puzzle.

use super::{Input, Question};
use crate::canvas::Canvas;
use crate::{Day, Error, Level, Part, day09, day14, day18};

/// The puzzle that has a frame for each second. It is also the one drawn by default.
pub const ANIMATED: Day = Day::Robots;

impl Input {
    /// The picture for the question asked, and a caption. Day 14 shows part 2 unless told
    /// otherwise.
    #[doc(hidden)]
    pub fn draw(
        &self,
        custom: Option<Question>,
        part: Option<Part>,
        scale: u16,
        level: Level,
    ) -> Result<(Canvas, String), Error> {
        let question = |day, usual| custom.unwrap_or(Question::of(day, part.unwrap_or(usual)));
        let question = match self {
            Self::Moves(_) => question(Day::Rope, Part::One),
            Self::Robots(_) => question(Day::Robots, Part::Two),
            Self::Row(_) => question(Day::Traps, Part::One),
        };
        Ok(match (self, question) {
            (Self::Moves(moves), Question::Visited(knots)) => (
                day09::picture::draw(moves, knots, scale)?,
                format!("the tail's cells with --knots {}", knots.count()),
            ),
            (Self::Row(row), Question::SafeTiles(rows)) => {
                (day18::picture::draw(row, rows, scale)?, format!("the traps in {rows} rows"))
            }
            (Self::Robots(robots), Question::PictureSecond) => {
                // The search can take long, so a room that is too large to draw is refused first.
                self.frame(0, scale)?;
                let second = day14::tuned::picture_second(robots, level)?.ok_or_else(|| {
                    let advice = "to see the room at some second, pass --seconds N";
                    Error::Refused(format!("there is no picture in this input; {advice}"))
                })?;
                (self.frame(second, scale)?, format!("the room at second {second}"))
            }
            (_, Question::SafetyFactor(second)) => {
                (self.frame(second, scale)?, format!("the room at second {second}"))
            }
            _ => return Err(Error::Refused("that option belongs to another day".to_owned())),
        })
    }

    /// The frame of one second.
    #[doc(hidden)]
    pub fn frame(&self, second: u64, scale: u16) -> Result<Canvas, Error> {
        match self {
            Self::Robots(robots) => day14::picture::draw(robots, second, scale),
            _ => Err(Error::Refused(format!("only {ANIMATED} has frames"))),
        }
    }
}
