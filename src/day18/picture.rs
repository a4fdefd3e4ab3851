//! The floor of traps.

use anstyle::AnsiColor;

use super::tuned::packed::Packed;
use super::{Row, Tile};
use crate::Error;
use crate::canvas::{Canvas, Ink};

const TRAP: Ink = Ink { rgb: [235, 110, 70], ansi: AnsiColor::Red, letter: None };

pub(crate) fn draw(row: &Row, rows: u64, scale: u16) -> Result<Canvas, Error> {
    let mut canvas = Canvas::new(row.width as u64, rows, scale, &[TRAP])?;
    let mut packed = Packed::new(row);
    for y in 0..rows as usize {
        for (x, _) in packed.row().tiles().enumerate().filter(|&(_, tile)| tile == Tile::Trap) {
            canvas.paint(x, y, TRAP);
        }
        packed.step();
    }
    Ok(canvas)
}
