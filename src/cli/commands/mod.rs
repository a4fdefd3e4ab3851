//! One file for each command.

mod check;
mod compare;
mod generate;
mod list;
mod render;
mod solve;
mod worker;

use super::args::{Command, Options};
use super::console::{Console, Stop};
use super::lineup::Lineup;
use super::plan::Plan;
use crate::Level;

pub(super) fn run(command: Command, console: &mut Console) -> Result<(), Stop> {
    let level = Level::current()?;
    match command {
        Command::Solve(args) => solve::run(&args, level, console),
        Command::Check(args) => check::run(&args, level, console),
        Command::Compare(args) => compare::run(&args, level, console),
        Command::List(args) => list::run(&args, level, console),
        Command::Generate(args) => generate::run(args, console),
        Command::Render(args) => render::run(&args, level, console),
        Command::Worker(args) => worker::run(&args, level),
    }
}

/// What the options ask for, and the variants that they choose.
fn prepare(
    options: &Options,
    against: Option<&str>,
    level: Level,
    console: &mut Console,
) -> Result<(Plan, Lineup), Stop> {
    let plan = Plan::new(options.choice.filter, &options.flags, level)?;
    let lineup = Lineup::new(&options.choice, against, options.timeout, &plan, console)?;
    Ok((plan, lineup))
}
