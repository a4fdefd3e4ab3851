//! The messages between the lab and a worker.
//!
//! A message is a list of texts, of which the first names its kind. It is sent as a line with a
//! mark and the length of each text, and then the texts. Requests come on standard input, or in a
//! file if the variant needs standard input for itself. Replies share a pipe with whatever the
//! variant prints, from which the mark sets them apart.

use std::io::{BufRead, Read};
use std::ops::Add;
use std::slice;

/// What starts a message. No variant prints this by accident.
const MARK: &str = "\u{1}aoc-lab\u{1}";
/// The variable that tells the worker of a project which variant to serve.
pub const CALL: &str = "AOC_LAB_CALL";
/// The variable that names the file with the request, if that does not come on standard input.
pub const REQUEST_FILE: &str = "AOC_LAB_REQUEST";
/// While this variable is set, a panic is reported with its backtrace.
pub const BACKTRACE: &str = "AOC_LAB_BACKTRACE";
/// An error that starts so says that the job is valid, but past the variant's limit.
pub const DECLINED: &str = "declined: ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Call the variant once on each input.
    Answer,
    /// The same, and then time later calls.
    Time,
    /// Call it without a clock, and tell what it uses.
    Survey,
}

#[derive(Debug, PartialEq)]
pub enum Reply {
    /// The request has arrived, so the time limit starts.
    Started,
    Answered(Times, Vec<String>),
    Refused(Refusal),
    /// The variant is ending the process, after a call of this length.
    Exiting(Times),
    /// Later calls took so long, and each gave the first one's answer.
    Repeated(Times),
    /// A later call gave another answer.
    Differed,
    Surveyed(Survey),
    /// So many calls were made for a profiler.
    Looped(u64),
    /// The place, message and backtrace of a panic, which the variant may yet catch.
    Panicked([String; 3]),
}

/// Why a variant returned no answer.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    Declined(String),
    NoValue,
    Error(String),
}

/// How many nanoseconds something took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub wall: f64,
    /// The same, less the time spent waiting for a core.
    pub own: f64,
}

/// The two steps of a call. Parsing takes exactly zero where there is no parser.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Times {
    pub parse: Span,
    pub solve: Span,
}

/// What an untimed first call shows of a variant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Survey {
    /// Nothing if the project has an allocator of its own.
    pub heap: Option<Heap>,
    /// How much new stack it touched, or zero if the system does not say.
    pub stack_bytes: u64,
    pub threads: bool,
    /// Whether a second call allocated under half as often, so that it was spared some work.
    pub is_spared_later: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heap {
    pub allocations: u64,
    pub peak_bytes: u64,
    /// What is still in use after the call.
    pub left_bytes: u64,
}

impl Refusal {
    /// The refusal of a variant that returned this error.
    pub fn of(error: &dyn ToString) -> Self {
        let error = error.to_string();
        match error.strip_prefix(DECLINED) {
            Some(reason) => Self::Declined(reason.to_owned()),
            None => Self::Error(error),
        }
    }
}

impl Request {
    pub fn encode(self, inputs: &[&str]) -> String {
        let kind = match self {
            Self::Answer => "answer",
            Self::Time => "time",
            Self::Survey => "survey",
        };
        encode(&[&[kind], inputs].concat())
    }

    /// The request and its inputs.
    pub fn decode(mut texts: Vec<String>) -> Option<(Self, Vec<String>)> {
        let request = match texts.first()?.as_str() {
            "answer" => Self::Answer,
            "time" => Self::Time,
            "survey" => Self::Survey,
            _ => return None,
        };
        Some((request, texts.split_off(1)))
    }
}

impl Reply {
    /// A reply is sent as its kind, one text with all of its numbers, and its own texts.
    pub fn encode(&self) -> String {
        let reply = |kind: &str, numbers: &[f64], texts: &[String]| {
            let numbers = Vec::from_iter(numbers.iter().map(f64::to_string)).join(" ");
            let texts = texts.iter().map(String::as_str);
            encode(&Vec::from_iter([kind, &numbers].into_iter().chain(texts)))
        };
        match self {
            Self::Started => reply("started", &[], &[]),
            Self::Answered(times, answers) => reply("answered", &times.numbers(), answers),
            Self::Refused(Refusal::Declined(why)) => reply("declined", &[], slice::from_ref(why)),
            Self::Refused(Refusal::NoValue) => reply("no value", &[], &[]),
            Self::Refused(Refusal::Error(error)) => reply("error", &[], slice::from_ref(error)),
            Self::Exiting(times) => reply("exiting", &times.numbers(), &[]),
            Self::Repeated(times) => reply("repeated", &times.numbers(), &[]),
            Self::Differed => reply("differed", &[], &[]),
            Self::Surveyed(survey) => reply("surveyed", &survey.numbers(), &[]),
            Self::Looped(calls) => reply("looped", &[*calls as f64], &[]),
            Self::Panicked(texts) => reply("panicked", &[], texts),
        }
    }

