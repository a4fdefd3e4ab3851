//! A call as plain data. The glue, the wrappers and `list` are all printed from it.

use std::fmt;

use super::source::Ty;

/// The variable that holds the input's text.
pub(super) const TEXT: &str = "text";
/// The variable that holds what was made of the text, where one is needed.
pub(super) const INPUT: &str = "input";

/// How a solver is called.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    /// Its path from its own module, with any generic arguments. If it is called on its first
    /// argument, this is such as `.part1`.
    pub(super) function: String,
    pub(super) input: Preparation,
    pub(super) arguments: Vec<Argument>,
    /// If it returns both answers as a pair: which of them is meant.
    pub(super) element: Option<usize>,
}

/// How the text becomes a solver's input.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Preparation {
    /// What is done to its ends and its line ends, such as `.trim()`.
    pub(super) trim: String,
    /// To the form in which the first function takes the text, and how that is passed.
    pub(super) conversion: Option<(Step, Passing)>,
    /// The project's own work.
    pub(super) parsing: Vec<Step>,
    /// The traits whose methods are called.
    pub(super) traits: Vec<String>,
    /// Whether a parser or the solver takes constants.
    pub(super) takes_constants: bool,
    /// Whether the source does not show that the types fit.
    pub(super) may_not_compile: bool,
}

/// Something that is done to a value.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    /// It is put between these two pieces of code.
    Between(String, String),
    Field(String),
    /// An `Option` or a `Result` gives its value, or else there is no answer.
    Unwrap,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Argument {
    /// The input, or a field of it such as `.0`.
    Input(Passing, String),
    Code(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Passing {
    Shared,
    Mutable,
    Value,
    /// By value, and it is `Copy`.
    Copied,
}

impl Call {
    /// Whether the one call answers both parts.
    pub(crate) fn gives_both_parts(&self) -> bool {
        self.element.is_some()
    }

    /// Whether it passes constants, which belong to the real input.
    pub(crate) fn takes_constants(&self) -> bool {
        self.input.takes_constants
    }

    /// What parses the text for it. Two calls of a day that give the same here parse alike.
    pub(crate) fn parser(&self) -> Option<String> {
        let has_parser = !self.input.parsing.is_empty();
        has_parser.then(|| on_one_line(&self.input.code()))
    }

    /// How the input is passed to each parameter that takes it or a field of it.
    pub(super) fn passings(&self) -> impl Iterator<Item = Passing> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Input(passing, _) => Some(*passing),
            Argument::Code(_) => None,
        })
    }

    /// The call of the function on the `input` that has been made.
    pub(super) fn on(&self, input: &str) -> String {
        let code = |argument: &Argument| match argument {
            Argument::Input(passing, field) => format!("{}{input}{field}", passing.sign()),
            Argument::Code(code) => code.clone(),
        };
        let list = |arguments: &[Argument]| Vec::from_iter(arguments.iter().map(code)).join(", ");
        match &self.arguments[..] {
            [Argument::Input(_, field), rest @ ..] if self.function.starts_with('.') => {
                format!("{input}{field}{}({})", self.function, list(rest))
            }
            all => format!("{}({})", self.function, list(all)),
        }
    }
}

/// Such as `part1(&parse(text.trim()), 64)`.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let made = self.input.code();
        let element = self.element.map(|at| format!(".{at}")).unwrap_or_default();
        let call = match self.passings().count() {
            1 => self.on(&made) + &element,
            _ => format!("let {INPUT} = {made}; {}{element}", self.on(INPUT)),
        };
        on_one_line(&call).fmt(f)
    }
}

impl Preparation {
    fn code(&self) -> String {
        let conversion = self.conversion.iter().map(|(step, _)| step);
        let text = format!("{TEXT}{}", self.trim);
        conversion.chain(&self.parsing).fold(text, |value, step| step.applied_to(&value))
    }
}

impl Step {
    /// A method call, such as `.lines()`.
    pub(super) fn suffix(code: impl Into<String>) -> Self {
        Self::Between(String::new(), code.into())
    }

    /// A call of `function` with the value, after its `sign`, between other arguments.
    pub(super) fn call(function: &str, before: &[String], sign: &str, after: &[String]) -> Self {
        let before: String = before.iter().map(|argument| format!("{argument}, ")).collect();
        let after: String = after.iter().map(|argument| format!(", {argument}")).collect();
        Self::Between(format!("{function}({before}{sign}"), format!("{after})"))
    }

    pub(super) fn applied_to(&self, value: &str) -> String {
        match self {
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

pub(super) fn on_one_line(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    lines.fold(String::new(), |joined, line| {
        let is_tight = joined.is_empty() || joined.ends_with('(') || line.starts_with(['.', ')']);
        joined + if is_tight { "" } else { " " } + line
    })
}

/// The name that `glue.rs` still uses.
pub(super) type Making = Preparation;
