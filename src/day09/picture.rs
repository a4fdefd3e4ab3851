//! The tail's cells, the start and the last rope, within the box round the head's path.

use anstyle::AnsiColor;

use super::geometry::Vector;
use super::tuned::segments;
use super::{Knots, Moves, check_limit};
use crate::Error;
use crate::canvas::{Canvas, Ink};

const TRAIL: Ink = Ink { rgb: [90, 160, 230], ansi: AnsiColor::Cyan, letter: None };
const KNOT: Ink = Ink { rgb: [255, 220, 70], ansi: AnsiColor::Yellow, letter: Some('o') };
const HEAD: Ink = Ink { rgb: [255, 60, 60], ansi: AnsiColor::Red, letter: Some('H') };
const START: Ink = Ink { rgb: [255, 255, 255], ansi: AnsiColor::Green, letter: Some('S') };

pub(crate) fn draw(moves: &Moves, knots: Knots, scale: u16) -> Result<Canvas, Error> {
    check_limit(moves, knots)?;
    let bounds = moves.bounds();
    let mut canvas =
        Canvas::new(bounds.width(), bounds.height(), scale, &[TRAIL, KNOT, HEAD, START])?;
    let mut paint = |cell: Vector, ink| {
        let Vector { x, y } = bounds.start() + cell;
        canvas.paint(x as usize, y as usize, ink);
    };
    paint(Vector::ZERO, START);

    let mut ink = HEAD;
    let cells = segments::tail_cells(moves, knots, |path| {
        let end = path.iter().fold(Vector::ZERO, |at, segment| at + segment.way());
        paint(end, std::mem::replace(&mut ink, KNOT));
    });
    cells.for_each_row(|row| {
        (row.first..=row.last).for_each(|x| paint(Vector { x, y: row.line }, TRAIL));
    });
    for column in &cells.columns {
        (column.first..=column.last).for_each(|y| paint(Vector { x: column.line, y }, TRAIL));
    }
    Ok(canvas)
}
