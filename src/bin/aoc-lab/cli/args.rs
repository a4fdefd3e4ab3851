//! The commands, their own options, and their help.

use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use aoc_lab::for_the_lab::ANIMATED;
use clap::{Args, Parser, Subcommand, value_parser};

use super::puzzle_args::{QuestionArgs, RecipeArgs};
use super::shared_args::{AgainstArgs, ChoiceArgs, InputArgs, ProjectArgs, RunArgs, TimingArgs};
use super::values;
use crate::project::build::Aim;
use crate::scope::{Days, Scope};
use crate::{Day, Error, Part, Recipe, lineup, trial, watch};

/// Checks and ranks Advent of Code solvers. In a Rust project that has solvers, it
/// runs those. Elsewhere it runs its own three puzzles.
/// Without a command, it runs `compare` on all days.
#[derive(Parser)]
#[command(name = "aoc-lab", version, verbatim_doc_comment, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  aoc-lab                           Answers and ranked times for all days
  aoc-lab solve input.txt           Your answers; the content tells the day
  aoc-lab check                     Are all variants right?
  aoc-lab compare --against HEAD    Did your edit make them faster?
  aoc-lab watch                     Both, after each save

Exit status: 0 fine; 1 a variant is wrong, crashes or times out; 2 bad input
or usage; 3 proved slower than allowed.
AOC_LAB_SIMD=baseline|sse4|avx2|avx512 caps the SIMD level.")]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: RunArgs,
    #[command(flatten)]
    against: AgainstArgs,
    #[command(flatten)]
    timing: TimingArgs,
}

impl Cli {
    pub(super) fn into_command(self) -> Command {
        let Self { command, options, against, timing } = self;
        let inputs = InputArgs { paths: Vec::new(), recursive: false, options };
        command.unwrap_or(Command::Compare(CompareArgs { inputs, against, timing }))
    }

    /// What `watch` is asked to do, if this is what its `words` mean.
    pub(super) fn for_watch(self, words: Vec<OsString>) -> Result<watch::Request, Error> {
        let mut days = self.options.choice.days();
        days.extend(self.options.flags.names().map(|(day, _)| day.number()));
        let (is_usual, is_summary) = (self.command.is_none(), self.timing.summary);
        let of_trial = |request: trial::Request| (Some(request.choice), request.paths);
        let (choice, inputs) = match self.into_command() {
            Command::Solve(args) => of_trial(args.request(&[])?),
            Command::Check(args) => of_trial(args.request()?),
            Command::Compare(args) => of_trial(args.request()?),
            Command::Profile(args) => (Some(args.choice()), Vec::from_iter(args.path)),
            Command::List(args) => (Some(args.choice()), Vec::new()),
            Command::Render(args) => (None, Vec::from_iter(args.path)),
            Command::Generate(_) | Command::Worker(_) => (None, Vec::new()),
            Command::Watch(_) => return Err(Error::Refused("watch cannot run watch".to_owned())),
        };
        Ok(watch::Request { words, is_usual, choice, days, is_summary, inputs })
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the answers, by the tuned variant where a day has one
    #[command(after_help = "Examples:
  aoc-lab solve input.txt
  aoc-lab solve inputs/ --part 2 --format json
  aoc-lab solve --crate ../my-aoc --day 4")]
    Solve(InputArgs),
    /// Run every variant: are they right?
    #[command(after_help = "Examples:
  aoc-lab check input/private --record
  aoc-lab check --random 200 --seed 7
  aoc-lab check --crate ../my-aoc")]
    Check(CheckArgs),
    /// Check, then rank the variants by time
    #[command(after_help = "Examples:
  aoc-lab compare input/private --part 2 --chart times.svg
  aoc-lab compare --day 4 --against HEAD
  aoc-lab compare --day 4 --against HEAD~10..HEAD --chart history.svg")]
    Compare(CompareArgs),
    /// After each save, check, test and time the day that you edit
    #[command(after_help = "Keys:
  1, 2  Keep the answer on the screen as that part's known answer
  q     End the watch

Examples:
  aoc-lab watch
  aoc-lab watch --timeout 60
  aoc-lab watch check --tests --day 4")]
    Watch(WatchArgs),
    /// Call one variant in a loop, for your profiler
    #[command(after_help = "Examples:
  aoc-lab profile --day 9 --part 2 --under \"perf record -g\"
  aoc-lab profile --day 4 --part 1 --variant fast --under \"samply record\"")]
    Profile(ProfileArgs),
    /// Show the days and their variants, with methods and limits
    #[command(after_help = "Examples:
  aoc-lab list
  aoc-lab list --builtin")]
    List(ChoiceArgs),
    /// Print a seeded input
    #[command(after_help = generate_help())]
    Generate(GenerateArgs),
    /// Draw an input: on the terminal, as a PNG or as a GIF
    #[command(after_help = "Examples:
  aoc-lab render input.txt
  aoc-lab render input.txt --part 2 --output picture.png
  aoc-lab render --frames 0..100 --output film.gif")]
    Render(RenderArgs),
    /// Serve one variant to another aoc-lab process
    #[command(hide = true)]
    Worker(WorkerArgs),
}

