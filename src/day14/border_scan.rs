//! Part 2, v1: draw every frame and look for the outline.
//!
//! Each second the robots are drawn on a grid, and every place where the rectangle fits is tried as
//! its top left corner. The motion repeats after one cycle, so the search can end there.

use super::{Robot, Robots, Room, outline};
use crate::{Error, Limit};

pub(crate) const AREA: Limit = Limit::new(10_000_000, "tiles");
pub(crate) const WORK: Limit = Limit::new(1_000_000_000, "(tiles + robots) × cycle seconds");

/// The earliest second of the picture, if there is one.
///
/// # Errors
/// Declines past 10⁷ tiles, or 10⁹ tiles and robots over a whole cycle.
pub fn picture_second(robots: &Robots) -> Result<Option<u64>, Error> {
    let room = robots.room();
    AREA.decline_past(room.area().into())?;
    WORK.decline_past(u128::from(room.area()) * u128::from(room.cycle()) + robots.cycle_work())?;

    let mut robots: Vec<Robot> = robots.iter().collect();
    let mut frame = Frame::new(room);
    for second in 0..room.cycle() {
        frame.draw(&robots);
        if frame.has_outline() {
            return Ok(Some(second));
        }
        for robot in &mut robots {
            robot.step(room);
        }
    }
    Ok(None)
}

struct Frame {
    room: Room,
    covered: Vec<bool>,
    /// How far each tile of the outline is from its top left corner, as an index into `covered`.
    outline: Vec<usize>,
}

impl Frame {
    fn new(room: Room) -> Self {
        let outline = outline::tiles().map(|(x, y)| (y * room.width + x) as usize).collect();
        Self { room, covered: vec![false; room.area() as usize], outline }
    }

    fn index(&self, x: u32, y: u32) -> usize {
        (y * self.room.width + x) as usize
    }

    fn draw(&mut self, robots: &[Robot]) {
        self.covered.fill(false);
        for (x, y) in robots.iter().map(|robot| robot.place()) {
            let index = self.index(x, y);
            self.covered[index] = true;
        }
    }

    fn has_outline(&self) -> bool {
        for top in 0..self.room.height.saturating_sub(outline::DOWN) {
            for left in 0..self.room.width.saturating_sub(outline::ACROSS) {
                let corner = self.index(left, top);
                if self.outline.iter().all(|tile| self.covered[corner + tile]) {
                    return true;
                }
            }
        }
        false
    }
}
