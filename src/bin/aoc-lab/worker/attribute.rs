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
use super::child::{Done, Served, Then, heap, write};

pub type Factory = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

pub fn serve(factory: Factory) {
    super::child::serve(&|text| Box::new(Attribute { factory, text: ArcStr::from(&text) }));
}

struct Attribute {
    factory: Factory,
    text: ArcStr,
}

thread_local! {
    /// The answers so far. aoc-runner hands an answer to a bare function, which can capture
    /// nothing.
    static ANSWERS: RefCell<String> = const { RefCell::new(String::new()) };
}

impl Served for Attribute {
    fn parse(&self, is_known: bool, then: Then) -> Done {
        let runner = (self.factory)(self.text.clone()).map_err(|error| Refusal::of(&error))?;
        heap::leave_out_box(mem::size_of_val(&*runner));
        then(&mut |answer| {
            if !is_known {
                write(answer, &runner.try_run().map_err(|error| Refusal::of(&error))?);
                return Ok(());
            }
            // Unlike `try_run`, this puts no box round the answer.
            ANSWERS.with(|answers| mem::swap(answer, &mut answers.borrow_mut()));
            runner.bench(|value| ANSWERS.with(|answers| write(&mut answers.borrow_mut(), value)));
            ANSWERS.with(|answers| mem::swap(answer, &mut answers.borrow_mut()));
            Ok(())
        })
    }

    /// Without a generator, the runner keeps the text itself.
    fn has_parser(&self) -> bool {
        Arc::strong_count(Borrow::<Arc<str>>::borrow(&self.text)) == 1
    }
}
