//! Checks in words: who agrees, and what decided.

use std::collections::BTreeSet;

use super::excerpt::shown_answer;
use super::table::Column::{Left, Right};
use super::table::Table;
use super::{BAD, DOUBTFUL, GOOD};
use crate::lab::{Attempt, Authority, Check, Outcome, Report, Verdict};
use crate::text::{counted, grouped, listed, shown};

/// The findings of one check go on in a new line past this many characters, so that one long fault
/// does not widen a whole table.
const WIDEST_RESULT: usize = 36;
/// More variants than this that stand out in one way are counted, and not named.
const MOST_NAMED: usize = 5;

pub(super) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Matches => "matches",
        Verdict::Agrees => "agrees",
        Verdict::Unconfirmed => "unconfirmed",
        Verdict::Excused => "excused",
        Verdict::NotWritten => "not written",
        Verdict::Declined => "declined",
        Verdict::Disputed => "disputed",
        Verdict::TimedOut => "timed out",
        Verdict::Failed => "failed",
        Verdict::Varies => "varies",
        Verdict::Wrong => "wrong",
    }
}

/// The best verdict of a check, or nothing if it has a fault.
fn standing(check: &Check) -> Option<Verdict> {
    let best = check.present().map(|attempt| attempt.verdict).min();
    Some(best.unwrap_or(Verdict::NotWritten)).filter(|_| !check.has_fault())
}

pub(super) fn table<'r>(report: &Report, checks: impl Iterator<Item = &'r Check>) -> Table<6> {
    let mut table = Table::new([
        Left("input"),
        Right("day"),
        Right("part"),
        Right("answer"),
        Left("result"),
        Left("decided by"),
    ]);
    let mut checks: Vec<&Check> = checks.collect();
    checks.sort_by_key(|check| check.day);
    for check in checks {
        let input = shown(&report.inputs[check.input].name);
        let answer = check.common_answer().map_or("-".to_owned(), shown_answer);
        let style = match standing(check) {
            Some(Verdict::Matches | Verdict::Agrees) => GOOD,
            Some(_) => DOUBTFUL,
            None => BAD,
        };
        let authority = match &check.right {
            Some((_, Authority::Known(file))) => shown(&**file),
            Some((_, Authority::Reference(_))) => "reference".to_owned(),
            Some((_, Authority::Majority)) => "majority".to_owned(),
            None => String::new(),
        };
        let result = wrapped(&findings(report, check));
        table.row(style, [&input, &check.day, &check.part.number(), &answer, &result, &authority]);
    }
    table
}

fn wrapped(findings: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for finding in findings {
        match lines.last_mut() {
            Some(line) if line.len() + finding.len() < WIDEST_RESULT => {
                *line += &format!("; {finding}")
            }
            _ => lines.push(finding.clone()),
        }
    }
    lines.join(";\n")
}

/// Whether the variants agree, whether they match the right answer, and which of them stand out.
pub(super) fn findings(report: &Report, check: &Check) -> Vec<String> {
    let shared_verdict =
        check.answered().next().map(|one| one.verdict).filter(|_| check.common_answer().is_some());
    let mut findings = match (check.answers().count(), shared_verdict) {
        (0, _) if standing(check) == Some(Verdict::Excused) => Vec::new(),
        (0, _) => vec!["no answer".to_owned()],
        (_, None) => vec!["DISAGREE".to_owned()],
        (1, Some(Verdict::Wrong)) => Vec::new(),
        (1, Some(verdict)) => vec![word(verdict).to_owned()],
        (count, Some(Verdict::Matches)) => {
            vec![format!("{count} agree"), "matches the known answer".to_owned()]
        }
        (count, Some(_)) => vec![format!("{count} agree")],
    };
    if shared_verdict == Some(Verdict::Wrong) {
        let whose = if check.known().is_some() { "known" } else { "reference's" };
        findings.push(format!("MISSES the {whose} answer"));
    }
    let verb = |attempt: &Attempt| match attempt.verdict {
        verdict if verdict.is_right() => None,
        _ if attempt.overflow.is_some() => Some("OVERFLOWS".to_owned()),
        Verdict::Disputed => None,
        Verdict::Wrong if shared_verdict.is_some() => None,
        Verdict::Failed if attempt.outcome == Outcome::Missed => {
            Some("MISSES the known answer".to_owned())
        }
        verdict if verdict.is_fault() => Some(word(verdict).to_uppercase()),
        verdict => Some(word(verdict).to_owned()),
    };
    let verbs: Vec<_> = check.present().filter_map(|it| Some((it.variant, verb(it)?))).collect();
    for (variant, verb) in &verbs {
        let finding = match verbs.iter().filter(|(_, other)| other == verb).count() {
            ..=MOST_NAMED => format!("{} {verb}", report.name(*variant)),
            count => format!("{verb}: {count} variants"),
        };
        if !findings.contains(&finding) {
            findings.push(finding);
        }
    }
    findings
}

