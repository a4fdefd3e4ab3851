//! The room at one second.

use anstyle::AnsiColor;

use super::Robots;
use crate::Error;
use crate::canvas::{Canvas, Ink};

const ROBOT: Ink = Ink { rgb: [70, 220, 100], ansi: AnsiColor::Green, letter: None };

pub(crate) fn draw(robots: &Robots, second: u64, scale: u16) -> Result<Canvas, Error> {
    let room = robots.room();
    let mut canvas = Canvas::new(room.width.into(), room.height.into(), scale, &[ROBOT])?;
    for (x, y) in robots.iter().map(|robot| robot.at(second, room)) {
        canvas.paint(x as usize, y as usize, ROBOT);
    }
    Ok(canvas)
}
