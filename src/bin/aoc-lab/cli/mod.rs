//! The command line: its arguments and its commands.
//!
//! Nothing is decided here. `commands.rs` has one short function for each command, which wires the
//! other modules together.

mod args;
mod commands;
mod puzzle_args;
mod shared_args;
mod values;

use std::io;
use std::process::ExitCode;

use args::Cli;
use clap::Parser;

use crate::console::{Console, Stop};
use crate::lab::Status;
use crate::progress::{Progress, Remark};

/// Runs the command line of this process.
pub(crate) fn main() -> ExitCode {
    if let Some(status) = crate::project::build::wrap_compiler() {
        return status;
    }
    let console = Console::default();
    let result = match Cli::try_parse() {
        Ok(cli) => commands::run(cli.into_command(), &console),
        Err(message) => console.usage(&message),
    };
    let status = result.unwrap_or_else(|stop| match stop {
        Stop::Output(error, status) if error.kind() == io::ErrorKind::BrokenPipe => status,
        stop => {
            console.remark(Remark::Error, &stop.to_string());
            Status::BadInput
        }
    });
    ExitCode::from(status.code())
}