#[derive(Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    pub(super) against: AgainstArgs,
    /// Check N generated inputs of each day, ordinary and awkward
    #[arg(long, value_name = "N", conflicts_with = "paths")]
    #[arg(value_parser = value_parser!(u64).range(1..=100_000))]
    pub(super) random: Option<u64>,
    /// The seed of the first generated input
    #[arg(long, default_value_t = 0, requires = "random", conflicts_with = "paths")]
    pub(super) seed: u64,
    /// Generate only this shape; `generate --help` lists them
    #[arg(long, value_name = "NAME", requires = "random", conflicts_with = "paths")]
    pub(super) shape: Option<String>,
    /// Add each answer that is not in doubt to NAME.answers
    #[arg(long, conflicts_with = "random")]
    pub(super) record: bool,
    /// Run the chosen days' own unit tests too, through Cargo
    #[arg(long, conflicts_with = "builtin")]
    pub(super) tests: bool,
}

#[derive(Args)]
pub(super) struct CompareArgs {
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    pub(super) against: AgainstArgs,
    #[command(flatten)]
    pub(super) timing: TimingArgs,
}

#[derive(Args)]
pub(super) struct WatchArgs {
    /// Options of `compare` for the usual run, or a whole command to run instead
    #[arg(value_name = "OPTIONS or COMMAND", trailing_var_arg = true, allow_hyphen_values = true)]
    pub(super) command: Vec<OsString>,
}

#[derive(Args)]
pub(super) struct ProfileArgs {
    /// A file, or - for standard input [default: the day's own input]
    #[arg(value_name = "FILE")]
    pub(super) path: Option<PathBuf>,
    /// The day of the variant
    #[arg(short, long, value_parser = values::day)]
    pub(super) day: u8,
    /// Its part: 1 or 2
    #[arg(short, long, value_parser = values::part)]
    pub(super) part: Part,
    /// Its name [default: the only one, or ours that is tuned]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    project: ProjectArgs,
    /// How long to call it
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub(super) time: Duration,
    /// The profiler's command, which is put before the worker
    #[arg(long, value_name = "COMMAND", value_parser = values::command)]
    pub(super) under: Option<std::vec::Vec<String>>,
    #[command(flatten)]
    pub(super) flags: QuestionArgs,
}

#[derive(Args)]
pub(super) struct GenerateArgs {
    #[arg(short, long, value_parser = values::puzzle, help = crate::text::puzzle_days())]
    pub(super) day: Day,
    /// The same seed gives the same bytes on every platform
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
    /// One from the list below
    #[arg(long, value_name = "NAME", default_value = "typical")]
    pub(super) shape: String,
    /// How many lines, or for an input of one line, characters
    #[arg(long, value_name = "N")]
    pub(super) count: Option<u32>,
    #[command(flatten)]
    pub(super) flags: RecipeArgs,
}

