//! Cutting a failing input down to one that can be read.
//!
//! This is [delta debugging](https://en.wikipedia.org/wiki/Delta_debugging): try a smaller text,
//! keep it if the variant still fails in the same way, and go on until nothing helps or the time is
//! up. Lines are dropped from any input, and so are the items of a long list. Where a parser can tell that the result is still valid,
//! numbers and characters shrink too.

use std::ops::Range;

/// Merging tries every pair of lines, so it waits until there are no more than this.
const MERGED_LINES: usize = 24;

/// Items are dropped only from a line of more bytes than this. A shorter one is often a record.
const LONG_LINE: usize = 60;

/// Tells whether a text fails, or nothing once the time is up.
type Test<'t> = &'t mut dyn FnMut(&str) -> Option<bool>;

/// Offers `fails` ever smaller forms of `text`. The last that it accepts is the smallest.
pub(super) fn minimise(text: &str, may_edit_lines: bool, fails: Test) -> Option<()> {
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    loop {
        let before = lines.clone();
        drop_pieces(&mut lines, fails)?;
        for index in 0..lines.len() {
            drop_items(&mut lines, index, fails)?;
        }
        if may_edit_lines {
            merge_lines(&mut lines, fails)?;
            for index in 0..lines.len() {
                lower_numbers(&mut lines, index, fails)?;
                thin_characters(&mut lines, index, fails)?;
            }
        }
        if lines == before {
            return Some(());
        }
    }
}

/// Drops runs of pieces: halves first, then quarters, and so on down to single ones.
fn drop_pieces(pieces: &mut Vec<String>, fails: Test) -> Option<()> {
    let mut length = pieces.len();
    while length > 1 {
        length = length.div_ceil(2);
        let mut start = 0;
        while start < pieces.len() {
            let run = start..pieces.len().min(start + length);
            let rest = pieces[..run.start].concat() + &pieces[run.end..].concat();
            if !rest.trim().is_empty() && fails(&rest)? {
                pieces.drain(run);
            } else {
                start = run.end;
            }
        }
    }
    Some(())
}

/// Drops items from a long line that lists them between commas, or else between blanks.
fn drop_items(lines: &mut [String], index: usize, fails: Test) -> Option<()> {
    let body = lines[index].trim_end();
    let separator = [", ", ",", " "].into_iter().find(|separator| body.contains(separator));
    let Some(separator) = separator.filter(|_| body.len() > LONG_LINE) else { return Some(()) };
    let ending = lines[index][body.len()..].to_owned();
    let mut items = body.split(separator).map(|item| format!("{item}{separator}")).collect();
    drop_pieces(&mut items, &mut |shorter| {
        let shorter = shorter.strip_suffix(separator).unwrap_or(shorter);
        replace_line(lines, index, format!("{shorter}{ending}"), fails)
    })
}

/// Drops a line and adds its last number to another's. Often one long step does what several short
/// ones did, though none of those can be spared alone.
fn merge_lines(lines: &mut Vec<String>, fails: Test) -> Option<()> {
    if lines.len() > MERGED_LINES {
        return Some(());
    }
    let count = lines.len();
    let pairs = (0..count).flat_map(|dropped| (0..count).map(move |kept| (dropped, kept)));
    for (dropped, kept) in pairs.filter(|(dropped, kept)| dropped != kept) {
        let (Some((_, extra)), Some((range, value))) =
            (numbers(&lines[dropped]).pop(), numbers(&lines[kept]).pop())
        else {
            continue;
        };
        let mut merged = lines.clone();
        merged[kept].replace_range(range, &value.saturating_add(extra).to_string());
        merged.remove(dropped);
        if fails(&merged.concat())? {
            *lines = merged;
            return merge_lines(lines, fails);
        }
    }
    Some(())
}

