//! Results as JSON, written row by row.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ptr;

use serde::{Serialize, Serializer};

use super::machine::Machine;
use crate::Answer;
use crate::cli::contests::Contest;
use crate::cli::faults::Fault;
use crate::cli::inputs::answers;
use crate::cli::trials::{Case, Refusal, Results};
use crate::lab::{Authority, Order, Outcome, Reply, Verdict};

/// What `solve` reports: the answers.
pub(in crate::cli) fn write_answers(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    Rows { results, faults: None, contests: HashMap::new() }.write(None, out)
}

/// What `check` reports: the verdicts too.
pub(in crate::cli) fn write_verdicts(
    results: &Results,
    faults: &[Fault],
    out: &mut dyn Write,
) -> io::Result<()> {
    Rows { results, faults: Some(faults), contests: HashMap::new() }.write(None, out)
}

/// What `compare` reports: the times too.
pub(in crate::cli) fn write_times(
    results: &Results,
    faults: &[Fault],
    contests: &[Contest],
    machine: &Machine,
    out: &mut dyn Write,
) -> io::Result<()> {
    let by_case = contests.iter().flat_map(|contest| {
        contest.cases.iter().map(move |&case| (ptr::from_ref(case).addr(), contest))
    });
    Rows { results, faults: Some(faults), contests: by_case.collect() }.write(Some(machine), out)
}

pub(in crate::cli) fn write(out: &mut dyn Write, document: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(Inert(out), document)?;
    writeln!(out)
}

#[derive(Serialize)]
struct Report<'a, R> {
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<&'a Machine>,
    simd: String,
    results: R,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    input: String,
    day: Option<u8>,
    part: Option<u8>,
    variant: Option<&'a str>,
    status: &'static str,
    answer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    judgement: Option<Judgement<'a>>,
    #[serde(flatten)]
    times: Option<Times>,
}

#[derive(Serialize)]
struct Judgement<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    known: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    known_file: Option<&'a str>,
    verdict: Option<Verdict>,
    decided_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shrunk: Option<&'a str>,
}

#[derive(Serialize)]
struct Times {
    parse_ns: f64,
    solve_ns: f64,
    total_ns: f64,
    spread_ns: f64,
    rank: usize,
    settled: bool,
    timed_on: String,
    prints: bool,
    threads: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<Order>,
}

/// One row for each input, part and variant, and one for each refusal.
struct Rows<'x> {
    results: &'x Results<'x>,
    /// Present if the rows have verdicts.
    faults: Option<&'x [Fault<'x, 'x>]>,
    /// The contest of each case, by the case's address.
    contests: HashMap<usize, &'x Contest<'x, 'x>>,
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (cases, mut refusals) = (&self.results.cases, self.results.refusals.iter().peekable());
        serializer.collect_seq((0..=cases.len()).flat_map(|position| {
            let refused =
                std::iter::from_fn(|| refusals.next_if(|refusal| refusal.position == position));
            let mut rows: Vec<Row> = refused.map(refusal_row).collect();
            if let Some(case) = cases.get(position) {
                rows.extend(case.trial.replies.iter().map(|reply| self.row(case, reply)));
            }
            rows
        }))
    }
}

fn refusal_row<'a>(Refusal { source, part, message, .. }: &Refusal) -> Row<'a> {
    let (day, part) = part.map(|(day, part)| (day, part.number())).unzip();
    Row {
        input: source.raw_name(),
        day,
        part,
        status: "error",
        message: Some(message.clone()),
        ..Row::default()
    }
}

impl<'x> Rows<'x> {
    fn write(self, machine: Option<&Machine>, out: &mut dyn Write) -> io::Result<()> {
        write(out, &Report { machine, simd: self.results.plan.level.to_string(), results: self })
    }

    fn row(&self, case: &'x Case, reply: &'x Reply) -> Row<'x> {
        let contest = self.contests.get(&ptr::from_ref(case).addr()).copied();
        let mut late_failures = contest.iter().flat_map(|contest| &contest.ranking.failures);
        let late_failure =
            late_failures.find(|(failed, _)| failed.is(reply.entrant)).map(|(_, outcome)| outcome);
        let (status, answer, message) = match late_failure.unwrap_or(&reply.outcome) {
            Outcome::Answered(text) if self.is_none(case, text) => {
                ("none", None, Some(text.clone()))
            }
            Outcome::Answered(text) => ("ok", Some(text.as_str()), None),
            Outcome::Declined(reason) => ("declined", None, Some(reason.clone())),
            Outcome::Failed(reason) => ("error", None, Some(reason.clone())),
            outcome @ Outcome::TimedOut(_) => ("timeout", None, Some(outcome.to_string())),
        };
        let mut judgement = self.faults.map(|faults| self.judgement(case, reply, faults));
        if let Some(judgement) = judgement.as_mut().filter(|_| late_failure.is_some()) {
            judgement.verdict = None;
        }
        Row {
            input: case.source.raw_name(),
            day: Some(case.day),
            part: Some(case.part.number()),
            variant: Some(&reply.entrant.name),
            status,
            answer,
            message,
            judgement,
            times: contest.and_then(|contest| self.times(contest, reply)),
        }
    }

    fn is_none(&self, case: &Case, answer: &str) -> bool {
        self.results.lineup.puzzle(case.day).is_some() && Answer::is_none(answer)
    }

    fn judgement(&self, case: &'x Case, reply: &Reply, faults: &'x [Fault]) -> Judgement<'x> {
        let (decided_by, known) = match case.trial.decision() {
            Some((answer, Authority::Known(file))) => {
                let answer = if self.is_none(case, answer) { answers::NONE } else { answer };
                (Some("known"), Some((answer, file.as_str())))
            }
            Some((_, Authority::Reference(_))) => (Some("reference"), None),
            Some((_, Authority::Majority)) => (Some("majority"), None),
            None => (None, None),
        };
        let (known, known_file) = known.unzip();
        let fault = faults
            .iter()
            .find(|fault| fault.entrant.is(reply.entrant) && ptr::addr_eq(fault.cases[0], case));
        let shrunk = fault.and_then(|fault| Some(fault.shrunk.as_ref()?.text.as_str()));
        Judgement { known, known_file, verdict: case.trial.verdict(reply), decided_by, shrunk }
    }

    fn times(&self, contest: &Contest, reply: &Reply) -> Option<Times> {
        let place = contest.ranking.place_of(reply.entrant)?;
        let twins = self.results.lineup.twins(contest.day, contest.part);
        let earlier = twins
            .iter()
            .find(|[now, _]| now.is(reply.entrant))
            .and_then(|[_, then]| contest.ranking.place_of(then));
        let [parse_ns, solve_ns, total_ns, spread_ns] =
            [place.parse, place.solve, place.total(), place.spread]
                .map(|ns| (ns * 100.0).round() / 100.0);
        Some(Times {
            parse_ns,
            solve_ns,
            total_ns,
            spread_ns,
            rank: place.rank,
            settled: contest.ranking.is_settled(place),
            timed_on: contest.label(),
            prints: contest.prints(reply.entrant),
            threads: place.uses_threads,
            change: earlier.map(|earlier| place.against(earlier)),
        })
    }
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
