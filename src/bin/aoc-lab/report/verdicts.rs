//! Checks in words: who agrees, and what decided.

use std::collections::BTreeSet;

use super::excerpt::{shown_answer, shown_line};
use super::table::Column::{Left, Right};
use super::table::Table;
use super::{BAD, DOUBTFUL, GOOD};
use crate::lab::{Attempt, Authority, Check, Outcome, Purpose, Report, Verdict};
use crate::text::{counted, grouped, listed, shown};
use crate::worker::Audit;

/// More variants than this that stand out in one way are counted, and not named.
const MOST_NAMED: usize = 5;

pub(super) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Matches => "matches",
        Verdict::Agrees => "agrees",
        Verdict::Unconfirmed => "unconfirmed",
        Verdict::Unjudged => "not judged",
        Verdict::InDoubt => "in doubt",
        Verdict::NotWritten => "not written",
        Verdict::Declined => "declined",
        Verdict::Disputed => "disputed",
        Verdict::TimedOut => "timed out",
        Verdict::Failed => "failed",
        Verdict::Varies => "varies",
        Verdict::Wrong => "wrong",
    }
}

/// The verdict that stands for a whole check. That is its worst fault, if it has one, and otherwise
/// the best verdict of a variant that is not a revision's.
fn standing(check: &Check) -> Verdict {
    let faults = check.present().map(|it| it.verdict).filter(|verdict| verdict.is_fault());
    let others = check.present().filter(|it| it.revision().is_none()).map(|it| it.verdict);
    faults.max().or(others.min()).unwrap_or(Verdict::NotWritten)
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
    checks.sort_by_key(|check| (check.day, !report.inputs[check.input].is_example));
    // The screen of `watch` names its one day in the title, and needs the room for the answers.
    let is_brief = report.purpose == Purpose::Glance && report.puzzles.len() == 1;
    for check in checks {
        let day = if is_brief { String::new() } else { check.day.to_string() };
        let input = shown(&report.inputs[check.input].name);
        let answer = check.common_answer().map_or("-".to_owned(), shown_answer);
        let style = match standing(check) {
            Verdict::Matches | Verdict::Agrees => GOOD,
            verdict if verdict.is_fault() => BAD,
            _ => DOUBTFUL,
        };
        let authority = match &check.right {
            Some((_, Authority::Known(_) | Authority::Majority)) if is_brief => String::new(),
            Some((_, Authority::Known(file))) => shown(&**file),
            Some((_, Authority::Reference(_))) => "reference".to_owned(),
            Some((_, Authority::Majority)) => "majority".to_owned(),
            None => String::new(),
        };
        let result = findings(report, check).join("; ");
        table.row(style, [&input, &day, &check.part.number(), &answer, &result, &authority]);
    }
    table
}

/// Whether the variants agree, whether they match the right answer, and which of them stand out.
pub(super) fn findings(report: &Report, check: &Check) -> Vec<String> {
    let shared_verdict = check
        .common_answer()
        .and(check.answered().min_by_key(|it| (it.revision(), it.verdict)))
        .map(|it| it.verdict);
    let mut findings = overview(report, check, shared_verdict);
    let verb = |attempt: &Attempt| match (attempt.verdict, attempt.flaw()) {
        (Verdict::Matches | Verdict::Agrees, _) => None,
        (_, Some(Audit::Overflow(_))) => Some("OVERFLOWS".to_owned()),
        (_, Some(_)) => Some("fails an ASSERTION".to_owned()),
        (Verdict::Unjudged, _) => unjudged(check, attempt),
        (Verdict::Unconfirmed | Verdict::Disputed, _) => None,
        (Verdict::Wrong, _) if shared_verdict.is_some() => None,
        (Verdict::Failed, _) if attempt.outcome == Outcome::Missed => {
            Some("MISSES the known answer".to_owned())
        }
        (verdict, _) if verdict.is_fault() => Some(word(verdict).to_uppercase()),
        (verdict, _) => Some(word(verdict).to_owned()),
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

/// What holds for the answers together. `shared_verdict` is the best verdict, if they are equal.
fn overview(report: &Report, check: &Check, shared_verdict: Option<Verdict>) -> Vec<String> {
    if let Some(revision) = check.changed_since() {
        let own = || check.answered().filter(|it| it.is_own()).map(|it| it.outcome.answer());
        let disagrees = own().any(|answer| Some(answer) != own().next());
        let change = format!("the answer changed since {}", report.against[revision].name);
        return disagrees.then(|| "DISAGREE".to_owned()).into_iter().chain([change]).collect();
    }
    let is_printed = |attempt: &Attempt| matches!(attempt.outcome, Outcome::Printed(_));
    let agreement = |count| format!("{count} agree");
    match (check.answers().count(), shared_verdict) {
        _ if standing(check) == Verdict::Unjudged => vec![word(Verdict::Unjudged).to_owned()],
        (0, _) if check.present().any(is_printed) => vec!["no answer picked out".to_owned()],
        (0, _) => vec!["no answer".to_owned()],
        (_, None) => vec!["DISAGREE".to_owned()],
        (count, Some(Verdict::Wrong)) => {
            let whose = if check.known().is_some() { "known" } else { "reference's" };
            let miss = format!("MISSES the {whose} answer");
            (count > 1).then(|| agreement(count)).into_iter().chain([miss]).collect()
        }
        (count @ 2.., Some(Verdict::Matches)) => {
            vec![agreement(count), "matches the known answer".to_owned()]
        }
        (count @ 2.., Some(Verdict::Agrees)) => vec![agreement(count)],
        (_, Some(verdict)) => vec![word(verdict).to_owned()],
    }
}

/// What a variant did with an example that is not judged, unless the table's answer shows it.
fn unjudged(check: &Check, attempt: &Attempt) -> Option<String> {
    match &attempt.outcome {
        Outcome::Answered(_) if check.common_answer().is_some() => None,
        Outcome::Answered(answer) => Some(format!("gives {}", shown_answer(answer))),
        Outcome::Printed(_) => None,
        other => Some(shown_line(&other.to_string())),
    }
}

/// The checks of one day as a sentence, if every variant is right and each answer is one line.
pub(super) fn sentence(report: &Report, checks: &[&Check]) -> Option<String> {
    let is_example = |check: &&Check| report.inputs[check.input].is_example;
    let is_fine = |check: &&Check| check.present().all(|attempt| attempt.verdict.is_right());
    checks.iter().all(is_fine).then_some(())?;
    let support = |check: &&Check| match &check.right {
        Some((_, Authority::Known(_))) => "known",
        _ if standing(check) == Verdict::Unconfirmed => "unconfirmed",
        Some((_, Authority::Reference(_))) => "as the reference",
        _ => "all agree",
    };
    let (examples, real): (Vec<&Check>, Vec<&Check>) = checks.iter().copied().partition(is_example);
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
        (Verdict::Agrees, "agree"),
        (Verdict::Matches, "match a known answer"),
        (Verdict::Unconfirmed, "unconfirmed"),
        (Verdict::InDoubt, "in doubt"),
        (Verdict::Unjudged, "not judged"),
        (Verdict::NotWritten, "not written yet"),
        (Verdict::Declined, "declined"),
        (Verdict::Disputed, "DISPUTED"),
        (Verdict::TimedOut, "FAULTY"),
    ];
    // A timeout and all that is worse are counted together.
    let kind = |check| standing(check).min(Verdict::TimedOut);
    let count = |(wanted, word)| {
        let count = report.checks.iter().filter(|check| kind(check) == wanted).count();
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
