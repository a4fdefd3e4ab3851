//! Tables and lines of text, for a terminal or as Markdown.
//!
//! A table for a terminal is never wider than 80 columns. One that would be wider first wraps its
//! longer texts, and then loses its bars. If that is not enough, the longest names in its first
//! column run on past it, and failing that the widest cells of any column. The rest of such a row
//! follows in the next line. No name or answer is cut short.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{BOLD, Format};

const WIDTH: usize = 80;
/// The space between two columns.
const GAP: usize = 2;
/// Text is hard to read if it is wrapped into lines that are shorter than this.
const NARROWEST_TEXT: usize = 16;

/// The kind of a column, with its title.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    /// Text, which is wrapped at its spaces unless it names the row in the first column.
    Left(&'static str),
    /// Numbers and answers, which keep their lines.
    Right(&'static str),
    /// Bars, which only illustrate another column.
    Bar,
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
        self.columns.map(|column| match column {
            Column::Left(title) | Column::Right(title) => title.into(),
            Column::Bar => "".into(),
        })
    }

    /// Whether the table has bars, and room for them.
    pub(super) fn shows_bars(&self, format: Format) -> bool {
        let widths = self.widths();
        let has_room = |column: usize| format == Format::Markdown || widths[column] > 0;
        self.shown().into_iter().any(|it| self.columns[it] == Column::Bar && has_room(it))
    }

    /// The least width in which a cell of this column can be read well.
    fn least_width(&self, column: usize, cell: &str) -> usize {
        if column == 0 || !matches!(self.columns[column], Column::Left(_)) {
            return widest_line(cell);
        }
        let widest_word = cell.split([' ', '\n']).map(str::width).max().unwrap_or(0);
        widest_word.max(widest_line(cell).min(NARROWEST_TEXT))
    }

    /// The width of each column, which is 0 for one that is left out.
    fn widths(&self) -> [usize; N] {
        let titles = self.titles();
        let mut shown = self.shown();
        // For each column, the least and the full width of each of its cells.
        let sizes: [Vec<(usize, usize)>; N] = std::array::from_fn(|column| {
            let cells = self.rows.iter().map(|(_, cells)| &cells[column]);
            cells.map(|cell| (self.least_width(column, cell), widest_line(cell))).collect()
        });
        // Cells that need more than their column's limit run on past it, and so do not count.
        let least_widths = |shown: &[usize], limits: [usize; N]| {
            let mut widths = [0; N];
            for &column in shown {
                let fitting =
                    sizes[column].iter().map(|it| it.0).filter(|&it| it <= limits[column]);
                widths[column] = fitting.fold(titles[column].width().max(1), usize::max);
            }
            widths
        };
        if total(&least_widths(&shown, [usize::MAX; N])) > WIDTH {
            shown.retain(|&column| self.columns[column] != Column::Bar);
        }
        let for_names =
            |limit| std::array::from_fn(|column| if column == 0 { limit } else { WIDTH });
        let falling = (0..=WIDTH).rev();
        let mut tries = falling.clone().map(for_names).chain(falling.map(|limit| [limit; N]));
        let limits = tries.find(|&it| total(&least_widths(&shown, it)) <= WIDTH).unwrap_or([0; N]);
        let mut widths = least_widths(&shown, limits);

        // The room that is left goes to the columns that would wrap, from the narrowest.
        let wraps = |column: usize, width: usize| {
            sizes[column].iter().any(|&(least, full)| least <= limits[column] && full > width)
        };
        for _ in total(&widths)..WIDTH {
            let wrapping = shown.iter().copied().filter(|&column| wraps(column, widths[column]));
            let Some(column) = wrapping.min_by_key(|&column| widths[column]) else { break };
            widths[column] += 1;
        }
        widths
    }

    fn write_aligned(&self, out: &mut dyn Write) -> io::Result<()> {
        let widths = self.widths();
        let mut name_above = "";
        for (style, cells) in [&(BOLD, self.titles())].into_iter().chain(&self.rows) {
            // A name that needs a line of its own is written once for all its rows.
            let is_named_above = *cells[0] == *name_above && name_above.width() > widths[0];
            for line in self.lines(cells, &widths, is_named_above) {
                writeln!(out, "{style}{}{style:#}", line.trim_end())?;
            }
            name_above = &cells[0];
        }
        Ok(())
    }

    /// The lines of one row. A cell goes below those before it if they reach into its place.
    fn lines(&self, cells: &[Box<str>; N], widths: &[usize; N], omits_name: bool) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let mut top = 0;
        let mut next_start = 0;
        for column in (0..N).filter(|&column| widths[column] > 0) {
            let mut start = next_start;
            next_start += widths[column] + GAP;
            let cell = &cells[column];
            if cell.is_empty() || column == 0 && omits_name {
                continue;
            }
            let own = wrapped(cell, self.least_width(column, cell).min(WIDTH).max(widths[column]));
            let width = own.iter().map(|line| line.width()).max().unwrap_or(0);
            // The lines of one cell move together, so that a drawing keeps its shape.
            if matches!(self.columns[column], Column::Right(_)) {
                start += widths[column].saturating_sub(width);
            }
            start = start.min(WIDTH.saturating_sub(width));
            if lines[top..].iter().any(|line| line.width() + GAP > start) {
                top = lines.len();
            }
            lines.resize(lines.len().max(top + own.len()), String::new());
            for (line, text) in lines[top..].iter_mut().zip(own) {
                *line += &" ".repeat(start.saturating_sub(line.width()));
                *line += text;
            }
        }
        lines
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

fn widest_line(text: &str) -> usize {
    text.lines().map(str::width).max().unwrap_or(0)
}

/// The width of a table whose columns have these widths.
fn total(widths: &[usize]) -> usize {
    let shown = widths.iter().filter(|&&width| width > 0);
    shown.map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)
}

