//! The variants themselves, for `list`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::{DOUBTFUL, Format, day_title};
use crate::lab::{Entrant, Report};
use crate::text::shown;

pub(super) fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let chosen = || report.variants.iter().filter(|one| one.is_chosen);
    let days = chosen().map(|one| one.day).chain(report.passed_over.iter().map(|one| one.day));
    for day in BTreeSet::from_iter(days) {
        let mut table = Table::new([
            Right("part"),
            Left("variant"),
            Left("method"),
            Left("limits"),
            Left("found at"),
        ]);
        for variant in chosen().filter(|one| one.day == day) {
            let name = format!("{}{}", variant.name, if variant.is_tuned { " tuned" } else { "" });
            let limits = Some(limits(variant).join("\n")).filter(|all| !all.is_empty());
            let limits = limits.unwrap_or("none".to_owned());
            let place = variant.place.as_ref().map(shown).unwrap_or_default();
            table.row(
                Style::new(),
                [&variant.part.number(), &name, &variant.method, &limits, &place],
            );
        }
        let mut others = Table::new([Left("passed over"), Left("found at"), Left("because")]);
        for other in report.passed_over.iter().filter(|one| one.day == day) {
            others.row(DOUBTFUL, [&other.function, &shown(&other.place), &other.reason]);
        }
        table::heading(out, format, &day_title(report, day))?;
        table.write(out, format)?;
        others.write(out, format)?;
    }
    Ok(())
}

pub(super) fn document(report: &Report) -> Value {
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
        if let Some(place) = &variant.place {
            row["place"] = place.as_str().into();
        }
        row
    };
    let variants: Vec<Value> =
        report.variants.iter().filter(|one| one.is_chosen).map(row).collect();
    let mut document = json!({ "variants": variants });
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
