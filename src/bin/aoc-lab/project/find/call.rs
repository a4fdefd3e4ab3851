//! A call as plain data. The generated code, the wrappers and `list` are all printed from it.

use std::fmt;
use std::path::PathBuf;

use super::source::Ty;
use crate::Part;

/// The variable that holds the input's text.
const TEXT: &str = "text";
/// The variable that holds what was made of the text, where one is needed.
pub(super) const INPUT: &str = "input";

/// How a solver is called. A day's `main` is a call like any other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub(crate) solver: Invocation,
    /// How the text becomes the solver's argument, if the solver takes one.
    pub(crate) input: Preparation,
    pub(crate) output: Output,
    pub(crate) access: Access,
}

/// A function with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invocation {
    /// The path of the function from the solver's module. For a method that is called on its first
    /// argument, this is such as `.part1`.
    pub(crate) function: String,
    pub(crate) generics: Vec<Argument>,
    pub(crate) arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    /// The input after these steps, which may choose a field of it.
    Input(Passing, Vec<Step>),
    /// A value that belongs to the real input, such as the size of a grid.
    Constant(String),
    /// Code that is the same for every input, such as a type or a struct without fields.
    Code(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Passing {
    Shared,
    Mutable,
    Value,
    /// By value, and the type is `Copy`.
    Copied,
}

/// How the text becomes a solver's input.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Preparation {
    /// What is done to the ends of the text and to its line ends, such as `.trim()`.
    pub(crate) trim: String,
    /// The step to the form in which the first function takes the text, and how that is passed.
    pub(crate) conversion: Option<(Step, Passing)>,
    /// The project's own work on the text.
    pub(crate) parsing: Vec<Step>,
    /// The traits whose methods are called.
    pub(crate) traits: Vec<String>,
    /// Whether the source does not show that the types fit.
    pub(super) may_not_compile: bool,
}

/// Something that is done to a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// The value is passed to a function.
    Call(Invocation),
    /// The value is put between these two pieces of code.
    Between(String, String),
    Field(String),
    /// An `Option` or a `Result` gives its value, or else there is no answer.
    Unwrap,
}

/// Where the answer of a call is found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Output {
    Returned,
    /// The call returns both answers as a pair, and this element is meant.
    Element(usize),
    /// One run prints the answers of these parts.
    Printed(Vec<Part>),
}

/// How the input reaches a call. The paths are absolute, and lie in the working tree.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Access {
    /// The call gets the input only as its argument.
    Argument,
    /// The call reads the input for itself, from a file or from standard input.
    AtRunTime {
        /// The folder that its relative paths start from.
        folder: PathBuf,
        /// The files that it opens as the day's input. They need not exist.
        files: Vec<PathBuf>,
        /// Whether it takes the input's path from the command line.
        reads_arguments: bool,
    },
    /// The call answers for the text of this file, whatever it is given.
    CompiledIn(PathBuf),
}

impl Call {
    /// A call that gets its `input` as an argument, and returns the answer.
    pub(super) fn new(solver: Invocation, input: Preparation) -> Self {
        Self { solver, input, output: Output::Returned, access: Access::Argument }
    }

    /// Whether the one call answers both parts.
    pub(crate) fn gives_both_parts(&self) -> bool {
        let prints_both = matches!(&self.output, Output::Printed(parts) if parts.len() == 2);
        prints_both || matches!(self.output, Output::Element(_))
    }

    pub(crate) fn prints(&self) -> bool {
        matches!(self.output, Output::Printed(_))
    }

    /// Whether the solver takes the text, or something made of it, as an argument.
    pub(crate) fn takes_input(&self) -> bool {
        self.passings().next().is_some()
    }

    /// The code of each constant. Those of the parser come before those of the solver.
    pub(crate) fn constants(&self) -> Vec<String> {
        self.clone().constants_mut().map(std::mem::take).collect()
    }

    /// The same call with other code in the places of its [constants](Self::constants).
    pub(crate) fn with_constants(&self, constants: &[String]) -> Self {
        let mut call = self.clone();
        call.constants_mut().zip(constants).for_each(|(own, other)| own.clone_from(other));
        call
    }

