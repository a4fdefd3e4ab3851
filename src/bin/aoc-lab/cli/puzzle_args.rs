//! The options that belong to one of our three puzzles.

use aoc_lab::day09::Knots;
use aoc_lab::day14::Room;
use aoc_lab::for_the_lab::room;
use clap::Args;

use super::values;
use crate::registry::Question;
use crate::scope::{Days, Scope, Settings};
use crate::{Day, Error, Level, Part};

/// What `--help` puts above these options.
const HEADING: &str = "Options of aoc-lab's own three puzzles";

/// How to read an input, and what to ask about it.
#[derive(Args, Clone, Default)]
pub(super) struct QuestionArgs {
    /// Day 9: this many knots, in the part chosen or part 1
    #[arg(long, value_name = "N", value_parser = values::knots)]
    #[arg(allow_negative_numbers = true, help_heading = HEADING)]
    knots: Option<Knots>,
    /// Day 14: after this many seconds, in part 1
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = HEADING)]
    seconds: Option<u64>,
    /// Day 14: the room's size
    #[arg(long, value_name = "WxH", value_parser = room)]
    #[arg(allow_negative_numbers = true, help_heading = HEADING)]
    size: Option<Room>,
    /// Day 18: this many rows, in the part chosen or part 1
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = HEADING)]
    rows: Option<u64>,
}

/// How to generate an input.
#[derive(Args)]
pub(super) struct RecipeArgs {
    /// Day 9: the most steps of a move
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) longest: Option<u32>,
    /// Day 14: the room's size
    #[arg(long, value_name = "WxH", value_parser = room, allow_negative_numbers = true)]
    pub(super) size: Option<Room>,
    /// Day 14: the second of the picture
    #[arg(long, value_name = "SECOND", allow_negative_numbers = true)]
    pub(super) picture_at: Option<u64>,
}

impl QuestionArgs {
    pub(super) fn settings(&self) -> Settings {
        let custom = (self.knots.map(Question::Visited))
            .or(self.seconds.map(Question::SafetyFactor))
            .or(self.rows.map(Question::SafeTiles));
        Settings { custom, room: self.size }
    }

    /// The day and the name of each option that was given.
    pub(super) fn names(&self) -> impl Iterator<Item = (Day, String)> {
        self.given().map(|(day, name, _)| (day, name.to_owned()))
    }

    /// What these options ask for, together with `--day` and `--part`.
    pub(super) fn scope(&self, days: &[u8], part: Option<Part>) -> Result<Scope, Error> {
        let days = Days::of(days, self.names())?;
        if self.seconds.is_some() && part == Some(Part::Two) {
            let conflict = "--seconds belongs to part 1, but --part asks for part 2";
            return Err(Error::Refused(format!("{conflict}; drop one of them")));
        }
        Ok(Scope {
            days,
            part,
            settings: self.settings(),
            flag: self.names().next(),
            arguments: self.given().map(|(_, name, value)| format!("{name}={value}")).collect(),
            level: Level::current()?,
        })
    }

    fn given(&self) -> impl Iterator<Item = (Day, &'static str, String)> {
        let all = [
            self.rows.map(|rows| (Day::Traps, "--rows", rows.to_string())),
            self.seconds.map(|seconds| (Day::Robots, "--seconds", seconds.to_string())),
            self.size.map(|room| (Day::Robots, "--size", room.to_string())),
            self.knots.map(|knots| (Day::Rope, "--knots", knots.count().to_string())),
        ];
        all.into_iter().flatten()
    }
}

impl RecipeArgs {
    /// The day and the name of each option that was given.
    pub(super) fn names(&self) -> impl Iterator<Item = (Day, String)> {
        let all = [
            self.size.map(|_| (Day::Robots, "--size")),
            self.picture_at.map(|_| (Day::Robots, "--picture-at")),
            self.longest.map(|_| (Day::Rope, "--longest")),
        ];
        all.into_iter().flatten().map(|(day, name)| (day, name.to_owned()))
    }
}
