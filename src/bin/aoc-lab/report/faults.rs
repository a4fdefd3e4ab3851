//! Faults in words: one example for each variant and part.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::excerpt::{CHARACTERS_SHOWN, LINES_SHOWN, answer_lines, shown_line, shown_lines};
use super::{BAD, Format, table, verdicts};
use crate::lab::{Authority, Check, Fault, Generated, NotShrunk, Report, Shrunk, Verdict, finding};
use crate::text::{counted, first_few, listed, shown};

/// Writes the faults of one day, or of all.
pub(super) fn write(
    report: &Report,
    day: Option<u8>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_paragraphs(&paragraphs(report, day), format, out)
}

/// Writes paragraphs whose first lines say what is at fault.
pub(super) fn write_paragraphs(
    all: &[Vec<String>],
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    for lines in all {
        if format == Format::Markdown {
            table::verbatim(out, lines)?;
        } else {
            table::line(out, format, BAD, &lines[0])?;
            writeln!(out, "{}\n", lines[1..].join("\n"))?;
        }
    }
    Ok(())
}

/// Each example once, with every variant's answer.
pub(super) fn paragraphs(report: &Report, day: Option<u8>) -> Vec<Vec<String>> {
    let mut faults: Vec<&Fault> = report.faults.iter().collect();
    faults.retain(|fault| day.is_none_or(|day| day == report.variants[fault.variant].day));
    let mut paragraphs = Vec::new();
    while let Some(check) = faults.first().map(|fault| fault.checks[0]) {
        let here: Vec<&Fault> = faults.extract_if(.., |fault| fault.checks[0] == check).collect();
        let mut lines = example(report, &report.checks[check]);
        lines.extend(here.iter().flat_map(|fault| extent(report, fault)));
        lines.extend(advice_on_example(report, &report.checks[check]));

        let shrunk = here
            .iter()
            .filter_map(|fault| Some((fault.variant, fault.shrunk.as_ref()?.as_ref().ok()?)));
        let mut shrunk: Vec<_> = shrunk.filter(|(_, shrunk)| is_short(&shrunk.text)).collect();
        shrunk.sort_by_key(|(_, shrunk)| &shrunk.text);
        for alike in shrunk.chunk_by(|(_, a), (_, b)| a.text == b.text) {
            lines.extend(smallest(report, &report.checks[check], alike));
        }
        let reasons = BTreeSet::from_iter(here.iter().filter_map(|fault| why_not_shrunk(fault)));
        if shrunk.is_empty() && !report.inputs[report.checks[check].input].is_example {
            lines.extend(reasons.iter().map(|why| format!("  No small input is shown: {why}.")));
        }
        paragraphs.push(lines);
    }
    paragraphs
}

fn example(report: &Report, check: &Check) -> Vec<String> {
    let findings = verdicts::findings(report, check).join("; ");
    let mut lines = vec![format!("{}: {findings}", report.title(check))];
    match &check.right {
        Some((answer, Authority::Known(file))) => {
            lines.extend(labelled("known answer", answer));
            lines.push(format!("  known from: {}", shown(&**file)));
        }
        Some((answer, Authority::Reference(reference))) => {
            lines.extend(labelled(&format!("the reference ({})", report.name(*reference)), answer))
        }
        Some((answer, Authority::Majority)) => lines.extend(labelled("the majority", answer)),
        None => {}
    }
    for attempt in check.present() {
        let result = attempt.result().map_or_else(|| attempt.outcome.to_string(), str::to_owned);
        lines.extend(labelled(report.name(attempt.variant), &result));
        lines.extend(attempt.flaw().map(|flaw| format!("    it {}", finding(flaw))));
        if !attempt.last_lines.is_empty() {
            lines.push("    the last that it printed:".to_owned());
            lines.extend(attempt.last_lines.iter().map(|it| format!("      {}", shown_line(it))));
        }
    }
    if let Some(Generated { seed, shape, .. }) = report.inputs[check.input].generated.as_deref() {
        let options = format!("--day {} --seed {seed} --shape {shape}", check.day);
        lines.push(format!("  regenerate it: aoc-lab generate {options}"));
    }
    lines
}

