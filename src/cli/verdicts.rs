//! Trials in words: who agrees, and who is at fault.

use std::io;

use anstyle::Style;

use super::args::Format;
use super::console::{BAD, Console, DOUBTFUL, GOOD};
use super::findings::Case;
use super::source::Source;
use super::table::Column::{Left, Right};
use super::table::{self, Table};
use crate::Recipe;
use crate::compare::Trial;

pub(super) fn write_table<'a>(
    cases: impl Iterator<Item = Case<'a>>,
    format: Format,
    console: &mut Console,
) -> io::Result<()> {
    let mut table =
        Table::new([Left("input"), Right("day"), Right("part"), Right("answer"), Left("result")]);
    for Case { source, day, part, trial, .. } in cases {
        let answer = trial.common_answer().map_or("-".to_owned(), |answer| answer.to_string());
        let (style, result) = describe(trial);
        table.row(style, [&source.name(), &day.number(), &part.number(), &answer, &result]);
    }
    table.write(console.out, format)
}

/// Says whether the variants agree and, apart from that, whether they match the known answer.
fn describe(trial: &Trial) -> (Style, String) {
    let answers = trial.answers();
    let mut findings = vec![match (answers.len(), trial.common_answer()) {
        (0, _) => "no answer".to_owned(),
        (1, _) => "1 answer only".to_owned(),
        (count, Some(_)) => format!("{count} agree"),
        (_, None) => "DISAGREE".to_owned(),
    }];
    if let Some((known, answer)) = trial.known.zip(trial.common_answer()) {
        let verb = if known == answer { "matches" } else { "MISSES" };
        findings.push(format!("{verb} the known answer"));
    }
    for run in trial.runs.iter().filter(|run| run.verdict.is_none()) {
        let verb = if run.is_faulty() { "FAILED" } else { "declined" };
        findings.push(format!("{} {verb}", run.variant.name()));
    }
    let style = if trial.is_faulty() {
        BAD
    } else if is_confirmed(trial) {
        GOOD
    } else {
        DOUBTFUL
    };
    (style, findings.join("; "))
}

/// Whether an answer has a second variant or a known answer to be held against.
pub(super) fn is_confirmed(trial: &Trial) -> bool {
    trial.answers().len() + usize::from(trial.known.is_some()) > 1
}

/// Gives each variant's answer wherever one is at fault. Beside JSON this goes to standard error.
pub(super) fn write_faults<'a>(
    cases: impl Iterator<Item = Case<'a>>,
    format: Format,
    console: &mut Console,
) -> io::Result<()> {
    for Case { source, day, part, trial, .. } in cases.filter(|case| case.trial.is_faulty()) {
        let title = format!("{}: {day} {part}: {}", source.name(), describe(trial).1);
        let mut lines = vec![title];
        lines.extend(trial.known.map(|known| format!("  known answer: {known}")));
        for run in &trial.runs {
            lines.push(format!("  {}: {}", run.variant.name(), run.outcome));
        }
        if let Source::Generated(Recipe { day, seed, shape, .. }) = source {
            let options = format!("--day {} --seed {seed} --shape {shape}", day.number());
            lines.push(format!("  regenerate it: aoc-lab generate {options}"));
        }
        if format == Format::Json {
            console.error(lines.join("\n"));
        } else {
            lines.iter().try_for_each(|line| table::line(console.out, format, BAD, line))?;
            writeln!(console.out)?;
        }
    }
    Ok(())
}
