//! Several revisions in the order of history: each one's time, and its change from the one before.

use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::changes::{self, figure, mark, obstacle};
use super::excerpt::shown_answer;
use super::table::Column::{Bar, Left, Right};
use super::table::{self, Table};
use super::units::{blocks, duration, multiple, rounded, spread};
use super::{DOUBTFUL, Format, verdicts};
use crate::Part;
use crate::lab::{Attempt, Change, Check, HistoryStep, Order, Ranking, Report, Role, Row, Verdict};
use crate::text::{cut, escaped, first_few, quoted_at_length};

const WORKING_TREE: &str = "working tree";
/// The most characters of a subject, and of another answer, that are shown.
const LONGEST_SUBJECT: usize = 36;
const LONGEST_ANSWER: usize = 20;
/// The blocks in the bar of the slowest step.
const LONGEST_BAR: f64 = 8.0;
/// A change that is not proved gets a warning if the times differ by more than this ratio.
const NOTABLE: f64 = 1.1;

pub(super) fn write(
    report: &Report,
    ranking: &Ranking,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut table = Table::new([
        Left(if ranking.part == Part::One { "part 1" } else { "part 2" }),
        Left("subject"),
        Left("variant"),
        Right("total"),
        Right("±"),
        Right("change"),
        Left(""),
        Bar,
    ]);
    let rows = || ranking.steps.iter().filter_map(|step| row(ranking, step));
    let slowest = rows().map(Row::total).fold(0.0, f64::max);
    let variant = |row: &Row| report.variants[row.variant].base_name.as_str();
    let has_names = rows().any(|row| variant(row) != "default");
    for step in &ranking.steps {
        let row = row(ranking, step);
        let cell = |text: &dyn Fn(&Row) -> String| row.map(text).unwrap_or_default();
        let (mut style, mark) = step.change.as_ref().map(|it| mark(it.order)).unwrap_or_default();
        let mut remarks = Vec::from_iter((!mark.is_empty()).then(|| mark.to_owned()));
        remarks.extend(row.filter(|row| row.keeps_state).map(|_| "keeps state".to_owned()));
        remarks.extend(trouble(report, ranking.day, ranking.part, step.revision));
        if row.is_none() {
            style = DOUBTFUL;
        }
        table.row(
            style,
            [
                &name(report, step.revision),
                &shown_subject(report, step.revision),
                &row.filter(|_| has_names).map_or("", variant),
                &cell(&|row| duration(row.total())),
                &cell(&spread),
                &step.change.as_ref().map(|it| multiple(it.ratio)).unwrap_or_default(),
                &remarks.join("; "),
                &cell(&|row| blocks(LONGEST_BAR * row.total() / slowest)),
            ],
        );
    }
    table.write(out, format)?;

    let mut sentences: Vec<_> =
        ranking.steps.iter().filter_map(|it| sentence(report, ranking, it)).collect();
    let overall = |change| changes::sentence(report, ranking, "In all, it", change);
    sentences.extend(ranking.fastest.iter().filter(|it| it.order != Order::Unsettled).map(overall));
    table::paragraph(out, format, &sentences)
}

/// Says how a step changed the time, if it is proved to have done so.
fn sentence(report: &Report, ranking: &Ranking, step: &HistoryStep) -> Option<(Style, String)> {
    let change =
        step.change.as_ref().filter(|it| matches!(it.order, Order::Faster | Order::Slower))?;
    let (style, word) = mark(change.order);
    let place = match step.revision.map(|revision| &report.against[revision]) {
        None => format!("in the {WORKING_TREE}"),
        Some(at) if at.subject.is_empty() => format!("at {}", at.name),
        Some(at) => format!("at {} ({})", at.name, quoted_at_length(&at.subject, LONGEST_SUBJECT)),
    };
    // A revision that has no time may be the true cause.
    let skipped =
        report.variants[change.other].side_index + 1..step.revision.unwrap_or(report.against.len());
    let doubt = match first_few(report.against[skipped].iter().map(|it| &it.name), "or") {
        names if names.is_empty() => String::new(),
        names => format!(", or before it at {names}, which could not be timed"),
    };
    let [then, now] = [change.other, change.now].map(|it| ranking.row(it).map(Row::total));
    let (then, now) = (duration(then?), duration(now?));
    let figure = figure(change.ratio);
    Some((style, format!("It got {word} {place}{doubt}: {figure}, from {then} to {now}.")))
}

/// For `check`: the revisions that do not give the right answers.
pub(super) fn table_of_troubles(report: &Report) -> Table<5> {
    let mut table = Table::new([
        Left("revision"),
        Left("subject"),
        Right("day"),
        Right("part"),
        Left("trouble"),
    ]);
    for (revision, against) in report.against.iter().enumerate().filter(|_| report.is_history()) {
        let subject = shown_subject(report, Some(revision));
        if let Some(trouble) = &against.trouble {
            table.row(DOUBTFUL, [&against.name, &subject, &"", &"", trouble]);
            continue;
        }
        for (day, part) in report.parts() {
            if let Some(trouble) = trouble(report, day, part, Some(revision)) {
                table.row(DOUBTFUL, [&against.name, &subject, &day, &part.number(), &trouble]);
            }
        }
    }
    table
}

