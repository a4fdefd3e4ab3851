//! The day's options on the command line.

use super::{Robots, Room, header};
use crate::Recipe;
use crate::registry::Question::SafetyFactor;
use crate::registry::options::{Flag, Settings, number};

pub(crate) const TO_SOLVE: &[Flag<Settings>] = &[
    Flag {
        name: "seconds",
        value: "N",
        help: "after this many seconds, in part 1",
        set: |settings, text| number(text).map(|time| settings.custom = Some(SafetyFactor(time))),
    },
    Flag {
        name: "size",
        value: "WxH",
        help: "the room's size",
        set: |settings, text| room(text).map(|room| settings.room = Some(room)),
    },
];

pub(crate) const TO_GENERATE: &[Flag<Recipe>] = &[
    Flag {
        name: "size",
        value: "WxH",
        help: "the room's size",
        set: |recipe, text| room(text).map(|room| recipe.room = Some(room)),
    },
    Flag {
        name: "picture-at",
        value: "SECOND",
        help: "the second of the picture",
        set: |recipe, text| number(text).map(|second| recipe.second = Some(second)),
    },
];

fn room(text: &str) -> Result<Room, String> {
    let sides = text.split_once(header::TIMES).map(|(w, h)| (w.parse(), h.parse()));
    let Some((Ok(width), Ok(height))) = sides else {
        return Err("expected a width and a height of 1 to 1,000,000, such as 11x7".to_owned());
    };
    Room::new(width, height).map_err(|error| error.to_string())
}

/// A warning if the room may be the wrong one, which names the option too if that `may_be_used`.
pub(crate) fn doubt(text: &str, robots: &Robots, may_be_used: bool) -> Option<String> {
    let (doubt, room) = header::doubt(text, robots)?;
    Some(if may_be_used && !robots.size_given {
        format!("{doubt} or pass --size {room}")
    } else {
        doubt
    })
}
