//! A variant, as the lab and the reports know it. It is named by its number in the report.

use std::time::Duration;

use crate::Part;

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
    /// On the other side, its place in the report's `against`.
    pub(crate) against: usize,
    /// How a plain function is called, as Rust.
    pub(crate) call: Option<String>,
    /// Whether that one call answers both parts.
    pub(crate) gives_both_parts: bool,
    /// Whether it passes constants, which belong to the real input.
    pub(crate) takes_constants: bool,
    /// Two variants of one day and side that have the same one here parse alike.
    pub(crate) parser: Option<String>,
    /// Its file and line in a project.
    pub(crate) place: Option<String>,
    pub(crate) is_chosen: bool,
    /// Whether its answer decides. Of several, the first that answers does.
    pub(crate) is_reference: bool,
    /// Whether it is known to keep no state, so that one worker can serve it for all inputs.
    pub(crate) is_stateless: bool,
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
            against: 0,
            call: None,
            gives_both_parts: false,
            takes_constants: false,
            parser: None,
            place: None,
            is_chosen: true,
            is_reference: false,
            is_stateless: false,
            is_tuned: false,
            time_limit: None,
            method: "",
            limits: Vec::new(),
        }
    }

    pub(crate) fn solves(&self, day: u8, part: Part) -> bool {
        (self.day, self.part) == (day, part)
    }

    /// Whether it is of the revision with this place in `against`, or without one, of the current side.
    pub(crate) fn is_of(&self, revision: Option<usize>) -> bool {
        match revision {
            Some(revision) => self.side == Side::Other && self.against == revision,
            None => self.side == Side::Current,
        }
    }

    /// Such as `day 4 part 2 v1`.
    pub(crate) fn full_name(&self) -> String {
        format!("day {} {} {}", self.day, self.part, self.name)
    }
}
