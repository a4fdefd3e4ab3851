//! Known answers: finding their files, reading them and recording them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use aoc_lab::for_the_lab::{Line, Lines};

use super::{names, save};
use crate::progress::Progress;
use crate::text::shown;
use crate::worker::Literal;
use crate::{Answer, Error, Part, input};

const EXTENSION: &str = "answers";
/// What stands for an answer that is not known.
const UNKNOWN: &str = "-";
/// What stands for the answer of one of our puzzles that there is nothing to find.
const NONE: &str = "none";

/// The answer of each part, where it is known.
pub(crate) type Answers = [Option<String>; 2];

/// What an answers file says of one part.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// Nothing if the file has a dash.
    pub(crate) answer: Option<String>,
    /// The constants that this input needs, as in `Part 1 (11, 7): 12`.
    pub(crate) constants: Vec<Literal>,
}

/// For each part that an answers file speaks of: its entry, and the name of that file.
pub(crate) type KnownParts = [Option<(Entry, String)>; 2];

/// The known answers of `input`. Those of our puzzles must be `numeric`. An input that `is_guessed`
/// leaves `NAME.answers` to any `NAME.txt`.
///
/// A fault in our own kind of file is an error. Other tools' files may hold anything, so one that
/// cannot be understood is left out with a warning.
pub(crate) fn find(
    input: &Path,
    is_guessed: bool,
    numeric: bool,
    progress: &dyn Progress,
) -> Result<KnownParts, String> {
    let (files, is_own) = files(input, is_guessed);
    let mut known = KnownParts::default();
    for (path, part) in files {
        let placed = |error: &dyn ToString| format!("{}: {}", shown(&path), error.to_string());
        if !path.exists() {
            return Err(placed(&"it is a link to a file that is missing"));
        }
        let text = if path.is_file() {
            super::read_file(&path)
        } else {
            Err(Error::Refused("it is not a file".to_owned()))
        };
        match text.and_then(|text| parse(&text, part, numeric)) {
            Ok(entries) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                for (slot, entry) in known.iter_mut().zip(entries) {
                    *slot = entry.map(|entry| (entry, name.to_string())).or(slot.take());
                }
            }
            Err(error) if is_own => return Err(placed(&error)),
            Err(error) => progress.warn(&format!("{}; its answers are not used", placed(&error))),
        }
    }
    Ok(known)
}

pub(crate) fn exist(input: &Path) -> bool {
    !files(input, false).0.is_empty()
}

/// The files with the answers of `input`, each with its part if it has only one, and whether they
/// are of our own kind.
fn files(input: &Path, is_guessed: bool) -> (Vec<(PathBuf, Option<Part>)>, bool) {
    let is_there = |path: &PathBuf| fs::symlink_metadata(path).is_ok();
    let own = own_file(input, is_guessed).filter(is_there);
    let others = [input.with_extension("refout"), extended(input, "expected")];
    let of_part = |&part| Some((aocd_file(input, part).filter(is_there)?, Some(part)));
    match own.clone().or_else(|| others.into_iter().find(is_there)) {
        Some(path) => (vec![(path, None)], own.is_some()),
        None => (Part::BOTH.iter().filter_map(of_part).collect(), false),
    }
}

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
    drafts.extend(lines.map(|line| format!("{body}{blanks}{newline}{line}{end}")));
    drafts
}

/// An answer as a line of an answers file. Text that would be misread goes in JSON's quotes.
fn written(answer: Option<&str>, numeric: bool) -> String {
    let is_read_as_itself = |answer: &str| {
        let entry = Entry { answer: Some(answer.to_owned()), constants: Vec::new() };
        parse(answer, None, false) == Ok([Some(entry), None])
    };
    match answer {
        None => UNKNOWN.to_owned(),
        Some(answer) if numeric && answer == Answer::NoPicture.to_string() => NONE.to_owned(),
        Some(answer) if is_read_as_itself(answer) => answer.to_owned(),
        Some(answer) => serde_json::Value::from(answer).to_string(),
    }
}

/// Whether a file holds known answers, going by its name.
pub(super) fn is_answers_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".answers", ".refout", ".expected", "_answer.txt"].iter().any(|end| name.ends_with(end))
}

/// Whether line `number` of `text` looks like an answer that someone has added to an input.
pub(super) fn is_answer_line(text: &str, number: usize) -> bool {
    let mut lines = Lines::new(text);
    std::iter::from_fn(|| lines.next_raw()).nth(number - 1).is_some_and(|mut line| {
        read_label(&mut line).is_some() || line.eat_integer() && line.rest().is_empty()
    })
}

