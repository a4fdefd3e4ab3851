//! The day's options on the command line.

use super::Knots;
use crate::Recipe;
use crate::registry::Question;
use crate::registry::options::{Flag, Settings, number};

pub(crate) const TO_SOLVE: &[Flag<Settings>] = &[Flag {
    name: "knots",
    value: "N",
    help: "this many knots, in the part chosen or part 1",
    set: |settings, text| knots(text).map(|knots| settings.custom = Some(Question::Visited(knots))),
}];

pub(crate) const TO_GENERATE: &[Flag<Recipe>] = &[Flag {
    name: "longest",
    value: "N",
    help: "the most steps of a move",
    set: |recipe, text| number(text).map(|steps| recipe.longest = Some(steps)),
}];

fn knots(text: &str) -> Result<Knots, String> {
    let count = text.parse().map_err(|_| "expected 1 to 1,000,000 knots")?;
    Knots::new(count).map_err(|error| error.to_string())
}
