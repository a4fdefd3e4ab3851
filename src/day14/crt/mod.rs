//! Part 2, v2: each axis on its own, joined by the Chinese remainder theorem.
//!
//! The columns that robots are in repeat after `width` seconds, and the rows after `height`. The
//! outline needs two columns 30 apart with at least 33 robots each, and two rows 32 apart with at
//! least 31. So each axis has few *busy* phases, and the picture's second is busy on both.
//!
//! The congruences are solved by sieving: go through the seconds with a busy column phase, and keep
//! those with a busy row phase. That needs no coprime sides, and yields the seconds in order, so
//! the first whose frame does have the outline (`frame.rs`) is the earliest.

mod frame;

use frame::Frame;

use super::{Motion, Robots, outline};
use crate::{Error, Limit};

pub(crate) const LIMIT: Limit = Limit::new(1_000_000_000, "robots × cycle seconds");

/// The earliest second of the picture, if there is one.
///
/// # Errors
/// Declines past 10⁹ robots times the seconds of a cycle.
pub fn picture_second(robots: &Robots) -> Result<Option<u64>, Error> {
    LIMIT.decline_past(robots.cycle_work())?;
    Ok(search(robots))
}

pub(super) fn search(robots: &Robots) -> Option<u64> {
    let room = robots.room();
    let (xs, ys) = robots.iter().map(|robot| (robot.x, robot.y)).unzip();
    let by_columns = busy_phases(xs, room.width, outline::WIDTH - 1, outline::HEIGHT);
    let by_rows = busy_phases(ys, room.height, outline::HEIGHT - 1, outline::WIDTH);
    let column_phases: Vec<u64> =
        (0..room.width.into()).filter(|&p| by_columns[p as usize]).collect();

    let mut frame = Frame::new(robots.iter().collect(), room);
    (0..room.cycle())
        .step_by(room.width as usize)
        .flat_map(|lap| column_phases.iter().map(move |phase| lap + phase))
        .filter(|second| by_rows[(second % u64::from(room.height)) as usize])
        .find(|&second| {
            frame.go_to(second);
            frame.has_outline()
        })
}

/// For each phase of an axis: do two lines that are `apart` hold `needed` robots each?
fn busy_phases(mut motions: Vec<Motion>, side: u32, apart: u32, needed: u32) -> Vec<bool> {
    let mut counts = vec![0; (side + apart) as usize];
    let mut full_lines = Vec::new();
    let is_busy = |_| {
        for motion in &motions {
            let count = &mut counts[motion.start as usize];
            *count += 1;
            if *count == needed {
                full_lines.push(motion.start);
            }
        }
        let busy = full_lines.drain(..).any(|line| counts[(line + apart) as usize] >= needed);
        for motion in &mut motions {
            counts[motion.start as usize] = 0;
            motion.step(side);
        }
        busy
    };
    (0..side).map(is_busy).collect()
}