/// `NAME.answers`. Inputs such as `a.txt` and `a.in` cannot share one, so the latter has
/// `a.in.answers`.
fn own_file(input: &Path, is_guessed: bool) -> Option<PathBuf> {
    let full =
        Some(extended(input, EXTENSION)).filter(|full| !names::is_text(input) && full.exists());
    let is_taken = is_guessed && input.with_extension("txt").exists();
    full.or((!is_taken).then(|| input.with_extension(EXTENSION)))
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

fn extended(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}

/// Where advent-of-code-data keeps an answer: `2022_09a_answer.txt` beside `2022_09_input.txt`.
fn aocd_file(input: &Path, part: Part) -> Option<PathBuf> {
    let start = input.file_name()?.to_str()?.strip_suffix("_input.txt")?;
    Some(input.with_file_name(format!("{start}{}_answer.txt", ["a", "b"][part as usize])))
}

/// Reads one answer a line, from that of `first` or of part 1 on, unless a label names the part.
fn parse(text: &str, first: Option<Part>, numeric: bool) -> Result<[Option<Entry>; 2], Error> {
    let expected = if numeric { r#"a number, "none" or "-""# } else { r#"an answer or "-""# };
    let mut lines = Lines::new(text);
    let mut entries = [None, None];
    let mut next = first.map_or(0, |part| part as usize);
    for line in [lines.require(expected)].into_iter().chain(lines) {
        let mut line = line?;
        let start = line.clone();
        let (part, list) = read_label(&mut line).unzip();
        next = part.map_or(next, |part| part as usize);
        let slot = entries.get_mut(next).filter(|slot| slot.is_none());
        let slot =
            slot.ok_or_else(|| start.error("no more than one answer for each of the 2 parts"))?;
        let constants = list.flatten().map_or(Ok(Vec::new()), read_constants)?;
        let answer = match line.rest() {
            UNKNOWN => None,
            _ if numeric => Some(read_number(&mut line, expected)?),
            "" => return Err(line.error(expected)),
            text => Some(serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())),
        };
        *slot = Some(Entry { answer, constants });
        next += 1;
    }
    Ok(entries)
}

/// Steps over a label such as `Part 1:`, `part2 =` or `Part Two (11, 7):`, if the line starts with
/// one. Gives its part, and the place where its constants start if it has any.
fn read_label<'a>(line: &mut Line<'a>) -> Option<(Part, Option<Line<'a>>)> {
    let labels = [
        ("part1", Part::One),
        ("partone", Part::One),
        ("part2", Part::Two),
        ("parttwo", Part::Two),
    ];
    labels.into_iter().find_map(|(label, part)| {
        let mut rest = line.clone();
        rest.expect(label).ok()?;
        let constants = rest.expect("(").is_ok().then(|| rest.clone());
        while constants.is_some() && rest.eat_if(|next| next != ':' && next != '=') {}
        rest.expect(":").or_else(|_| rest.expect("=")).ok()?;
        *line = rest;
        Some((part, constants))
    })
}

/// Reads `11, 7)`. Only literals are accepted, since they go into code.
fn read_constants(mut line: Line) -> Result<Vec<Literal>, Error> {
    let mut constants = Vec::new();
    loop {
        let word = line.rest().split([',', ')', ':']).next().unwrap_or_default();
        let literal = Literal::new(word.trim_end());
        constants.push(literal.ok_or_else(|| line.error(r#"a number, "true" or "false""#))?);
        line.expect(word.trim_end())?;
        if line.expect(",").is_err() {
            line.expect(")")?;
            return line.expect("=").or_else(|_| line.expect(":")).map(|()| constants);
        }
    }
}

fn read_number(line: &mut Line, expected: &str) -> Result<String, Error> {
    let answer = if line.expect(NONE).is_ok() {
        Answer::NoPicture.to_string()
    } else {
        let start = line.clone();
        line.integer(expected, 0..=i128::MAX).map_err(|_| start.error(expected))?.to_string()
    };
    line.expect_end().map(|()| answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(text: &str, numeric: bool) -> Result<Answers, Error> {
        Ok(parse(text, None, numeric)?.map(|entry| entry?.answer))
    }

    #[test]
    fn a_label_can_give_constants_but_no_other_code() {
        let [first, second] = parse("part1( -1_0 ,0.5, true ) = 12\n13", None, true).unwrap();
        let constants = ["-10", "0.5", "true"].map(|it| Literal::new(it).unwrap()).to_vec();
        assert_eq!(first, Some(Entry { answer: Some("12".to_owned()), constants }));
        assert_eq!(second.unwrap().constants, []);
        for list in ["()", "(1,)", "(1 + 1)", "(W)", "(\"a\")", "(1); exit(0)", "(1", "(1u8)"] {
            let error = parse(&format!("Part 1 {list}: 12"), None, false).unwrap_err();
            assert!(matches!(error, Error::Input { line: 1, .. }), "{list}");
        }
    }

    #[test]
    fn any_text_answer_survives_being_recorded() {
        for answer in [
            "36,17",
            "-",
            "",
            "#..#\n.##.",
            "Part 2: x",
            "Part 1 (2): x",
            "(1, 2)",
            "\"a\"",
            " padded",
            "```",
            "none",
        ] {
            let text = format!("-\n{}\n", written(Some(answer), false));
            assert_eq!(answers(&text, false).unwrap(), [None, Some(answer.to_owned())], "{text}");
        }
    }

    #[test]
    fn a_missing_part_is_added_and_the_rest_stays_as_it_is() {
        let answers = [Some("1".to_owned()), Some("2".to_owned())];
        let added = |bytes: &[u8]| completed(bytes, &answers, false).unwrap();
        for (old, new) in [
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

    #[test]
    fn labels_choose_the_part() {
        let read = |text| answers(text, true).map(|both| both.map(Option::unwrap_or_default));
        assert_eq!(read("part two = 013\nPart 1: +44").unwrap(), ["44", "13"]);
        assert_eq!(read("Part 2: none").unwrap(), ["", "no picture"]);
        for faulty in ["1\nPart 1: 2", "1\n2\n3", "Part 1:", "44 13", ""] {
            assert!(read(faulty).is_err(), "{faulty}");
        }
    }
}
