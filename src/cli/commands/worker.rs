//! `aoc-lab worker`, by which this binary runs one of its own variants for another of its
//! processes.

use std::hint::black_box;

use crate::cli::args::Worker;
use crate::cli::console::Stop;
use crate::registry::attributes::ATTRIBUTES;
use crate::registry::options::Settings;
use crate::registry::{Input, Question, Variant};
use crate::runner::worker::{Plain, Solver, serve};
use crate::{Day, Level};

pub(super) fn run(args: &Worker, level: Level) -> Result<(), Stop> {
    let attribute = ATTRIBUTES
        .iter()
        .find(|one| (one.day, one.part, one.name) == (args.day, args.part, &args.name));
    let attribute =
        attribute.ok_or_else(|| Stop::Refused("there is no such variant".to_owned()))?;
    let settings = args.flags.applied_to(Settings::default());
    match attribute.row().zip(Day::numbered(args.day)) {
        Some((row, day)) => {
            serve(&Typed { row, day, settings, question: settings.question(day, args.part), level })
        }
        None => serve(&Plain(attribute.factory)),
    }
    Ok(())
}

/// A variant with a row in the registry, which can take a question of the user's own.
struct Typed {
    row: &'static Variant,
    day: Day,
    settings: Settings,
    question: Question,
    level: Level,
}

impl Solver for Typed {
    type Text = String;
    type Parsed = Input;

    fn prepare(&self, text: String) -> String {
        text
    }

    fn parse(&self, text: &String) -> Result<Input, String> {
        self.settings.parse(self.day, text, self.level).map_err(|error| error.to_string())
    }

    fn answer(&self, input: &Input) -> Result<String, String> {
        let answer = self.row.run(input, self.question, self.level);
        answer.map(|answer| answer.to_string()).map_err(|error| error.to_string())
    }

    fn solve(&self, input: &Input) {
        drop(black_box(self.row.run(input, black_box(self.question), self.level)));
    }
}
