//! The `aoc-lab` command. Its options and output are the stable interface, not this module.
//!
//! Imports point one way: `commands` → `reports` → `contests` and `faults` → `trials` → `inputs` →
//! `lineup` → `plan` → `args` → `flags`, and any of them → `console`.

mod args;
mod commands;
mod console;
mod contests;
mod faults;
mod flags;
mod inputs;
mod lineup;
mod plan;
mod reports;
mod trials;

use std::io;
use std::process::ExitCode;

use args::Cli;
use clap::Parser;
use console::{Console, Stop};

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let mut console = Console::new();
    let result = match Cli::try_parse() {
        Ok(cli) => commands::run(cli.into_command(), &mut console),
        Err(message) => console.usage(&message).map_err(Stop::from),
    };
    match result.and_then(|()| Ok(console.flush()?)) {
        Ok(()) => {}
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(stop) => console.refuse(stop),
    }
    ExitCode::from(console.status() as u8)
}
