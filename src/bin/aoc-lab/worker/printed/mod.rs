//! Reading the answers of a solver that prints them. docs/programs.md states the rule for users.
//!
//! Durations are dropped first. A line that names a part then gives that part's answer. If no line
//! does, and there are as many lines as parts, each line gives one. A single part may also print
//! just a picture. Otherwise no answer is picked out, since a wrong one would be worse than none.

mod durations;
#[cfg(test)]
mod tests;
mod words;

use self::durations::without_durations;
use self::words::{is_about_an_example, is_picture, lone_word, split_at_parts, value};
use super::Outcome;
use crate::Part;

/// What a solver has printed on standard output.
pub(super) struct Printout {
    lines: Vec<Line>,
    /// All that was printed but the durations.
    timeless: String,
}

struct Line {
    printed: String,
    /// The line without its durations.
    text: String,
}

/// An answer, and the lines that it was read from.
pub(super) struct Pick {
    answer: String,
    pub(super) line: String,
    /// Whether the answer stands on the very line that names its part.
    pub(super) is_labelled: bool,
}

impl Printout {
    pub(super) fn new(output: &str) -> Self {
        let mut lines = Vec::new();
        let mut timeless = String::new();
        for line in output.lines() {
            // On a terminal, a carriage return has the line written anew.
            let last_state = line.trim_end().rsplit('\r').next().unwrap_or_default();
            let printed = anstream::adapter::strip_str(last_state).to_string();
            let text = without_durations(&printed);
            let is_timed = text != printed;
            if !(is_timed && text.trim().is_empty()) {
                timeless += &format!("{}\n", text.trim_end());
            }
            if !is_timed || split_at_parts(&text).iter().any(|(_, rest)| value(rest).is_some()) {
                lines.push(Line { printed, text });
            }
        }
        Self { lines, timeless: timeless.trim_matches('\n').to_owned() }
    }

    /// The answer of `part`, in the output of a call that answers these `parts`.
    pub(super) fn pick(&self, part: Part, parts: &[Part]) -> Option<Pick> {
        if parts.iter().any(|&part| self.names(part)) {
            let picks = self.on_its_line(part);
            let picks = if picks.is_empty() { self.below_its_heading(part) } else { picks };
            let agree = picks.iter().all(|pick| pick.answer == picks[0].answer);
            return picks.into_iter().next().filter(|_| agree);
        }
        if parts.len() == 1 && is_picture(&Vec::from_iter(self.timeless.lines())) {
            let answer = self.timeless.clone();
            return Some(Pick { line: answer.clone(), answer, is_labelled: false });
        }
        let by_line = |line: &Line| {
            let rest: String = split_at_parts(&line.text).into_iter().map(|it| it.1).collect();
            let answer = lone_word(&line.text).or_else(|| value(&rest))?;
            Some(Pick { answer, line: line.printed.clone(), is_labelled: false })
        };
        let picks: Vec<Pick> = self.with_content().map(by_line).collect::<Option<_>>()?;
        let place = parts.iter().position(|&it| it == part).filter(|_| picks.len() == parts.len());
        picks.into_iter().nth(place?)
    }

    /// What the output amounts to for `part`, if the call has ended well.
    pub(super) fn outcome(&self, part: Part, parts: &[Part]) -> Outcome {
        let is_all_of_other_parts = || {
            let others = parts.iter().filter_map(|&other| self.pick(other, parts));
            let is_named = split_at_parts(&self.timeless).iter().any(|it| it.0 == Some(part));
            !is_named && self.is_all_in(others)
        };
        match self.pick(part, parts) {
            Some(pick) if pick.answer == "None" => Outcome::NotWritten,
            Some(pick) => Outcome::Answered(pick.answer),
            None if is_all_of_other_parts() => Outcome::NotWritten,
            None => Outcome::Printed(self.timeless.clone()),
        }
    }

    /// Whether nothing but answers and durations was printed.
    pub(super) fn has_only_answers(&self, parts: &[Part]) -> bool {
        self.is_all_in(parts.iter().filter_map(|&part| self.pick(part, parts)))
    }

    /// Whether the `picks` leave only a few titles and rules. More of those may be a picture.
    fn is_all_in(&self, picks: impl Iterator<Item = Pick>) -> bool {
        let used: Vec<String> = picks.map(|pick| pick.line + "\n" + &pick.answer).collect();
        let is_used =
            |line: &Line| used.iter().flat_map(|it| it.lines()).any(|it| it == line.printed);
        let left = self.lines.iter().filter(|line| !is_used(line) && !line.text.trim().is_empty());
        self.with_content().all(is_used) && left.count() < words::LOWEST_PICTURE
    }

    fn names(&self, part: Part) -> bool {
        self.lines.iter().any(|line| line.about(part).is_some())
    }

    /// The lines that are not blank, a rule or a title such as `--- Day 3 ---`.
    fn with_content(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| !words::is_decoration(&line.text))
    }

    fn on_its_line(&self, part: Part) -> Vec<Pick> {
        let pick = |line: &Line| {
            let answer = value(&line.about(part)?)?;
            Some(Pick { answer, line: line.printed.clone(), is_labelled: true })
        };
        self.lines.iter().filter_map(pick).collect()
    }

    /// A line that names the part and has no value can be followed by a picture, or by one line.
    fn below_its_heading(&self, part: Part) -> Vec<Pick> {
        let is_blank = |line: &&Line| line.text.trim().is_empty();
        let is_plain = |line: &&Line| Part::BOTH.iter().all(|&part| line.about(part).is_none());
        let pick = |(index, heading): (usize, &Line)| {
            heading.about(part)?;
            let below = self.lines[index + 1..].iter().skip_while(is_blank);
            let below = below.take_while(|line| !is_blank(line) && is_plain(line));
            let (answer, line) = match Vec::from_iter(below.map(|line| &*line.text))[..] {
                [only] => (
                    lone_word(only).or_else(|| value(only))?,
                    format!("{}\n{only}", heading.printed),
                ),
                ref rows if is_picture(rows) => (rows.join("\n"), heading.printed.clone()),
                _ => return None,
            };
            Some(Pick { answer, line, is_labelled: false })
        };
        self.lines.iter().enumerate().filter_map(pick).collect()
    }
}

impl Line {
    /// What the line says of `part` besides its name, if it names that part.
    fn about(&self, part: Part) -> Option<String> {
        let (_, rest) = split_at_parts(&self.text).into_iter().find(|it| it.0 == Some(part))?;
        (!is_about_an_example(&rest)).then_some(rest)
    }
}
