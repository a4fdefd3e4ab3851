//! The day's options on the command line.

use crate::registry::Question;
use crate::registry::options::{Flag, Settings, number};

pub(crate) const TO_SOLVE: &[Flag<Settings>] = &[Flag {
    name: "rows",
    value: "N",
    help: "this many rows, in the part chosen or part 1",
    set: |settings, text| {
        number(text).map(|rows| settings.custom = Some(Question::SafeTiles(rows)))
    },
}];
