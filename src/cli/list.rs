//! `aoc-lab list`.

use anstyle::Style;
use serde_json::json;

use super::args::{Format, List, Puzzle};
use super::console::Console;
use super::plan::Plan;
use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::{Stop, json};
use crate::registry::Variant;

pub(super) fn run(args: &List, variants: &[Variant], console: &mut Console) -> Result<(), Stop> {
    let plan = Plan::new(Puzzle { filter: args.filter, ..Puzzle::default() })?;
    let (lineup, format) = (plan.choose(variants, &args.report.variants)?, args.report.format);
    let mut rows = Vec::new();
    for day in plan.days() {
        let mut table =
            Table::new([Right("part"), Left("variant"), Left("method"), Left("limits")]);
        for part in plan.parts() {
            for variant in lineup.of(day, part) {
                let limits: Vec<String> =
                    variant.limits().iter().map(ToString::to_string).collect();
                let name =
                    format!("{}{}", variant.name(), if variant.is_tuned() { " tuned" } else { "" });
                let first = limits.first().map_or("none", String::as_str);
                table.row(Style::new(), [&part.number(), &name, &variant.method(), &first]);
                for limit in limits.iter().skip(1) {
                    table.row(Style::new(), [&"", &"", &"", limit]);
                }
                rows.push(json!({
                    "day": day.number(),
                    "year": day.year(),
                    "part": part.number(),
                    "variant": variant.name(),
                    "method": variant.method(),
                    "tuned": variant.is_tuned(),
                    "limits": limits,
                }));
            }
        }
        if format != Format::Json {
            table::day_heading(console.out, format, day)?;
            table.write(console.out, format)?;
        }
    }
    if format == Format::Json {
        json::write(console.out, &json!({"variants": rows}))?;
    }
    Ok(())
}
