//! `aoc-lab check`.

use std::io;

use anstyle::Style;
use serde_json::json;

use super::args::{Check, Format};
use super::console::{BAD, BOLD, Console, DOUBTFUL, GOOD};
use super::findings::{Case, Finding, Purpose, Survey, cases, counted};
use super::source::Source;
use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::{Stop, json};
use crate::compare::Trial;
use crate::registry::Variant;
use crate::{Day, Level, Recipe};

pub(super) fn run(
    args: &Check,
    variants: &[Variant],
    level: Level,
    console: &mut Console,
) -> Result<(), Stop> {
    let survey = Survey::new(Purpose::Check, &args.inputs.options, variants, level)?;
    let (plan, format) = (survey.plan, args.inputs.options.report.format);
    let sources = match args.random {
        Some(count) => plan.days().flat_map(|day| random_sources(day, args.seed, count)).collect(),
        None => Source::gather(&args.inputs.paths, &plan),
    };
    let findings = survey.run(sources, console)?;

    if format == Format::Json {
        let results = json::results(&findings, |_, _, run| json::verdict(run));
        json::write(console.out, &json!({"simd": level.to_string(), "results": results}))?;
        return Ok(write_faults(cases(&findings), format, console)?);
    }
    let shown = cases(&findings).filter(|case| args.random.is_none() || case.trial.is_faulty());
    write_table(shown, format, console)?;
    write_faults(cases(&findings), format, console)?;
    Ok(table::line(console.out, format, BOLD, &summary(&findings))?)
}

/// Inputs with consecutive seeds, of each shape in turn.
fn random_sources(day: Day, first_seed: u64, count: u64) -> impl Iterator<Item = Source> {
    (0..count).zip(Recipe::shapes(day).into_iter().cycle()).map(move |(index, shape)| {
        let recipe = Recipe::new(day, first_seed.wrapping_add(index));
        Source::Generated(Recipe { shape: shape.to_owned(), ..recipe })
    })
}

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

fn is_confirmed(trial: &Trial) -> bool {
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

fn summary(findings: &[Finding]) -> String {
    let count = |test: fn(&Trial) -> bool| cases(findings).filter(|case| test(case.trial)).count();
    let is_refused = |finding: &&Finding| {
        !finding.result.as_ref().is_ok_and(|found| found.trials.iter().all(|(_, t)| t.is_ok()))
    };
    let tallies = [
        (count(|trial| trial.answers().len() > 1 && trial.common_answer().is_some()), "agree"),
        (
            count(|trial| trial.known.is_some() && trial.known == trial.common_answer()),
            "match a known answer",
        ),
        (count(|trial| !trial.is_faulty() && !is_confirmed(trial)), "unconfirmed"),
        (count(|trial| trial.is_faulty()), "FAULTY"),
    ];
    let tallies = tallies.iter().filter(|(count, _)| *count > 0);
    let tallies: Vec<String> = tallies.map(|(count, what)| format!("{count} {what}")).collect();

    let mut summary = counted(findings.len(), "input");
    if let refused @ 1.. = findings.iter().filter(is_refused).count() {
        summary += &format!(", {refused} REFUSED");
    }
    if !tallies.is_empty() {
        summary += &format!(". Of {}: {}", counted(count(|_| true), "part"), tallies.join(", "));
    }
    summary + "."
}
