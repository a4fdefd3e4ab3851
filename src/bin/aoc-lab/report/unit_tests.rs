//! A project's own tests, for `check --tests`.

use serde_json::{Value, json};

use super::excerpt::shown_line;
use crate::lab::Report;
use crate::text::{counted, shown};
use crate::unit_test::UnitTest;

/// The most lines that are shown of what a failed test printed. Its panic comes last.
const LAST_LINES: usize = 12;

/// Each failed test with its message.
pub(super) fn paragraphs(report: &Report) -> Vec<Vec<String>> {
    let paragraph = |UnitTest { day, name, failure }: &UnitTest| {
        let day = day.map(|day| format!("day {day}: ")).unwrap_or_default();
        let mut lines = vec![format!("{day}the test {} FAILED", shown(name))];
        let printed: Vec<&str> = failure.as_deref().unwrap_or_default().trim().lines().collect();
        let left_out = printed.len().saturating_sub(LAST_LINES);
        if left_out > 0 {
            lines.push(format!("  ... after {}:", counted(left_out, "line")));
        }
        lines.extend(printed[left_out..].iter().map(|line| format!("  {}", shown_line(line))));
        lines
    };
    report.failed_tests().map(paragraph).collect()
}

/// A sentence to follow another, or nothing if no tests were asked for.
pub(super) fn tally(report: &Report) -> String {
    let Some(tests) = &report.tests else { return String::new() };
    let all = counted(tests.len(), "unit test");
    match report.failed_tests().count() {
        _ if tests.is_empty() => " Found no unit test.".to_owned(),
        0 => format!(" {all} passed."),
        failed => format!(" Of {all}: {failed} FAILED."),
    }
}

pub(super) fn document(tests: &[UnitTest]) -> Value {
    let row = |test: &UnitTest| {
        let mut row =
            json!({ "day": test.day, "name": test.name, "passed": test.failure.is_none() });
        if let Some(message) = &test.failure {
            row["message"] = message.as_str().into();
        }
        row
    };
    tests.iter().map(row).collect()
}
