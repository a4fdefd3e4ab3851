//! The `aoc-lab` command. Its options and output are the stable interface, not this module.

mod args;
mod check;
mod compare;
mod console;
mod findings;
mod generate;
mod image;
mod json;
mod list;
mod plan;
mod render;
mod solve;
mod source;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod verdicts;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use console::{Console, Status};

use crate::registry::{VARIANTS, Variant};
use crate::{Error, Level};

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let (mut out, mut err) = (anstream::stdout(), anstream::stderr());
    let console = Console::new(&mut out, &mut err).with_progress();
    ExitCode::from(run(std::env::args_os(), VARIANTS, console) as u8)
}

/// Why a command ends early.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("{0}")]
    Refused(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error.to_string())
    }
}

fn run(
    args: impl IntoIterator<Item = OsString>,
    variants: &[Variant],
    mut console: Console,
) -> Status {
    let result = match Cli::try_parse_from(args) {
        Ok(cli) => execute(cli.into_command(), variants, &mut console),
        Err(message) => console.usage(&message).map_err(Stop::from),
    };
    match result.and_then(|()| Ok(console.out.flush()?)) {
        Ok(()) => {}
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(stop) => console.refuse(stop),
    }
    console.status()
}

fn execute(command: Command, variants: &[Variant], console: &mut Console) -> Result<(), Stop> {
    let level = Level::current()?;
    match command {
        Command::Solve(args) => solve::run(&args, variants, level, console),
        Command::Check(args) => check::run(&args, variants, level, console),
        Command::Compare(args) => compare::run(&args, variants, level, console),
        Command::List(args) => list::run(&args, variants, console),
        Command::Generate(args) => generate::run(args, console),
        Command::Render(args) => render::run(&args, level, console),
    }
}
