//! `aoc-lab check`.

use std::ptr;

use crate::cli::args::{Check, Format};
use crate::cli::console::{BOLD, Console, Stop, counted, shown};
use crate::cli::faults;
use crate::cli::inputs::answers::{self, Answers};
use crate::cli::inputs::{self, Origin, Source};
use crate::cli::lineup::Lineup;
use crate::cli::plan::Plan;
use crate::cli::reports::{self, json, table, verdicts};
use crate::cli::trials::{Purpose, Results};
use crate::text::{listed, quoted};
use crate::{Day, Level, Recipe};

pub(super) fn run(args: &Check, level: Level, console: &mut Console) -> Result<(), Stop> {
    let (options, format) = (&args.inputs.options, args.inputs.options.choice.format);
    let (plan, lineup) = super::prepare(options, args.against.revision.as_deref(), level, console)?;
    if let Some((_, flag)) = plan.flag.as_ref().filter(|_| args.record) {
        return Err(Stop::Refused(format!(
            "--record keeps the answers to the puzzle as it is set, so drop {flag}"
        )));
    }
    let sources = match args.random {
        Some(count) => random_sources(args, count, &plan, &lineup)?,
        None => inputs::gather(&args.inputs.paths, args.inputs.recursive, &plan, &lineup, console)?,
    };
    let purpose = if args.random.is_some() { Purpose::Stress } else { Purpose::Check };
    let results = Results::gather(purpose, &sources, &plan, &lineup, console);
    let faults = faults::find_and_shrink(&results, console);
    if args.record {
        record(&results, console);
    }

    if format == Format::Json {
        json::write_verdicts(&results, &faults, &mut console.out)?;
    } else if args.random.is_none() {
        verdicts::table(results.cases.iter()).write(&mut console.out, format)?;
    }
    reports::faults::write(faults.iter(), &results, format, console)?;
    if format != Format::Json {
        table::line(&mut console.out, format, BOLD, &verdicts::summary(&results))?;
    }
    Ok(())
}

/// For each of our puzzles, `count` inputs with consecutive seeds, of each shape in turn.
fn random_sources(
    args: &Check,
    count: u64,
    plan: &Plan,
    lineup: &Lineup,
) -> Result<Vec<Source>, Stop> {
    if let Some(flag) = plan.arguments.last().filter(|_| plan.settings.changes_reading()) {
        return Err(Stop::Refused(format!(
            "{} cannot be used with --random, whose inputs say how to read them",
            shown(flag)
        )));
    }
    let days = lineup.days().into_iter().filter(|&day| lineup.has_chosen(day));
    let puzzles: Vec<Day> = days.filter_map(|day| lineup.puzzle(day)).collect();
    if puzzles.is_empty() {
        let known = listed(Day::ALL.iter().map(|day| format!("{} {day}", day.year())), "and");
        return Err(Stop::Refused(format!("--random can make inputs only for {known}")));
    }
    let mut sources = Vec::new();
    for &day in &puzzles {
        let mut shapes = Recipe::shapes(day);
        shapes.retain(|shape| args.shape.as_ref().is_none_or(|wanted| wanted == shape));
        if lineup.has_plain(day.number()) {
            // The realistic shape comes first, so that even a short run has it.
            shapes.sort_by_key(|shape| *shape != Recipe::realistic(day, 0).shape);
        }
        sources.extend((0..count).zip(shapes.into_iter().cycle()).map(|(index, shape)| {
            let recipe = Recipe::new(day, args.seed.wrapping_add(index));
            Source::new(Origin::Generated(Recipe { shape: shape.to_owned(), ..recipe }))
        }));
    }
    if let Some(shape) = args.shape.as_ref().filter(|_| sources.is_empty()) {
        let known =
            puzzles.iter().map(|&day| format!("{day} has {}", Recipe::shapes(day).join(", ")));
        return Err(Stop::Refused(format!(
            "there is no shape {}; {}",
            quoted(shape),
            known.collect::<Vec<_>>().join("; ")
        )));
    }
    Ok(sources)
}

/// Writes an answers file beside each input that has none, unless a variant is at fault on it.
fn record(results: &Results, console: &mut Console) {
    let mut written = Vec::new();
    for cases in results.cases.chunk_by(|a, b| ptr::eq(a.source, b.source)) {
        let (source, is_numeric) = (cases[0].source, results.lineup.puzzle(cases[0].day).is_some());
        if cases.iter().any(|case| case.trial.has_fault()) {
            console
                .note(format_args!("{}: not recorded, since a variant is at fault", source.name()));
            continue;
        }
        // Our file will hide those of other tools, so it takes over their answers of other parts.
        let known = answers::find(source, is_numeric, console).unwrap_or_default();
        let mut right: Answers = known.map(|known| known.map(|(answer, _)| answer));
        for case in cases {
            right[case.part as usize] = case.trial.right.as_ref().map(|(answer, _)| answer.clone());
        }
        if right.iter().any(Option::is_some) {
            match answers::record(source, &right, is_numeric) {
                Ok(path) => written.extend(path),
                Err(cause) => console
                    .refuse(format_args!("{}: cannot record its answers: {cause}", source.name())),
            }
        }
    }
    match &written[..] {
        [only] => console.note(format_args!("recorded the answers in {}", shown(only))),
        _ => {
            console.note(format_args!("recorded answers in {}", counted(written.len(), "new file")))
        }
    }
}
