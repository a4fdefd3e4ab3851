//! Tables and lines of text, for a terminal or as Markdown.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;
use comfy_table::{CellAlignment, presets};

use super::args::Format;
use super::console::BOLD;
use crate::Day;

/// A column's title, and the side to which it aligns.
#[derive(Clone, Copy)]
pub(super) enum Column {
    Left(&'static str),
    Right(&'static str),
}

pub(super) struct Table<const N: usize> {
    columns: [Column; N],
    rows: Vec<(Style, [String; N])>,
}

impl<const N: usize> Table<N> {
    pub(super) fn new(columns: [Column; N]) -> Self {
        Self { columns, rows: Vec::new() }
    }

    pub(super) fn row(&mut self, style: Style, cells: [&dyn Display; N]) {
        self.rows.push((style, cells.map(ToString::to_string)));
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

    fn titles(&self) -> [&str; N] {
        self.columns.map(|(Column::Left(title) | Column::Right(title))| title)
    }

    fn write_aligned(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).add_row(self.titles());
        table.add_rows(self.rows.iter().map(|(_, cells)| cells));
        for (column, kind) in table.column_iter_mut().zip(self.columns) {
            column.set_padding((0, 2));
            if matches!(kind, Column::Right(_)) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let styles = [BOLD].into_iter().chain(self.rows.iter().map(|&(style, _)| style));
        (table.lines().zip(styles))
            .try_for_each(|(line, style)| writeln!(out, "{style}{}{style:#}", line.trim_end()))
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let rules = self.columns.map(|c| if matches!(c, Column::Right(_)) { "--:" } else { "---" });
        writeln!(out, "| {} |\n|{}|", self.titles().join(" | "), rules.join("|"))?;
        for (_, cells) in &self.rows {
            writeln!(out, "| {} |", cells.each_ref().map(|cell| markdown(cell)).join(" | "))?;
        }
        Ok(())
    }
}

pub(super) fn day_heading(out: &mut dyn Write, format: Format, day: Day) -> io::Result<()> {
    let title = format!("Day {} ({}): {}", day.number(), day.year(), day.subject());
    match format {
        Format::Markdown => writeln!(out, "### {title}\n"),
        _ => writeln!(out, "{BOLD}{title}{BOLD:#}"),
    }
}

/// A line that stays a line of its own in Markdown too.
pub(super) fn line(
    out: &mut dyn Write,
    format: Format,
    style: Style,
    text: &str,
) -> io::Result<()> {
    match format {
        Format::Markdown => writeln!(out, "{}\n", markdown(text.trim_start())),
        _ => writeln!(out, "{style}{text}{style:#}"),
    }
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
