//! Text to robots.

use super::{Motion, ROBOTS, Robot, Robots, Room, header, scan};
use crate::input::grammar::{Likeness, like_a_robot};
use crate::input::size_line::is_size;
use crate::input::{self, Line, Lines};
use crate::{Day, Error, Level};

const A_ROBOT: &str = r#"a robot such as "p=0,4 v=3,-3""#;

/// Reads one robot on each line, such as `p=0,4 v=3,-3`. The room is `size`, or the one in a first
/// line such as `# 11x7` or `11,7`, or else [`Room::STANDARD`].
///
/// # Errors
/// [`Error::Input`] if the text is anything else, if it contradicts `size`, or if it has a robot
/// outside the room or more than 2,000,000 robots. [`Error::Refused`] past 64 MiB.
pub fn parse(text: &str, size: Option<Room>, level: Level) -> Result<Robots, Error> {
    let fast = |bytes: &[u8], level| scan::fast(bytes, size, level);
    input::parse(text, level, fast, |text| careful(text, size))
        .map_err(|error| Day::Robots.diagnose(error, text))
}

fn careful(text: &str, mut size: Option<Room>) -> Result<Robots, Error> {
    let mut lines = Lines::new(text).with_headers(is_size);
    let mut first = lines.require(A_ROBOT)?;
    if is_size(&first) {
        let room = header::read(first.clone(), size);
        let next = lines.require(A_ROBOT);
        // Bare numbers are a size only before a robot: other puzzles' inputs start with such lines.
        let is_robot =
            next.as_ref().is_ok_and(|line| like_a_robot(line.clone()) != Likeness::Unlike);
        if !is_robot && !first.rest().starts_with('#') {
            return Err(first.error(A_ROBOT));
        }
        (size, first) = (Some(room?), next?);
    }
    let room = size.unwrap_or(Room::STANDARD);
    Ok(Robots::new(lines.records(first, ROBOTS, |line| read_robot(line, room))?, size))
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
