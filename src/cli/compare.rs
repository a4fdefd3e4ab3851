//! `aoc-lab compare`.

use std::io;

use anstyle::Style;
use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::args::{Format, Inputs};
use super::console::{BAD, Console, DOUBTFUL, GOOD, Status};
use super::findings::{Case, Finding, Purpose, Survey, cases};
use super::source::Source;
use super::table::Column::{Left, Right};
use super::table::{self, Table};
use super::{Stop, json, verdicts};
use crate::compare::{Contest, Run, Standing, Verdict};
use crate::registry::Variant;
use crate::text::grouped;
use crate::{Day, Level, Part};

const COMPILER: &str = env!("AOC_LAB_COMPILER");
/// The steps of the progress bar for each part.
const TICKS: u64 = 100;

/// The variants of one part: the ranked ones from the fastest, then the others with the reason.
struct Ranking<'a> {
    day: Day,
    part: Part,
    inputs: usize,
    entries: Vec<(&'a Variant, Result<Standing, Unranked>)>,
}

#[derive(Clone, Copy)]
struct Unranked(Style, &'static str);

pub(super) fn run(
    args: &Inputs,
    variants: &[Variant],
    level: Level,
    console: &mut Console,
) -> Result<(), Stop> {
    let survey = Survey::new(Purpose::Compare, &args.options, variants, level)?;
    let plan = survey.plan;
    let findings = survey.run(Source::gather(&args.paths, &plan), console)?;
    if cfg!(debug_assertions) {
        console.warn("this is a debug build, so its times mean little; build with --release");
    }

    let parts: Vec<_> =
        plan.days().flat_map(|day| plan.parts().map(move |part| (day, part))).collect();
    let bar = console.progress("Timing", TICKS * parts.len() as u64);
    let mut rankings = Vec::new();
    let mut panics = Vec::new();
    for (index, (day, part)) in (0..).zip(parts) {
        let cases: Vec<Case> =
            cases(&findings).filter(|c| (c.day, c.part) == (day, part)).collect();
        let progress = |done: f64| bar.set_position(TICKS * index + (done * TICKS as f64) as u64);
        rankings.extend(rank(&survey, &cases, progress, &mut panics));
    }
    drop(bar);
    for panic in panics {
        console.raise(Status::FaultyVariant);
        console.error(panic);
    }

    if rankings.iter().any(|ranking| ranking.inputs == 1) {
        console.note("a repeated input flatters branchy code; give several of each day");
    }
    match args.options.report.format {
        Format::Json => write_json(&findings, &rankings, level, console)?,
        format => write_tables(&findings, &rankings, level, format, console)?,
    }
    Ok(())
}

/// Times the variants that are right on all `cases`, which are of one part.
fn rank<'a>(
    survey: &Survey<'a>,
    cases: &[Case],
    progress: impl FnMut(f64),
    panics: &mut Vec<String>,
) -> Option<Ranking<'a>> {
    let &Case { day, part, .. } = cases.first()?;
    let (mut fit, mut entries) = (Vec::new(), Vec::new());
    for (index, variant) in survey.lineup.of(day, part).into_iter().enumerate() {
        let runs = cases.iter().map(|case| &case.trial.runs[index]);
        match runs.filter_map(objection).max_by_key(|objection| objection.0 == BAD) {
            Some(objection) => entries.push((variant, Err(objection))),
            None => fit.push(variant),
        }
    }

    let loaded = cases.iter().filter_map(|case| case.loaded);
    let contest = Contest {
        day,
        question: survey.plan.question(day, part),
        inputs: loaded.map(|loaded| (loaded.text.as_str(), &loaded.input)).collect(),
        size: survey.plan.puzzle.size,
        level: survey.level,
    };
    for (variant, standing) in fit.iter().zip(contest.run(&fit, progress)) {
        let standing = standing.map_err(|panic| {
            panics.push(format!("{day} {part}: while being timed, {} {panic}", variant.name()));
            Unranked(BAD, "failed")
        });
        entries.push((variant, standing));
    }
    let total = |entry: &(_, Result<Standing, _>)| entry.1.map_or(f64::INFINITY, |s| s.total());
    entries.sort_by(|a, b| total(a).total_cmp(&total(b)));
    Some(Ranking { day, part, inputs: cases.len(), entries })
}

