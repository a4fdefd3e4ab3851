//! One function for each command.

use aoc_lab::for_the_lab::ANIMATED;

use super::args::{self, Command};
use super::puzzle_args::QuestionArgs;
use super::shared_args::ChoiceArgs;
use super::{judge, values, watch};
use crate::console::{Console, Stop};
use crate::files::Source;
use crate::lab::Status;
use crate::lineup::{Choice, Variants};
use crate::progress::Progress;
use crate::render::{Output, Subject};
use crate::scope::Days;
use crate::text::{counted, quoted, shown};
use crate::trial::sources;
use crate::{Error, Level, Recipe, report, worker};

pub(super) fn run(command: Command, console: &Console) -> Result<Status, Stop> {
    let level = Level::current()?;
    match command {
        Command::Solve(args) => judge::solve(&args, console),
        Command::Check(args) => judge::check(&args, console),
        Command::Compare(args) => judge::compare(&args, console),
        Command::AfterSave(args) => watch::after_save(&args, console),
        Command::Watch(args) => watch::watch(&args.command, console),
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
    let variants = Variants::find(&args.choice(), &scope, console)?;
    let (variant, launch) = variants.only_chosen(args.day, &scope)?;
    let source =
        args.path.as_deref().map(Source::at).or_else(|| sources::default(args.day, &variants));
    let source = source.ok_or_else(|| {
        let path = shown(variants.home.usual_path(args.day, &variants.calendar));
        Error::Refused(format!("there is no input to run; save one as {path}, or name one"))
    })?;
    let input = shown(source.name());
    let loaded = source.load(&scope, &variants.calendar);
    let loaded = loaded.map_err(|message| Error::Refused(format!("{input}: {message}")))?;

    // The profiler writes to the terminal too, so the bar of the build must go.
    console.write(Status::Fine, |_| Ok(()))?;
    let name = variant.full_name();
    let profiled = worker::profile(
        &launch,
        &loaded.text,
        args.time,
        args.under.as_deref().unwrap_or_default(),
    );
    let profiled = profiled.map_err(|cause| Error::Refused(format!("{name}: {cause}")))?;
    let calls = counted(profiled.calls as usize, "call");
    let answer = quoted(&profiled.answer);
    if args.under.is_none() {
        console.note("to see where the time goes, add --under \"perf record -g\" or --under \"samply record\"");
    }
    console.write(Status::Fine, |out| writeln!(out, "{name}: {calls} on {input} gave {answer}."))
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
