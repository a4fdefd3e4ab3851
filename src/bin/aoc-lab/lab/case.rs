//! An input, as the lab takes it.

use std::rc::Rc;

use super::Outcome;
use crate::Part;
use crate::worker::Literal;

pub(crate) struct Case {
    pub(crate) label: Label,
    /// Its text and what to ask about it, or why it is refused.
    pub(crate) content: Result<(String, Vec<Task>), String>,
    /// Tells whether a piece of the text would still be read as the same kind of puzzle.
    pub(crate) keeps_meaning: Option<TextFilter>,
}

pub(crate) type TextFilter = Rc<dyn Fn(&str) -> bool>;

/// What a report keeps of an input.
#[derive(Clone, Default)]
pub(crate) struct Label {
    /// As it is, and not yet fit to print.
    pub(crate) name: String,
    /// Its index among the inputs that the command was given.
    pub(crate) source: usize,
    pub(crate) bytes: usize,
    pub(crate) generated: Option<Box<Generated>>,
    /// An example is checked, but not timed.
    pub(crate) is_example: bool,
    /// Whether the name of its file says so, though it is run like any other input.
    pub(crate) is_named_as_example: bool,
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
    /// What replaces the constants in the variants' calls, if the answers file gives any.
    pub(crate) constants: Vec<Literal>,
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

/// The least strange input shows a fault best: one that is like a real one, and then a small one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strangeness {
    is_unrealistic: bool,
    bytes: usize,
}

/// An input that is needed again.
pub(super) struct KeptCase {
    pub(super) text: Rc<str>,
    /// Those of each part.
    pub(super) constants: [Vec<Literal>; 2],
    pub(super) keeps_meaning: Option<TextFilter>,
    pub(super) methods: Vec<(usize, &'static str)>,
    /// The parts for which it may be timed.
    pub(super) timed_for: Vec<(u8, Part)>,
}

/// The text of such an input, and its constants for one part.
pub(super) type KeptInput = (Rc<str>, Vec<Literal>);

impl KeptCase {
    pub(super) fn input(&self, part: Part) -> KeptInput {
        (self.text.clone(), self.constants[part as usize].clone())
    }
}

impl Label {
    /// Its shape, if it is generated and that shape goes beyond what real inputs do.
    pub(crate) fn unrealistic_shape(&self) -> Option<&str> {
        let generated = self.generated.as_ref()?;
        (generated.shape != generated.realistic_shape).then_some(&generated.shape)
    }

    pub(super) fn strangeness(&self) -> Strangeness {
        Strangeness { is_unrealistic: self.unrealistic_shape().is_some(), bytes: self.bytes }
    }
}

impl Task {
    pub(crate) fn new(day: u8, part: Part, known: Option<Known>) -> Self {
        Self {
            day,
            part,
            known,
            constants: Vec::new(),
            refusal: None,
            solved: None,
            methods: Vec::new(),
        }
    }
}
