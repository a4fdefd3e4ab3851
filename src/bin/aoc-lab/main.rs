//! The `aoc-lab` command. docs/architecture.md follows one run through its modules.
//!
//! They are part of the binary and not of the library, so that `cargo aoc` does not compile them.

mod calendar;
mod cli;
mod commit;
mod console;
mod description;
mod files;
mod git;
mod lab;
mod lineup;
mod progress;
mod project;
mod render;
mod report;
mod scope;
mod text;
mod trial;
mod unit_test;
mod watch;
mod worker;

use aoc_lab::{Answer, Day, Error, Level, Limit, Part, Recipe, input, registry};

use crate::worker::child::heap::Counter;

/// This binary is the worker of its own variants, whose allocations are counted.
#[global_allocator]
static ALLOCATOR: Counter = Counter;

fn main() -> std::process::ExitCode {
    cli::main()
}
