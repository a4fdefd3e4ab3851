//! The command-line options that belong to one puzzle, as data.

use aoc_lab::day09::Knots;
use aoc_lab::day14::Room;
use aoc_lab::for_the_lab::room;

use crate::registry::{Input, Question};
use crate::{Day, Error, Level, Part, Recipe};

/// One option, which changes a `T`.
pub(crate) struct Flag<T> {
    pub(crate) name: &'static str,
    /// What help calls its value.
    pub(crate) value: &'static str,
    pub(crate) help: &'static str,
    /// Reads the value, or says what was expected.
    pub(crate) set: fn(&mut T, &str) -> Result<(), String>,
}

const KNOTS: Flag<Settings> = Flag {
    name: "knots",
    value: "N",
    help: "this many knots, in the part chosen or part 1",
    set: |settings, text| knots(text).map(|knots| settings.custom = Some(Question::Visited(knots))),
};
const SECONDS: Flag<Settings> = Flag {
    name: "seconds",
    value: "N",
    help: "after this many seconds, in part 1",
    set: |settings, text| {
        number(text).map(|time| settings.custom = Some(Question::SafetyFactor(time)))
    },
};
const SIZE: Flag<Settings> = Flag {
    name: "size",
    value: "WxH",
    help: "the room's size",
    set: |settings, text| room(text).map(|room| settings.room = Some(room)),
};
const ROWS: Flag<Settings> = Flag {
    name: "rows",
    value: "N",
    help: "this many rows, in the part chosen or part 1",
    set: |settings, text| {
        number(text).map(|rows| settings.custom = Some(Question::SafeTiles(rows)))
    },
};
const LONGEST: Flag<Recipe> = Flag {
    name: "longest",
    value: "N",
    help: "the most steps of a move",
    set: |recipe, text| number(text).map(|steps| recipe.longest = Some(steps)),
};
const GENERATED_SIZE: Flag<Recipe> = Flag {
    name: "size",
    value: "WxH",
    help: "the room's size",
    set: |recipe, text| room(text).map(|room| recipe.room = Some(room)),
};
const PICTURE_AT: Flag<Recipe> = Flag {
    name: "picture-at",
    value: "SECOND",
    help: "the second of the picture",
    set: |recipe, text| number(text).map(|second| recipe.second = Some(second)),
};

/// What the puzzles' options can change.
pub(crate) trait Flagged: Sized + 'static {
    fn flags(day: Day) -> &'static [Flag<Self>];
    /// The value before any option of `day` has changed it.
    fn usual(day: Day) -> Self;
}

/// How to read an input, and what to ask about it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    /// The question that replaces the puzzle's own.
    pub(crate) custom: Option<Question>,
    pub(crate) room: Option<Room>,
}

impl Flagged for Settings {
    fn flags(day: Day) -> &'static [Flag<Self>] {
        match day {
            Day::Rope => &[KNOTS],
            Day::Robots => &[SECONDS, SIZE],
            Day::Traps => &[ROWS],
            _ => &[],
        }
    }

    fn usual(_: Day) -> Self {
        Self::default()
    }
}

impl Flagged for Recipe {
    fn flags(day: Day) -> &'static [Flag<Self>] {
        match day {
            Day::Rope => &[LONGEST],
            Day::Robots => &[GENERATED_SIZE, PICTURE_AT],
            _ => &[],
        }
    }

    fn usual(day: Day) -> Self {
        Self::new(day, 0)
    }
}

impl Settings {
    pub(crate) fn parse(self, day: Day, text: &str, level: Level) -> Result<Input, Error> {
        Input::parse(day, text, self.room, level)
    }

    pub(crate) fn question(self, day: Day, part: Part) -> Question {
        self.custom.unwrap_or(Question::of(day, part))
    }

    /// The one part that can answer the custom question, if not both can.
    pub(crate) fn only_part(self) -> Option<Part> {
        matches!(self.custom, Some(Question::SafetyFactor(_))).then_some(Part::One)
    }
}

fn knots(text: &str) -> Result<Knots, String> {
    let count = text.parse().map_err(|_| "expected 1 to 1,000,000 knots")?;
    Knots::new(count).map_err(|error| error.to_string())
}

fn number<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}
