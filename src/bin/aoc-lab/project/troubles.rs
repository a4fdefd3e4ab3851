//! Saying why a project, or a part of it, cannot be run.

use super::Roster;
use super::layout::Project;
use crate::description::PassedOver;
use crate::text::{counted, days_in_words, first_few, shown};

/// The most functions that a message names among those that are passed over.
const PASSED_OVER_NAMED: usize = 5;
const WHAT_FITS: &str =
    "A `main` that prints its answers would run, and so would a function like this. Either must be in \
a file or package whose path names its day, such as src/bin/day01.rs:

    fn part1(input: &str) -> usize {
        input.lines().count()
    }";

/// What could not be done with a project, such as `build day 3`, and why.
pub(super) fn of(
    project: &Project,
    roster: &Roster,
    is_for_list: bool,
) -> Option<(String, String)> {
    let errors = roster.complaints.trim_end();
    if !errors.is_empty() {
        let is_in_part = !roster.found.is_empty() && !roster.broken_days.is_empty();
        let what = if is_in_part { days_in_words(&roster.broken_days) } else { "it".to_owned() };
        // The compiler names a file that it misses.
        let remedy = left_out(roster, errors).map(|note| format!("\n\n{note}")).unwrap_or_default();
        return Some((format!("build {what}"), format!("it does not compile\n\n{errors}{remedy}")));
    }
    if !roster.found.is_empty() || !roster.days.is_empty() && roster.passed_over.is_empty() {
        return None;
    }
    let has_library = |&package: &usize| project.packages[package].library().is_some();
    let cause = if !project.cargo_aoc.iter().all(has_library) {
        "it has no library; cargo-aoc needs `aoc_lib!` in src/lib.rs".to_owned()
    } else if !project.cargo_aoc.is_empty() {
        "it has no #[aoc] function, or no `aoc_lib!` at the end of its library".to_owned()
    } else {
        let mut lines = vec!["no function fits".to_owned()];
        // `list` shows the reasons in its tables.
        lines.extend(passed_over(roster).into_iter().filter(|_| !is_for_list));
        format!("{}\n\n{WHAT_FITS}", lines.join("\n  "))
    };
    Some(("run it".to_owned(), cause))
}

/// Names the files that the copy lacks, if a `failure` may be due to one of them.
pub(crate) fn left_out(roster: &Roster, failure: &str) -> Option<String> {
    let is_about_a_file = ["NotFound", "(os error 2)", "(os error 3)", "No such file"];
    let files = first_few(roster.left_out.iter().map(shown), "and");
    (!files.is_empty() && is_about_a_file.iter().any(|words| failure.contains(words))).then(|| {
        format!(
            "the lab's copy lacks {files}, since it takes ignored and large files only on demand; \
             if a solver needs such a file, write its whole name in a string of the code"
        )
    })
}

/// A line for each function that is passed over, up to the first few.
pub(crate) fn passed_over(roster: &Roster) -> Vec<String> {
    let line = |PassedOver { function, place, reason, .. }: &PassedOver| {
        format!("passed over {function} at {}: {reason}", shown(place))
    };
    let mut lines = Vec::from_iter(roster.passed_over.iter().take(PASSED_OVER_NAMED).map(line));
    if let more @ 1.. = roster.passed_over.len() - lines.len() {
        let more = counted(more, "more function");
        lines.push(format!("passed over {more}, which `aoc-lab list` shows"));
    }
    lines
}