    fn constants_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let parsers = self.input.parsing.iter_mut().filter_map(|step| match step {
            Step::Call(parser) => Some(parser),
            _ => None,
        });
        let all = parsers.chain([&mut self.solver]);
        let arguments = all.flat_map(|it| it.generics.iter_mut().chain(&mut it.arguments));
        arguments.filter_map(|argument| match argument {
            Argument::Constant(code) => Some(code),
            _ => None,
        })
    }

    /// The code that parses the text. Two calls of a day that have the same one parse alike.
    pub(crate) fn parser(&self) -> Option<String> {
        (!self.input.parsing.is_empty()).then(|| on_one_line(&self.input.code()))
    }

    /// How the input is passed to each parameter that takes it or a field of it.
    pub(crate) fn passings(&self) -> impl Iterator<Item = Passing> {
        self.solver.arguments.iter().filter_map(|argument| match argument {
            Argument::Input(passing, _) => Some(*passing),
            _ => None,
        })
    }

    /// The code that calls the solver on the `input` that has been prepared.
    pub(crate) fn on(&self, input: &str) -> String {
        self.solver.on(input)
    }
}

/// Such as `part1(&parse(text.trim()), 64)`.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prepared = self.input.code();
        let mut call = match self.passings().count() {
            0 | 1 => self.on(&prepared),
            _ => format!("let {INPUT} = {prepared}; {}", self.on(INPUT)),
        };
        if let Output::Element(at) = self.output {
            call += &format!(".{at}");
        }
        on_one_line(&call).fmt(f)
    }
}

impl Invocation {
    pub(super) fn new(function: impl Into<String>, arguments: Vec<Argument>) -> Self {
        Self { function: function.into(), generics: Vec::new(), arguments }
    }

    /// The invocation as code, with this code for the input.
    pub(super) fn on(&self, input: &str) -> String {
        let code = |argument: &Argument| match argument {
            Argument::Input(passing, steps) => passing.sign().to_owned() + &after(steps, input),
            Argument::Constant(code) | Argument::Code(code) => code.clone(),
        };
        let list = |arguments: &[Argument]| Vec::from_iter(arguments.iter().map(code)).join(", ");
        let mut function = self.function.clone();
        if !self.generics.is_empty() {
            function += &format!("::<{}>", list(&self.generics));
        }
        match &self.arguments[..] {
            [Argument::Input(_, steps), rest @ ..] if function.starts_with('.') => {
                format!("{}{function}({})", after(steps, input), list(rest))
            }
            all => format!("{function}({})", list(all)),
        }
    }
}

impl Access {
    /// The files that the call may take for the day's input.
    pub(crate) fn files(&self) -> &[PathBuf] {
        match self {
            Self::Argument => &[],
            Self::AtRunTime { files, .. } => files,
            Self::CompiledIn(file) => std::slice::from_ref(file),
        }
    }
}

impl Argument {
    pub(super) fn input(passing: Passing) -> Self {
        Self::Input(passing, Vec::new())
    }

    /// The generic arguments with this `code`. A type is no constant that could be replaced.
    pub(super) fn generics(code: Vec<String>) -> Vec<Self> {
        let is_a_type = |it: &str| it.contains(char::is_lowercase) && it.parse::<bool>().is_err();
        let argument = |code: String| match code {
            _ if code.starts_with('(') => Self::Constant(format!("{{ {code} }}")),
            _ if is_a_type(&code) => Self::Code(code),
            _ => Self::Constant(code),
        };
        code.into_iter().map(argument).collect()
    }
}

impl Preparation {
    fn code(&self) -> String {
        let conversion = self.conversion.iter().map(|(step, _)| step);
        after(conversion.chain(&self.parsing), &format!("{TEXT}{}", self.trim))
    }
}

impl Step {
    /// A method call, such as `.lines()`.
    pub(super) fn suffix(code: impl Into<String>) -> Self {
        Self::Between(String::new(), code.into())
    }

    pub(crate) fn applied_to(&self, value: &str) -> String {
        match self {
            Self::Call(function) => function.on(value),
            Self::Between(before, after) => format!("{before}{value}{after}"),
            Self::Field(name) => format!("{value}.{name}"),
            Self::Unwrap => format!("{value}?"),
        }
    }
}

impl Passing {
    /// How a value that the call owns is passed to a parameter of this type.
    pub(super) fn to(parameter: &Ty) -> Self {
        match parameter {
            Ty::Shared(_) => Self::Shared,
            Ty::Mutable(_) => Self::Mutable,
            _ => Self::Value,
        }
    }

    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Shared => "&",
            Self::Mutable => "&mut ",
            Self::Value | Self::Copied => "",
        }
    }
}

fn after<'a>(steps: impl IntoIterator<Item = &'a Step>, value: &str) -> String {
    steps.into_iter().fold(value.to_owned(), |value, step| step.applied_to(&value))
}

pub(super) fn on_one_line(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    lines.fold(String::new(), |joined, line| {
        let is_tight = joined.is_empty() || joined.ends_with('(') || line.starts_with(['.', ')']);
        joined + if is_tight { "" } else { " " } + line
    })
}