/// On how many inputs a variant fails, and whether real inputs could do that to it.
fn extent(
    report: &Report,
    Fault { variant, checks, asked, trips_on_newline, .. }: &Fault,
) -> Vec<String> {
    let name = report.name(*variant);
    let mut lines = Vec::new();
    if *trips_on_newline {
        let remedy = "if your runner takes that off, call trim_end()";
        lines.push(format!("  {name} fails only on the final newline; {remedy}."));
    }
    if *asked > 1 {
        let verdict = |&check: &usize| Some(report.checks[check].attempt(*variant)?.verdict);
        let disputes = checks.iter().filter(|&it| verdict(it) == Some(Verdict::Disputed)).count();
        let verb = match disputes {
            0 => "fails",
            _ if disputes == checks.len() => "is disputed",
            _ => "fails or is disputed",
        };
        lines.push(format!("  {name} {verb} on {} of {}.", checks.len(), counted(*asked, "input")));
    }
    let inputs = || checks.iter().map(|&check| &report.inputs[report.checks[check].input]);
    let shapes: Option<BTreeSet<&str>> = inputs().map(|input| input.unrealistic_shape()).collect();
    if let Some((shapes, generated)) = shapes.zip(inputs().find_map(|one| one.generated.as_ref())) {
        let shapes = listed(shapes, "and");
        let realistic = &generated.realistic_shape;
        lines.push(format!(
            "  {name} fails only on shapes that go beyond what real inputs do: {shapes}."
        ));
        lines.push(format!("  For inputs like real ones, pass --shape {realistic}."));
    }
    lines
}

/// The line to write in an example's answers file, if the fault may lie in how it is run.
fn advice_on_example(report: &Report, check: &Check) -> Option<String> {
    let label = &report.inputs[check.input];
    let part = check.part.number();
    let faulty = || check.attempts.iter().filter(|attempt| attempt.is_at_fault());
    let constants = faulty().map(|it| report.variants[it.variant].description.constants).max()?;
    if !check.is_judged {
        Some(format!(
            "  If this example does not suit part {part}, write `Part {part}: -` in its .answers file."
        ))
    } else if check.has_constants && constants == 0 {
        Some(
            "  The call passes no constants, so those of the answers file do not reach it."
                .to_owned(),
        )
    } else if !check.has_constants
        && constants > 0
        && (label.is_example || label.is_named_as_example)
    {
        let call = faulty().find_map(|it| report.variants[it.variant].description.call.as_ref())?;
        let answer = check.known().map_or("-".to_owned(), |(answer, _)| shown_line(answer));
        let list = vec!["N"; constants].join(", ");
        Some(format!(
            "  The call is {}.\n  If this example needs other constants, write `Part {part} ({list}): {answer}` in its .answers file.",
            shown_line(call)
        ))
    } else {
        None
    }
}

fn why_not_shrunk(fault: &Fault) -> Option<String> {
    let reason = match fault.shrunk.as_ref()? {
        Ok(Shrunk { text, .. }) => {
            let size = counted(text.len(), "byte");
            return Some(format!("the smallest found has {size}, and --format json gives it"));
        }
        Err(NotShrunk::Runaway) => "each try would run out of time or memory",
        Err(NotShrunk::NoSteadyResult) => "shrinking needs a steady answer or a crash",
        Err(NotShrunk::Constants) => "the call's constants belong to the whole input",
        Err(NotShrunk::NoWitness) => "no other variant can say what a smaller one should give",
        Err(NotShrunk::NotRepeated) => "the fault did not show again in the time for shrinking",
    };
    Some(reason.to_owned())
}

/// Whether an input can be shown whole.
fn is_short(text: &str) -> bool {
    text.lines().count() <= LINES_SHOWN && text.lines().all(|line| line.len() <= CHARACTERS_SHOWN)
}

/// One shrunk input, and what each of the variants that share it does with it.
fn smallest(report: &Report, check: &Check, alike: &[(usize, &Shrunk)]) -> Vec<String> {
    let Shrunk { text, expected, witness, is_valid, .. } = alike[0].1;
    let names = first_few(alike.iter().map(|(variant, _)| report.name(*variant)), "and");
    let is_disputed = check.attempt(alike[0].0).is_some_and(|it| it.verdict == Verdict::Disputed);
    let claim = match alike.len() {
        _ if is_disputed => "they differ".to_owned(),
        1 => format!("{names} fails"),
        _ => format!("{names} fail"),
    };
    let size = counted(text.lines().count(), "line");
    let doubt = if *is_valid { "" } else { ", which may not be a valid puzzle" };
    let mut lines = vec![format!("  The smallest input found that {claim} on has {size}{doubt}:")];
    lines.extend(shown_lines(text).iter().map(|line| format!("    | {line}")));

    let mut answers: Vec<_> =
        alike.iter().map(|(one, shrunk)| (one, shrunk.outcome.to_string())).collect();
    if alike.iter().all(|(variant, _)| variant != witness) {
        answers.push((witness, expected.clone()));
    }
    let answers = answers.iter().flat_map(|(variant, text)| labelled(report.name(**variant), text));
    lines.extend(answers.map(|line| format!("  {line}")));
    lines
}

/// A text after its label, or if it has several lines, below it.
fn labelled(label: &str, text: &str) -> Vec<String> {
    match &answer_lines(text)[..] {
        [only] => vec![format!("  {label}: {only}")],
        lines => [format!("  {label}:")]
            .into_iter()
            .chain(lines.iter().map(|line| format!("    {line}")))
            .collect(),
    }
}
