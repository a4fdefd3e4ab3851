//! `aoc-lab solve`.

use anstyle::Style;

use crate::Level;
use crate::cli::args::{Format, Inputs};
use crate::cli::console::{Console, Stop};
use crate::cli::reports::table::Column::{Left, Right};
use crate::cli::reports::table::Table;
use crate::cli::reports::{self, json, verdicts};
use crate::cli::trials::{Purpose, Results};
use crate::cli::{faults, inputs};
use crate::lab::Outcome;

pub(super) fn run(args: &Inputs, level: Level, console: &mut Console) -> Result<(), Stop> {
    let choice = &args.options.choice;
    let (plan, mut lineup) = super::prepare(&args.options, None, level, console)?;
    if choice.variants.is_empty() && choice.crate_path.is_none() {
        lineup.keep_tuned();
    }
    let sources = inputs::gather(&args.paths, args.recursive, &plan, &lineup, console)?;
    let results = Results::gather(Purpose::Solve, &sources, &plan, &lineup, console);

    if choice.format == Format::Json {
        json::write_answers(&results, &mut console.out)?;
    } else {
        answers(&results).write(&mut console.out, choice.format)?;
    }
    Ok(reports::faults::write(faults::find(&results).iter(), &results, choice.format, console)?)
}

fn answers(results: &Results) -> Table<6> {
    let mut table = Table::new([
        Left("input"),
        Right("day"),
        Right("part"),
        Right("answer"),
        Left("variant"),
        Left("SIMD"),
    ]);
    for case in &results.cases {
        for (member, reply) in
            results.lineup.chosen_for(case.day, case.part).zip(&case.trial.replies)
        {
            let answer = match &reply.outcome {
                Outcome::Answered(answer) => verdicts::shown_answer(answer),
                Outcome::Declined(_) => "declined".to_owned(),
                Outcome::Failed(_) => "failed".to_owned(),
                Outcome::TimedOut(_) => "timed out".to_owned(),
            };
            let level = member.row.map_or("-".to_owned(), |_| results.plan.level.to_string());
            table.row(
                Style::new(),
                [
                    &case.source.name(),
                    &case.day,
                    &case.part.number(),
                    &answer,
                    &reply.entrant.name,
                    &level,
                ],
            );
        }
    }
    table
}
