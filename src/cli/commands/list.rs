//! `aoc-lab list`.

use anstyle::Style;
use serde::Serialize;

use crate::Level;
use crate::cli::args::{Choice, Format};
use crate::cli::console::{Console, Stop};
use crate::cli::flags::Flags;
use crate::cli::lineup::{Lineup, Member};
use crate::cli::plan::Plan;
use crate::cli::reports::table::Column::{Left, Right};
use crate::cli::reports::table::{self, Table};
use crate::cli::reports::{self, json};
use crate::registry::Variant;

#[derive(Serialize)]
struct Listing<'a> {
    variants: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    day: u8,
    year: u16,
    part: u8,
    variant: &'a str,
    method: &'static str,
    tuned: bool,
    limits: Vec<String>,
}

pub(super) fn run(args: &Choice, level: Level, console: &mut Console) -> Result<(), Stop> {
    let plan = Plan::new(args.filter, &Flags::NONE, level)?;
    let lineup = Lineup::new(args, None, None, &plan, console)?;
    let variants: Vec<Row> = lineup.chosen().map(|member| row(member, &lineup)).collect();
    if args.format == Format::Json {
        return Ok(json::write(&mut console.out, &Listing { variants })?);
    }
    for rows in variants.chunk_by(|a, b| a.day == b.day) {
        let mut table =
            Table::new([Right("part"), Left("variant"), Left("method"), Left("limits")]);
        for Row { part, variant, method, tuned, limits, .. } in rows {
            let name = format!("{variant}{}", if *tuned { " tuned" } else { "" });
            table.row(
                Style::new(),
                [part, &name, method, &limits.first().map_or("none", String::as_str)],
            );
            for limit in limits.iter().skip(1) {
                table.row(Style::new(), [&"", &"", &"", limit]);
            }
        }
        table::heading(&mut console.out, args.format, &reports::day_title(rows[0].day, &lineup))?;
        table.write(&mut console.out, args.format)?;
    }
    Ok(())
}

fn row<'a>(Member { entrant, row, .. }: &'a Member, lineup: &Lineup) -> Row<'a> {
    let stated = row.iter().flat_map(|row| row.limits()).map(ToString::to_string);
    Row {
        day: entrant.day,
        year: lineup.year_of(entrant.day),
        part: entrant.part.number(),
        variant: &entrant.name,
        method: row.map_or("", Variant::method),
        tuned: row.is_some_and(Variant::is_tuned),
        limits: stated
            .chain(entrant.limit.map(|limit| format!("{} s a call", limit.as_secs())))
            .collect(),
    }
}
