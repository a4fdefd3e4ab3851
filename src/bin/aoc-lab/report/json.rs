//! Results as JSON, written row by row.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::units::rounded;
use super::{gate, history, inputs_in_words, summary, unit_tests, verdicts};
use crate::commit::Commit;
use crate::lab::{
    Attempt, Authority, Check, Doubts, Gate, Machine, Mark, Order, Outcome, Purpose, RefusedCase,
    Report, Verdict, letters,
};
use crate::worker::Audit;

pub(super) fn write_results(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let document = Document {
        machine: report.machine.as_ref(),
        simd: &report.simd,
        commit: report.commit.as_ref(),
        summary: report.summary.as_ref().map(|summary| summary::document(report, summary)),
        tests: report.tests.as_deref().map(unit_tests::document),
        revisions: report.is_history().then(|| history::revisions(report)),
        history: (report.is_history() && report.purpose == Purpose::Compare)
            .then(|| history::document(report)),
        not_compared: report.allowed_slowdown.map(|_| gate::gaps(report)),
        results: Rows(report),
    };
    write(out, &document)
}

pub(super) fn write(out: &mut dyn Write, document: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(Inert(out), document)?;
    writeln!(out)
}

#[derive(Serialize)]
struct Document<'r> {
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<&'r Machine>,
    simd: &'r str,
    #[serde(skip_serializing_if = "Option::is_none")]
    commit: Option<&'r Commit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tests: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    revisions: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_compared: Option<Value>,
    results: Rows<'r>,
}

#[derive(Default, Serialize)]
struct JsonRow<'r> {
    input: &'r str,
    day: Option<u8>,
    part: Option<u8>,
    variant: Option<&'r str>,
    status: &'static str,
    answer: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    overflow: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer_line: Option<&'r str>,
    #[serde(flatten)]
    judgement: Option<Judgement<'r>>,
    #[serde(flatten)]
    times: Option<JsonTimes>,
}

#[derive(Serialize)]
struct Judgement<'r> {
    #[serde(skip_serializing_if = "Option::is_none")]
    known: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    known_file: Option<&'r str>,
    verdict: Option<&'static str>,
    decided_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shrunk: Option<&'r str>,
}

#[derive(Serialize)]
struct JsonTimes {
    parse_ns: f64,
    solve_ns: f64,
    total_ns: f64,
    spread_ns: f64,
    allocations: Option<u64>,
    peak_bytes: Option<u64>,
    rank: usize,
    settled: bool,
    timed_on: String,
    prints: bool,
    threads: bool,
    keeps_state: bool,
    both_parts: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gate: Option<Gate>,
}

/// One row for each input, part and variant, and one for each refusal.
struct Rows<'r>(&'r Report);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let report = self.0;
        let doubts = Doubts::of(report);
        let mut checks = report.checks.iter().enumerate().peekable();
        let mut refusals = report.refusals.iter().peekable();
        serializer.collect_seq((0..report.inputs.len()).flat_map(|input| {
            let mut rows = Vec::new();
            while let Some(refusal) = refusals.next_if(|refusal| refusal.input == input) {
                rows.push(refusal_row(report, refusal));
            }
            while let Some((number, check)) = checks.next_if(|(_, check)| check.input == input) {
                rows.extend(
                    check.attempts.iter().map(|attempt| row(report, &doubts, number, attempt)),
                );
            }
            rows.sort_by_key(|row| row.part);
            rows
        }))
    }
}

fn refusal_row<'r>(
    report: &'r Report,
    RefusedCase { input, part, message }: &RefusedCase,
) -> JsonRow<'r> {
    let (day, part) = part.map(|(day, part)| (day, part.number())).unzip();
    let input = &report.inputs[*input].name;
    let message = Some(message.clone());
    JsonRow { input, day, part, status: "error", message, ..JsonRow::default() }
}