/// Lowers each number of a line toward 1, by ever smaller steps. Real inputs seldom have a 0.
fn lower_numbers(lines: &mut [String], index: usize, fails: Test) -> Option<()> {
    for which in 0..numbers(&lines[index]).len() {
        let mut step = u64::MAX;
        while step > 0 {
            let number = numbers(&lines[index]).get(which).cloned();
            let Some((range, value)) = number.filter(|(_, value)| *value > 1) else { break };
            step = step.min(value - 1);
            let mut lowered = lines[index].clone();
            lowered.replace_range(range, &(value - step).to_string());
            if !replace_line(lines, index, lowered, fails)? {
                step /= 2;
            }
        }
    }
    Some(())
}

/// Shortens a line without numbers, such as a row of tiles. Then makes it plain: each character in
/// turn gives way to the one that sorts first, as `^` does to `.`.
fn thin_characters(lines: &mut [String], index: usize, fails: Test) -> Option<()> {
    if !numbers(&lines[index]).is_empty() {
        return Some(());
    }
    let body = lines[index].trim_end();
    let ending = lines[index][body.len()..].to_owned();
    let mut characters: Vec<String> = body.chars().map(String::from).collect();
    drop_pieces(&mut characters, &mut |shorter| {
        replace_line(lines, index, format!("{shorter}{ending}"), fails)
    })?;

    let least = characters.iter().min().cloned().unwrap_or_default();
    for column in 0..characters.len() {
        let old = std::mem::replace(&mut characters[column], least.clone());
        if old != least && !replace_line(lines, index, characters.concat() + &ending, fails)? {
            characters[column] = old;
        }
    }
    Some(())
}

/// Replaces a line if the text then still fails, and tells whether it did.
fn replace_line(lines: &mut [String], index: usize, new: String, fails: Test) -> Option<bool> {
    let old = std::mem::replace(&mut lines[index], new);
    let still_fails = fails(&lines.concat())?;
    if !still_fails {
        lines[index] = old;
    }
    Some(still_fails)
}

/// The range and the value of each run of digits.
fn numbers(line: &str) -> Vec<(Range<usize>, u64)> {
    let mut found = Vec::new();
    let mut start = 0;
    for run in line.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let range = start..start + run.len();
        start = range.end;
        if run[0].is_ascii_digit() {
            found.extend(line[range.clone()].parse().ok().map(|value| (range, value)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(text: &str, may_edit_lines: bool, fails: impl Fn(&str) -> bool) -> String {
        let mut best = text.to_owned();
        minimise(text, may_edit_lines, &mut |smaller| {
            Some(fails(smaller).then(|| best = smaller.to_owned()).is_some())
        });
        best
    }

    #[test]
    fn lines_alone_are_dropped_from_an_unknown_puzzle() {
        let text: String = (0..2000).map(|line| format!("n {line}\n")).collect();
        let fails = |text: &str| text.contains("n 77\n") && text.contains("n 1900\n");
        assert_eq!(smallest(&text, false, fails), "n 77\nn 1900\n");
    }

    #[test]
    fn items_are_dropped_from_a_long_list_but_not_from_a_record() {
        let list = Vec::from_iter((0..400).map(|item| format!("n{item}"))).join(", ");
        let fails =
            |text: &str| text.contains("n77,") && text.contains("n300") && text.contains("to");
        assert_eq!(
            smallest(&format!("{list}\nfrom 1, to 2\n"), false, fails),
            "n77, n300\nfrom 1, to 2\n"
        );
    }

    #[test]
    fn short_steps_merge_and_numbers_fall_to_the_edge() {
        let sum = |text: &str| numbers(text).iter().map(|(_, value)| value).sum::<u64>();
        assert_eq!(smallest(&"n 7\n".repeat(100), true, |text| sum(text) >= 40), "n 40\n");
    }

    #[test]
    fn a_row_gets_short_and_plain() {
        let fails = |text: &str| text.trim().len() >= 5 && text.starts_with('b');
        assert_eq!(smallest(&("ba".repeat(50) + "\n"), true, fails), "baaaa\n");
    }
}
