//! `--summary`: one row a day, as a table, as JSON and as a chart.

use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};
use svg::Document;

use super::sheet::{COLOURS, PLOT_WIDTH, Sheet};
use super::table::Column::{Bar, Left, Right};
use super::table::{self, Table};
use super::units::{blocks, duration, multiple, rounded};
use super::{BOLD, DOUBTFUL, Format, changes, has_names, machine, verdicts};
use crate::Part;
use crate::lab::{Best, DaySummary, Order, Report, Shift, Summary};
use crate::text::{counted, days_in_words};

/// The blocks in the bar of the slowest day.
const LONGEST_BAR: f64 = 12.0;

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
        Right("before"),
        Right("change"),
        Left(""),
        Bar,
    ]);
    let variant = |best| match best {
        Best::Timed { variant, is_unsettled, .. } => {
            Some((&report.variants[variant], is_unsettled))
        }
        Best::Missing(_) => None,
    };
    let is_unsettled = all(summary).filter_map(variant).any(|(_, is_unsettled)| is_unsettled);
    let has_names = is_unsettled || has_names(all(summary).filter_map(variant).map(|(it, _)| it));
    for day in &summary.days {
        let [(one, first), (two, second)] =
            [Part::One, Part::Two].map(|part| cells(report, day, part, has_names));
        let both = day.time().map(duration).unwrap_or_default();
        let share = summary.share(day).map(percent).unwrap_or_default();
        let bar = blocks(LONGEST_BAR * day.time().unwrap_or(0.0) / longest(summary));
        let (style, [before, change, mark]) = shift_cells(day.shift, timed_parts(day));
        let style = if timed_parts(day) == day.parts.len() { style } else { DOUBTFUL };
        table.row(
            style,
            [&day.day, &one, &first, &two, &second, &both, &share, &before, &change, &mark, &bar],
        );
    }
    let total = summary.time().map_or("missing".to_owned(), duration);
    let parts = summary.days.iter().map(timed_parts).sum();
    let (_, [before, change, mark]) = shift_cells(summary.shift(), parts);
    table.row(BOLD, [&"all", &"", &"", &"", &"", &total, &"", &before, &change, &mark, &""]);
    table.write(out, format)?;

    let mut key = format!("Each part's fastest right variant{}.", gaps(summary));
    if is_unsettled {
        key += " ? marks one whose lead is not proved.";
    }
    let mut lines = vec![key];
    let sharing: Vec<u8> =
        summary.days.iter().filter(|it| it.shared > 0.0).map(|it| it.day).collect();
    if !sharing.is_empty() {
        lines.push(format!(
            "Work that both parts share counts once, on {}.",
            days_in_words(&sharing)
        ));
    }
    lines.extend(key_to_changes(report, summary, parts));
    lines.push(machine(report));
    lines.iter().try_for_each(|line| table::line(out, format, Style::new(), line))
}

fn timed_parts(day: &DaySummary) -> usize {
    day.parts.iter().filter_map(|(_, best)| best.time()).count()
}

/// The cells for the earlier time, the change, and what is proved of it. The row has so many timed
/// `parts`, of which the other side may have fewer.
fn shift_cells(shift: Option<Shift>, parts: usize) -> (Style, [String; 3]) {
    let Some(shift) = shift else { return Default::default() };
    let (style, mark) = changes::mark(shift.order());
    let mut mark = mark.to_owned();
    if shift.parts < parts {
        mark += &format!(" ({} of {parts} parts)", shift.parts);
    }
    (style, [duration(shift.then), multiple(shift.now / shift.then), mark])
}

fn key_to_changes(report: &Report, summary: &Summary, parts: usize) -> Option<String> {
    let total = summary.shift()?;
    let mut key = format!("Changes are from {}", report.against.first()?.name);
    if total.parts < parts {
        key += ", in the parts that both sides answer";
    }
    let mut shifts = summary.days.iter().filter_map(|day| day.shift).chain([total]);
    let is_open = shifts.any(|shift| shift.order() == Order::Unsettled);
    Some(key + if is_open { "; ? marks one that is not proved." } else { "." })
}

/// The cells for a part's time and variant. A part without a time gets the reason instead.
fn cells(report: &Report, day: &DaySummary, part: Part, has_names: bool) -> (String, String) {
    match day.parts.iter().find(|(own, _)| *own == part).map(|(_, best)| *best) {
        Some(Best::Timed { variant, time, is_unsettled }) => {
            let name = if has_names { report.name(variant) } else { "" };
            (duration(time), name.to_owned() + if is_unsettled { "?" } else { "" })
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
        let row = json!({
            "day": day.day,
            "shared_ns": rounded(day.shared),
            "total_ns": day.time().map(rounded),
            "share": summary.share(day),
            "parts": Vec::from_iter(day.parts.iter().map(part)),
        });
        with_shift(row, day.shift)
    };
    let days: Vec<Value> = summary.days.iter().map(day).collect();
    with_shift(json!({ "total_ns": summary.time().map(rounded), "days": days }), summary.shift())
}

fn with_shift(mut row: Value, shift: Option<Shift>) -> Value {
    if let Some(shift) = shift {
        row["before_ns"] = rounded(shift.then).into();
        row["ratio"] = (shift.now / shift.then).into();
        row["change"] = json!(shift.order());
    }
    row
}

/// Draws a bar for each day, with one piece for each part. There is no chart if nothing was timed.
pub(super) fn draw(report: &Report, summary: &Summary) -> Option<Document> {
    let mut sheet = Sheet::new(["Day 25"]);
    let title = format!(
        "{} in {}{}",
        counted(summary.days.len(), "day"),
        duration(summary.time()?),
        gaps(summary)
    );
    sheet.heading(&title, "Each part's fastest right variant: part 1 in blue, part 2 in orange");
    for day in &summary.days {
        let mut length = 0.0;
        let mut words = Vec::new();
        words.extend(
            day.time()
                .zip(summary.share(day))
                .map(|(time, share)| format!("{}, {}", duration(time), percent(share))),
        );
        for &(part, best) in &day.parts {
            if let Some(time) = best.time() {
                let start = length;
                let shared = if part == Part::Two { day.shared } else { 0.0 };
                length += PLOT_WIDTH * (time - shared) / longest(summary);
                sheet.bar(start, length, COLOURS[part as usize]);
            } else {
                words.push(format!("{part} is missing"));
            }
        }
        if let Some(shift) =
            day.shift.filter(|it| matches!(it.order(), Order::Faster | Order::Slower))
        {
            words.push(changes::figure(shift.now / shift.then));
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