fn objection(run: &Run) -> Option<Unranked> {
    match run.verdict {
        Some(Verdict::Wrong) => Some(Unranked(BAD, "wrong")),
        Some(Verdict::Disputed) => Some(Unranked(BAD, "disputed")),
        Some(_) => None,
        None if run.is_faulty() => Some(Unranked(BAD, "failed")),
        None => Some(Unranked(DOUBTFUL, "declined")),
    }
}

fn write_json(
    findings: &[Finding],
    rankings: &[Ranking],
    level: Level,
    console: &mut Console,
) -> io::Result<()> {
    let times = |day, part, run: &Run| {
        let ranking = rankings.iter().find(|r| (r.day, r.part) == (day, part))?;
        let standing =
            ranking.entries.iter().find(|(v, _)| v.name() == run.variant.name())?.1.ok()?;
        let Standing { parse, solve, spread, rank, .. } = standing;
        let [parse, solve, total, spread] =
            [parse, solve, standing.total(), spread].map(|ns| (ns * 100.0).round() / 100.0);
        Some(json!({
            "parse_ns": parse,
            "solve_ns": solve,
            "total_ns": total,
            "spread_ns": spread,
            "rank": rank,
        }))
    };
    let extra = |day, part, run: &Run| {
        json::merged([json::verdict(run), times(day, part, run).unwrap_or(Value::Null)])
    };
    let (simd, debug) = (level.to_string(), cfg!(debug_assertions));
    let machine = json!({"cpu": cpu(), "simd": simd, "compiler": COMPILER, "debug": debug});
    json::report(findings, Some(machine), level, extra, console)
}

fn write_tables(
    findings: &[Finding],
    rankings: &[Ranking],
    level: Level,
    format: Format,
    console: &mut Console,
) -> io::Result<()> {
    for rankings in rankings.chunk_by(|a, b| a.day == b.day) {
        let day = rankings[0].day;
        table::day_heading(console.out, format, day)?;
        verdicts::write_table(cases(findings).filter(|case| case.day == day), format, console)?;
        verdicts::write_faults(cases(findings).filter(|case| case.day == day), format, console)?;
        for ranking in rankings {
            ranking_table(ranking).write(console.out, format)?;
        }
    }
    if !rankings.is_empty() {
        let key = "Times are for one input. = marks a tie; the bars are on a log scale.";
        table::line(console.out, format, Style::new(), key)?;
        table::line(console.out, format, Style::new(), &format!("{}, {level}, {COMPILER}", cpu()))?;
    }
    Ok(())
}

fn ranking_table(ranking: &Ranking) -> Table<8> {
    let part = if ranking.part == Part::One { "part 1" } else { "part 2" };
    let mut table = Table::new([
        Left(part),
        Left("method"),
        Right("parse"),
        Right("solve"),
        Right("total"),
        Right("±"),
        Right("ratio"),
        Left(""),
    ]);
    for (variant, standing) in &ranking.entries {
        let (name, method) = (variant.name(), variant.method());
        match *standing {
            Ok(standing @ Standing { parse, solve, spread, rank, is_tied, ratio }) => {
                let place = format!("{rank}{} {name}", if is_tied { "=" } else { "." });
                let [parse, solve, total] = [parse, solve, standing.total()].map(duration);
                let spread = format!("{:.0}%", 100.0 * spread / standing.total());
                let style = if rank == 1 { GOOD } else { Style::new() };
                table.row(
                    style,
                    [
                        &place,
                        &method,
                        &parse,
                        &solve,
                        &total,
                        &spread,
                        &multiple(ratio),
                        &bar(ratio),
                    ],
                );
            }
            Err(Unranked(style, reason)) => {
                table
                    .row(style, [&format!("-  {name}"), &method, &"", &"", &reason, &"", &"", &""]);
            }
        }
    }
    table
}

/// Three significant digits.
fn significant(number: f64) -> String {
    let decimals = [9.995, 99.95].iter().filter(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}

fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| nanoseconds >= 0.9995 * size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", significant(nanoseconds / size))
}

fn multiple(ratio: f64) -> String {
    format!("{}×", if ratio < 999.5 { significant(ratio) } else { grouped(ratio.round() as u128) })
}

/// One block for the fastest, and two more for each factor of ten.
fn bar(ratio: f64) -> String {
    const LONGEST: usize = 11;
    let halves = (2.0 + 4.0 * ratio.log10()).round().min(2.0 * LONGEST as f64) as usize;
    "█".repeat(halves / 2) + &"▌".repeat(halves % 2)
}

fn cpu() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or(std::env::consts::ARCH).to_owned()
}
