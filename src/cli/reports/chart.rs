//! Times as an SVG chart: bars for each ranking, and time against size where there are many sizes.
//!
//! The chart has a background of its own, so that it reads alike on a light and on a dark page.

use svg::Document;
use svg::node::element::{Circle, Group, Line, Polyline, Rectangle, Text};

use super::day_title;
use super::machine::Machine;
use super::rankings::ranked_name;
use super::units::{duration, in_unit, multiple};
use crate::cli::contests::Contest;
use crate::cli::lineup::Lineup;
use crate::lab::Place;

/// From this many sizes of input on, a part gets a plot of time against size.
const SIZES_FOR_A_PLOT: usize = 3;

// Lengths are in pixels.
const MARGIN: f64 = 20.0;
const ROW: f64 = 24.0;
const BAR: f64 = 14.0;
const PLOT_WIDTH: f64 = 400.0;
const PLOT_HEIGHT: f64 = 220.0;
const FONT: f64 = 13.0;
/// A generous width of a character, since the viewer's font is unknown.
const CHARACTER: f64 = 7.6;

const INK: &str = "#1f2328";
const FAINT_INK: &str = "#59636e";
const GRID: &str = "#d1d9e0";
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// The chart of `contests`, unless no variant was timed.
pub(in crate::cli) fn draw(
    contests: &[Contest],
    lineup: &Lineup,
    machine: &Machine,
) -> Option<Document> {
    let timed: Vec<&Contest> =
        contests.iter().filter(|contest| !contest.ranking.places.is_empty()).collect();
    let names = timed
        .iter()
        .flat_map(|contest| contest.ranking.places.iter().map(|place| bar_name(contest, place)));
    let left = MARGIN + CHARACTER * names.map(|name| name.chars().count()).max()?.max(8) as f64;
    let mut sheet = Sheet { content: Group::new(), left, right: 0.0, y: MARGIN };

    for sizes in timed.chunk_by(|a, b| (a.day, a.part) == (b.day, b.part)) {
        let title = format!("{}, {}", day_title(sizes[0].day, lineup), sizes[0].part);
        let has_plot = sizes.len() >= SIZES_FOR_A_PLOT;
        for contest in if has_plot { &sizes[sizes.len() - 1..] } else { sizes } {
            sheet.heading(&title, &format!("Timed on {}", contest.label()));
            sheet.bars(contest);
        }
        if has_plot {
            sheet.heading(&title, "Time against size");
            sheet.plot(sizes);
        }
    }
    sheet.text(
        MARGIN,
        sheet.y + FONT,
        "start",
        FAINT_INK,
        &format!("Time for one input, on a log scale. {machine}"),
    );

    let (width, height) = ((sheet.right + MARGIN).ceil(), (sheet.y + FONT + MARGIN).ceil());
    let background = Rectangle::new().set("width", width).set("height", height).set("rx", 6);
    let document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height));
    let document =
        document.set("font-family", "Helvetica, Arial, sans-serif").set("font-size", FONT);
    Some(document.add(background.set("fill", "#ffffff").set("stroke", GRID)).add(sheet.content))
}

fn bar_name(contest: &Contest, place: &Place) -> String {
    match contest.method_of(place.entrant) {
        "" => ranked_name(contest, place),
        method => format!("{} ({method})", ranked_name(contest, place)),
    }
}

/// A variant keeps its colour in all drawings of its part.
fn colour(contest: &Contest, place: &Place) -> &'static str {
    let index = contest.members.iter().position(|(member, ..)| member.entrant.is(place.entrant));
    COLOURS[index.unwrap_or(0) % COLOURS.len()]
}

/// A log scale between two powers of ten.
struct Scale {
    lowest: i32,
    highest: i32,
}

impl Scale {
    /// The scale that holds `values`, with room below the least for its bar to show.
    fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let lowest = (values.clone().fold(f64::INFINITY, f64::min).log10() - 0.1).floor() as i32;
        Self { lowest, highest: (values.fold(0.0, f64::max).log10().ceil() as i32).max(lowest + 1) }
    }

    /// How far along the scale a value is, from 0 to 1.
    fn fraction(&self, value: f64) -> f64 {
        (value.log10() - f64::from(self.lowest)) / f64::from(self.highest - self.lowest)
    }

    /// The powers of ten to label: each, or every other if they are many.
    fn ticks(&self) -> impl Iterator<Item = f64> + use<> {
        let step = if self.highest - self.lowest > 7 { 2 } else { 1 };
        (self.lowest..=self.highest).step_by(step).map(|power| 10_f64.powi(power))
    }
}

fn time_tick(nanoseconds: f64) -> String {
    let (number, unit) = in_unit(nanoseconds);
    format!("{number} {unit}")
}

