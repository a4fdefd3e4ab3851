//! The tail's cells, the start and the last rope, within the box round the head's path.

use super::geometry::Vector;
use super::{Knots, Moves, admit, segments};
use crate::Error;
use crate::canvas::{Canvas, Ink};

pub(crate) fn draw(moves: &Moves, knots: Knots, scale: u16) -> Result<Canvas, Error> {
    admit(moves, knots)?;
    let bounds = moves.bounds();
    let mut canvas = Canvas::new(bounds.width(), bounds.height(), scale)?;
    let mut paint = |cell: Vector, ink| {
        let Vector { x, y } = bounds.start() + cell;
        canvas.paint(x as usize, y as usize, ink);
    };
    paint(Vector::ZERO, Ink::Start);

    let mut ink = Ink::Head;
    let tail = segments::tail_path(moves, knots, |path| {
        let end = path.iter().fold(Vector::ZERO, |at, stretch| at + stretch.step * stretch.count);
        paint(end, std::mem::replace(&mut ink, Ink::Knot));
    });
    let cells = segments::cells(&tail);
    for row in &cells.rows {
        (row.first..=row.last).for_each(|x| paint(Vector { x, y: row.line }, Ink::Trail));
    }
    for column in &cells.columns {
        (column.first..=column.last).for_each(|y| paint(Vector { x: column.line, y }, Ink::Trail));
    }
    Ok(canvas)
}
