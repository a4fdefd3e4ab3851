//! Taking the times out of a printed line, since they differ from call to call.

use super::words::is_among;

const SHORT_UNITS: &str =
    "ns µs μs us ms nanos micros millis nanoseconds microseconds milliseconds";
/// A whole number of seconds may well be an answer, so these count only after a fraction.
const SECONDS: &str = "s sec secs seconds";
/// The words that lead up to a duration, and go with it.
const LEAD_INS: &str =
    "after completed done duration elapsed finished in runtime solved taken time took";

/// For `Part 1: 42 (took 1.5 ms)` this is `Part 1: 42`.
pub(super) fn without_durations(line: &str) -> String {
    let mut kept = String::new();
    let mut rest = line;
    while let Some(next) = rest.chars().next() {
        let is_in_a_word = kept.ends_with(|last: char| last.is_alphanumeric() || last == '.');
        let Some(after) = after_duration(rest).filter(|_| !is_in_a_word) else {
            kept.push(next);
            rest = &rest[next.len_utf8()..];
            continue;
        };
        kept.truncate(without_lead_in(&kept).len());
        rest = after;
        if kept.ends_with(['(', '[']) && rest.starts_with([')', ']']) {
            kept.pop();
            kept.truncate(kept.trim_end().len());
            rest = &rest[1..];
        }
    }
    kept
}

/// What follows the duration at the start of `text`, if there is one.
fn after_duration(text: &str) -> Option<&str> {
    let after_number = text.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let number = &text[..text.len() - after_number.len()];
    let from_unit = after_number.strip_prefix(' ').unwrap_or(after_number);
    let after_unit = from_unit.trim_start_matches(char::is_alphanumeric);
    let unit = &from_unit[..from_unit.len() - after_unit.len()];
    let is_seconds =
        is_among(unit, SECONDS) && number.contains('.') || after_number == from_unit && unit == "s";
    let is_number = number.starts_with(|first: char| first.is_ascii_digit());
    (is_number && (is_among(unit, SHORT_UNITS) || is_seconds)).then_some(after_unit)
}

fn without_lead_in(text: &str) -> &str {
    let text = text.trim_end_matches([' ', '\t', ':', '=', ',', ';', '|', '@', '~']);
    let before_word = text.trim_end_matches(char::is_alphanumeric);
    match is_among(&text[before_word.len()..], LEAD_INS) {
        true => without_lead_in(before_word),
        false => text,
    }
}
