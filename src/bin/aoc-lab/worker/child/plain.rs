//! A plain function as a [`Served`]. The calls that the lab adds to a project are made of this.
//!
//! The lab reads a function's types only as text, so the compiler does the fitting. Where a method
//! of a type and one of a trait have the same name, it takes the first if that applies. So one call
//! serves for a number, an `Option` and a `Result`, and for errors with and without `Display`.

use std::fmt::{Debug, Display};
use std::{env, mem};

use super::Served;
use super::protocol::{CALL, Refusal};
pub use super::write;

/// Serves one solver. It is absent from a program whose modules do not include that solver.
pub type Serve = Option<fn()>;
pub const ABSENT: Serve = None;

pub const fn present(serve: fn()) -> Serve {
    Some(serve)
}

/// Serves the call that the lab names, or else prints the names of those that are present.
pub fn main(calls: &[(&str, Serve)]) {
    let wanted = env::var(CALL).ok();
    for &(name, call) in calls {
        match (call, &wanted) {
            (Some(serve), Some(wanted)) if wanted == name => serve(),
            (Some(_), None) => println!("{name}"),
            _ => {}
        }
    }
}

/// A type in which a function can take the input.
pub trait Text: Clone {
    fn of(input: RawText) -> Self;
}

/// The input's text, which lives as long as the worker, so that anything can borrow from it.
pub struct RawText(&'static String, &'static Vec<u8>);

impl Text for &'static str {
    fn of(input: RawText) -> Self {
        input.0
    }
}

impl Text for &'static String {
    fn of(input: RawText) -> Self {
        input.0
    }
}

impl Text for String {
    fn of(input: RawText) -> Self {
        input.0.clone()
    }
}

impl Text for &'static [u8] {
    fn of(input: RawText) -> Self {
        input.1
    }
}

impl Text for &'static Vec<u8> {
    fn of(input: RawText) -> Self {
        input.1
    }
}

impl Text for Vec<u8> {
    fn of(input: RawText) -> Self {
        input.1.clone()
    }
}

pub struct Returned<T>(pub T);
/// Why a function returned no value: an error, or [`Nothing`].
pub struct Reason<E>(E);
pub struct Nothing;

impl<T> Returned<Option<T>> {
    pub fn value(self) -> Result<T, Reason<Nothing>> {
        self.0.ok_or(Reason(Nothing))
    }
}

impl<T, E> Returned<Result<T, E>> {
    pub fn value(self) -> Result<T, Reason<E>> {
        self.0.map_err(Reason)
    }
}

pub trait BareValue<T> {
    fn value(self) -> Result<T, Reason<Nothing>>;
}

impl<T> BareValue<T> for Returned<T> {
    fn value(self) -> Result<T, Reason<Nothing>> {
        Ok(self.0)
    }
}

impl Reason<Nothing> {
    pub fn refusal(self) -> Refusal {
        Refusal::NoValue
    }
}

impl<E: Display> Reason<E> {
    pub fn refusal(self) -> Refusal {
        Refusal::of(&format!("{:#}", self.0))
    }
}

pub trait DebugReason {
    fn refusal(self) -> Refusal;
}

impl<E: Debug> DebugReason for Reason<E> {
    fn refusal(self) -> Refusal {
        Refusal::Error(format!("{:?}", self.0))
    }
}

/// What was parsed, until a solver takes it.
pub struct Slot<P>(Option<P>);

impl<P> Slot<P> {
    pub fn lend(&mut self) -> &mut P {
        self.0.as_mut().expect("a value that is lent stays")
    }

    pub fn give(&mut self) -> P {
        self.0.take().expect("a value that is given is parsed anew")
    }
}

/// Serves a solver that takes the text. If it takes a copy of its own, making that is not timed.
pub fn serve_on_text<T: Text>(
    trims: bool,
    solve: impl Fn(T, &mut String) -> Result<(), Refusal> + Sync,
) {
    let uses_up = mem::needs_drop::<T>();
    let solve = |text: &mut Slot<T>, answer: &mut String| {
        solve(if uses_up { text.give() } else { text.lend().clone() }, answer)
    };
    super::serve(&Plain {
        parse: |input| Ok(T::of(input)),
        solve,
        has_parser: false,
        trims,
        uses_up,
    });
}

/// Serves a solver that takes what its parser returns, and `uses_up` that unless it only reads it.
pub fn serve_on_parsed<P>(
    trims: bool,
    uses_up: bool,
    parse: impl Fn(RawText) -> Result<P, Refusal> + Sync,
    solve: impl Fn(&mut Slot<P>, &mut String) -> Result<(), Refusal> + Sync,
) {
    super::serve(&Plain { parse, solve, has_parser: true, trims, uses_up });
}

struct Plain<Parse, Solve> {
    parse: Parse,
    solve: Solve,
    has_parser: bool,
    trims: bool,
    uses_up: bool,
}

impl<P, Parse, Solve> Served for Plain<Parse, Solve>
where
    Parse: Fn(RawText) -> Result<P, Refusal> + Sync,
    Solve: Fn(&mut Slot<P>, &mut String) -> Result<(), Refusal> + Sync,
{
    type Text = RawText;
    type Parsed = Slot<P>;

    fn prepare(&self, mut text: String) -> RawText {
        if self.trims {
            text = text.trim().to_owned();
        }
        let bytes = Box::new(text.clone().into_bytes());
        RawText(Box::leak(Box::new(text)), Box::leak(bytes))
    }

    fn parse(&self, &RawText(text, bytes): &RawText) -> Result<Slot<P>, Refusal> {
        match (self.parse)(RawText(text, bytes)) {
            Err(Refusal::NoValue) => Err(Refusal::Error("its parser returned None".to_owned())),
            parsed => parsed.map(|parsed| Slot(Some(parsed))),
        }
    }

    fn solve(&self, parsed: &mut Slot<P>, answer: &mut String) -> Result<(), Refusal> {
        (self.solve)(parsed, answer)
    }

    fn has_parsed(&self, _: &RawText) -> bool {
        self.has_parser
    }

    fn uses_up(&self) -> bool {
        self.uses_up
    }
}
