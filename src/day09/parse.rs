//! Text to moves.

use super::moves::MAX_STEPS;
use super::{Direction, MOVES, Move, Moves, scan};
use crate::input::{self, Line, Lines};
use crate::{Day, Error, Level};

const A_MOVE: &str = r#"a move such as "R 4""#;

/// Reads one move on each line, such as `R 4`.
///
/// # Errors
/// [`Error::Input`] if the text is anything else, or has more than 2,000,000 moves or a move of
/// more than 4,000,000,000 steps. [`Error::Refused`] past 64 MiB.
pub fn parse(text: &str, level: Level) -> Result<Moves, Error> {
    input::parse(text, level, scan::fast, careful).map_err(|error| Day::Rope.diagnose(error, text))
}

fn careful(text: &str) -> Result<Moves, Error> {
    let mut lines = Lines::new(text);
    let first = lines.require(A_MOVE)?;
    Ok(Moves::new(lines.records(first, MOVES, read_move)?))
}

fn read_move(line: &mut Line) -> Result<Move, Error> {
    let start = line.clone();
    let direction = Direction::ALL.into_iter().find(|d| line.eat(d.letter().into()));
    let Some(direction) = direction.filter(|_| !line.rest().starts_with(char::is_alphabetic))
    else {
        return Err(start.error(&format!("{A_MOVE}, with the direction U, D, L or R")));
    };
    line.expect_gap("a step count")?;
    Ok(Move { direction, steps: line.integer("a step count", 0..=MAX_STEPS)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fast_and_careful_parsers_agree() {
        input::mutations::assert_agreement(Day::Rope, scan::fast, careful);
    }
}
