//! An `#[aoc]` function and its generator, called just as cargo-aoc calls them.
//!
//! This file is also compiled into the worker of a cargo-aoc crate, in that crate's edition.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::error::Error;
use std::mem;
use std::sync::Arc;

use aoc_runner::{ArcStr, Runner};

use super::child::protocol::Refusal;
use super::child::{Served, heap, write};

pub type Factory = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

pub struct Attribute(pub Factory);

thread_local! {
    /// The answers so far. aoc-runner hands an answer to a bare function, which can capture
    /// nothing.
    static ANSWERS: RefCell<String> = const { RefCell::new(String::new()) };
}

impl Served for Attribute {
    type Text = ArcStr;
    type Parsed = Box<dyn Runner>;

    fn prepare(&self, text: String) -> ArcStr {
        ArcStr::from(&text)
    }

    fn parse(&self, text: &ArcStr) -> Result<Self::Parsed, Refusal> {
        let runner = (self.0)(text.clone()).map_err(|error| Refusal::of(&error))?;
        heap::leave_out_box(mem::size_of_val(&*runner));
        Ok(runner)
    }

    fn solve(&self, runner: &mut Self::Parsed, answer: &mut String) -> Result<(), Refusal> {
        runner.try_run().map(|value| write(answer, &value)).map_err(|error| Refusal::of(&error))
    }

    /// Unlike `try_run`, this puts no box round the answer.
    fn solve_again(&self, runner: &mut Self::Parsed, answer: &mut String) {
        ANSWERS.with(|answers| mem::swap(answer, &mut answers.borrow_mut()));
        runner.bench(|value| ANSWERS.with(|answers| write(&mut answers.borrow_mut(), value)));
        ANSWERS.with(|answers| mem::swap(answer, &mut answers.borrow_mut()));
    }

    /// Without a generator, the runner keeps the text itself.
    fn has_parsed(&self, text: &ArcStr) -> bool {
        Arc::strong_count(Borrow::<Arc<str>>::borrow(text)) == 1
    }
}