/// The checks of one day as a sentence, if every variant is right and each answer is one line.
pub(super) fn sentence(report: &Report, checks: &[&Check]) -> Option<String> {
    let is_example = |check: &&Check| report.inputs[check.input].is_example;
    let is_fine = |check: &&Check| {
        let worst = if is_example(check) { Verdict::Excused } else { Verdict::Unconfirmed };
        check.present().all(|attempt| attempt.verdict <= worst)
    };
    checks.iter().all(is_fine).then_some(())?;
    let support = |check: &&Check| match &check.right {
        Some((_, Authority::Known(_))) => "known",
        _ if standing(check) == Some(Verdict::Unconfirmed) => "unconfirmed",
        Some((_, Authority::Reference(_))) => "as the reference",
        _ => "all agree",
    };
    let (mut examples, real): (Vec<&Check>, Vec<&Check>) =
        checks.iter().copied().partition(is_example);
    let is_unproved = |check: &&&Check| check.present().any(|it| it.verdict == Verdict::Excused);
    let unproved: Vec<usize> =
        examples.iter().filter(is_unproved).map(|check| check.input).collect();
    examples.retain(|check| !unproved.contains(&check.input));
    let count = |checks: &[&Check]| checks.chunk_by(|a, b| a.input == b.input).count();

    let mut sentence = if count(&real) == 1 {
        let answers =
            real.iter().map(|check| check.common_answer().filter(|it| !it.contains('\n')));
        let answers: Vec<String> = answers.map(|it| it.map(shown_answer)).collect::<Option<_>>()?;
        format!(
            "Answers to {}: {}",
            shown(&report.inputs[real[0].input].name),
            listed(answers, "and")
        )
    } else {
        format!("No fault on {}", counted(count(&real), "input"))
    };
    let mut supports: Vec<&str> = real.iter().map(support).collect();
    if count(&real) > 1 {
        supports.sort_unstable();
    }
    supports.dedup();
    if !supports.is_empty() {
        sentence += &format!(" ({})", supports.join("; "));
    }
    if !examples.is_empty() {
        sentence += &format!(", and right on {}", counted(count(&examples), "example"));
    }
    Some(sentence + ".")
}

/// Such as `2 inputs. Of 4 parts: 3 agree, 1 FAULTY.`
pub(super) fn tally(report: &Report) -> String {
    let words = [
        (Some(Verdict::Agrees), "agree"),
        (Some(Verdict::Matches), "match a known answer"),
        (Some(Verdict::Unconfirmed), "unconfirmed"),
        (Some(Verdict::Excused), "excused"),
        (Some(Verdict::NotWritten), "not written yet"),
        (Some(Verdict::Declined), "declined"),
        (None, "FAULTY"),
    ];
    let count = |(wanted, word)| {
        let count = report.checks.iter().filter(|check| standing(check) == wanted).count();
        (count > 0).then(|| format!("{} {word}", grouped(count as u128)))
    };
    let counts: Vec<String> = words.into_iter().filter_map(count).collect();

    let mut tally = counted(report.inputs.len(), "input");
    let refused: BTreeSet<usize> = report.refusals.iter().map(|refusal| refusal.input).collect();
    if !refused.is_empty() {
        tally += &format!(", {} REFUSED", refused.len());
    }
    if !counts.is_empty() {
        tally += &format!(". Of {}: {}", counted(report.checks.len(), "part"), counts.join(", "));
    }
    tally + "."
}
