//! `--summary`: one row a day, as a table, as JSON and as a chart.

use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};
use svg::Document;

use super::sheet::{COLOURS, PLOT_WIDTH, Sheet};
use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::units::{blocks, duration, rounded};
use super::{BOLD, DOUBTFUL, Format, machine, verdicts};
use crate::Part;
use crate::lab::{Best, DaySummary, Report, Summary};
use crate::text::counted;

/// The blocks in the bar of the slowest day.
const LONGEST_BAR: f64 = 12.0;
/// The most characters of a variant's name that the table shows.
const LONGEST_NAME: usize = 20;

pub(super) fn write(
    report: &Report,
    summary: &Summary,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut table = Table::new([
        Right("day"),
        Right("part 1"),
        Left("variant"),
        Right("part 2"),
        Left("variant"),
        Right("both"),
        Right("share"),
        Left(""),
    ]);
    for day in &summary.days {
        let [(one, first), (two, second)] =
            [Part::One, Part::Two].map(|part| cells(report, day, part));
        let both = day.time().map(duration).unwrap_or_default();
        let share = summary.share(day).map(percent).unwrap_or_default();
        let bar = blocks(LONGEST_BAR * day.time().unwrap_or(0.0) / longest(summary));
        let style = if day.parts.iter().all(|(_, best)| best.time().is_some()) {
            Style::new()
        } else {
            DOUBTFUL
        };
        table.row(style, [&day.day, &one, &first, &two, &second, &both, &share, &bar]);
    }
    let total = summary.time().map_or("missing".to_owned(), duration);
    table.row(BOLD, [&"all", &"", &"", &"", &"", &total, &"", &""]);
    table.write(out, format)?;

    let is_unsettled = |best| matches!(best, Best::Timed { is_unsettled: true, .. });
    let key =
        if all(summary).any(is_unsettled) { " ? marks one whose lead is not proved." } else { "" };
    let key = format!("Each part's fastest right variant{}.{key}", gaps(summary));
    table::line(out, format, Style::new(), &key)?;
    table::line(out, format, Style::new(), &machine(report))
}

/// A part's time and its variant, or that it is missing and why.
fn cells(report: &Report, day: &DaySummary, part: Part) -> (String, String) {
    match day.parts.iter().find(|(own, _)| *own == part).map(|(_, best)| *best) {
        Some(Best::Timed { variant, time, is_unsettled }) => {
            let name = report.name(variant);
            let name = match name.char_indices().nth(LONGEST_NAME) {
                Some((cut, _)) => format!("{}…", &name[..cut]),
                None => name.to_owned(),
            };
            (duration(time), name + if is_unsettled { "?" } else { "" })
        }
        Some(Best::Missing(verdict)) => (
            "missing".to_owned(),
            verdict.map(|it| format!("({})", verdicts::word(it))).unwrap_or_default(),
        ),
        None => Default::default(),
    }
}

pub(super) fn document(report: &Report, summary: &Summary) -> Value {
    let part = |&(part, best): &(Part, Best)| {
        let name = match best {
            Best::Timed { variant, .. } => Some(report.name(variant)),
            Best::Missing(_) => None,
        };
        json!({ "part": part.number(), "variant": name, "total_ns": best.time().map(rounded) })
    };
    let day = |day: &DaySummary| {
        json!({
            "day": day.day,
            "total_ns": day.time().map(rounded),
            "share": summary.share(day),
            "parts": Vec::from_iter(day.parts.iter().map(part)),
        })
    };
    let days: Vec<Value> = summary.days.iter().map(day).collect();
    json!({ "total_ns": summary.time().map(rounded), "days": days })
}

/// A bar for each day, of one piece for each part, unless nothing was timed.
pub(super) fn draw(report: &Report, summary: &Summary) -> Option<Document> {
    let mut sheet = Sheet::new(0);
    let title = format!(
        "{} in {}{}",
        counted(summary.days.len(), "day"),
        duration(summary.time()?),
        gaps(summary)
    );
    sheet.heading(&title, "Each part's fastest right variant: part 1 in blue, part 2 in orange");
    for day in &summary.days {
        let (mut length, mut words) = (0.0, Vec::new());
        words.extend(
            day.time()
                .zip(summary.share(day))
                .map(|(time, share)| format!("{}, {}", duration(time), percent(share))),
        );
        for &(part, best) in &day.parts {
            if let Some(time) = best.time() {
                let start = length;
                length += PLOT_WIDTH * time / longest(summary);
                sheet.bar(start, length, COLOURS[part as usize]);
            } else {
                words.push(format!("{part} is missing"));
            }
        }
        sheet.end_row(&format!("Day {}", day.day), length, &words.join("; "));
    }
    Some(sheet.finish(&machine(report)))
}

fn all(summary: &Summary) -> impl Iterator<Item = Best> {
    summary.days.iter().flat_map(|day| &day.parts).map(|(_, best)| *best)
}

/// What the total leaves out, as the end of a sentence.
fn gaps(summary: &Summary) -> String {
    match all(summary).filter(|best| best.time().is_none()).count() {
        0 => String::new(),
        count => format!(", without {}", counted(count, "missing part")),
    }
}

fn longest(summary: &Summary) -> f64 {
    summary.days.iter().filter_map(DaySummary::time).fold(f64::MIN_POSITIVE, f64::max)
}

fn percent(share: f64) -> String {
    if share < 0.001 { "<0.1%".to_owned() } else { format!("{:.1}%", 100.0 * share) }
}