/// The lines of `text`, broken so that none is wider than `width`. A line is broken after a
/// semicolon if it has one early enough, or else at a space, and only failing that within a word.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while rest.width() > width {
            let mut used = 0;
            let excess = rest.char_indices().find(|(_, character)| {
                used += character.width().unwrap_or(0);
                used > width
            });
            let Some((end @ 1.., character)) = excess else { break };
            let space = if character == ' ' { Some(end) } else { rest[..end].rfind(' ') };
            let space = rest[..end].rfind("; ").map(|semicolon| semicolon + 1).or(space);
            let (line, next) = rest.split_at(space.filter(|&space| space > 0).unwrap_or(end));
            lines.push(line);
            rest = next.strip_prefix(' ').unwrap_or(next);
        }
        lines.push(rest);
    }
    lines
}

/// A drawing in a monospaced font, with lines of equal length and blanks that Markdown keeps.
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

/// Writes a line that stays a line of its own in Markdown too. The text must not start with a
/// user's words, since Markdown could take those for a list or a heading.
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

/// Writes several lines and then a blank one, or nothing if there are no lines.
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

#[cfg(test)]
mod tests {
    use super::Column::{Bar, Left, Right};
    use super::*;

    fn written(rows: &[[&str; 4]]) -> String {
        let mut table = Table::new([Left("input"), Right("answer"), Left("result"), Bar]);
        for row in rows {
            table.row(Style::new(), row.each_ref().map(|cell| cell as &dyn Display));
        }
        let mut out = anstream::StripStream::new(Vec::new());
        table.write(&mut out, Format::Table).unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    }

    #[test]
    fn text_wraps_before_the_bars_go() {
        let result = "word ".repeat(14) + "end";
        let table = written(&[["a.txt", "1 2", &result, "██"]]);
        let first = format!("a.txt     1 2  {}   ██\n", "word ".repeat(12));
        assert!(table.ends_with(&(first + "               word word end\n\n")), "{table}");
        assert!(!written(&[[&"a".repeat(60), "1", "matches", "██"]]).contains('█'));
    }

    #[test]
    fn a_long_name_gets_a_line_of_its_own_once() {
        let name = "n".repeat(70);
        let table = written(&[[&name, "1", "matches", ""], [&name, "22", "agrees", ""]]);
        let rows = "            1  matches\n           22  agrees\n\n";
        assert_eq!(table, format!("input  answer  result\n{name}\n{rows}"));
    }

    #[test]
    fn a_name_runs_on_before_a_wider_answer_does() {
        let [name, answer] = ["n".repeat(35), "7".repeat(40)];
        let table = written(&[[&name, &answer, "matches", ""]]);
        assert!(table.contains(&format!("\n{name}\n       {answer}  matches\n")), "{table}");
    }

    #[test]
    fn cells_of_any_length_fit_and_lose_nothing() {
        let lengths = [1, 15, 30, 45, 79, 80, 81, 200];
        for [name, answer, result] in
            (0..512).map(|n| [n / 64, n / 8 % 8, n % 8].map(|it| lengths[it]))
        {
            let cells = ["名".repeat(name), "7".repeat(answer), "xy ".repeat(result)];
            let table = written(&[[&cells[0], &cells[1], &cells[2], "█"], ["b", "1", "ok", ""]]);
            assert!(widest_line(&table) <= WIDTH, "{table}");
            assert_eq!([table.matches('名').count(), table.matches("xy").count()], [name, result]);
            assert_eq!(table.matches('7').count(), answer);
            assert!(answer > WIDTH || table.contains(&cells[1]), "{table}");
        }
    }
}
