//! One function for each command.

use std::ffi::OsString;

use aoc_lab::for_the_lab::ANIMATED;
use clap::Parser;

use super::args::{self, Cli, Command};
use super::puzzle_args::QuestionArgs;
use super::shared_args::ChoiceArgs;
use super::values;
use crate::console::{Console, Stop};
use crate::files::Source;
use crate::lab::Status;
use crate::lineup::{Choice, Variants};
use crate::progress::Progress;
use crate::render::{Output, Subject};
use crate::scope::Days;
use crate::text::shown;
use crate::trial::sources;
use crate::{Error, Level, Recipe, report, trial, watch, worker};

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
    let scope = args.scope()?;
    let variants = Variants::own(&scope)?;
    let days = values::puzzle_days();
    let undrawable =
        || Error::Refused(format!("there is no picture of that day; expected day {days}"));
    let default = || sources::default(scope.only_day().unwrap_or(ANIMATED.number()), &variants);
    let source = args.path.as_deref().map(Source::at).or_else(default).ok_or_else(undrawable)?;
    let output = args.output.as_deref().map(|path| Output::at(path, args.frames.clone(), &source));
    let output = output.transpose()?;

    let name = shown(source.name());
    let loaded = source.load(&scope, &variants.calendar);
    let loaded = loaded.map_err(|message| Error::Refused(format!("{name}: {message}")))?;
    let (_, input) = loaded.parsed.as_ref().ok_or_else(undrawable)?;
    if let Some(room) = input.inferred_room() {
        console.note(&format!("{name}: taken for the puzzle's example, whose room is {room}"));
    }
    let subject = Subject { name, input, scope: &scope };
    if let Some(output) = output {
        let saved = subject.save(&output, args.frames.clone(), args.scale, console)?;
        return console.write(Status::Fine, |out| writeln!(out, "{saved}"));
    }
    let picture = subject.draw(1)?;
    console.write(Status::Fine, |out| subject.show(&picture, out))
}
