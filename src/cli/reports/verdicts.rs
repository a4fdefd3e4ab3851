//! Trials in words: who agrees, and what decided.

use super::table::Column::{Left, Right};
use super::table::Table;
use crate::cli::console::{BAD, DOUBTFUL, GOOD, counted, shown};
use crate::cli::trials::{Case, Results};
use crate::lab::{Authority, Outcome, Trial, Verdict, is_same};
use crate::text::{escaped, grouped};

/// The most lines of an answer or an input that a report shows, and the most characters of each.
const LINES_SHOWN: usize = 12;
const CHARACTERS_SHOWN: usize = 160;

/// How a trial went, on the whole. Each has just one of these, so that their counts add up.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Agree,
    Matches,
    Unconfirmed,
    Declined,
    Faulty,
}

fn state(trial: &Trial) -> State {
    let has = |verdict| trial.replies.iter().any(|reply| trial.verdict(reply) == Some(verdict));
    let by_verdict = [
        (Verdict::Matches, State::Matches),
        (Verdict::Agrees, State::Agree),
        (Verdict::Unconfirmed, State::Unconfirmed),
    ];
    let sound = by_verdict.into_iter().find(|&(verdict, _)| has(verdict));
    if trial.has_fault() {
        State::Faulty
    } else {
        sound.map_or(State::Declined, |(_, state)| state)
    }
}

pub(in crate::cli) fn table<'r, 'a: 'r>(cases: impl Iterator<Item = &'r Case<'a>>) -> Table<6> {
    let mut table = Table::new([
        Left("input"),
        Right("day"),
        Right("part"),
        Right("answer"),
        Left("result"),
        Left("decided by"),
    ]);
    for Case { source, day, part, trial, .. } in cases {
        let answer = trial.common_answer().map_or("-".to_owned(), shown_answer);
        let style = match state(trial) {
            State::Agree | State::Matches => GOOD,
            State::Unconfirmed | State::Declined => DOUBTFUL,
            State::Faulty => BAD,
        };
        let authority = match trial.decision() {
            Some((_, Authority::Known(file))) => shown(file),
            Some((_, Authority::Reference(_))) => "reference".to_owned(),
            Some((_, Authority::Majority)) => "majority".to_owned(),
            None => "-".to_owned(),
        };
        table.row(
            style,
            [&source.name(), day, &part.number(), &answer, &describe(trial), &authority],
        );
    }
    table
}

/// Says whether the variants agree and, apart from that, whether they match the right answer.
pub(super) fn describe(trial: &Trial) -> String {
    let mut findings = vec![match (trial.answers().count(), trial.common_answer()) {
        (0, _) => "no answer".to_owned(),
        (1, _) if state(trial) == State::Agree => "agrees".to_owned(),
        (1, _) => "1 answer only".to_owned(),
        (count, Some(_)) => format!("{count} agree"),
        (_, None) => "DISAGREE".to_owned(),
    }];
    if let Some(((right, authority), answer)) = trial.right.as_ref().zip(trial.common_answer()) {
        match (authority, is_same(right, answer)) {
            (Authority::Known(_), true) => findings.push("matches the known answer".to_owned()),
            (Authority::Known(_), false) => findings.push("MISSES the known answer".to_owned()),
            (_, false) => findings.push("MISSES the reference's answer".to_owned()),
            (_, true) => {}
        }
    }
    for reply in &trial.replies {
        let verb = match reply.outcome {
            Outcome::Declined(_) => "declined",
            Outcome::Failed(_) => "FAILED",
            Outcome::TimedOut(_) => "TIMED OUT",
            Outcome::Answered(_)
                if trial.common_answer().is_none()
                    && trial.verdict(reply) == Some(Verdict::Wrong) =>
            {
                "WRONG"
            }
            Outcome::Answered(_) => continue,
        };
        findings.push(format!("{} {verb}", reply.entrant.name));
    }
    findings.join("; ")
}

/// Such as `2 inputs. Of 4 parts: 3 agree, 1 FAULTY.`
pub(in crate::cli) fn summary(results: &Results) -> String {
    let words = [
        (State::Agree, "agree"),
        (State::Matches, "match a known answer"),
        (State::Unconfirmed, "unconfirmed"),
        (State::Declined, "declined"),
        (State::Faulty, "FAULTY"),
    ];
    let tally = |(wanted, word)| {
        let count = results.cases.iter().filter(|case| state(&case.trial) == wanted).count();
        (count > 0).then(|| format!("{} {word}", grouped(count as u128)))
    };
    let tallies: Vec<String> = words.into_iter().filter_map(tally).collect();

    let mut summary = counted(results.inputs, "input");
    if let refused @ 1.. =
        results.refusals.chunk_by(|a, b| std::ptr::eq(a.source, b.source)).count()
    {
        summary += &format!(", {refused} REFUSED");
    }
    if !tallies.is_empty() {
        summary +=
            &format!(". Of {}: {}", counted(results.cases.len(), "part"), tallies.join(", "));
    }
    summary + "."
}

/// An answer made fit to print. It keeps its lines, since some puzzles draw their answer.
pub(in crate::cli) fn shown_answer(answer: &str) -> String {
    shown_lines(answer).join("\n")
}

/// The first lines of a text, escaped and cut, and how many are left out.
pub(super) fn shown_lines(text: &str) -> Vec<String> {
    let all = text.trim_matches(['\n', '\r']).lines();
    let cut = |line: &str| match line.char_indices().nth(CHARACTERS_SHOWN) {
        Some((end, _)) => escaped(&line[..end]) + "...",
        None => escaped(line),
    };
    let mut lines: Vec<String> = all.clone().take(LINES_SHOWN).map(cut).collect();
    if let more @ 1.. = all.skip(LINES_SHOWN).count() {
        lines.push(format!("... and {}, which --format json shows", counted(more, "more line")));
    }
    lines
}
