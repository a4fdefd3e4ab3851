//! Running variants in processes of their own, so that one which hangs, crashes or prints harms
//! nothing.
//!
//! Such a process is a *worker*. The lab sees only [`Workers`], which its tests replace by made-up
//! answers and times.
//!
//! | Where | What |
//! |---|---|
//! | `child/`, `attribute.rs`, `builtin.rs` | What runs in a worker |
//! | `pool.rs`, `profile.rs` | The calls that the lab can ask for |
//! | `launch.rs`, `process.rs`, `output.rs` | Starting one worker, and listening to it |
//! | `feed.rs`, `printed/`, `written.rs` | A program's input, its printed answers and its files |
//! | `run.rs`, `outcome.rs`, `audit.rs`, `sameness.rs` | What a call, or a program, shows |
//! | `family.rs`, `memory.rs`, `signals.rs`, `system.rs` | What is asked of the operating system |

pub(crate) mod attribute;
mod audit;
pub(crate) mod builtin;
pub(crate) mod child;
mod family;
pub(crate) mod feed;
mod input;
mod launch;
mod memory;
mod outcome;
mod output;
mod pool;
mod printed;
mod process;
mod profile;
mod run;
mod sameness;
pub(crate) mod signals;
mod system;
mod written;

use std::time::Duration;

pub(crate) use child::protocol::{Heap, Span, Survey, Times};
pub(crate) use family::Family;
pub(crate) use input::{Input, Literal};
pub(crate) use launch::{Intake, Launch, Printing, ProjectCopy, Rebuild};
pub(crate) use memory::MemoryCap;
pub(crate) use outcome::{Audit, Crash, Outcome};
pub(crate) use pool::Pool;
pub(crate) use profile::profile;

/// The child's side as source files, to be built into the workers of a project.
pub(crate) const CHILD_SOURCES: [(&str, &str); 9] = [
    ("mod.rs", include_str!("child/mod.rs")),
    ("calls.rs", include_str!("child/calls.rs")),
    ("clock.rs", include_str!("child/clock.rs")),
    ("heap.rs", include_str!("child/heap.rs")),
    ("plain.rs", include_str!("child/plain.rs")),
    ("profile.rs", include_str!("child/profile.rs")),
    ("protocol.rs", include_str!("child/protocol.rs")),
    ("stack.rs", include_str!("child/stack.rs")),
    ("threads.rs", include_str!("child/threads.rs")),
];
pub(crate) const ATTRIBUTE_SOURCE: &str = include_str!("attribute.rs");

/// What came of a first call.
#[derive(Clone)]
pub(crate) struct FirstCall {
    pub(crate) outcome: Outcome,
    /// In nanoseconds, without any wait for a core if the variant answered.
    pub(crate) time: f64,
    pub(crate) prints: bool,
    /// The last few lines that it printed, not yet fit to print.
    pub(crate) last_lines: Vec<String>,
    /// What it printed, if its answer is read from that.
    pub(crate) output: Option<Box<Output>>,
}

/// The output of a solver that prints its answer. It is not yet fit to print.
#[derive(Clone)]
pub(crate) struct Output {
    pub(crate) text: String,
    /// The line that the answer was read from, if one was picked out.
    pub(crate) answer_line: Option<String>,
}

impl From<Outcome> for FirstCall {
    /// A call for which no worker ran.
    fn from(outcome: Outcome) -> Self {
        Self { outcome, time: 0.0, prints: false, last_lines: Vec::new(), output: None }
    }
}

/// What one worker measured, for all of its inputs together.
pub(crate) struct Timed {
    /// Those of the first calls.
    pub(crate) answers: Vec<String>,
    pub(crate) first: Times,
    pub(crate) later: Later,
}

/// What came of calling a variant again in one worker.
#[derive(Clone, Copy)]
pub(crate) enum Later {
    /// Every call gave the answer of the first.
    Took(Times),
    /// Some call gave another answer, or none.
    Differed,
    /// They were not done in the time that they were given.
    Unfinished,
}

/// The longest that a call may take, if there is a limit.
pub(crate) type TimeLimit = Option<Duration>;

/// Runs variants, which it knows by their numbers. Each call is in a new worker, unless it says so.
pub(crate) trait Workers {
    fn call(&mut self, variant: usize, input: Input, limit: TimeLimit) -> FirstCall;

    /// The same, but what the variant prints is shown as it comes, below this `title`, and the
    /// files that it writes are kept and named.
    fn call_aloud(
        &mut self,
        variant: usize,
        input: Input,
        limit: TimeLimit,
        _title: &str,
    ) -> FirstCall {
        self.call(variant, input, limit)
    }

    /// Calls in a worker that stays, which is quicker, and right for a variant without state.
    fn call_again(&mut self, variant: usize, input: Input, limit: TimeLimit) -> FirstCall {
        self.call(variant, input, limit)
    }

    /// Calls the variant in a build that has overflow checks and debug assertions.
    fn audit(&mut self, variant: usize, input: Input, limit: TimeLimit) -> Audit;

    /// Whether two variants are certain to run the same machine code on the same data.
    fn have_same_code(&mut self, _this: usize, _that: usize) -> bool {
        false
    }

    fn survey(&mut self, variant: usize, input: Input, limit: TimeLimit) -> Survey;

    /// From now on [`Self::time`] keeps its workers on one core, newly chosen, or leaves them free.
    fn choose_core(&mut self, _is_pinned: bool) {}

    /// Times the first calls within the first of `limits`, and later ones within the second. A
    /// variant that acts as a program does gets one input, and no time for later calls.
    fn time(
        &mut self,
        variant: usize,
        inputs: &[Input],
        limits: [TimeLimit; 2],
    ) -> Result<Timed, Outcome>;

    /// The time on the wall, from any fixed moment.
    fn now(&self) -> Duration;
}
