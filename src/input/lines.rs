//! Text to the lines that carry something.

use super::Line;
use crate::{Error, Limit};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The lines of a text that ends them with LF, CRLF or CR, without blank lines, comments and a
/// Markdown code fence round the data.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
    state: State,
    is_header: fn(&Line) -> bool,
}

#[derive(Clone, PartialEq)]
enum State {
    BeforeData,
    InData,
    AfterFence,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let rest = text.trim_start_matches(BYTE_ORDER_MARK);
        Self { rest, number: 0, state: State::BeforeData, is_header: |_| false }
    }

    /// Keeps the lines that may stand before the data, even if they start with `#`.
    pub fn with_headers(self, is_header: fn(&Line) -> bool) -> Self {
        Self { is_header, ..self }
    }

    /// The next line, which must exist and hold what is `expected`.
    pub fn require(&mut self, expected: &str) -> Result<Line<'a>, Error> {
        self.next().unwrap_or_else(|| {
            let found = match self.number {
                0 => "an empty input; save your puzzle input in it",
                _ => "no data before the end of the input",
            };
            let message = format!("expected {expected}, found {found}");
            Err(Error::at(self.number.max(1), 1, message))
        })
    }

    /// Reads one record from `first` and from each later line, up to `limit`.
    pub fn records<T>(
        self,
        first: Line<'a>,
        limit: Limit,
        mut read: impl FnMut(&mut Line) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut records = Vec::new();
        for line in [Ok(first)].into_iter().chain(self) {
            let mut line = line?;
            if records.len() as u64 == limit.most() {
                return Err(line.error(&format!("no more lines, as the limit is {limit}")));
            }
            records.push(read(&mut line)?);
            line.expect_end()?;
        }
        Ok(records)
    }

    /// The next line, even if it is blank or a comment.
    pub fn next_raw(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        Some(Line::new(self.number, text))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Result<Line<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = self.next_raw()?;
            let is_comment = line.rest().starts_with('#') && !(self.is_header)(&line);
            if line.rest().is_empty() || is_comment {
                continue;
            }
            if is_fence(line.rest()) {
                if self.state == State::InData {
                    self.state = State::AfterFence;
                }
            } else if self.state == State::AfterFence {
                return Some(Err(line.error("nothing after the closing code fence")));
            } else {
                // A header may stand outside the fence.
                if self.state == State::BeforeData && !(self.is_header)(&line) {
                    self.state = State::InData;
                }
                return Some(Ok(line));
            }
        }
    }
}

/// Three or more backticks or tildes, and perhaps the name of a language.
fn is_fence(line: &str) -> bool {
    (line.starts_with("```") || line.starts_with("~~~"))
        && line.trim_start_matches(['`', '~', ' ']).chars().all(|c| c.is_ascii_alphabetic())
}
