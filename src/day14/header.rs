//! The lines before the robots that state the room's size.

use super::{Room, comments};
use crate::Error;
use crate::input::Line;
use crate::input::size_line::{eat_label, eat_separator, is_size};

/// Whether a line states a size, either bare or in a comment.
pub(super) fn is_header(line: &Line) -> bool {
    is_size(line) || comments::plain_size(line).is_some()
}

/// Reads a header. It must agree with the size that the caller has `given`, and with one that a
/// line `above` has stated.
pub(super) fn read(line: &Line, given: Option<Room>, above: Option<Room>) -> Result<Room, Error> {
    let room = comments::plain_size(line).map_or_else(|| read_sides(line.clone()), Ok)?;
    let mut start = line.clone();
    eat_label(&mut start);
    match (given, above) {
        (Some(given), _) if room != given => Err(start
            .error(&format!("the size that was asked for, {given}"))
            .with_remedy("correct the header")
            .with_command_advice("or drop --size")),
        (_, Some(above)) if room != above => Err(start
            .error(&format!("the size that is stated above, {above}"))
            .with_remedy("keep only the line that is right")),
        _ => Ok(room),
    }
}

fn read_sides(mut line: Line) -> Result<Room, Error> {
    eat_label(&mut line);
    let width = line.integer("the room's width", 1..=Room::LONGEST_SIDE)?;
    eat_separator(&mut line);
    let height = line.integer("the room's height", 1..=Room::LONGEST_SIDE)?;
    let room = Room { width, height };
    let remedy = format!("write \"# {room}\" on a line of its own");
    line.expect_end().map_err(|error| error.with_remedy(&remedy))?;
    Ok(room)
}
