//! Adding answers to an input's answers file. Whatever the file holds already stays as it is.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use aoc_lab::for_the_lab::Lines;

use super::format::{UNKNOWN, parse, read_label, written};
use super::{Answers, EXTENSION, extended, own_file};
use crate::files::{names, save};
use crate::{Error, Part, input};

/// What came of recording, with the file that was written.
pub(crate) enum Recorded {
    Created(PathBuf),
    Completed(PathBuf),
    Already,
}

/// Writes the answers file of `input`, or adds to it the answers that it lacks.
pub(crate) fn record(
    input: &Path,
    is_guessed: bool,
    answers: &Answers,
    numeric: bool,
) -> io::Result<Recorded> {
    if let Some(path) = own_file(input, is_guessed).filter(|it| fs::symlink_metadata(it).is_ok()) {
        let old = fs::read(&path)?;
        let new = completed(&old, answers, numeric).map_err(io::Error::other)?;
        if new == old {
            return Ok(Recorded::Already);
        }
        save::replace(&path, |file| file.write_all(&new))?;
        return Ok(Recorded::Completed(path));
    }
    let path = if shares_stem(input) {
        extended(input, EXTENSION)
    } else {
        input.with_extension(EXTENSION)
    };
    // A dash for part 2 would keep an example from being run on it, once that part is written.
    let count = if answers[1].is_none() && names::is_example(input) { 1 } else { answers.len() };
    let lines = answers[..count].iter().map(|answer| written(answer.as_deref(), numeric) + "\n");
    let mut file = File::create_new(&path)?;
    file.write_all(lines.collect::<String>().as_bytes())
        .inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(Recorded::Created(path))
}

/// The `bytes` of an answers file with the `answers` that it lacks, and otherwise as they are.
fn completed(bytes: &[u8], answers: &Answers, numeric: bool) -> Result<Vec<u8>, Error> {
    let mut text = input::read(bytes)?;
    let mut known = parse(&text, None, numeric)?;
    for (&part, answer) in Part::BOTH.iter().zip(answers) {
        let is_known = known[part as usize].as_ref().is_some_and(|entry| entry.answer.is_some());
        if is_known || answer.is_none() {
            continue;
        }
        known[part as usize].get_or_insert_default().answer.clone_from(answer);
        let drafts = with_answer(&text, part, &written(answer.as_deref(), numeric));
        let draft = drafts.into_iter().find(|it| parse(it, None, numeric).as_ref() == Ok(&known));
        text = draft.ok_or_else(|| Error::Refused(format!("found no place for {part}")))?;
    }
    // Reading took off the byte-order mark, which also tells the encoding.
    let marked = format!("\u{feff}{text}");
    Ok(match bytes {
        [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked.into_bytes(),
        _ => text.into_bytes(),
    })
}

/// The ways to put an answer into `text`: in place of a dash, or in a line after the last. The
/// reader then says which is right.
fn with_answer(text: &str, part: Part, answer: &str) -> Vec<String> {
    let at_dash = |(at, _)| format!("{}{answer}{}", &text[..at], &text[at + UNKNOWN.len()..]);
    let mut drafts: Vec<String> = text.match_indices(UNKNOWN).map(at_dash).collect();

    let newline = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let (body, end) = text.split_at(text.trim_end().len());
    let (blanks, end) = end.split_at(end.find(['\r', '\n']).unwrap_or(end.len()));
    let end = if end.is_empty() { newline } else { end };
    let mut lines = [answer.to_owned(), format!("Part {}: {answer}", part.number())];
    if Lines::new(text).flatten().any(|mut line| read_label(&mut line).is_some()) {
        lines.reverse();
    }
    let gap = if body.is_empty() { "" } else { newline };
    drafts.extend(lines.map(|line| format!("{body}{blanks}{gap}{line}{end}")));
    drafts
}

/// Whether a file that is no `.txt` has a neighbour which could claim the same `NAME.answers`.
fn shares_stem(input: &Path) -> bool {
    let folder =
        input.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let neighbours =
        || fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_rival = |other: PathBuf| {
        other.file_stem() == input.file_stem() && other.file_name() != input.file_name()
    };
    !names::is_text(input) && neighbours().any(is_rival)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_part_is_added_and_the_rest_stays_as_it_is() {
        let answers = [Some("1".to_owned()), Some("2".to_owned())];
        let added = |bytes: &[u8]| completed(bytes, &answers, false).unwrap();
        for (old, new) in [
            ("", "1\n2\n"),
            ("a-b", "a-b\n2\n"),
            ("-5 \r\n\r\n", "-5 \r\n2\r\n\r\n"),
            ("\u{feff}a-b\r\n-\r\n", "\u{feff}a-b\r\n2\r\n"),
            ("part two = 7\n", "part two = 7\nPart 1: 1\n"),
            ("Part 1: -\nPart 2: -", "Part 1: 1\nPart 2: 2"),
            ("8\n9", "8\n9"),
            ("Part 1 (-3): -\n", "Part 1 (-3): 1\nPart 2: 2\n"),
        ] {
            assert_eq!(String::from_utf8(added(old.as_bytes())).unwrap(), new);
        }
        assert_eq!(added(b"\xff\xfe7\0\n\0"), b"\xff\xfe7\0\n\x002\0\n\0");
    }
}
