//! Rankings as tables, and in words.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;

use super::table::Column::{Bar, Left, Right};
use super::table::{self, Table};
use super::units::{blocks, duration, multiple, size, spread};
use super::{
    BAD, DOUBTFUL, Format, GOOD, answers, changes, day_title, faults, gate, history,
    inputs_in_words, machine, verdicts,
};
use crate::Part;
use crate::lab::{Change, Check, Mark, Order, Ranking, Report, Row, Side, Verdict};
use crate::progress::Remark;
use crate::text::{days_in_words, first_few, grouped};

const DAYS_OF_A_LONG_REPORT: usize = 5;

/// Writes each day's answers, faults and rankings. Among several days, those that did not change
/// share one line.
pub(super) fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let days: BTreeSet<u8> = report.checks.iter().map(|check| check.day).collect();
    let unchanged = Vec::from_iter(days.iter().filter(|&&it| is_unchanged(report, it)));
    for &day in days.iter().filter(|day| !unchanged.contains(day)) {
        table::heading(out, format, &day_title(report, day))?;
        let checks: Vec<&Check> = report.checks.iter().filter(|check| check.day == day).collect();
        match verdicts::sentence(report, &checks) {
            Some(sentence) => table::paragraph(out, format, &[(Style::new(), sentence)])?,
            None => verdicts::table(report, checks.into_iter()).write(out, format)?,
        }
        answers::write_outputs(report, Some(day), format, out)?;
        faults::write(report, Some(day), format, out)?;

        for ranking in report.rankings.iter().filter(|ranking| ranking.day == day) {
            write_one(report, ranking, format, out)?;
        }
    }
    if let Some(oldest) = report.against.first().filter(|_| !unchanged.is_empty()) {
        let days = days_in_words(unchanged.iter().copied()).replacen('d', "D", 1);
        let sentence = format!("{days} stayed the same since {}.", oldest.name);
        table::paragraph(out, format, &[(Style::new(), sentence)])?;
    }
    table::paragraph(out, format, &gate::verdict(report))?;
    let is_shown = |it: &&Ranking| !it.rows.is_empty() && !unchanged.contains(&&it.day);
    let shown = Vec::from_iter(report.rankings.iter().filter(is_shown));
    if !shown.is_empty() {
        table::line(out, format, Style::new(), &key(report, &shown, format))?;
        table::line(out, format, Style::new(), &machine(report))?;
    }
    if days.len() - unchanged.len() >= DAYS_OF_A_LONG_REPORT {
        table::line(out, format, Style::new(), "For one row a day and a total, add --summary.")?;
    }
    Ok(())
}

/// Whether there is nothing to tell of one day among several. That takes revisions, no fault, and
/// the same variants in all of them, each proved to take the same time as before.
fn is_unchanged(report: &Report, day: u8) -> bool {
    let is_same = |change: &Change| change.order == Order::Same;
    let stayed = |ranking: &Ranking| {
        let changes = ranking.steps.iter().skip(1).map(|step| step.change.as_ref());
        let mut changes = changes.chain(ranking.changes.iter().map(Some));
        let has_twins = report.is_history() || ranking.rows.len() == 2 * ranking.changes.len();
        has_twins
            && ranking.unranked.is_empty()
            && ranking.fastest.as_ref().is_some_and(is_same)
            && changes.all(|change| change.is_some_and(is_same))
    };
    let is_fine = |check: &Check| check.present().all(|it| it.verdict <= Verdict::Unconfirmed);
    let is_timed = |ranking: &&Ranking| ranking.day == day && !ranking.rows.is_empty();
    let rankings = Vec::from_iter(report.rankings.iter().filter(is_timed));
    report.against.iter().all(|against| against.is_revision)
        && report.checks.iter().any(|check| check.day != day)
        && report.checks.iter().filter(|check| check.day == day).all(is_fine)
        && !rankings.is_empty()
        && rankings.into_iter().all(stayed)
}

/// Explains those marks that the tables of these rankings have.
fn key(report: &Report, shown: &[&Ranking], format: Format) -> String {
    let mut key = "Times are for one input.".to_owned();
    let rankings = || shown.iter();
    if report.is_history() {
        let mut changes = rankings().flat_map(|it| &it.steps).flat_map(|step| &step.change);
        key += " A change is from the last time above it";
        let is_open = changes.any(|change| change.order == Order::Unsettled);
        return key + if is_open { "; ? marks one that is not proved." } else { "." };
    }
    if rankings().flat_map(|ranking| &ranking.rows).any(|row| row.mark == Mark::Tied) {
        key += " = marks a tie.";
    }
    if rankings().any(|ranking| ranking_table(report, ranking).shows_bars(format)) {
        key += " The bars are on a log scale.";
    }
    key
}

pub(super) fn write_one(
    report: &Report,
    ranking: &Ranking,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    if has_other_sizes(report, ranking) || ranking.timed.len() < ranking.inputs {
        let inputs = inputs_in_words(report, ranking);
        table::line(out, format, Style::new(), &format!("Timed on {inputs}:"))?;
    }
    if report.is_history() {
        return history::write(report, ranking, format, out);
    }
    if !ranking.rows.is_empty() {
        ranking_table(report, ranking).write(out, format)?;
    }
    table::paragraph(out, format, &changes::sentences(report, ranking))
}

