//! A variant, as the lab and the reports know it. It is named by its number in the report.

use std::time::Duration;

use crate::Part;
use crate::description::Description;
use crate::worker::{Input, Literal};

/// Whose code a variant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    /// The code that is being judged.
    Current,
    /// What `--against` names.
    Other,
    /// Ours, beside those of a project.
    Guest,
}

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) day: u8,
    pub(crate) part: Part,
    /// No other variant of its part has it.
    pub(crate) name: String,
    /// The name without what `--against` adds.
    pub(crate) base_name: String,
    pub(crate) side: Side,
    /// If it is of another side, the index of that side in the report's `against`.
    pub(crate) side_index: usize,
    pub(crate) description: Description,
    pub(crate) is_chosen: bool,
    /// Whether its answer decides. Of several, the first that answers does.
    pub(crate) is_reference: bool,
    /// Whether it is a typed variant in this binary's registry. Those keep no state, so one worker
    /// can serve all inputs, and they can take a question of the user's own.
    pub(crate) is_builtin: bool,
    pub(crate) is_tuned: bool,
    /// The longest that one call may take.
    pub(crate) time_limit: Option<Duration>,
    /// How it works, in a few words. Only typed variants say.
    pub(crate) method: &'static str,
    /// The limits that it states.
    pub(crate) limits: Vec<String>,
}

impl Entrant {
    /// A plain variant of the code that is being judged.
    pub(crate) fn new(day: u8, part: Part, name: &str) -> Self {
        Self {
            day,
            part,
            name: name.to_owned(),
            base_name: name.to_owned(),
            side: Side::Current,
            side_index: 0,
            description: Description::default(),
            is_chosen: true,
            is_reference: false,
            is_builtin: false,
            is_tuned: false,
            time_limit: None,
            method: "",
            limits: Vec::new(),
        }
    }

    pub(crate) fn solves(&self, day: u8, part: Part) -> bool {
        (self.day, self.part) == (day, part)
    }

    /// Whether it is of the other side with this index. Without an index, the current side is meant.
    pub(crate) fn is_of(&self, revision: Option<usize>) -> bool {
        match revision {
            Some(revision) => self.side == Side::Other && self.side_index == revision,
            None => self.side == Side::Current,
        }
    }

    /// Whether it is a day's whole program.
    pub(crate) fn is_program(&self) -> bool {
        self.description.prints && self.base_name == "main"
    }

    /// What it is called with. An input's `constants` reach it only if its call passes any.
    pub(super) fn input<'a>(&self, text: &'a str, constants: &'a [Literal]) -> Input<'a> {
        Input { text, constants: if self.description.constants > 0 { constants } else { &[] } }
    }

    /// Such as `day 4 part 2 v1`.
    pub(crate) fn full_name(&self) -> String {
        format!("day {} {} {}", self.day, self.part, self.name)
    }
}
