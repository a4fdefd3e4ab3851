//! Findings as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::args::Format;
use super::console::Console;
use super::findings::{Examined, Finding, cases};
use super::verdicts::write_faults;
use crate::compare::{Outcome, Run, Verdict};
use crate::{Answer, Day, Level, Part};

/// Writes the report of a command, and its faults beside it. `extra` adds to a variant's row.
pub(super) fn report(
    findings: &[Finding],
    machine: Option<Value>,
    level: Level,
    extra: impl Fn(Day, Part, &Run) -> Value,
    console: &mut Console,
) -> io::Result<()> {
    let machine = machine.map(|machine| json!({"machine": machine}));
    let body = json!({"simd": level.to_string(), "results": results(findings, extra)});
    write(console.out, &merged([machine.unwrap_or_default(), body]))?;
    write_faults(cases(findings), Format::Json, console)
}

/// One row for each input, part and variant, or one for a refusal.
fn results(findings: &[Finding], extra: impl Fn(Day, Part, &Run) -> Value) -> Vec<Value> {
    let mut rows = Vec::new();
    for Finding { source, result } in findings {
        let row = |day: Option<Day>,
                   part: Option<Part>,
                   variant: Option<&str>,
                   outcome: &Outcome| {
            let (day, part) = (day.map(Day::number), part.map(Part::number));
            let place =
                json!({"input": source.raw_name(), "day": day, "part": part, "variant": variant});
            merged([place, outcome_fields(outcome)])
        };
        let Examined { day, trials, .. } = match result {
            Ok(examined) => examined,
            Err(error) => {
                rows.push(row(None, None, None, &Outcome::Failed(error.to_string())));
                continue;
            }
        };
        for (part, trial) in trials {
            let row = |variant, outcome: &_| row(Some(*day), Some(*part), variant, outcome);
            match trial {
                Err(error) => rows.push(row(None, &Outcome::Failed(error.to_string()))),
                Ok(trial) => rows.extend(trial.runs.iter().map(|run| {
                    let known = trial.known.map(|known| json!({"known": as_text(known)}));
                    let own = row(Some(run.variant.name()), &run.outcome);
                    merged([own, known.unwrap_or_default(), extra(*day, *part, run)])
                })),
            }
        }
    }
    rows
}

pub(super) fn verdict(run: &Run) -> Value {
    let name = run.verdict.map(|verdict| match verdict {
        Verdict::Matches => "matches",
        Verdict::Agrees => "agrees",
        Verdict::Unconfirmed => "unconfirmed",
        Verdict::Wrong => "wrong",
        Verdict::Disputed => "disputed",
    });
    json!({"verdict": name})
}

/// The fields of all `objects` in one. A null has none.
pub(super) fn merged<const N: usize>(objects: [Value; N]) -> Value {
    let fields = objects.iter().filter_map(Value::as_object).flat_map(Clone::clone);
    Value::Object(fields.collect())
}

pub(super) fn write(out: &mut dyn Write, document: &Value) -> io::Result<()> {
    writeln!(out, "{}", inert(&format!("{document:#}")))
}

/// Escapes the control characters that JSON lets through, which can only be within strings.
fn inert(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' => safe += &format!("\\u{:04x}", u32::from(character)),
            _ => safe.push(character),
        }
    }
    safe
}

fn outcome_fields(outcome: &Outcome) -> Value {
    let without_answer =
        |status, message| json!({"status": status, "answer": null, "message": message});
    match outcome {
        Outcome::Answered(Answer::Number(number)) => {
            json!({"status": "ok", "answer": number.to_string()})
        }
        Outcome::Answered(Answer::NoPicture) => without_answer("none", "no picture"),
        Outcome::Declined(reason) => without_answer("declined", reason),
        Outcome::Failed(reason) => without_answer("error", reason),
    }
}

/// An answer as `NAME.answers` writes it.
fn as_text(answer: Answer) -> String {
    if answer == Answer::NoPicture { "none".to_owned() } else { answer.to_string() }
}
