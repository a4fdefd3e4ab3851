//! The room's size, where an input states it or seems to.

use std::sync::Once;

use super::{Robot, Robots, Room};
use crate::Error;
use crate::input::size_line::{eat_label, eat_separator};
use crate::input::{Line, Lines};

/// Reads a line that states a size. It must not contradict a size that is `given`.
pub(super) fn read(mut line: Line, given: Option<Room>) -> Result<Room, Error> {
    eat_label(&mut line);
    let start = line.clone();
    let width = line.integer("the room's width", 1..=Room::LONGEST_SIDE)?;
    eat_separator(&mut line);
    let height = line.integer("the room's height", 1..=Room::LONGEST_SIDE)?;
    line.expect_end()?;
    match (Room { width, height }, given) {
        (room, Some(given)) if room != given => Err(start
            .error(&format!("the size that was asked for, {given}"))
            .with_remedy("correct the header")
            .with_command_advice("or drop --size")),
        (room, _) => Ok(room),
    }
}

impl Robots {
    /// A warning if no size was given and this looks like the puzzle's example, which does not
    /// state that its room is smaller.
    pub fn doubt(&self) -> Option<&'static str> {
        (!self.size_given && self.start_inside(Room::EXAMPLE)).then_some(
            "every robot starts inside 11x7, but the answers are for a room of 101x103; for the \
             puzzle's example, add the header line \"# 11x7\"",
        )
    }

    fn start_inside(&self, room: Room) -> bool {
        self.iter().all(|Robot { x, y }| x.start < room.width && y.start < room.height)
    }
}

/// A warning if `text` seems meant for another room than the one that `robots` got, and that room.
pub(super) fn doubt(text: &str, robots: &Robots) -> Option<(String, Room)> {
    let used = robots.room();
    let mut lines = Lines::new(if text.contains('#') { text } else { "" });
    let comments = std::iter::from_fn(|| lines.next_raw()?.rest().into());
    let mut sizes = comments.filter_map(|line| size_in_comment(line.strip_prefix('#')?));
    match sizes.find(|&room| room != used && robots.start_inside(room)) {
        Some(room) => {
            let fault =
                format!("a comment seems to give a size, but the answers are for a room of {used}");
            Some((format!("{fault}; for that size, add the header line \"# {room}\""), room))
        }
        None => Some((robots.doubt()?.to_owned(), Room::EXAMPLE)),
    }
}

/// The size in a comment such as `15,13`, `room: 15 by 13` or `width=15 height=13`.
fn size_in_comment(comment: &str) -> Option<Room> {
    const BETWEEN: [&str; 8] = ["", "x", "×", "*", "by", "h", "height", "wide"];
    let is_digit = |c: char| c.is_ascii_digit();
    let numbers = comment.trim_matches(|c| !is_digit(c));
    let (width, rest) = numbers.split_at(numbers.find(|c| !is_digit(c))?);
    let (between, height) = rest.split_at(rest.find(is_digit)?);
    let between = between.trim_matches(|c: char| c.is_whitespace() || ",;:=".contains(c));
    let room = Room::new(width.parse().ok()?, height.parse().ok()?).ok();
    room.filter(|_| BETWEEN.contains(&between.to_lowercase().as_str()))
}

/// Prints any doubt under cargo-aoc, which calls the generator for each variant, or in a loop.
pub(super) fn warn_once(text: &str, robots: &Robots) {
    static WARNING: Once = Once::new();
    // The generator is timed, so a text that starts with a robot is not searched for comments.
    let commented = if text.starts_with('p') { "" } else { text };
    if let Some((doubt, _)) = doubt(commented, robots) {
        WARNING.call_once(|| eprintln!("warning: {doubt}"));
    }
}
