//! One function for each command.

use std::ffi::OsString;

use clap::Parser;

use super::args::{self, Cli, Command};
use super::puzzle_args::QuestionArgs;
use super::shared_args::ChoiceArgs;
use crate::console::{Console, Stop};
use crate::lab::Status;
use crate::lineup::{Choice, Variants};
use crate::scope::Days;
use crate::{Level, Recipe, render, report, trial, watch, worker};

pub(super) fn run(command: Command, console: &Console) -> Result<Status, Stop> {
    let level = Level::current()?;
    match command {
        Command::Solve(args) => trial::solve(args.request(&[])?, console),
        Command::Check(args) => trial::check(args.request()?, args.extras(), console),
        Command::Compare(args) => compare(&args, console),
        Command::Watch(args) => watch(args.command, console),
        Command::Profile(args) => profile(&args, console),
        Command::List(args) => list(&args, console),
        Command::Generate(args) => generate(args, console),
        Command::Render(args) => render(&args, console),
        Command::Worker(args) => {
            worker::builtin::serve(args.number, args.flags.settings(), level)?;
            Ok(Status::Fine)
        }
    }
}

fn compare(args: &args::CompareArgs, console: &Console) -> Result<Status, Stop> {
    let (request, timing) = (args.request()?, args.timing.timing());
    let chart = args.timing.chart.as_deref();
    match &args.timing.offers {
        Some(offers) => watch::after_save(request, timing, chart, offers, console),
        None => trial::compare(request, timing, chart, console),
    }
}

fn watch(words: Vec<OsString>, console: &Console) -> Result<Status, Stop> {
    match Cli::try_parse_from(["aoc-lab".into()].iter().chain(&words)) {
        Ok(cli) => watch::watch(cli.for_watch(words)?, console),
        Err(message) => console.usage(&message),
    }
}

fn list(args: &ChoiceArgs, console: &Console) -> Result<Status, Stop> {
    let scope = QuestionArgs::default().scope(&args.days(), args.part)?;
    let choice = Choice { is_for_list: true, ..args.choice() };
    let variants = Variants::find(&choice, &scope, console)?;
    variants.tell_of_inputs_without_code(&scope, console);
    let report = variants.report(&scope);
    let days = report.puzzles.iter().filter(|_| !variants.are_own());
    let inputs = Vec::from_iter(days.map(|it| variants.home.listed(it.day, &variants.calendar)));
    console.write(report.status(), |out| report::write_variants(&report, &inputs, args.format, out))
}

fn profile(args: &args::ProfileArgs, console: &Console) -> Result<Status, Stop> {
    let scope = args.flags.scope(&[args.day], Some(args.part))?;
    let under = args.under.as_deref().unwrap_or_default();
    trial::profile(&args.choice(), &scope, args.path.as_deref(), args.time, under, console)
}

fn generate(args: args::GenerateArgs, console: &Console) -> Result<Status, Stop> {
    let args::GenerateArgs { day, seed, shape, count, flags } = args;
    Days::of(&[day.number()], flags.names())?;
    let mut recipe = Recipe::new(day, seed);
    recipe.shape = shape;
    recipe.count = count;
    recipe.longest = flags.longest;
    recipe.room = flags.size;
    recipe.second = flags.picture_at;
    let text = recipe.generate()?;
    console.write(Status::Fine, |out| out.write_all(text.as_bytes()))
}

fn render(args: &args::RenderArgs, console: &Console) -> Result<Status, Stop> {
    let args::RenderArgs { path, output, frames, scale, .. } = args;
    render::command(
        &args.scope()?,
        path.as_deref(),
        output.as_deref(),
        frames.clone(),
        *scale,
        console,
    )
}
