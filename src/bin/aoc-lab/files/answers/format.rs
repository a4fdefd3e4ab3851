//! The text of an answers file, whose format docs/inputs.md describes.

use aoc_lab::for_the_lab::{Line, Lines};

use super::Entry;
use crate::worker::Literal;
use crate::{Answer, Error, Part};

/// What stands for an answer that is not known.
pub(super) const UNKNOWN: &str = "-";
/// What stands for the answer of one of our puzzles that there is nothing to find.
const NONE: &str = "none";

/// Reads one answer a line, from that of `first` or of part 1 on, unless a label names the part.
/// A file without any line, as an editor first saves it, knows no answer.
pub(super) fn parse(
    text: &str,
    first: Option<Part>,
    numeric: bool,
) -> Result<[Option<Entry>; 2], Error> {
    let expected = if numeric { r#"a number, "none" or "-""# } else { r#"an answer or "-""# };
    let mut entries = [None, None];
    let mut next = first.map_or(0, |part| part as usize);
    for line in Lines::new(text) {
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
pub(super) fn read_label<'a>(line: &mut Line<'a>) -> Option<(Part, Option<Line<'a>>)> {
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

/// An answer as a line of an answers file. Text that would be misread goes in JSON's quotes.
pub(super) fn written(answer: Option<&str>, numeric: bool) -> String {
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

/// Whether line `number` of `text` looks like an answer that someone has added to an input.
pub(crate) fn is_answer_line(text: &str, number: usize) -> bool {
    let mut lines = Lines::new(text);
    std::iter::from_fn(|| lines.next_raw()).nth(number - 1).is_some_and(|mut line| {
        read_label(&mut line).is_some() || line.eat_integer() && line.rest().is_empty()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::answers::Answers;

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
    fn files_of_format_versions_1_and_2_open_as_they_always_have() {
        let read = |text, numeric| answers(text, numeric).unwrap().map(Option::unwrap_or_default);
        assert_eq!(read("13\n", true), ["13", ""]);
        assert_eq!(read("# mine\r\n12\r\nnone\r\n", true), ["12", "no picture"]);
        assert_eq!(read("-\n36\n", true), ["", "36"]);
        assert_eq!(read("Part Two: (1, 2)\npart1 = a:b", false), ["a:b", "(1, 2)"]);
        assert_eq!(read("\"#.\\n.#\"\n\"-\"\n", false), ["#.\n.#", "-"]);
    }

    #[test]
    fn labels_choose_the_part() {
        let read = |text| answers(text, true).map(|both| both.map(Option::unwrap_or_default));
        assert_eq!(read("part two = 013\nPart 1: +44").unwrap(), ["44", "13"]);
        assert_eq!(read("Part 2: none").unwrap(), ["", "no picture"]);
        assert_eq!(read("# to do\n").unwrap(), ["", ""]);
        for faulty in ["1\nPart 1: 2", "1\n2\n3", "Part 1:", "44 13"] {
            assert!(read(faulty).is_err(), "{faulty}");
        }
    }
}
