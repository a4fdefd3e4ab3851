//! The command line's grammar and help.

use std::ops::Range;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::day09::Knots;
use crate::day14::Room;
use crate::{Day, Part};

/// Three Advent of Code puzzles, solved from naive to tuned, checked and ranked.
/// Without a command, runs `compare` on all three days.
#[derive(Parser)]
#[command(name = "aoc-lab", version, verbatim_doc_comment, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  aoc-lab                           Answers and ranked times for all days
  aoc-lab solve input.txt           Your answers; the content tells the day
  aoc-lab check inputs/             Do all variants agree on these files?
  aoc-lab render --output tree.png  Day 14's picture

Exit status: 0 fine; 1 variants disagree, panic or miss a known answer;
2 bad input or usage. AOC_LAB_SIMD=baseline|avx2|avx512 caps the SIMD level.")]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

impl Cli {
    pub(super) fn into_command(self) -> Command {
        self.command
            .unwrap_or(Command::Compare(Inputs { paths: Vec::new(), options: self.options }))
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the answers, by the tuned variant
    #[command(after_help = "Examples:
  aoc-lab solve input.txt
  aoc-lab solve --day 18 --rows 10000000000
  aoc-lab solve example.txt --size 11x7 --format json")]
    Solve(Inputs),
    /// Run every variant: do they agree, and match NAME.answers?
    #[command(after_help = "Examples:
  aoc-lab check input/private
  aoc-lab check --random 200 --seed 7")]
    Check(Check),
    /// Check, then rank the variants by time
    #[command(after_help = "Examples:
  aoc-lab compare --day 9 --part 2
  aoc-lab compare input/private --format markdown")]
    Compare(Inputs),
    /// Show the days and their variants, with methods and limits
    #[command(after_help = "Example:
  aoc-lab list --day 14")]
    List(List),
    /// Print a seeded input
    #[command(after_help = super::generate::help())]
    Generate(Generate),
    /// Draw an input: on the terminal, as a PNG or as a GIF
    #[command(after_help = "Examples:
  aoc-lab render input.txt
  aoc-lab render --day 9 --knots 10 --output rope.png
  aoc-lab render --frames 0..100 --output robots.gif")]
    Render(Render),
}

#[derive(Args)]
pub(super) struct Inputs {
    /// Files, folders of *.txt files, or - for standard input
    /// [default: input/2024/dayN.txt, or else a generated sample]
    #[arg(value_name = "FILE or FOLDER", verbatim_doc_comment)]
    pub(super) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) options: Options,
}

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    pub(super) puzzle: Puzzle,
    #[command(flatten)]
    pub(super) report: Report,
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct Filter {
    /// Only this day: 9, 14 or 18
    #[arg(short, long, value_parser = day)]
    pub(super) day: Option<Day>,
    /// Only this part: 1 or 2
    #[arg(short, long, value_parser = part)]
    pub(super) part: Option<Part>,
}

/// Which question to ask.
#[derive(Args, Clone, Copy, Default)]
pub(super) struct Puzzle {
    #[command(flatten)]
    pub(super) filter: Filter,
    /// Day 18: this many rows, in the part chosen or part 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) rows: Option<u64>,
    /// Day 9: this many knots, in the part chosen or part 1
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = knots)]
    pub(super) knots: Option<Knots>,
    /// Day 14: after this many seconds, in part 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) seconds: Option<u64>,
    /// Day 14: the room's size
    #[arg(long, value_name = "WxH", value_parser = room)]
    pub(super) size: Option<Room>,
}

#[derive(Args)]
pub(super) struct Report {
    /// Only these variants, such as v1,v3
    #[arg(long = "variant", value_name = "NAMES", value_delimiter = ',')]
    pub(super) variants: Vec<String>,
    /// The form of the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub(super) format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    Table,
    Markdown,
    Json,
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub(super) inputs: Inputs,
    /// Check N generated inputs of each day, ordinary and awkward
    #[arg(long, value_name = "N", conflicts_with_all = ["paths", "size"])]
    #[arg(value_parser = value_parser!(u64).range(1..=100_000))]
    pub(super) random: Option<u64>,
    /// The seed of the first generated input
    #[arg(long, default_value_t = 0, requires = "random", conflicts_with = "paths")]
    pub(super) seed: u64,
}

#[derive(Args)]
pub(super) struct List {
    #[command(flatten)]
    pub(super) filter: Filter,
    #[command(flatten)]
    pub(super) report: Report,
}

#[derive(Args)]
pub(super) struct Generate {
    /// 9, 14 or 18
    #[arg(short, long, value_parser = day)]
    pub(super) day: Day,
    /// The same seed gives the same bytes on every platform
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
    /// The real shape, or an awkward one from the list below
    #[arg(long, value_name = "NAME", default_value = "typical")]
    pub(super) shape: String,
    /// How many moves, robots or tiles
    #[arg(long, value_name = "N")]
    pub(super) count: Option<u32>,
    /// Day 9: the most steps of a move
    #[arg(long, value_name = "N")]
    pub(super) longest: Option<u32>,
    /// Day 14: the room's size
    #[arg(long, value_name = "WxH", value_parser = room)]
    pub(super) size: Option<Room>,
    /// Day 14: the second of the picture
    #[arg(long, value_name = "SECOND")]
    pub(super) picture_at: Option<u64>,
}

#[derive(Args)]
pub(super) struct Render {
    /// A file, or - for standard input [default: that of --day, or of day 14]
    #[arg(value_name = "FILE")]
    pub(super) path: Option<PathBuf>,
    #[command(flatten)]
    pub(super) puzzle: Puzzle,
    /// A .png or .gif file, or with --frames a folder [default: the terminal]
    #[arg(short, long, value_name = "PATH")]
    pub(super) output: Option<PathBuf>,
    /// Pixels for each side of a tile
    #[arg(long, value_name = "N", default_value_t = 4, requires = "output")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    pub(super) scale: u16,
    /// Day 14: every second from A up to, but not including, B
    #[arg(long, value_name = "A..B", value_parser = frames)]
    #[arg(requires = "output", conflicts_with_all = ["seconds", "part"])]
    pub(super) frames: Option<Range<u64>>,
}

fn day(text: &str) -> Result<Day, &'static str> {
    let found = Day::ALL.iter().find(|day| text.parse() == Ok(day.number()));
    found.copied().ok_or("expected 9, 14 or 18")
}

fn part(text: &str) -> Result<Part, &'static str> {
    let found = Part::BOTH.iter().find(|part| text.parse() == Ok(part.number()));
    found.copied().ok_or("expected 1 or 2")
}

fn knots(text: &str) -> Result<Knots, String> {
    let count = text.parse().map_err(|_| "expected 1 to 1,000,000 knots")?;
    Knots::new(count).map_err(|error| error.to_string())
}

fn room(text: &str) -> Result<Room, String> {
    let sides = text.split_once(['x', 'X', '×']).map(|(w, h)| (w.parse(), h.parse()));
    let Some((Ok(width), Ok(height))) = sides else {
        return Err("expected a width and a height of 1 to 1,000,000, such as 11x7".to_owned());
    };
    Room::new(width, height).map_err(|error| error.to_string())
}

fn frames(text: &str) -> Result<Range<u64>, &'static str> {
    match text.split_once("..").map(|(first, end)| (first.parse(), end.parse())) {
        Some((Ok(first), Ok(end))) if first < end => Ok(first..end),
        _ => Err("expected two seconds, the second the greater, such as 0..100"),
    }
}