fn row<'r>(
    report: &'r Report,
    doubts: &Doubts,
    number: usize,
    attempt: &'r Attempt,
) -> JsonRow<'r> {
    let check = &report.checks[number];
    let (status, answer, message) = match &attempt.outcome {
        Outcome::Answered(text) if report.is_nothing(check.day, text) => {
            ("none", None, Some(text.clone()))
        }
        Outcome::Answered(text) => ("ok", Some(text.as_str()), None),
        outcome @ Outcome::Printed(_) => ("ok", None, Some(outcome.to_string())),
        Outcome::Declined(reason) => ("declined", None, Some(reason.clone())),
        _ if attempt.verdict == Verdict::NotWritten => {
            ("declined", None, Some("not written yet".to_owned()))
        }
        outcome if attempt.verdict == Verdict::Declined => {
            ("declined", None, Some(outcome.to_string()))
        }
        outcome @ Outcome::TimedOut(_) => ("timeout", None, Some(outcome.to_string())),
        outcome => ("error", None, Some(outcome.to_string())),
    };
    JsonRow {
        input: &report.inputs[check.input].name,
        day: Some(check.day),
        part: Some(check.part.number()),
        variant: Some(report.name(attempt.variant)),
        status,
        answer,
        message,
        letters: answer.and_then(letters),
        overflow: match attempt.flaw() {
            Some(Audit::Overflow(place)) => Some(place),
            _ => None,
        },
        doubt: doubts.about(check, attempt),
        output: attempt.output.as_ref().map(|output| output.text.as_str()),
        answer_line: attempt.output.as_ref().and_then(|output| output.answer_line.as_deref()),
        judgement: (report.purpose != Purpose::Solve).then(|| judgement(report, number, attempt)),
        times: times(report, check, attempt.variant),
    }
}

fn judgement<'r>(report: &'r Report, number: usize, attempt: &'r Attempt) -> Judgement<'r> {
    let check = &report.checks[number];
    let (known, known_file) = check.known().unzip();
    let mut faults = report.faults.iter();
    let fault = faults.find(|fault| (fault.variant, fault.checks[0]) == (attempt.variant, number));
    Judgement {
        known: known
            .map(|answer| if report.is_nothing(check.day, answer) { "none" } else { answer }),
        known_file,
        verdict: match attempt.verdict {
            Verdict::InDoubt => Some(verdicts::word(Verdict::Unconfirmed)),
            Verdict::Unjudged => Some(verdicts::word(Verdict::Unjudged)),
            verdict => attempt.result().map(|_| verdicts::word(verdict)),
        },
        decided_by: check.right.as_ref().map(|(_, authority)| match authority {
            Authority::Known(_) => "known",
            Authority::Reference(_) => "reference",
            Authority::Majority => "majority",
        }),
        shrunk: fault.and_then(|fault| Some(fault.shrunk.as_ref()?.as_ref().ok()?.text.as_str())),
    }
}

fn times(report: &Report, check: &Check, variant: usize) -> Option<JsonTimes> {
    let ranking = &report.rankings[check.ranking?];
    let row = ranking.row(variant)?;
    Some(JsonTimes {
        parse_ns: rounded(row.parse),
        solve_ns: rounded(row.solve),
        total_ns: rounded(row.total()),
        spread_ns: rounded(row.spread),
        allocations: row.heap.map(|heap| heap.allocations),
        peak_bytes: row.heap.map(|heap| heap.peak_bytes),
        rank: row.rank,
        settled: row.mark != Mark::Unsettled,
        timed_on: inputs_in_words(report, ranking),
        prints: row.prints,
        threads: row.threads,
        keeps_state: row.keeps_state,
        both_parts: report.variants[variant].description.gives_both_parts,
        change: ranking
            .changes
            .iter()
            .chain(ranking.steps.iter().flat_map(|step| &step.change))
            .find(|change| change.now == variant)
            .map(|change| change.order),
        gate: ranking.gate,
    })
}

/// Escapes the control characters that JSON lets through, which can only be within strings.
struct Inert<'a>(&'a mut dyn Write);

impl Write for Inert<'_> {
    /// serde_json never splits a character between two calls.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        let mut rest = &*text;
        while let Some((place, control)) =
            rest.char_indices().find(|(_, c)| ('\u{7f}'..='\u{9f}').contains(c))
        {
            write!(self.0, "{}\\u{:04x}", &rest[..place], u32::from(control))?;
            rest = &rest[place + control.len_utf8()..];
        }
        self.0.write_all(rest.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
