//! Part 2, v2: each axis on its own, joined by the
//! [Chinese remainder theorem](https://en.wikipedia.org/wiki/Chinese_remainder_theorem).
//!
//! The columns that robots are in repeat after `width` seconds, and the rows after `height`. A
//! second modulo one of those is a *phase* of that axis. The outline needs two columns 30 apart
//! with at least 33 robots each, and two rows 32 apart with at least 31. A phase that has such
//! lines is *busy*. Few phases are, and the picture's second is busy on both axes.
//!
//! The congruences are solved by search: go through the seconds that are busy on the longer axis,
//! and keep those that are busy on the other. If row phase 20 of 103 is busy, and column phase 26
//! of 101:
//!
//! ```text
//! second          20   123   226   329
//! column phase    20    22    24    26      so only the frame of second 329 is drawn
//! ```
//!
//! That needs no coprime sides, and it yields the seconds in order. So the first whose frame does
//! have the outline is the earliest.

mod axis;
mod frame;

use self::axis::Axis;
use self::frame::Frame;
use super::{Robots, Room, outline};
use crate::{Error, Limit};

pub(crate) const LIMIT: Limit = Limit::new(1_000_000_000, "robots × cycle seconds");

/// The earliest second of the picture, if there is one.
///
/// # Errors
/// Declines past 10⁹ robots times the seconds of a cycle.
pub fn picture_second(robots: &Robots) -> Result<Option<u64>, Error> {
    LIMIT.decline_past(robots.cycle_work())?;
    let phases = 0..robots.room().longer_side();
    Ok(robots.could_form_picture().then(|| search(robots, phases.collect(), |_| true)).flatten())
}

/// The earliest picture among the seconds that have one of these `phases` of the longer axis. The
/// search ends at the first second that is not `wanted`.
pub(super) fn search(
    robots: &Robots,
    mut phases: Vec<u32>,
    wanted: impl Fn(u64) -> bool,
) -> Option<u64> {
    let room @ Room { width, height } = robots.room();
    let xs = robots.iter().map(|robot| robot.x);
    let ys = robots.iter().map(|robot| robot.y);
    let mut axes = [
        Axis::new(xs, width, outline::ACROSS, outline::HEIGHT),
        Axis::new(ys, height, outline::DOWN, outline::WIDTH),
    ];
    let (longer, shorter) = if width >= height { (0, 1) } else { (1, 0) };
    let mut frame = Frame::new(room);

    for lap in (0..room.cycle()).step_by(room.longer_side() as usize) {
        for second in phases.iter().map(|&phase| lap + u64::from(phase)) {
            if !wanted(second) {
                return None;
            }
            // No phase of a square room comes twice, so a second count would cost what it saves.
            if axes[longer].is_busy(second) && (width == height || axes[shorter].is_busy(second)) {
                let [columns, rows] = &mut axes;
                if frame.has_outline(columns.lines_at(second), rows.lines_at(second)) {
                    return Some(second);
                }
            }
        }
        if lap == 0 {
            phases.retain(|&phase| axes[longer].is_busy(phase.into()));
        }
    }
    None
}
