//! Part 1, v1: second by second.
//!
//! Every robot takes every step, and then the quadrants are counted.

use super::{Robot, Robots};
use crate::{Error, Limit};

pub(crate) const LIMIT: Limit = Limit::new(1_000_000_000, "robots × seconds");

/// Multiplies the numbers of robots in the four quadrants after `seconds`.
///
/// # Errors
/// Declines past 10⁹ robots times seconds.
pub fn safety_factor(robots: &Robots, seconds: u64) -> Result<u128, Error> {
    LIMIT.decline_past(robots.len as u128 * u128::from(seconds))?;
    let room = robots.room();
    let mut robots: Vec<Robot> = robots.iter().collect();
    for _ in 0..seconds {
        for robot in &mut robots {
            robot.step(room);
        }
    }
    Ok(room.safety_factor(robots.iter().map(|robot| robot.place())))
}
