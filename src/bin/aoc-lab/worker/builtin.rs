//! The worker of aoc-lab's own variants, which is this very binary.

use std::hint::black_box;

use super::attribute::Attribute;
use super::child::protocol::Refusal;
use super::child::{self, Served};
use crate::registry::attributes::ATTRIBUTES;
use crate::registry::{Input, Question, Variant};
use crate::scope::Settings;
use crate::{Day, Error, Level};

/// Becomes the worker of the function with this `number`.
pub(crate) fn serve(number: usize, settings: Settings, level: Level) -> Result<(), Error> {
    let attribute = ATTRIBUTES.get(number);
    let attribute =
        attribute.ok_or_else(|| Error::Refused("there is no such variant".to_owned()))?;
    match attribute.row().zip(Day::numbered(attribute.day)) {
        Some((row, day)) => {
            let question = settings.question(day, attribute.part);
            child::serve(&Typed { row, day, settings, question, level });
        }
        None => child::serve(&Attribute(attribute.factory)),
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

impl Served for Typed {
    type Text = String;
    type Parsed = Input;

    fn prepare(&self, text: String) -> String {
        text
    }

    fn parse(&self, text: &String) -> Result<Input, Refusal> {
        Ok(self.settings.parse(self.day, text, self.level)?)
    }

    fn solve(&self, input: &mut Input, answer: &mut String) -> Result<(), Refusal> {
        child::write(answer, &self.row.run(input, black_box(self.question), self.level)?);
        Ok(())
    }
}
