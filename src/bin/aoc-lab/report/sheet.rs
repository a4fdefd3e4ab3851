//! An SVG drawing that grows downward. It has a background of its own, so that it reads alike on a
//! light and on a dark page.

use svg::Document;
use svg::node::element::{Group, Line, Rectangle, Text};
use unicode_width::UnicodeWidthChar;

// Lengths are in pixels.
pub(super) const MARGIN: f64 = 20.0;
pub(super) const ROW: f64 = 24.0;
const BAR: f64 = 14.0;
pub(super) const PLOT_WIDTH: f64 = 400.0;
pub(super) const PLOT_HEIGHT: f64 = 220.0;
pub(super) const FONT: f64 = 13.0;
/// Generous widths of a character, a capital and the widest letters, since the viewer's font is
/// unknown.
const CHARACTER: f64 = 7.6;
const CAPITAL: f64 = 10.0;
const WIDEST: f64 = 13.0;
/// The space between a name and its bar, and the least room for names, which a plot's scale needs.
const GAP: f64 = 10.0;
const LEAST_ROOM: f64 = 50.0;

pub(super) const INK: &str = "#1f2328";
pub(super) const FAINT_INK: &str = "#59636e";
const GRID: &str = "#d1d9e0";
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub(super) const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

fn width(text: &str) -> f64 {
    let of = |character: char| match character {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => WIDEST,
        'A'..='Z' => CAPITAL,
        _ => CHARACTER * character.width().unwrap_or(1) as f64,
    };
    text.chars().map(of).sum()
}

/// The drawing so far, which grows downward.
pub(super) struct Sheet {
    content: Group,
    /// Where bars and plots start.
    pub(super) left: f64,
    /// How far anything reaches.
    pub(super) right: f64,
    pub(super) y: f64,
}

impl Sheet {
    /// A blank sheet, with room for these names before the bars.
    pub(super) fn new(names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let room = names.into_iter().map(|name| width(name.as_ref())).fold(LEAST_ROOM, f64::max);
        let left = MARGIN + room + GAP;
        Self { content: Group::new(), left, right: 0.0, y: MARGIN }
    }

    /// The whole chart, with a last line of text.
    pub(super) fn finish(mut self, caption: &str) -> Document {
        self.text(MARGIN, self.y + FONT, "start", FAINT_INK, caption);
        let width = (self.right + MARGIN).ceil();
        let height = (self.y + FONT + MARGIN).ceil();
        let background = Rectangle::new().set("width", width).set("height", height).set("rx", 6);
        Document::new()
            .set("width", width)
            .set("height", height)
            .set("viewBox", (0, 0, width, height))
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", FONT)
            .add(background.set("fill", "#ffffff").set("stroke", GRID))
            .add(self.content)
    }

    /// A bar in the current row, between two distances from where bars start.
    pub(super) fn bar(&mut self, from: f64, to: f64, colour: &str) {
        let bar = Rectangle::new()
            .set("x", (self.left + from).round())
            .set("y", self.y + (ROW - BAR) / 2.0);
        self.add(
            bar.set("width", (to.round() - from.round()).max(1.0))
                .set("height", BAR)
                .set("fill", colour),
        );
    }

    /// Ends the current row, with its name, and its figure after a bar of this length.
    pub(super) fn end_row(&mut self, name: &str, length: f64, figure: &str) {
        let baseline = self.y + ROW / 2.0 + FONT / 3.0;
        self.text(MARGIN, baseline, "start", INK, name);
        self.text(self.left + length + 6.0, baseline, "start", INK, figure);
        self.y += ROW;
    }

    pub(super) fn heading(&mut self, title: &str, detail: &str) {
        self.add(
            Text::new(title)
                .set("x", MARGIN)
                .set("y", self.y + FONT)
                .set("fill", INK)
                .set("font-weight", "bold"),
        );
        self.text(MARGIN, self.y + FONT + 18.0, "start", FAINT_INK, detail);
        self.y += 2.0 * ROW - 4.0;
    }

    pub(super) fn grid_line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        let line = Line::new()
            .set("x1", x1.round())
            .set("y1", y1.round())
            .set("x2", x2.round())
            .set("y2", y2.round());
        self.add(line.set("stroke", GRID));
    }

    pub(super) fn text(&mut self, x: f64, y: f64, anchor: &str, ink: &str, text: &str) {
        if anchor == "start" {
            self.right = self.right.max(x + width(text));
        }
        self.add(
            Text::new(text)
                .set("x", x.round())
                .set("y", y.round())
                .set("text-anchor", anchor)
                .set("fill", ink),
        );
    }

    pub(super) fn add(&mut self, node: impl svg::Node) {
        svg::Node::append(&mut self.content, node);
    }
}
