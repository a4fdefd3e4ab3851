//! What a variant is called with.

use std::fmt;

/// The text of an input, and the constants that it needs in place of those in the variant's call.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) text: &'a str,
    /// If there are none, the call keeps its own.
    pub(crate) constants: &'a [Literal],
}

/// A number, `true` or `false`. It can be nothing else, so it is safe to put into code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Literal(String);

impl Literal {
    pub(crate) fn new(text: &str) -> Option<Self> {
        let is_digits = |run: &str| {
            run.starts_with(|first: char| first.is_ascii_digit())
                && run.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
        };
        let is_number = text.strip_prefix('-').unwrap_or(text).splitn(2, '.').all(is_digits);
        (is_number || text == "true" || text == "false").then(|| Self(text.replace('_', "")))
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