    pub fn decode(message: &[String]) -> Option<Self> {
        let [kind, numbers, texts @ ..] = message else { return None };
        let numbers: Vec<f64> = numbers.split(' ').flat_map(str::parse).collect();
        Some(match (kind.as_str(), texts) {
            ("started", _) => Self::Started,
            ("answered", answers) => Self::Answered(Times::of(&numbers)?, answers.to_vec()),
            ("declined", [why]) => Self::Refused(Refusal::Declined(why.clone())),
            ("no value", _) => Self::Refused(Refusal::NoValue),
            ("error", [error]) => Self::Refused(Refusal::Error(error.clone())),
            ("exiting", _) => Self::Exiting(Times::of(&numbers)?),
            ("repeated", _) => Self::Repeated(Times::of(&numbers)?),
            ("differed", _) => Self::Differed,
            ("surveyed", _) => Self::Surveyed(Survey::of(&numbers)?),
            ("looped", _) => Self::Looped(*numbers.first()? as u64),
            ("panicked", _) => Self::Panicked(texts.to_vec().try_into().ok()?),
            _ => return None,
        })
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wall: self.wall + other.wall, own: self.own + other.own }
    }
}

impl Add for Times {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { parse: self.parse + other.parse, solve: self.solve + other.solve }
    }
}

impl Survey {
    fn numbers(self) -> Vec<f64> {
        let own = [self.threads.into(), self.is_spared_later.into(), self.stack_bytes];
        let heap = self.heap.map(|heap| [heap.allocations, heap.peak_bytes, heap.left_bytes]);
        own.into_iter().chain(heap.into_iter().flatten()).map(|number| number as f64).collect()
    }

    fn of(numbers: &[f64]) -> Option<Self> {
        let mut numbers = numbers.iter().map(|&number| number as u64);
        let mut next = || numbers.next();
        let (threads, is_spared_later, stack_bytes) = (next()? > 0, next()? > 0, next()?);
        let mut heap =
            || Some(Heap { allocations: next()?, peak_bytes: next()?, left_bytes: next()? });
        Some(Self { heap: heap(), stack_bytes, threads, is_spared_later })
    }
}

impl Times {
    fn numbers(self) -> [f64; 4] {
        [self.parse.wall, self.parse.own, self.solve.wall, self.solve.own]
    }

    fn of(numbers: &[f64]) -> Option<Self> {
        let span = |at: usize| Some(Span { wall: *numbers.get(at)?, own: *numbers.get(at + 1)? });
        Some(Self { parse: span(0)?, solve: span(2)? })
    }
}

/// A message starts on a new line, since the variant may have left one open.
pub fn encode(texts: &[&str]) -> String {
    let lengths: Vec<String> = texts.iter().map(|text| text.len().to_string()).collect();
    format!("\n{MARK}{}\n{}", lengths.join(" "), texts.concat())
}

/// Reads a message from where there is nothing but messages.
pub fn next_message(mut input: &mut dyn BufRead) -> Option<Vec<String>> {
    let mut line = Vec::new();
    while line.len() <= 1 {
        line.clear();
        input.read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
    }
    read_message(&line, &mut input)
}

/// If `line` starts a message, reads its texts from `rest`.
pub fn read_message(line: &[u8], rest: &mut dyn Read) -> Option<Vec<String>> {
    let lengths = std::str::from_utf8(line.strip_prefix(MARK.as_bytes())?).ok()?;
    let read_text = |length: &str| {
        let length = length.parse().ok()?;
        let mut bytes = Vec::new();
        let count = (&mut *rest).take(length).read_to_end(&mut bytes).ok()?;
        String::from_utf8(bytes).ok().filter(|_| count as u64 == length)
    };
    lengths.split_whitespace().map(read_text).collect()
}
