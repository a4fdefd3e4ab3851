//! What a project's source says of its solvers. It travels whole from `project/` to the reports.

/// How a variant is called. Everything is empty for aoc-lab's own variants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Description {
    /// The file and line of the function.
    pub(crate) place: Option<String>,
    /// The call of a plain function, as Rust.
    pub(crate) call: Option<String>,
    /// Where the call gets its input, in words, if it reads for itself.
    pub(crate) reads: Option<String>,
    /// The code that parses the text. Two variants of a day that have the same one parse alike.
    pub(crate) parser: Option<String>,
    /// Whether the one call answers both parts.
    pub(crate) gives_both_parts: bool,
    /// How many constants the call passes, such as the size of a grid.
    pub(crate) constants: usize,
    /// Whether the answer is read from what the call prints.
    pub(crate) prints: bool,
    /// Whether it prints or reads for itself, so that each call needs a new process.
    pub(crate) is_called_once: bool,
}

/// A function that looks like a solver, but is not run.
#[derive(Clone, serde::Serialize)]
pub(crate) struct PassedOver {
    pub(crate) day: u8,
    pub(crate) function: String,
    /// Its file and line.
    pub(crate) place: String,
    pub(crate) reason: String,
    /// Lines to paste that would make it fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) wrapper: Option<String>,
}

/// The files that a day runs on when a command names none.
#[derive(serde::Serialize)]
pub(crate) struct DayInputs {
    pub(crate) day: u8,
    pub(crate) input: Option<String>,
    /// Where an input would be found.
    #[serde(skip)]
    pub(crate) usual_path: std::path::PathBuf,
    pub(crate) examples: Vec<String>,
}
