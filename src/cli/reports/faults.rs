//! Faults in words: one example for each variant and part.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ptr;

use super::table;
use super::verdicts::{describe, shown_lines};
use crate::Recipe;
use crate::cli::args::Format;
use crate::cli::console::{BAD, Console, counted, shown};
use crate::cli::faults::Fault;
use crate::cli::inputs::Origin;
use crate::cli::trials::{Case, Results};
use crate::lab::{Authority, Shrunk};
use crate::text::listed;

/// Writes each example once, with every variant's answer. Beside JSON this goes to standard error.
pub(in crate::cli) fn write<'f, 'r: 'f, 'a: 'r>(
    faults: impl Iterator<Item = &'f Fault<'r, 'a>>,
    results: &Results,
    format: Format,
    console: &mut Console,
) -> io::Result<()> {
    let mut faults: Vec<&Fault> = faults.collect();
    while let Some(case) = faults.first().map(|fault| fault.cases[0]) {
        let mut lines = example(case);
        for fault in faults.extract_if(.., |fault| ptr::eq(fault.cases[0], case)) {
            lines.extend(extent(fault));
            if let Some(shrunk) = &fault.shrunk {
                lines.extend(smallest(fault, shrunk, results.lineup.puzzle(case.day).is_some()));
            }
        }
        match format {
            Format::Json => console.error(lines.join("\n")),
            Format::Markdown => table::verbatim(&mut console.out, &lines)?,
            Format::Table => {
                table::line(&mut console.out, format, BAD, &lines[0])?;
                writeln!(console.out, "{}\n", lines[1..].join("\n"))?;
            }
        }
    }
    Ok(())
}

fn example(case @ Case { source, trial, .. }: &Case) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", case.place(), describe(trial))];
    match trial.decision() {
        Some((answer, Authority::Known(file))) => {
            lines.extend(labelled("known answer", answer));
            lines.push(format!("  known from: {}", shown(file)));
        }
        Some((answer, Authority::Reference(reference))) => {
            lines.extend(labelled(&format!("the reference ({})", reference.name), answer))
        }
        Some((answer, Authority::Majority)) => lines.extend(labelled("the majority", answer)),
        None => {}
    }
    for reply in &trial.replies {
        lines.extend(labelled(&reply.entrant.name, &reply.outcome.to_string()));
    }
    if let Origin::Generated(Recipe { day, seed, shape, .. }) = &source.origin {
        let options = format!("--day {} --seed {seed} --shape {shape}", day.number());
        lines.push(format!("  regenerate it: aoc-lab generate {options}"));
    }
    lines
}

/// On how many inputs a variant fails, and whether real inputs could do that to it.
fn extent(Fault { entrant, cases, asked, .. }: &Fault) -> Vec<String> {
    let mut lines = Vec::new();
    if *asked > 1 {
        lines.push(format!(
            "  {} fails on {} of {}.",
            entrant.name,
            cases.len(),
            counted(*asked, "input")
        ));
    }
    // Failures on realistic inputs come first, so if the example is not one, there is none.
    if let (Origin::Generated(recipe), Some(_)) =
        (&cases[0].source.origin, cases[0].source.unrealistic_shape())
    {
        let shapes: BTreeSet<&str> =
            cases.iter().filter_map(|case| case.source.unrealistic_shape()).collect();
        lines.push(format!(
            "  {} fails only on shapes that go beyond what real inputs do: {}.",
            entrant.name,
            listed(shapes, "and")
        ));
        lines.push(format!(
            "  For inputs like real ones, pass --shape {}.",
            Recipe::realistic(recipe.day, 0).shape
        ));
    }
    lines
}

fn smallest(
    fault: &Fault,
    Shrunk { text, outcome, expected, witness }: &Shrunk,
    is_valid: bool,
) -> Vec<String> {
    let doubt = if is_valid { "" } else { ", which may not be a valid puzzle" };
    let size = counted(text.lines().count(), "line");
    let mut lines = vec![format!(
        "  The smallest input found that {} fails on has {size}{doubt}:",
        fault.entrant.name
    )];
    lines.extend(shown_lines(text).iter().map(|line| format!("    | {line}")));
    let answers =
        [labelled(&fault.entrant.name, &outcome.to_string()), labelled(&witness.name, expected)];
    lines.extend(answers.concat().iter().map(|line| format!("  {line}")));
    lines
}

/// A text after its label, or if it has several lines, below it.
fn labelled(label: &str, text: &str) -> Vec<String> {
    match &shown_lines(text)[..] {
        [only] => vec![format!("  {label}: {only}")],
        lines => [format!("  {label}:")]
            .into_iter()
            .chain(lines.iter().map(|line| format!("    {line}")))
            .collect(),
    }
}
