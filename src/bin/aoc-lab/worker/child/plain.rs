//! A plain function as a [`Served`]. The calls that the lab adds to a project are made of this.
//!
//! Where a method of a type and one of a trait have the same name, the compiler takes the first if
//! that applies. So one call serves for a number, an `Option` and a `Result`, and for errors with
//! and without `Display`.

use std::env;
use std::fmt::{Debug, Display};

use super::Served;
use super::protocol::{CALL, Refusal};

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

/// A module may have an `Ok` of its own, so the calls use this and [`answered`].
pub fn parsed<P>(value: P) -> Result<P, Refusal> {
    Ok(value)
}

pub fn answered(answer: &mut String, value: &dyn Display) -> Result<(), Refusal> {
    super::write(answer, value);
    Ok(())
}

/// A copy that lives as long as the worker, so that anything can borrow from it.
pub fn kept(text: &str) -> &'static str {
    Box::leak(text.into())
}

pub struct Manner {
    /// If not, parsing only puts the text into the solver's form, and is not timed.
    pub has_parser: bool,
    /// Whether the solver takes or changes its input, so that each call needs its own.
    pub uses_up: bool,
}

/// Serves one solver. `prepare` is called once for each text, and is not timed.
pub fn serve<T: 'static, P>(
    manner: Manner,
    prepare: impl Fn(&str) -> T + Sync,
    parse: impl Fn(&'static T) -> Result<P, Refusal> + Sync,
    solve: impl Fn(&mut Slot<P>, &mut String) -> Result<(), Refusal> + Sync,
) {
    super::serve(&Plain { manner, prepare, parse, solve });
}

struct Plain<Prepare, Parse, Solve> {
    manner: Manner,
    prepare: Prepare,
    parse: Parse,
    solve: Solve,
}

impl<T: 'static, P, Prepare, Parse, Solve> Served for Plain<Prepare, Parse, Solve>
where
    Prepare: Fn(&str) -> T + Sync,
    Parse: Fn(&'static T) -> Result<P, Refusal> + Sync,
    Solve: Fn(&mut Slot<P>, &mut String) -> Result<(), Refusal> + Sync,
{
    type Text = &'static T;
    type Parsed = Slot<P>;

    fn prepare(&self, text: String) -> &'static T {
        Box::leak(Box::new((self.prepare)(&text)))
    }

    fn parse(&self, text: &&'static T) -> Result<Slot<P>, Refusal> {
        match (self.parse)(text) {
            Err(Refusal::NoValue) => Err(Refusal::Error("its parser returned None".to_owned())),
            parsed => parsed.map(|parsed| Slot(Some(parsed))),
        }
    }

    fn solve(&self, parsed: &mut Slot<P>, answer: &mut String) -> Result<(), Refusal> {
        (self.solve)(parsed, answer)
    }

    fn has_parsed(&self, _: &&'static T) -> bool {
        self.manner.has_parser
    }

    fn uses_up(&self) -> bool {
        self.manner.uses_up
    }
}
