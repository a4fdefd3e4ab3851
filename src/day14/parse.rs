//! Text to robots.

use super::{Motion, ROBOTS, Robot, Robots, Room, comments, header, scan};
use crate::input::grammar::{Likeness, like_a_robot};
use crate::input::size_line::is_size;
use crate::input::{self, Line, Lines};
use crate::{Day, Error, Level};

const A_ROBOT: &str = r#"a robot such as "p=0,4 v=3,-3""#;

/// Reads one robot on each line, such as `p=0,4 v=3,-3`.
///
/// The room is `size`, or the one that a line before the robots states, such as `# 11x7`, `11,7` or
/// `# room: 11 by 7`. Without either it is [`Room::STANDARD`], unless there are four or more robots
/// and they all start inside 11 by 7. They are then in that room, which is the one of the puzzle's
/// example.
///
/// # Errors
/// [`Error::Input`] if the text is anything else, if it contradicts `size`, if a comment may or may
/// not give the size, or if it has a robot outside the room or more than 2,000,000 robots.
/// [`Error::Refused`] past 64 MiB.
pub fn parse(text: &str, size: Option<Room>, level: Level) -> Result<Robots, Error> {
    let fast = |bytes: &[u8], level| scan::fast(bytes, size, level);
    input::parse(text, level, fast, |text| careful(text, size))
        .map_err(|error| Day::Robots.diagnose(error, text))
}

fn careful(text: &str, given: Option<Room>) -> Result<Robots, Error> {
    let mut lines = Lines::new(text).with_headers(header::is_header);
    let mut stated = None;
    let mut first = lines.require(A_ROBOT)?;
    while header::is_header(&first) {
        let room = header::read(&first, given, stated);
        let next = lines.require(A_ROBOT);
        // Bare numbers are a size only before a robot: other puzzles' inputs start with such lines.
        let is_ours =
            |line: &Line| is_comment(line) || like_a_robot(line.clone()) != Likeness::Unlike;
        if !is_comment(&first) && !next.as_ref().is_ok_and(is_ours) {
            return Err(first.error(A_ROBOT));
        }
        (stated, first) = (Some(room?), next?);
    }
    let lines = lines.with_headers(is_size);
    let read_in = |room| {
        let robots = lines.clone().records(first.clone(), ROBOTS, |line| read_robot(line, room))?;
        Ok(Robots::new(robots, room))
    };
    if let Some(room) = given.or(stated) {
        return read_in(room);
    }
    let mut robots = read_in(Room::STANDARD)?;
    if robots.are_like_the_example() {
        // Speeds are kept modulo the sides, so the lines must be read again.
        robots = Robots { is_room_inferred: true, ..read_in(Room::EXAMPLE)? };
    }
    check_comments(text, &robots)?;
    Ok(robots)
}

fn is_comment(line: &Line) -> bool {
    line.rest().starts_with('#')
}

/// Refuses a comment that mentions another room in which the robots could be.
fn check_comments(text: &str, robots: &Robots) -> Result<(), Error> {
    if !text.contains('#') {
        return Ok(());
    }
    let assumed = robots.room();
    let needed = Room::around(robots.iter().map(Robot::place));
    let Some((room, comment)) =
        comments::find_mention(text, |room| room != assumed && room.holds(needed))
    else {
        return Ok(());
    };
    let remedy = format!(
        "if the room is {room}, write \"# {room}\" as the first line, and if not, \"# {assumed}\""
    );
    Err(comment.error("a comment that leaves no doubt about the room's size").with_remedy(&remedy))
}

fn read_robot(line: &mut Line, room: Room) -> Result<Robot, Error> {
    if is_size(line) {
        return Err(line.error(A_ROBOT).with_remedy("state the size once, before the robots"));
    }
    let start = line.clone();
    line.expect("p=").map_err(|_| start.error(A_ROBOT))?;
    let x = read_start(line, "an x", room.width)?;
    line.expect(",")?;
    let y = read_start(line, "a y", room.height)?;
    line.expect_gap(r#""v=""#)?;
    line.expect("v=")?;
    let x = Motion { start: x, speed: read_speed(line, room.width)? };
    line.expect(",")?;
    Ok(Robot { x, y: Motion { start: y, speed: read_speed(line, room.height)? } })
}

fn read_start(line: &mut Line, what: &str, side: u32) -> Result<u32, Error> {
    let start = line.clone();
    line.integer(what, 0..=side - 1).map_err(|error| {
        match start.clone().integer(what, 0..=u64::MAX) {
            Ok(_) => error.with_remedy(
                "the robot is outside the room, so give the room's size in a first line such as \
                 \"# 101x103\"",
            ).with_command_advice("or pass --size"),
            Err(_) => error,
        }
    })
}

fn read_speed(line: &mut Line, side: u32) -> Result<u32, Error> {
    Ok(line.integer("a velocity", i64::MIN..=i64::MAX)?.rem_euclid(side.into()) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fast_and_careful_parsers_agree() {
        let fast = |text: &[u8], level| scan::fast(text, None, level);
        input::mutations::assert_agreement(Day::Robots, fast, |text| careful(text, None));
    }
}