fn has_other_sizes(report: &Report, ranking: &Ranking) -> bool {
    report.rankings.iter().filter(|one| (one.day, one.part) == (ranking.day, ranking.part)).count()
        > 1
}

/// Writes the times of one day in a single table, so that they fit on the screen of `watch`. The
/// variants of a revision get no rows, and only say how those of the working tree have changed.
pub(super) fn write_brief(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let rankings = &report.rankings;
    let is_plain = |it: &Ranking| it.day == rankings[0].day && !has_other_sizes(report, it);
    let has_folder = report.against.iter().any(|against| !against.is_revision);
    if report.is_history() || has_folder || !rankings.iter().all(is_plain) {
        return rankings.iter().try_for_each(|ranking| {
            table::heading(out, format, &day_title(report, ranking.day))?;
            write_one(report, ranking, format, out)
        });
    }
    let mut table = Table::new([
        Right("part"),
        Left("variant"),
        Right("time"),
        Right("±"),
        Right("heap"),
        Right("ratio"),
        Left("change"),
    ]);
    for ranking in rankings {
        let is_current = |row: &&Row| report.variants[row.variant].side != Side::Other;
        let rows = Vec::from_iter(ranking.rows.iter().filter(is_current));
        for row in &rows {
            let change = ranking.changes.iter().find(|change| change.now == row.variant);
            let (style, change) = change.map(|it| changes::phrase(report, it)).unwrap_or_default();
            let peak = row.heap.map(|heap| size(heap.peak_bytes)).unwrap_or_default();
            let mut ratio = String::new();
            if rows.len() > 1 {
                let is_open = row.obstacle.is_some() && row.variant != rows[0].variant;
                ratio = multiple(row.total() / rows[0].total()) + if is_open { "?" } else { "" };
            }
            let (part, name) = (ranking.part.number(), report.name(row.variant));
            table.row(
                style,
                [&part, &name, &duration(row.total()), &spread(row), &peak, &ratio, &change],
            );
        }
    }
    table.write(out, format)
}

/// Such as `1. v3`, `2= v1` in a tie, or `2? v1` where the order is not settled.
pub(super) fn ranked_name(report: &Report, row: &Row) -> String {
    let mark = match row.mark {
        Mark::Ordered => '.',
        Mark::Tied => '=',
        Mark::Unsettled => '?',
    };
    format!("{}{mark} {}", row.rank, report.name(row.variant))
}

fn ranking_table(report: &Report, ranking: &Ranking) -> Table<11> {
    let mut table = Table::new([
        Left(if ranking.part == Part::One { "part 1" } else { "part 2" }),
        Left("method"),
        Right("parse"),
        Right("solve"),
        Right("total"),
        Right("±"),
        Right("allocs"),
        Right("heap"),
        Right("ratio"),
        Bar,
        Left(""),
    ]);
    let rows = &ranking.rows;
    let only_if = |is_shown: bool, text: String| if is_shown { text } else { String::new() };
    for row in rows {
        let name = ranked_name(report, row);
        let method = ranking.method(row.variant);
        let [parse, solve] =
            [row.parse, row.solve].map(|time| only_if(row.parse > 0.0, duration(time)));
        let spread = spread(row);
        let count = row.heap.map(|heap| grouped(heap.allocations.into())).unwrap_or_default();
        let peak = row.heap.map(|heap| size(heap.peak_bytes)).unwrap_or_default();
        let ratio = row.total() / rows[0].total();
        let [ratio, bar] = [multiple(ratio), bar(ratio)].map(|text| only_if(rows.len() > 1, text));
        let state = if row.keeps_state { "keeps state" } else { "" };
        let style = if row.rank == 1 { GOOD } else { Style::new() };
        let total = duration(row.total());
        table.row(
            style,
            [&name, &method, &parse, &solve, &total, &spread, &count, &peak, &ratio, &bar, &state],
        );
    }
    for &(variant, verdict) in &ranking.unranked {
        let name = format!("-  {}", report.name(variant));
        let method = ranking.method(variant);
        let style = if verdict.is_fault() { BAD } else { DOUBTFUL };
        let word = verdicts::word(verdict);
        table.row(style, [&name, &method, &"", &"", &word, &"", &"", &"", &"", &"", &""]);
    }
    table
}

/// A sliver for the fastest, and half a block for each factor of ten.
fn bar(ratio: f64) -> String {
    const SLIVER: f64 = 0.125;
    const LONGEST: f64 = 3.0;
    blocks((SLIVER + ratio.log10() / 2.0).min(LONGEST))
}

/// The notes and warnings that say how far the times can be trusted.
pub(super) fn remarks(report: &Report, format: Format) -> Vec<(Remark, String)> {
    let mut remarks = Vec::new();
    if report.machine.as_ref().is_some_and(|machine| machine.debug) {
        let warning = "this is a debug build, so its times mean little; build with --release";
        remarks.push((Remark::Warning, warning.to_owned()));
    }
    for ranking in &report.rankings {
        for note in habits(report, ranking).map(|note| (Remark::Note, note)) {
            if !remarks.contains(&note) {
                remarks.push(note);
            }
        }
        if report.summary.is_none() && !report.is_history() && !is_unchanged(report, ranking.day) {
            remarks.extend(doubt(report, ranking, format).map(|doubt| (Remark::Warning, doubt)));
        }
    }
    remarks
}

