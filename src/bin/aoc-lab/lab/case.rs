//! An input, as the lab takes it.

use super::Outcome;
use crate::Part;

pub(crate) struct Case {
    pub(crate) label: Label,
    /// Its text and what to ask about it, or why it is refused.
    pub(crate) content: Result<(String, Vec<Task>), String>,
}

/// What a report keeps of an input.
#[derive(Clone, Default)]
pub(crate) struct Label {
    /// As it is, and not yet fit to print.
    pub(crate) name: String,
    pub(crate) bytes: usize,
    pub(crate) generated: Option<Box<Generated>>,
    /// An example is checked, but not timed.
    pub(crate) is_example: bool,
}

/// How an input was generated.
#[derive(Clone)]
pub(crate) struct Generated {
    pub(crate) seed: u64,
    pub(crate) shape: String,
    /// The shape of its day that does only what real inputs do.
    pub(crate) realistic_shape: String,
}

/// One part to be solved.
pub(crate) struct Task {
    pub(crate) day: u8,
    pub(crate) part: Part,
    pub(crate) known: Option<Known>,
    /// Why no variant can be asked, if so.
    pub(crate) refusal: Option<String>,
    /// A variant that has answered already, without a worker.
    pub(crate) solved: Option<(usize, Outcome)>,
    /// The variants that choose their method by the input, each with its choice.
    pub(crate) methods: Vec<(usize, &'static str)>,
}

/// A known answer, and the name of the file that holds it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Known {
    pub(crate) answer: String,
    pub(crate) file: String,
}

/// An input that is needed again.
pub(super) struct KeptCase {
    pub(super) text: String,
    pub(super) methods: Vec<(usize, &'static str)>,
    /// The parts for which it may be timed.
    pub(super) timed_for: Vec<(u8, Part)>,
}

impl Label {
    /// Its shape, if it is generated and that shape goes beyond what real inputs do.
    pub(crate) fn unrealistic_shape(&self) -> Option<&str> {
        let generated = self.generated.as_ref()?;
        (generated.shape != generated.realistic_shape).then_some(&generated.shape)
    }

    /// As an example of a fault, the input with the least of this is best: as like a real one as
    /// can be, and then as small.
    pub(super) fn strangeness(&self) -> (bool, usize) {
        (self.unrealistic_shape().is_some(), self.bytes)
    }
}

impl Task {
    pub(crate) fn new(day: u8, part: Part, known: Option<Known>) -> Self {
        Self { day, part, known, refusal: None, solved: None, methods: Vec::new() }
    }
}
