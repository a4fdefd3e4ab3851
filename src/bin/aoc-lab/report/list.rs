//! The variants themselves, for `list`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::{DOUBTFUL, Format, day_title, has_names};
use crate::description::{DayInputs, PassedOver};
use crate::lab::{Entrant, Report};
use crate::text::{escaped, inert, listed, shown};

pub(super) fn write(
    report: &Report,
    inputs: &[DayInputs],
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let chosen = || report.variants.iter().filter(|one| one.is_chosen);
    let days = chosen().map(|one| one.day).chain(report.passed_over.iter().map(|one| one.day));
    for day in BTreeSet::from_iter(days) {
        let mut table = Table::new([
            Right("part"),
            Left("variant"),
            Left("method"),
            Left("limits"),
            Left("found at"),
            Left("call"),
            Left("reads"),
        ]);
        let of_day = || chosen().filter(|one| one.day == day);
        let has_names = has_names(of_day());
        for variant in of_day() {
            let name = format!("{}{}", variant.name, if variant.is_tuned { " tuned" } else { "" });
            let limits = match &variant.limits[..] {
                [] if variant.time_limit.is_some() => String::new(),
                [] => "none".to_owned(),
                all => all.join("\n"),
            };
            table.row(
                Style::new(),
                [
                    &variant.part.number(),
                    &if has_names { &name } else { "" },
                    &variant.method,
                    &limits,
                    &variant.description.place.as_ref().map(shown).unwrap_or_default(),
                    &variant.description.call.as_deref().map(escaped).unwrap_or_default(),
                    &variant.description.reads.as_ref().map(shown).unwrap_or_default(),
                ],
            );
        }
        let mut others = Table::new([Left("passed over"), Left("found at"), Left("because")]);
        for other in report.passed_over.iter().filter(|one| one.day == day) {
            others.row(DOUBTFUL, [&other.function, &shown(&other.place), &other.reason]);
        }
        table::heading(out, format, &day_title(report, day))?;
        table.write(out, format)?;
        others.write(out, format)?;
        for inputs in inputs.iter().filter(|inputs| inputs.day == day) {
            table::line(out, format, Style::new(), &in_words(inputs))?;
        }
        for other in report.passed_over.iter().filter(|one| one.day == day) {
            write_wrapper(other, format, out)?;
        }
    }
    if let Some(limit) = chosen().find_map(|variant| variant.time_limit) {
        let are_all = chosen().all(|variant| variant.time_limit.is_some());
        let call = if are_all { "A call" } else { "Where no limits are shown, a call" };
        let line = format!("{call} may take {} s; --timeout changes that.", limit.as_secs());
        table::line(out, format, Style::new(), &line)?;
    }
    Ok(())
}

fn in_words(DayInputs { input, usual_path, examples, .. }: &DayInputs) -> String {
    let input = match input {
        Some(input) => format!("Input: {}.", shown(input)),
        None => format!("There is no input; save it as {}, or name a file.", shown(usual_path)),
    };
    match listed(examples.iter().map(shown), "and") {
        examples if examples.is_empty() => input,
        examples => format!("{input} Examples: {examples}."),
    }
}

fn write_wrapper(other: &PassedOver, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let Some(wrapper) = &other.wrapper else { return Ok(()) };
    let advice =
        format!("For {} at {}, paste this beside it:", other.function, shown(&other.place));
    table::line(out, format, Style::new(), &advice)?;
    let lines: Vec<String> = wrapper.lines().map(inert).collect();
    if format == Format::Markdown {
        table::verbatim(out, &lines)
    } else {
        writeln!(out, "\n{}\n", lines.join("\n"))
    }
}

pub(super) fn document(report: &Report, inputs: &[DayInputs]) -> Value {
    let row = |variant: &Entrant| {
        let mut row = json!({
            "day": variant.day,
            "year": report.puzzle(variant.day).and_then(|puzzle| puzzle.year),
            "part": variant.part.number(),
            "variant": variant.name,
            "method": variant.method,
            "tuned": variant.is_tuned,
            "limits": limits(variant),
        });
        if let Some(place) = &variant.description.place {
            row["place"] = place.as_str().into();
        }
        if let Some(call) = &variant.description.call {
            row["call"] = call.as_str().into();
        }
        if let Some(reads) = &variant.description.reads {
            row["reads"] = reads.as_str().into();
        }
        row
    };
    let variants: Vec<Value> =
        report.variants.iter().filter(|one| one.is_chosen).map(row).collect();
    let mut document = json!({ "variants": variants });
    if !inputs.is_empty() {
        document["inputs"] = json!(inputs);
    }
    if !report.passed_over.is_empty() {
        document["passed_over"] = json!(report.passed_over);
    }
    if let Some(commit) = &report.commit {
        document["commit"] = json!(commit);
    }
    document
}

fn limits(variant: &Entrant) -> Vec<String> {
    let time = variant.time_limit.map(|limit| format!("{} s a call", limit.as_secs()));
    variant.limits.iter().cloned().chain(time).collect()
}