/// A note for each habit of a variant that affects its time. A summary gets only the note on
/// variants that keep state.
fn habits(report: &Report, ranking: &Ranking) -> impl Iterator<Item = String> {
    type Habit = (fn(&Row) -> bool, [&'static str; 2], &'static str);
    let habits: [Habit; 3] = [
        (|row| row.prints, ["prints;", "print;"], "the output is dropped, but its time counts"),
        (
            |row| row.threads,
            ["uses threads, so its", "use threads, so their"],
            "part is timed by the clock on the wall",
        ),
        (
            |row| row.keeps_state,
            ["keeps state between calls, so it is", "keep state between calls, so they are"],
            "timed on first calls only",
        ),
    ];
    let left_out = if report.summary.is_some() { habits.len() - 1 } else { 0 };
    habits.into_iter().skip(left_out).filter_map(|(has_it, [one, many], effect)| {
        let rows = ranking.rows.iter().filter(|row| has_it(row));
        let names: Vec<&str> = rows.map(|row| report.name(row.variant)).collect();
        let verb = if names.len() == 1 { one } else { many };
        let Ranking { day, part, .. } = ranking;
        let has_any = !names.is_empty();
        has_any.then(|| format!("day {day} {part}: {} {verb} {effect}", first_few(names, "and")))
    })
}

/// Says which rows cannot be told apart, and why. It leaves out a pair of rows if the sentence on
/// their change says so already.
fn doubt(report: &Report, ranking: &Ranking, format: Format) -> Option<String> {
    let is_said = |two: &[Row]| {
        let mut changes = ranking.changes.iter().chain(&ranking.fastest);
        changes::are_shown(report, format)
            && changes.any(|change| {
                change.order == Order::Unsettled
                    && two.iter().all(|row| [change.now, change.other].contains(&row.variant))
            })
    };
    let doubted = ranking.rows.windows(2).filter(|two| two[1].obstacle.is_some() && !is_said(two));
    let why = changes::obstacle(doubted.clone().next()?[1].obstacle?);
    let name = |row: &Row| report.name(row.variant);
    let pairs = doubted.map(|two| format!("{} from {}", name(&two[0]), name(&two[1])));
    let mut place = format!("day {} {}", ranking.day, ranking.part);
    if has_other_sizes(report, ranking) {
        place += &format!(", {}", inputs_in_words(report, ranking));
    }
    Some(format!("{place}: cannot tell {} (marked ?); {why}", first_few(pairs, "or")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::Timing;
    use crate::lab::tests::{Fake, FakeMachine, answered, answering, fake, input_of};

    type Writer = fn(&Report, Format, &mut dyn Write) -> io::Result<()>;

    fn written(writer: Writer, fakes: &[Fake], days: u8) -> String {
        let inputs = (1..=days).map(input_of).collect();
        let report = FakeMachine::quiet(fakes).run(inputs, Some(Timing::default()));
        let mut out = anstream::StripStream::new(Vec::new());
        writer(&report, Format::Table, &mut out).unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    }

    #[test]
    fn only_days_that_did_not_change_are_folded() {
        let mut fakes = vec![fake("v", 2e6).of(3, Part::One), fake("new", 9e6).of(4, Part::One)];
        fakes.push(answering("v", |_, _| answered(8)).of(5, Part::One));
        fakes.extend([1, 2, 4].map(|day| fake("v", 1e6).of(day, Part::One)));
        fakes.extend([1, 2, 3, 4, 5].map(|day| fake("v@HEAD", 1e6).of(day, Part::One)));
        let text = written(write, &fakes, 5);
        assert!(text.contains("Days 1 and 2 stayed the same since HEAD.\n"), "{text}");
        let titles = Vec::from_iter(text.lines().filter(|line| line.starts_with("Day ")));
        assert_eq!(titles, ["Day 3", "Day 4", "Day 5"]);
        assert!(written(write, &fakes, 1).contains("v@HEAD"));
    }

    #[test]
    fn long_names_fit_and_a_tiny_spread_is_not_zero() {
        let name = "with_a_name_that_tells_the_whole_story_of_how_it_works";
        let text = written(write, &[fake(name, 1e3), fake("v", 1e8)], 1);
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        assert!(text.contains(name) && text.contains("<1%") && !text.contains(" 0%"), "{text}");
    }

    #[test]
    fn the_brief_table_has_one_row_for_each_variant_of_the_working_tree() {
        let fakes = [fake("new", 1e6), fake("v", 2e6), fake("v@HEAD", 6e6)];
        let text = written(write_brief, &fakes, 1);
        let rows = Vec::from_iter(text.trim_end().lines().skip(1));
        assert!(rows.len() == 2 && rows[1].ends_with("× faster than HEAD"), "{text}");
    }
}
