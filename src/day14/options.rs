//! The room, as the command line gives it and asks about it.

use super::{Robots, Room, header};
use crate::input::size_line::TIMES;

/// Reads a size such as `11x7`, or says what was expected.
pub fn room(text: &str) -> Result<Room, String> {
    let sides = text.split_once(TIMES).map(|(w, h)| (w.parse(), h.parse()));
    let Some((Ok(width), Ok(height))) = sides else {
        return Err("expected a width and a height of 1 to 1,000,000, such as 11x7".to_owned());
    };
    Room::new(width, height).map_err(|error| error.to_string())
}

/// A warning if the room may be the wrong one, which names the option too if that `may_be_used`.
pub(crate) fn doubt(text: &str, robots: &Robots, may_be_used: bool) -> Option<String> {
    let (doubt, room) = header::doubt(text, robots)?;
    Some(if may_be_used && !robots.size_given {
        format!("{doubt} or pass --size {room}")
    } else {
        doubt
    })
}
