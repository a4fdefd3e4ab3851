//! Times as an SVG chart: bars for each ranking or for the steps of a history, and time against
//! size where there are many sizes.

use svg::Document;
use svg::node::element::{Circle, Polyline};

use super::rankings::ranked_name;
use super::sheet::{COLOURS, FAINT_INK, FONT, INK, MARGIN, PLOT_HEIGHT, PLOT_WIDTH, ROW, Sheet};
use super::units::{duration, in_unit, multiple};
use super::{changes, day_title, history, inputs_in_words, machine};
use crate::lab::{HistoryStep, Order, Ranking, Report, Row};

/// From this many sizes of input on, a part gets a plot of time against size.
const SIZES_FOR_A_PLOT: usize = 3;
/// Steps are drawn to scale, so that a doubling looks like one, unless they span a larger ratio.
const WIDEST_LINEAR_RANGE: f64 = 30.0;

/// The chart of a report's summary or rankings, unless no variant was timed.
pub(crate) fn draw(report: &Report) -> Option<Document> {
    if let Some(summary) = &report.summary {
        return super::summary::draw(report, summary);
    }
    let timed: Vec<&Ranking> = report.rankings.iter().filter(|one| !one.rows.is_empty()).collect();
    timed.first()?;
    if report.is_history() {
        return Some(draw_history(report, &timed));
    }
    let names = timed.iter().flat_map(|one| one.rows.iter().map(|row| bar_name(report, one, row)));
    let mut sheet = Sheet::new(names);

    for sizes in timed.chunk_by(|a, b| (a.day, a.part) == (b.day, b.part)) {
        let title = format!("{}, {}", day_title(report, sizes[0].day), sizes[0].part);
        let has_plot = sizes.len() >= SIZES_FOR_A_PLOT;
        for ranking in if has_plot { &sizes[sizes.len() - 1..] } else { sizes } {
            sheet.heading(&title, &format!("Timed on {}", inputs_in_words(report, ranking)));
            sheet.bars(report, ranking);
        }
        if has_plot {
            sheet.heading(&title, "Time against size");
            sheet.plot(report, sizes);
        }
    }
    Some(sheet.finish(&format!("Time for one input, on a log scale. {}", machine(report))))
}

fn draw_history(report: &Report, rankings: &[&Ranking]) -> Document {
    let mut sheet = Sheet::new(rankings[0].steps.iter().map(|step| step_name(report, step)));
    for ranking in rankings {
        sheet.steps(report, ranking);
    }
    sheet.finish(&format!(
        "Orange steps are proved slower, and green ones faster. {}",
        machine(report)
    ))
}

fn step_name(report: &Report, step: &HistoryStep) -> String {
    let name = history::name(report, step.revision);
    format!("{name} {}", history::shown_subject(report, step.revision)).trim_end().to_owned()
}

fn bar_name(report: &Report, ranking: &Ranking, row: &Row) -> String {
    match ranking.method(row.variant) {
        "" => ranked_name(report, row),
        method => format!("{} ({method})", ranked_name(report, row)),
    }
}

/// A variant keeps its colour in all drawings of its part.
fn colour(ranking: &Ranking, variant: usize) -> &'static str {
    let index = ranking.methods.iter().position(|(other, _)| *other == variant);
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

impl Sheet {
    fn bars(&mut self, report: &Report, ranking: &Ranking) {
        let rows = &ranking.rows;
        let scale = Scale::of(rows.iter().map(Row::total));
        self.upright_grid(&scale, self.y + ROW * rows.len() as f64, time_tick);
        for row in rows {
            let length = PLOT_WIDTH * scale.fraction(row.total());
            let mut figure = duration(row.total());
            if rows.len() > 1 {
                figure += &format!(", {}", multiple(row.total() / rows[0].total()));
            }
            self.bar(0.0, length, colour(ranking, row.variant));
            self.end_row(&bar_name(report, ranking, row), length, &figure);
        }
        self.y += 1.5 * ROW;
    }

    fn steps(&mut self, report: &Report, ranking: &Ranking) {
        let times = ranking.steps.iter().filter_map(|it| history::row(ranking, it)).map(Row::total);
        let slowest = times.clone().fold(0.0, f64::max);
        let is_wide = times.clone().any(|time| slowest > WIDEST_LINEAR_RANGE * time);
        let scale = is_wide.then(|| Scale::of(times));

        let title = format!("{}, {}", day_title(report, ranking.day), ranking.part);
        let on_scale = if is_wide { ", on a log scale" } else { "" };
        self.heading(&title, &format!("Timed on {}{on_scale}", inputs_in_words(report, ranking)));
        if let Some(scale) = &scale {
            self.upright_grid(scale, self.y + ROW * ranking.steps.len() as f64, time_tick);
        }
        for step in &ranking.steps {
            let mut length = 0.0;
            let mut words = Vec::new();
            if let Some(time) = history::row(ranking, step).map(Row::total) {
                length = PLOT_WIDTH * scale.as_ref().map_or(time / slowest, |it| it.fraction(time));
                words.push(duration(time));
                let [blue, orange, green, ..] = COLOURS;
                let colour = match step.change.as_ref().map(|change| change.order) {
                    Some(Order::Slower) => orange,
                    Some(Order::Faster) => green,
                    _ => blue,
                };
                self.bar(0.0, length, colour);
                let proved = step.change.as_ref().filter(|_| colour != blue);
                words.extend(proved.map(|change| changes::figure(change.ratio)));
            }
            words.extend(history::trouble(report, ranking.day, ranking.part, step.revision));
            self.end_row(&step_name(report, step), length, &words.join(", "));
        }
        self.y += if is_wide { 1.5 * ROW } else { 0.5 * ROW };
    }

    fn plot(&mut self, report: &Report, sizes: &[&Ranking]) {
        let across = Scale::of(sizes.iter().map(|ranking| ranking.bytes.max(1) as f64));
        let up = Scale::of(sizes.iter().flat_map(|ranking| &ranking.rows).map(Row::total));
        let left = self.left;
        let bottom = self.y + PLOT_HEIGHT;
        self.upright_grid(&across, bottom, size_tick);
        for tick in up.ticks() {
            let y = bottom - PLOT_HEIGHT * up.fraction(tick);
            self.grid_line((left, y), (left + PLOT_WIDTH, y));
            self.text(left - 6.0, y + FONT / 3.0, "end", FAINT_INK, &time_tick(tick));
        }

        let mut legend = self.y + FONT;
        for &(variant, _) in &sizes[0].methods {
            let point = |ranking: &&Ranking| {
                let x = left + PLOT_WIDTH * across.fraction(ranking.bytes.max(1) as f64);
                let y = bottom - PLOT_HEIGHT * up.fraction(ranking.row(variant)?.total());
                Some((x.round(), y.round()))
            };
            let points: Vec<(f64, f64)> = sizes.iter().filter_map(point).collect();
            if points.is_empty() {
                continue;
            }
            let colour = colour(sizes[0], variant);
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
            self.text(left + PLOT_WIDTH + 30.0, legend, "start", INK, report.name(variant));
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
}