fn size_tick(bytes: f64) -> String {
    let (size, unit) = [(1e6, "MB"), (1e3, "kB")]
        .into_iter()
        .find(|&(size, _)| bytes >= size)
        .unwrap_or((1.0, "B"));
    format!("{} {unit}", bytes / size)
}

/// The drawing so far, which grows downward.
struct Sheet {
    content: Group,
    /// Where bars and plots start.
    left: f64,
    /// How far anything reaches.
    right: f64,
    y: f64,
}

impl Sheet {
    fn heading(&mut self, title: &str, detail: &str) {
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

    fn bars(&mut self, contest: &Contest) {
        let places = &contest.ranking.places;
        let scale = Scale::of(places.iter().map(Place::total));
        let bottom = self.y + ROW * places.len() as f64;
        self.upright_grid(&scale, bottom, time_tick);
        for place in places {
            let (length, middle) = (PLOT_WIDTH * scale.fraction(place.total()), self.y + ROW / 2.0);
            let bar = Rectangle::new()
                .set("x", self.left)
                .set("y", middle - BAR / 2.0)
                .set("height", BAR);
            self.add(bar.set("width", length.round()).set("fill", colour(contest, place)));
            let figure = format!(
                "{}, {}",
                duration(place.total()),
                multiple(place.total() / places[0].total())
            );
            self.text(MARGIN, middle + FONT / 3.0, "start", INK, &bar_name(contest, place));
            self.text(self.left + length + 6.0, middle + FONT / 3.0, "start", INK, &figure);
            self.y += ROW;
        }
        self.y = bottom + 1.5 * ROW;
    }

    fn plot(&mut self, sizes: &[&Contest]) {
        let across = Scale::of(sizes.iter().map(|contest| contest.bytes().max(1) as f64));
        let up =
            Scale::of(sizes.iter().flat_map(|contest| &contest.ranking.places).map(Place::total));
        let (left, bottom) = (self.left, self.y + PLOT_HEIGHT);
        self.upright_grid(&across, bottom, size_tick);
        for tick in up.ticks() {
            let y = bottom - PLOT_HEIGHT * up.fraction(tick);
            self.grid_line((left, y), (left + PLOT_WIDTH, y));
            self.text(left - 6.0, y + FONT / 3.0, "end", FAINT_INK, &time_tick(tick));
        }

        let mut legend = self.y + FONT;
        for (member, ..) in &sizes[0].members {
            let timed = sizes
                .iter()
                .filter_map(|contest| Some((*contest, contest.ranking.place_of(&member.entrant)?)));
            let Some(colour) = timed.clone().next().map(|(contest, place)| colour(contest, place))
            else {
                continue;
            };
            let point = |(contest, place): (&Contest, &Place)| {
                let x = left + PLOT_WIDTH * across.fraction(contest.bytes().max(1) as f64);
                (x.round(), (bottom - PLOT_HEIGHT * up.fraction(place.total())).round())
            };
            let points: Vec<(f64, f64)> = timed.map(point).collect();
            let path: Vec<String> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
            self.add(
                Polyline::new()
                    .set("points", path.join(" "))
                    .set("fill", "none")
                    .set("stroke", colour)
                    .set("stroke-width", 2),
            );
            for (x, y) in points.into_iter().chain([(left + PLOT_WIDTH + 20.0, legend - 4.0)]) {
                self.add(Circle::new().set("cx", x).set("cy", y).set("r", 4).set("fill", colour));
            }
            self.text(left + PLOT_WIDTH + 30.0, legend, "start", INK, &member.entrant.name);
            legend += ROW;
        }
        self.y = bottom.max(legend) + 1.5 * ROW;
    }

    /// A line for each tick of `scale`, from here down to `bottom`, with its label below.
    fn upright_grid(&mut self, scale: &Scale, bottom: f64, label: fn(f64) -> String) {
        for tick in scale.ticks() {
            let x = self.left + PLOT_WIDTH * scale.fraction(tick);
            self.grid_line((x, self.y), (x, bottom));
            self.right = self.right.max(x + MARGIN);
            self.text(x, bottom + FONT + 3.0, "middle", FAINT_INK, &label(tick));
        }
    }

    fn grid_line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        let line = Line::new()
            .set("x1", x1.round())
            .set("y1", y1.round())
            .set("x2", x2.round())
            .set("y2", y2.round());
        self.add(line.set("stroke", GRID));
    }

    fn text(&mut self, x: f64, y: f64, anchor: &str, ink: &str, text: &str) {
        if anchor == "start" {
            self.right = self.right.max(x + CHARACTER * text.chars().count() as f64);
        }
        self.add(
            Text::new(text)
                .set("x", x.round())
                .set("y", y.round())
                .set("text-anchor", anchor)
                .set("fill", ink),
        );
    }

    fn add(&mut self, node: impl svg::Node) {
        svg::Node::append(&mut self.content, node);
    }
}
