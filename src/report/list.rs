//! The variants themselves, for `list`.

use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::{Format, day_title};
use crate::lab::{Report, Variant};

pub(super) fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let chosen: Vec<&Variant> = report.variants.iter().filter(|one| one.is_chosen).collect();
    for of_day in chosen.chunk_by(|a, b| a.day == b.day) {
        let mut table =
            Table::new([Right("part"), Left("variant"), Left("method"), Left("limits")]);
        for variant in of_day {
            let name = format!("{}{}", variant.name, if variant.is_tuned { " tuned" } else { "" });
            let limits = Some(limits(variant).join("\n")).filter(|all| !all.is_empty());
            let limits = limits.unwrap_or("none".to_owned());
            table.row(Style::new(), [&variant.part.number(), &name, &variant.method, &limits]);
        }
        table::heading(out, format, &day_title(report, of_day[0].day))?;
        table.write(out, format)?;
    }
    Ok(())
}

pub(super) fn document(report: &Report) -> Value {
    let row = |variant: &Variant| {
        json!({
            "day": variant.day,
            "year": report.puzzle(variant.day).and_then(|puzzle| puzzle.year),
            "part": variant.part.number(),
            "variant": variant.name,
            "method": variant.method,
            "tuned": variant.is_tuned,
            "limits": limits(variant),
        })
    };
    let variants: Vec<Value> =
        report.variants.iter().filter(|one| one.is_chosen).map(row).collect();
    json!({ "variants": variants })
}

fn limits(variant: &Variant) -> Vec<String> {
    let time = variant.time_limit.map(|limit| format!("{} s a call", limit.as_secs()));
    variant.limits.iter().cloned().chain(time).collect()
}
