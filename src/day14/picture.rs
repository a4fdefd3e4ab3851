//! The room at one second.

use super::Robots;
use crate::Error;
use crate::canvas::{Canvas, Ink};

pub(crate) fn draw(robots: &Robots, second: u64, scale: u16) -> Result<Canvas, Error> {
    let room = robots.room();
    let mut canvas = Canvas::new(room.width.into(), room.height.into(), scale)?;
    for (x, y) in robots.iter().map(|robot| robot.at(second, room)) {
        canvas.paint(x as usize, y as usize, Ink::Robot);
    }
    Ok(canvas)
}
