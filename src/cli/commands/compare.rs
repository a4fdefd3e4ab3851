//! `aoc-lab compare`.

use anstyle::Style;

use crate::Level;
use crate::cli::args::{Compare, Format};
use crate::cli::console::{Console, Stop, shown};
use crate::cli::contests::{self, Contest};
use crate::cli::faults::{self, Fault};
use crate::cli::inputs;
use crate::cli::reports::machine::Machine;
use crate::cli::reports::{self, chart, json, rankings, save, table, verdicts};
use crate::cli::trials::{Purpose, Results};

pub(super) fn run(args: &Compare, level: Level, console: &mut Console) -> Result<(), Stop> {
    let (options, format) = (&args.inputs.options, args.inputs.options.choice.format);
    let (plan, lineup) = super::prepare(options, args.against.revision.as_deref(), level, console)?;
    let sources =
        inputs::gather(&args.inputs.paths, args.inputs.recursive, &plan, &lineup, console)?;
    if let Some(path) = &args.chart.path {
        sources
            .iter()
            .try_for_each(|source| save::admit(path, source))
            .map_err(|cause| save::unwritable(path, &cause))?;
    }

    let results = Results::gather(Purpose::Check, &sources, &plan, &lineup, console);
    let faults = faults::find_and_shrink(&results, console);
    let machine = Machine::of(&lineup, level);
    if machine.debug {
        console.warn("this is a debug build, so its times mean little; build with --release");
    }
    let contests = contests::hold(&results, console);
    rankings::remark_on(&contests, console);

    // The chart comes first, so that a closed pipe cannot cost it.
    if let Some(path) = &args.chart.path {
        match chart::draw(&contests, &lineup, &machine) {
            Some(svg) => save::replace(path, |file| svg::write(file, &svg))
                .unwrap_or_else(|cause| console.refuse(save::unwritable(path, &cause))),
            None => console
                .warn(format_args!("{}: not written, since no variant was timed", shown(path))),
        }
    }
    if format == Format::Json {
        json::write_times(&results, &faults, &contests, &machine, &mut console.out)?;
        return Ok(reports::faults::write(faults.iter(), &results, format, console)?);
    }
    write_tables(&results, &faults, &contests, format, console)?;
    if !contests.is_empty() {
        let key = "Times are for one input. = marks a tie; the bars are on a log scale.";
        table::line(&mut console.out, format, Style::new(), key)?;
        table::line(&mut console.out, format, Style::new(), &machine.to_string())?;
    }
    Ok(())
}

fn write_tables(
    results: &Results,
    faults: &[Fault],
    contests: &[Contest],
    format: Format,
    console: &mut Console,
) -> Result<(), Stop> {
    for contests in contests.chunk_by(|a, b| a.day == b.day) {
        let day = contests[0].day;
        table::heading(&mut console.out, format, &reports::day_title(day, results.lineup))?;
        verdicts::table(results.cases.iter().filter(|case| case.day == day))
            .write(&mut console.out, format)?;
        reports::faults::write(
            faults.iter().filter(|fault| fault.entrant.day == day),
            results,
            format,
            console,
        )?;
        for of_part in contests.chunk_by(|a, b| a.part == b.part) {
            for contest in of_part {
                rankings::write(
                    contest,
                    of_part.len() > 1,
                    results.lineup,
                    format,
                    &mut console.out,
                )?;
            }
        }
    }
    Ok(())
}
