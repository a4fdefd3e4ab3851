//! A canvas as Braille characters, which show two by four tiles each.

use std::io::{self, Write};

use anstyle::Style;
use aoc_lab::for_the_lab::Canvas;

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
    let rows: Vec<&[u8]> = canvas.rows().collect();
    for band in rows.chunks(DOTS.len() * shrink) {
        let mut cells = vec![(0, 0); band[0].len().div_ceil(2 * shrink)];
        for (y, row) in band.iter().enumerate() {
            for (x, &ink) in row.iter().enumerate().filter(|&(_, &ink)| ink != 0) {
                let (dots, seen) = &mut cells[x / shrink / 2];
                (*dots, *seen) = (*dots | DOTS[y / shrink][x / shrink % 2], ink.max(*seen));
            }
        }
        for alike in cells.chunk_by(|a, b| a.1 == b.1) {
            let ink = canvas.ink(alike[0].1);
            let braille = |dots: u8| char::from_u32(EMPTY_CELL + u32::from(dots));
            let symbol = |&(dots, _): &(u8, u8)| ink.and_then(|ink| ink.letter).or(braille(dots));
            let text: String = alike.iter().filter_map(symbol).collect();
            let style = ink.map_or(Style::new(), |ink| ink.ansi.on_default());
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
