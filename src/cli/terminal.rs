//! A canvas as Braille characters, which show two by four tiles each.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::canvas::{Canvas, Ink};

const COLUMNS: usize = 80;
const EMPTY_CELL: u32 = 0x2800;
/// The bit of each dot of a character, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The tiles on each side of a dot: one, unless the picture is too wide for that.
pub(super) fn tiles_per_dot(canvas: &Canvas) -> usize {
    canvas.rows().next().map_or(1, |row| row.len().div_ceil(2 * COLUMNS))
}

pub(super) fn draw(canvas: &Canvas, out: &mut dyn Write) -> io::Result<()> {
    let shrink = tiles_per_dot(canvas);
    let rows: Vec<&[Ink]> = canvas.rows().collect();
    for band in rows.chunks(DOTS.len() * shrink) {
        let mut cells = vec![(0, Ink::Blank); band[0].len().div_ceil(2 * shrink)];
        for (y, row) in band.iter().enumerate() {
            for (x, &ink) in row.iter().enumerate().filter(|&(_, &ink)| ink != Ink::Blank) {
                let (dots, seen) = &mut cells[x / shrink / 2];
                (*dots, *seen) = (*dots | DOTS[y / shrink][x / shrink % 2], ink.max(*seen));
            }
        }
        for alike in cells.chunk_by(|a, b| a.1 == b.1) {
            let text: String = alike.iter().map(|&(dots, ink)| symbol(dots, ink)).collect();
            let style = style(alike[0].1);
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Marks are letters, so that they show without colour too.
fn symbol(dots: u8, ink: Ink) -> char {
    match ink {
        Ink::Start => 'S',
        Ink::Head => 'H',
        Ink::Knot => 'o',
        _ => char::from_u32(EMPTY_CELL + u32::from(dots)).unwrap_or(' '),
    }
}

fn style(ink: Ink) -> Style {
    match ink {
        Ink::Blank => Style::new(),
        Ink::Trap | Ink::Head => AnsiColor::Red.on_default(),
        Ink::Robot | Ink::Start => AnsiColor::Green.on_default(),
        Ink::Trail => AnsiColor::Cyan.on_default(),
        Ink::Knot => AnsiColor::Yellow.on_default(),
    }
}
