//! The room, as the command line gives it.

use super::Room;
use crate::input::size_line::TIMES;

/// Reads a size such as `11x7`, or says what was expected.
pub fn room(text: &str) -> Result<Room, String> {
    let sides = text.split_once(TIMES).map(|(w, h)| (w.parse(), h.parse()));
    let Some((Ok(width), Ok(height))) = sides else {
        return Err("expected a width and a height of 1 to 1,000,000, such as 11x7".to_owned());
    };
    Room::new(width, height).map_err(|error| error.to_string())
}
