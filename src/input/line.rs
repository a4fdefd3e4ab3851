//! Reading the fields of one line, and saying where it goes wrong.

use std::ops::RangeInclusive;

use crate::Error;
use crate::text::{EXCERPT, grouped, quoted};

const MINUS: [char; 2] = ['-', '\u{2212}'];

/// One line and a position in it.
#[derive(Clone)]
pub struct Line<'a> {
    number: usize,
    /// The line with its indentation, but without trailing blanks.
    whole: &'a str,
    /// The end of `whole` that is still unread.
    rest: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn new(number: usize, text: &'a str) -> Self {
        let whole = text.trim_end();
        Self { number, whole, rest: whole.trim_start() }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Steps over `symbol`, in either letter case, if it comes next.
    pub fn eat(&mut self, symbol: char) -> bool {
        self.eat_if(|next| next.eq_ignore_ascii_case(&symbol))
    }

    /// Steps over blanks of any kind, and tells whether there were some.
    pub fn eat_blanks(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = self.rest.trim_start();
        self.rest.len() < before
    }

    /// Reads the characters of `symbols`, with any blanks round them, or else reads none of them.
    pub fn expect(&mut self, symbols: &str) -> Result<(), Error> {
        self.eat_blanks();
        let start = self.clone();
        for symbol in symbols.chars() {
            if !self.eat(symbol) {
                *self = start;
                return Err(self.error(&quoted(symbols)));
            }
            self.eat_blanks();
        }
        Ok(())
    }

    /// Reads the blanks before the field `next`.
    pub fn expect_gap(&mut self, next: &str) -> Result<(), Error> {
        if self.eat_blanks() { Ok(()) } else { Err(self.error(&format!("a space and {next}"))) }
    }

    pub fn expect_end(&mut self) -> Result<(), Error> {
        self.eat_blanks();
        if self.rest.is_empty() { Ok(()) } else { Err(self.error("the end of the line")) }
    }

    /// Reads `what`, a whole number within `range`.
    pub fn integer<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: Copy + PartialOrd + TryFrom<i128> + Into<i128>,
    {
        let start = self.clone();
        let sign = self.sign();
        let digits = self.digits();
        if digits.is_empty() {
            return Err(start.error(what));
        }
        let value = digits.parse::<i128>().ok().and_then(|size| T::try_from(sign * size).ok());
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let [low, high] = [range.start(), range.end()].map(|&end| signed(end.into()));
            start.error(&format!("{what} from {low} to {high}"))
        })
    }

    /// The error for finding, at this position, something other than `expected`.
    pub fn error(&self, expected: &str) -> Error {
        let before = &self.whole[..self.whole.len() - self.rest.len()];
        let found = if self.rest.is_empty() {
            format!("the end of the line {}; it looks cut short", quoted(self.whole.trim_start()))
        } else if before.trim().is_empty() || self.whole.len() > EXCERPT {
            quoted(self.rest)
        } else {
            format!("{} in {}", quoted(self.rest), quoted(self.whole.trim_start()))
        };
        Error::at(
            self.number,
            before.chars().count() + 1,
            format!("expected {expected}, found {found}"),
        )
    }

    /// Steps over the next character if it is `wanted`.
    pub fn eat_if(&mut self, wanted: impl FnMut(char) -> bool) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    /// Steps over a whole number of any size, if one comes next.
    pub fn eat_integer(&mut self) -> bool {
        self.sign();
        !self.digits().is_empty()
    }

    fn sign(&mut self) -> i128 {
        if !self.eat('+') && self.eat_if(|next| MINUS.contains(&next)) { -1 } else { 1 }
    }

    fn digits(&mut self) -> &'a str {
        let count = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        digits
    }
}

fn signed(number: i128) -> String {
    format!("{}{}", if number < 0 { "-" } else { "" }, grouped(number.unsigned_abs()))
}
