//! `aoc-lab check`.

use super::args::{Check, Format};
use super::console::{BOLD, Console};
use super::findings::{Finding, Purpose, Survey, cases, counted};
use super::source::Source;
use super::verdicts::{is_confirmed, write_faults, write_table};
use super::{Stop, json, table};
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
        return Ok(json::report(&findings, None, level, |_, _, run| json::verdict(run), console)?);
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