/// Says in a few words what is wrong with a part at a revision. Without a revision, it speaks of
/// the working tree.
pub(super) fn trouble(
    report: &Report,
    day: u8,
    part: Part,
    revision: Option<usize>,
) -> Option<String> {
    let is_own = |variant: usize| report.variants[variant].is_of(revision);
    if !report.chosen(day, part).into_iter().any(is_own) {
        let trouble = revision.and_then(|revision| report.against[revision].trouble.clone());
        return Some(trouble.unwrap_or("lacks this part".to_owned()));
    }
    let checks = report.checks.iter().filter(|check| (check.day, check.part) == (day, part));
    let attempts = checks.flat_map(|check| &check.attempts).filter(|it| is_own(it.variant));
    let amiss = attempts.filter(|it| it.verdict >= Verdict::NotWritten);
    let Attempt { outcome, verdict, .. } = amiss.max_by_key(|attempt| attempt.verdict)?;
    let Some(answer) = outcome.answer() else { return Some(verdicts::word(*verdict).to_owned()) };
    let answer = cut(&shown_answer(answer).replace('\n', " "), LONGEST_ANSWER);
    Some(format!(
        "{} answer: {answer}",
        if *verdict == Verdict::Wrong { "wrong" } else { "another" }
    ))
}

/// Where revisions differ from the working tree and nothing decides, and the steps that seem large
/// but are not proved.
pub(super) fn doubts(report: &Report) -> Vec<String> {
    let dispute = |check: &Check| {
        let mut revisions: Vec<usize> = (check.attempts.iter())
            .filter(|attempt| attempt.verdict == Verdict::Disputed)
            .filter_map(|it| if let Role::Past(revision) = it.role { Some(revision) } else { None })
            .collect();
        revisions.sort_unstable();
        revisions.dedup();
        let names = first_few(revisions.iter().map(|&it| &report.against[it].name), "and");
        (!revisions.is_empty()).then(|| {
            format!(
                "{}: the answer differs at {names}, and only a known answer can say which is right",
                report.title(check)
            )
        })
    };
    let unproved = |ranking: &Ranking| {
        let is_notable =
            |it: &&Change| it.order == Order::Unsettled && it.ratio.max(1.0 / it.ratio) > NOTABLE;
        let notable = |step: &HistoryStep| {
            Some((step.revision, step.change.as_ref().filter(is_notable)?.obstacle))
        };
        let steps: Vec<_> = ranking.steps.iter().filter_map(notable).collect();
        let names = first_few(steps.iter().map(|&(revision, _)| name(report, revision)), "or");
        let Ranking { day, part, .. } = ranking;
        let why = obstacle(steps.first()?.1);
        Some(format!("day {day} {part}: cannot tell whether the time changed at {names}; {why}"))
    };
    let first_dispute = report.checks.iter().find_map(dispute);
    first_dispute.into_iter().chain(report.rankings.iter().filter_map(unproved)).collect()
}

pub(super) fn revisions(report: &Report) -> Value {
    let all = report.against.iter();
    all.map(|it| json!({ "name": it.name, "subject": it.subject, "trouble": it.trouble })).collect()
}

pub(super) fn document(report: &Report) -> Value {
    let of_ranking = |ranking: &Ranking| {
        let step = |step: &HistoryStep| {
            let against = step.revision.map(|revision| &report.against[revision]);
            json!({
                "revision": against.map(|it| &it.name),
                "subject": against.map(|it| &it.subject),
                "variant": step.variant.map(|variant| report.name(variant)),
                "total_ns": row(ranking, step).map(|row| rounded(row.total())),
                "ratio": step.change.as_ref().map(|change| change.ratio),
                "change": step.change.as_ref().map(|change| change.order),
                "trouble": trouble(report, ranking.day, ranking.part, step.revision),
            })
        };
        json!({
            "day": ranking.day,
            "part": ranking.part.number(),
            "timed_on": super::inputs_in_words(report, ranking),
            "steps": Vec::from_iter(ranking.steps.iter().map(step)),
        })
    };
    report.rankings.iter().map(of_ranking).collect()
}

pub(super) fn row<'r>(ranking: &'r Ranking, step: &HistoryStep) -> Option<&'r Row> {
    ranking.row(step.variant?)
}

pub(super) fn name(report: &Report, revision: Option<usize>) -> &str {
    revision.map_or(WORKING_TREE, |revision| &report.against[revision].name)
}

pub(super) fn shown_subject(report: &Report, revision: Option<usize>) -> String {
    let subject = revision.map_or("", |revision| &report.against[revision].subject);
    escaped(&cut(subject, LONGEST_SUBJECT))
}
