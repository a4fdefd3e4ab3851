//! The groups of options that several commands have.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::puzzle_args::QuestionArgs;
use super::values;
use crate::calendar::DAYS;
use crate::lab::Timing;
use crate::lineup::Skip;
use crate::report::Format;
use crate::{Error, Part, lineup, trial};

#[derive(Args)]
pub(super) struct InputArgs {
    /// Files, folders, or - for standard input
    /// [default: the project's inputs; for our puzzles, else a generated sample]
    #[arg(value_name = "FILE or FOLDER", verbatim_doc_comment)]
    pub(super) paths: Vec<PathBuf>,
    /// Search subfolders too
    #[arg(short, long)]
    pub(super) recursive: bool,
    #[command(flatten)]
    pub(super) options: RunArgs,
}

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pub(super) choice: ChoiceArgs,
    /// The longest that one call of a variant may take
    /// [default: 10, but no limit for the variants that state theirs]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, verbatim_doc_comment)]
    #[arg(allow_negative_numbers = true)]
    pub(super) timeout: Option<Duration>,
    /// The most memory that one call may take [default: half of the machine's]
    #[arg(long, value_name = "GB", value_parser = values::gigabytes, allow_negative_numbers = true)]
    pub(super) memory: Option<u64>,
    /// Leave out these variants, such as brute,16:slow
    #[arg(long = "skip", value_name = "[DAY:]NAME", value_delimiter = ',')]
    #[arg(value_parser = values::skip)]
    pub(super) skips: Vec<Skip>,
    #[command(flatten)]
    pub(super) flags: QuestionArgs,
}

/// Which variants to take, and how to report on them.
#[derive(Args)]
pub(super) struct ChoiceArgs {
    /// Only these days, such as 1,5,20-25
    #[arg(short, long = "day", value_name = "DAYS", value_delimiter = ',')]
    #[arg(value_parser = values::days)]
    days: Vec<RangeInclusive<u8>>,
    /// Only this part: 1 or 2
    #[arg(short, long, value_parser = values::part)]
    pub(super) part: Option<Part>,
    /// Only these variants, such as v1,v3
    #[arg(long = "variant", value_name = "NAMES", value_delimiter = ',')]
    pub(super) variants: Vec<String>,
    #[command(flatten)]
    pub(super) project: ProjectArgs,
    /// The form of the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub(super) format: Format,
}

#[derive(Args)]
pub(super) struct ProjectArgs {
    /// Run the solvers of this Rust project
    /// [default: the project of the current folder, if it has solvers]
    #[arg(long = "crate", value_name = "PATH", verbatim_doc_comment)]
    pub(super) crate_path: Option<PathBuf>,
    /// Run aoc-lab's own three puzzles, and not the project of the current folder
    #[arg(long, conflicts_with_all = ["crate_path", "year", "trim"])]
    pub(super) builtin: bool,
    /// The project's year [default: its latest]
    #[arg(long, value_name = "N", value_parser = values::year)]
    pub(super) year: Option<u16>,
    /// Pass the text to your solvers without its final newlines
    #[arg(long)]
    trim: bool,
}

#[derive(Args)]
pub(super) struct AgainstArgs {
    /// Add the variants of this git revision or other project, as NAME@REV.
    /// Give it several times, or a range such as main..HEAD, for a history
    #[arg(long = "against", value_name = "REV or FOLDER", verbatim_doc_comment)]
    #[arg(conflicts_with = "builtin")]
    pub(super) revisions: Vec<String>,
}

/// The options of `compare`, which the bare command has too.
#[derive(Args)]
pub(super) struct TimingArgs {
    /// The most time for one ranking [default: 1.7, or up to 10 for slow variants]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub(super) time: Option<Duration>,
    /// One row a day and a total, in place of the rankings
    #[arg(long)]
    pub(super) summary: bool,
    /// With --against: exit with 3 if a part is proved slower by more than this
    #[arg(long, value_name = "PERCENT", value_parser = values::percent, requires = "revisions")]
    #[arg(allow_negative_numbers = true)]
    pub(super) fail_if_slower: Option<f64>,
    /// Draw the times in this file
    #[arg(long, value_name = "FILE.svg", value_parser = values::svg_file)]
    pub(super) chart: Option<PathBuf>,
    /// Make the usual run of `watch`, and write to this file what its keys can keep
    #[arg(long, hide = true)]
    pub(super) offers: Option<PathBuf>,
}

impl ProjectArgs {
    pub(super) fn choice(&self) -> lineup::Choice {
        let project = self.crate_path.clone();
        lineup::Choice {
            project,
            builtin: self.builtin,
            year: self.year,
            trims: self.trim,
            ..Default::default()
        }
    }
}

impl ChoiceArgs {
    pub(super) fn choice(&self) -> lineup::Choice {
        lineup::Choice { names: self.variants.clone(), ..self.project.choice() }
    }

    pub(super) fn days(&self) -> Vec<u8> {
        DAYS.filter(|day| self.days.iter().any(|range| range.contains(day))).collect()
    }
}

impl InputArgs {
    pub(super) fn request(&self, against: &[String]) -> Result<trial::Request, Error> {
        let RunArgs { choice, timeout, memory, skips, flags } = &self.options;
        let (against, timeout, skips) = (against.to_vec(), *timeout, skips.clone());
        Ok(trial::Request {
            scope: flags.scope(&choice.days(), choice.part)?,
            choice: lineup::Choice { against, timeout, skips, ..choice.choice() },
            paths: self.paths.clone(),
            is_recursive: self.recursive,
            memory: *memory,
            format: choice.format,
        })
    }
}

impl TimingArgs {
    pub(super) fn timing(&self) -> Timing {
        Timing { time: self.time, is_summary: self.summary, allowed_slowdown: self.fail_if_slower }
    }
}