#[derive(Args)]
pub(super) struct RenderArgs {
    #[arg(value_name = "FILE")]
    #[arg(help = format!("A file, or - for standard input [default: that of --day or {ANIMATED}]"))]
    pub(super) path: Option<PathBuf>,
    /// The day of the input
    #[arg(short, long, value_parser = values::day)]
    day: Option<u8>,
    /// The part to draw: 1 or 2
    #[arg(short, long, value_parser = values::part)]
    part: Option<Part>,
    #[command(flatten)]
    pub(super) flags: QuestionArgs,
    /// A .png or .gif file, or with --frames a folder [default: the terminal]
    #[arg(short, long, value_name = "PATH")]
    pub(super) output: Option<PathBuf>,
    /// Pixels for each side of a tile
    #[arg(long, value_name = "N", default_value_t = 4, requires = "output")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    pub(super) scale: u16,
    #[arg(long, value_name = "A..B", value_parser = values::frames)]
    #[arg(requires = "output", conflicts_with = "part")]
    #[arg(help = format!("Day {}: every second from A until just before B", ANIMATED.number()))]
    pub(super) frames: Option<Range<u64>>,
}

#[derive(Args)]
pub(super) struct WorkerArgs {
    pub(super) number: usize,
    #[command(flatten)]
    pub(super) flags: QuestionArgs,
}

impl CheckArgs {
    pub(super) fn request(&self) -> Result<trial::Request, Error> {
        let mut request = self.inputs.request(&self.against.revisions)?;
        if self.tests {
            request.choice.project.get_or_insert(".".into());
        }
        Ok(request)
    }

    pub(super) fn extras(self) -> trial::Extras {
        let seeds = |count| Vec::from_iter((0..count).map(|index| self.seed.wrapping_add(index)));
        let random = self.random.map(seeds).map(|seeds| (seeds, self.shape));
        trial::Extras { random, records: self.record, tests: self.tests }
    }
}

impl CompareArgs {
    pub(super) fn request(&self) -> Result<trial::Request, Error> {
        let mut request = self.inputs.request(&self.against.revisions)?;
        let gate = self.timing.fail_if_slower.map(|_| "--fail-if-slower");
        request.choice.option_for_one_side = gate.or(self.timing.summary.then_some("--summary"));
        Ok(request)
    }
}

impl ProfileArgs {
    pub(super) fn choice(&self) -> lineup::Choice {
        lineup::Choice {
            names: Vec::from_iter(self.variant.clone()),
            only_tuned: self.variant.is_none(),
            aim: Aim::Profile,
            ..self.project.choice()
        }
    }
}

impl RenderArgs {
    /// `--frames` counts as an option of the puzzle that has them.
    pub(super) fn scope(&self) -> Result<Scope, Error> {
        let mut scope = self.flags.scope(self.day.as_slice(), self.part)?;
        if self.frames.is_some() {
            let options = self.flags.names().chain([(ANIMATED, "--frames".to_owned())]);
            scope.days = Days::of(self.day.as_slice(), options)?;
            if let Some((_, flag)) = scope.flag.as_ref().filter(|_| scope.settings.custom.is_some())
            {
                return Err(Error::Refused(format!("--frames cannot be used with {flag}")));
            }
        }
        Ok(scope)
    }
}

/// The end of `generate --help`: the shapes, and examples.
fn generate_help() -> String {
    const SHAPES_A_LINE: usize = 6;
    let mut help = "Shapes, of which those with * do only what real inputs do:\n".to_owned();
    for &day in Day::ALL {
        let realistic = Recipe::realistic(day, 0).shape;
        let marked =
            |shape: &&str| format!("{shape}{}", if *shape == realistic { "*" } else { "" });
        let names: Vec<String> = Recipe::shapes(day).iter().map(marked).collect();
        let lines: Vec<String> =
            names.chunks(SHAPES_A_LINE).map(|names| names.join(", ")).collect();
        help += &format!("  {:8}{}\n", day.to_string(), lines.join(",\n          "));
    }
    let day = Day::ALL[0].number();
    format!("{help}\nExample:\n  aoc-lab generate --day {day} --count 1000000 | aoc-lab solve -")
}
