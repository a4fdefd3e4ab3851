//! Tables and lines of text, for a terminal or as Markdown.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::cli::args::Format;
use crate::cli::console::BOLD;

/// A column's title, and the side to which it aligns.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Column {
    Left(&'static str),
    Right(&'static str),
}

/// A cell can have several lines. On a terminal, a column whose cells are all empty loses its
/// title.
pub(in crate::cli) struct Table<const N: usize> {
    columns: [Column; N],
    rows: Vec<(Style, [Box<str>; N])>,
}

impl<const N: usize> Table<N> {
    pub(in crate::cli) fn new(columns: [Column; N]) -> Self {
        Self { columns, rows: Vec::new() }
    }

    pub(in crate::cli) fn row(&mut self, style: Style, cells: [&dyn Display; N]) {
        self.rows.push((style, cells.map(|cell| cell.to_string().into())));
    }

    /// Writes the table and a blank line, or nothing if it has no rows.
    pub(in crate::cli) fn write(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        match format {
            _ if self.rows.is_empty() => return Ok(()),
            Format::Markdown => self.write_markdown(out)?,
            _ => self.write_aligned(out)?,
        }
        writeln!(out)
    }

    fn titles(&self) -> [&str; N] {
        self.columns.map(|(Column::Left(title) | Column::Right(title))| title)
    }

    fn write_aligned(&self, out: &mut dyn Write) -> io::Result<()> {
        let widest = |cell: &str| cell.lines().map(str::width).max().unwrap_or(0);
        let titles = (BOLD, self.titles().map(Box::from));
        let widths: [usize; N] = std::array::from_fn(|column| {
            let of_cells = self.rows.iter().map(|(_, cells)| widest(&cells[column])).max();
            of_cells
                .filter(|&width| width > 0)
                .map_or(0, |width| width.max(widest(&titles.1[column])))
        });
        for (style, cells) in [&titles].into_iter().chain(&self.rows) {
            for index in 0..cells.iter().map(|cell| cell.lines().count()).max().unwrap_or(0) {
                let mut line = String::new();
                for ((cell, column), width) in
                    cells.iter().zip(self.columns).zip(widths).filter(|&(_, width)| width > 0)
                {
                    // The lines of one cell move right together, so that a drawing keeps its shape.
                    let indent =
                        if matches!(column, Column::Right(_)) { width - widest(cell) } else { 0 };
                    let text = cell.lines().nth(index).unwrap_or_default();
                    line += &format!(
                        "{:indent$}{text}{:gap$}",
                        "",
                        "",
                        gap = width - indent - text.width() + 2
                    );
                }
                writeln!(out, "{style}{}{style:#}", line.trim_end())?;
            }
        }
        Ok(())
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let rules = self.columns.map(|c| if matches!(c, Column::Right(_)) { "--:" } else { "---" });
        writeln!(out, "| {} |\n|{}|", self.titles().join(" | "), rules.join("|"))?;
        for (_, cells) in &self.rows {
            let cells = cells.each_ref().map(|cell| markdown(cell).replace('\n', "<br>"));
            writeln!(out, "| {} |", cells.join(" | "))?;
        }
        Ok(())
    }
}

pub(in crate::cli) fn heading(out: &mut dyn Write, format: Format, title: &str) -> io::Result<()> {
    match format {
        Format::Markdown => writeln!(out, "### {title}\n"),
        _ => writeln!(out, "{BOLD}{title}{BOLD:#}"),
    }
}

/// A line that stays a line of its own in Markdown too. It must start with a word of ours.
pub(in crate::cli) fn line(
    out: &mut dyn Write,
    format: Format,
    style: Style,
    text: &str,
) -> io::Result<()> {
    match format {
        Format::Markdown => writeln!(out, "{}\n", markdown(text)),
        _ => writeln!(out, "{style}{text}{style:#}"),
    }
}

/// Lines as a Markdown code block, in which nothing is markup: not even a file named `1. x.txt`.
pub(super) fn verbatim(out: &mut dyn Write, lines: &[String]) -> io::Result<()> {
    let runs = lines.iter().flat_map(|line| line.split(|c| c != '`'));
    let fence = "`".repeat(runs.map(str::len).max().unwrap_or(0).max(2) + 1);
    writeln!(out, "{fence}text\n{}\n{fence}\n", lines.join("\n"))
}

/// `text` with its markup characters escaped. An underscore within a word is no markup.
fn markdown(text: &str) -> String {
    let mut plain = String::new();
    for character in text.chars() {
        let opens_emphasis = character == '_' && !plain.ends_with(char::is_alphanumeric);
        if opens_emphasis || "\\|`*<>[]&~".contains(character) {
            plain.push('\\');
        }
        plain.push(character);
    }
    plain
}
