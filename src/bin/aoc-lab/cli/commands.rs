//! One function for each command.

use aoc_lab::for_the_lab::ANIMATED;

use super::args::{self, Command};
use super::console::{Console, Stop};
use super::puzzle_args::QuestionArgs;
use super::{judge, sources, values};
use crate::files::Source;
use crate::lab::Status;
use crate::lineup::{Choice, Variants, own};
use crate::progress::Progress;
use crate::render::{Output, Subject};
use crate::scope::Days;
use crate::text::shown;
use crate::{Error, Level, Recipe, report};

pub(super) fn run(command: Command, console: &Console) -> Result<Status, Stop> {
    let level = Level::current()?;
    match command {
        Command::Solve(args) => judge::solve(&args, console),
        Command::Check(args) => judge::check(&args, console),
        Command::Compare(args) => judge::compare(&args, console),
        Command::List(args) => list(&args, console),
        Command::Generate(args) => generate(args, console),
        Command::Render(args) => render(&args, console),
        Command::Worker(args) => {
            own::serve(args.number, args.flags.settings(), level)?;
            Ok(Status::Fine)
        }
    }
}

fn list(args: &args::Choice, console: &Console) -> Result<Status, Stop> {
    let scope = QuestionArgs::default().scope(&args.days(), args.part)?;
    let choice = Choice { is_for_list: true, ..args.choice() };
    let report = Variants::find(&choice, &scope, console)?.report(&scope);
    console.write(report.status(), |out| report::write_variants(&report, args.format, out))
}

fn generate(args: args::Generate, console: &Console) -> Result<Status, Stop> {
    let args::Generate { day, seed, shape, count, flags } = args;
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

fn render(args: &args::Render, console: &Console) -> Result<Status, Stop> {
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
    if let Some(doubt) = input.doubt(&loaded.text, true) {
        console.warn(&format!("{name}: {doubt}"));
    }
    let subject = Subject { name, input, scope: &scope };
    if let Some(output) = output {
        let saved = subject.save(&output, args.frames.clone(), args.scale, console)?;
        return console.write(Status::Fine, |out| writeln!(out, "{saved}"));
    }
    let picture = subject.draw(1)?;
    console.write(Status::Fine, |out| subject.show(&picture, out))
}
