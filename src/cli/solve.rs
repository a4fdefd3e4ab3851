//! `aoc-lab solve`.

use anstyle::Style;
use serde_json::Value;

use super::args::{Format, Inputs};
use super::console::Console;
use super::findings::{Purpose, Survey, cases};
use super::source::Source;
use super::table::Column::{Left, Right};
use super::table::Table;
use super::{Stop, json, verdicts};
use crate::Level;
use crate::compare::Outcome;
use crate::registry::Variant;

pub(super) fn run(
    args: &Inputs,
    variants: &[Variant],
    level: Level,
    console: &mut Console,
) -> Result<(), Stop> {
    let survey = Survey::new(Purpose::Solve, &args.options, variants, level)?;
    let findings = survey.run(Source::gather(&args.paths, &survey.plan), console)?;
    let format = args.options.report.format;

    if format == Format::Json {
        return Ok(json::report(&findings, None, level, |_, _, _| Value::Null, console)?);
    }
    let mut table = Table::new([
        Left("input"),
        Right("day"),
        Right("part"),
        Right("answer"),
        Left("variant"),
        Left("SIMD"),
    ]);
    for case in cases(&findings) {
        for run in &case.trial.runs {
            let answer = match run.outcome {
                Outcome::Answered(answer) => answer.to_string(),
                Outcome::Declined(_) => "declined".to_owned(),
                Outcome::Failed(_) => "failed".to_owned(),
            };
            let (name, day, part) = (case.source.name(), case.day.number(), case.part.number());
            table.row(Style::new(), [&name, &day, &part, &answer, &run.variant.name(), &level]);
        }
    }
    table.write(console.out, format)?;
    Ok(verdicts::write_faults(cases(&findings), format, console)?)
}
