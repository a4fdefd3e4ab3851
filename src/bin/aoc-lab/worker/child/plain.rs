//! A plain function as a [`Served`]. The calls that the lab adds to a project are made of this.
//!
//! Where a method of a type and one of a trait have the same name, the compiler takes the first if
//! that applies. So one call serves for a number, an `Option` and a `Result`, and for errors with
//! and without `Display`.

use std::env;
use std::fmt::{Debug, Display};
use std::io::Write;
use std::process::{ExitCode, Termination};

use super::protocol::{CALL, Refusal};
use super::{Done, Served, Then};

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

/// The refusal of a parser. Only a solver may return `None` to say that it is not written yet.
pub fn of_parser(refusal: Refusal) -> Refusal {
    match refusal {
        Refusal::NoValue => Refusal::Error("its parser returned None".to_owned()),
        other => other,
    }
}

pub fn owned(text: &str) -> String {
    text.to_owned()
}

/// Ends the call of a solver that returned this `value`. A module may have an `Ok` of its own.
pub fn answered(answer: &mut String, value: &dyn Display) -> Done {
    super::write(answer, value);
    Ok(())
}

/// Ends the call of a solver that prints its answer, and returned what a `main` can return.
pub fn exited(value: impl Termination) -> Done {
    succeeded(value.report())
}

fn succeeded(code: ExitCode) -> Done {
    // Rust 1.70 cannot compare exit codes. A `String` would count among the solver's allocations.
    let text_of = |code: ExitCode| {
        let mut bytes = [0; 64];
        let _ = write!(&mut bytes[..], "{code:?}");
        bytes
    };
    match text_of(code) == text_of(ExitCode::SUCCESS) {
        true => Ok(()),
        false => Err(Refusal::Error("it returned the exit code of a failure".to_owned())),
    }
}

/// The call of a plain function. Each field stands for the method of [`Served`] with its name.
#[derive(Clone, Copy)]
pub struct Call {
    pub has_parser: bool,
    pub uses_up: bool,
    /// Trims the text as the project does. This is done once, and is not timed.
    pub trim: fn(&str) -> String,
    /// The text lives as long as the worker, so that anything can borrow from it.
    pub parse: fn(&'static String, Then) -> Done,
}

impl Call {
    pub fn serve(self) {
        super::serve(&|text| Box::new(Plain(self, Box::leak(Box::new((self.trim)(&text))))));
    }
}

struct Plain(Call, &'static String);

impl Served for Plain {
    fn parse(&self, _is_known: bool, then: Then) -> Done {
        (self.0.parse)(self.1, then)
    }

    fn has_parser(&self) -> bool {
        self.0.has_parser
    }

    fn uses_up(&self) -> bool {
        self.0.uses_up
    }
}
