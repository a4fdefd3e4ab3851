//! Tables and lines of text, for a terminal or as Markdown.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{BOLD, Format};

/// A column's title, and the side to which it aligns.
#[derive(Clone, Copy)]
pub(super) enum Column {
    Left(&'static str),
    Right(&'static str),
}

/// A cell can have several lines. A column whose cells are all empty is left out.
pub(super) struct Table<const N: usize> {
    columns: [Column; N],
    rows: Vec<(Style, [Box<str>; N])>,
}

impl<const N: usize> Table<N> {
    pub(super) fn new(columns: [Column; N]) -> Self {
        Self { columns, rows: Vec::new() }
    }

    pub(super) fn row(&mut self, style: Style, cells: [&dyn Display; N]) {
        self.rows.push((style, cells.map(|cell| cell.to_string().into())));
    }

    /// Writes the table and a blank line, or nothing if it has no rows.
    pub(super) fn write(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        match format {
            _ if self.rows.is_empty() => return Ok(()),
            Format::Markdown => self.write_markdown(out)?,
            _ => self.write_aligned(out)?,
        }
        writeln!(out)
    }

    /// The numbers of the columns that are shown.
    fn shown(&self) -> Vec<usize> {
        (0..N)
            .filter(|&column| self.rows.iter().any(|(_, cells)| !cells[column].is_empty()))
            .collect()
    }

    fn titles(&self) -> [Box<str>; N] {
        self.columns.map(|(Column::Left(title) | Column::Right(title))| title.into())
    }

    fn write_aligned(&self, out: &mut dyn Write) -> io::Result<()> {
        let widest = |cell: &str| cell.lines().map(str::width).max().unwrap_or(0);
        let titles = (BOLD, self.titles());
        let shown = self.shown();
        let rows = || [&titles].into_iter().chain(&self.rows);
        let widths: [usize; N] = std::array::from_fn(|column| {
            rows().map(|(_, cells)| widest(&cells[column])).max().unwrap_or(0)
        });
        for (style, cells) in rows() {
            for index in 0..cells.iter().map(|cell| cell.lines().count()).max().unwrap_or(0) {
                let mut line = String::new();
                for &column in &shown {
                    // The lines of one cell move right together, so that a drawing keeps its shape.
                    let indent = match self.columns[column] {
                        Column::Right(_) => widths[column] - widest(&cells[column]),
                        Column::Left(_) => 0,
                    };
                    let text = cells[column].lines().nth(index).unwrap_or_default();
                    let gap = widths[column] - indent - text.width() + 2;
                    line += &format!("{:indent$}{text}{:gap$}", "", "");
                }
                writeln!(out, "{style}{}{style:#}", line.trim_end())?;
            }
        }
        Ok(())
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let shown = self.shown();
        let joined = |cell: &dyn Fn(usize) -> String, gap: &str| {
            shown.iter().map(|&column| cell(column)).collect::<Vec<_>>().join(gap)
        };
        let is_right = |column: usize| matches!(self.columns[column], Column::Right(_));
        let rule = |column| if is_right(column) { "--:" } else { "---" }.to_owned();
        writeln!(out, "| {} |", joined(&|column| self.titles()[column].to_string(), " | "))?;
        writeln!(out, "|{}|", joined(&rule, "|"))?;
        for (_, cells) in &self.rows {
            let cell = |column: usize| match &cells[column] {
                drawing if is_right(column) && drawing.contains('\n') => markdown_drawing(drawing),
                text => markdown(text).replace('\n', "<br>"),
            };
            writeln!(out, "| {} |", joined(&cell, " | "))?;
        }
        Ok(())
    }
}

/// Lines of equal length in a font of even width, with blanks that Markdown does not fold.
fn markdown_drawing(drawing: &str) -> String {
    let width = drawing.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let lines =
        drawing.lines().map(|line| markdown(&format!("{line:width$}")).replace(' ', "&nbsp;"));
    format!("<code>{}</code>", lines.collect::<Vec<_>>().join("<br>"))
}

pub(super) fn heading(out: &mut dyn Write, format: Format, title: &str) -> io::Result<()> {
    match format {
        Format::Markdown => writeln!(out, "### {title}\n"),
        _ => writeln!(out, "{BOLD}{title}{BOLD:#}"),
    }
}

/// A line that stays a line of its own in Markdown too. It must start with a word of ours.
pub(super) fn line(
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

/// Some such lines, and a blank one unless there are none.
pub(super) fn paragraph(
    out: &mut dyn Write,
    format: Format,
    lines: &[(Style, String)],
) -> io::Result<()> {
    lines.iter().try_for_each(|(style, text)| line(out, format, *style, text))?;
    if lines.is_empty() || format == Format::Markdown { Ok(()) } else { writeln!(out) }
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
