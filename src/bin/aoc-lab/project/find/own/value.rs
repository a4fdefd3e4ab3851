//! What a variable or an expression is known to hold.

use crate::project::find::call::{Passing, Preparation, Step};
use crate::project::find::forms::Form;
use crate::project::find::source::{Function, Ty};

#[derive(Clone, PartialEq)]
pub(crate) enum Value<'s> {
    /// Code that means the same in the solver's module.
    Constant(String),
    /// The text, or what has been made of it.
    Input(TracedInput),
    /// A value that this solver has borrowed mutably, and so may have changed.
    Used(Box<Self>, &'s Function),
    Function(&'s Function),
    Tuple(Vec<Self>),
    /// The result of the solver that is being traced.
    Answer,
    /// The result of another solver, and its call if the lab can repeat that.
    Earlier(Option<Box<Self>>),
    /// A parameter of a function whose callers are out of sight. It says nothing.
    Unseen,
    /// The result of other code. If it is the input, it has to be the whole text.
    Unknown,
    /// A value that was made or changed in a way that the lab cannot repeat.
    Altered,
    /// A value that has nothing to do with this day's real input, such as an example.
    Unrelated,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct TracedInput {
    pub(crate) stage: Stage,
    /// Until the text is parsed, its steps are only those that the project takes to convert it.
    pub(crate) preparation: Preparation,
    /// Its type, if a function of the package has returned it.
    ty: Option<Ty>,
    /// Whether its file was seen to be read. Otherwise it may have been trimmed out of sight.
    pub(crate) is_read: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Whole,
    Lines,
    Parsed,
}

impl TracedInput {
    /// The text from out of sight, in this `form`.
    pub(crate) fn unseen(form: &Form) -> Self {
        Self { stage: if form.is_lines { Stage::Lines } else { Stage::Whole }, ..Self::default() }
    }

    /// Readies it for a parameter of the type `wanted`, and tells how it is passed to that.
    pub(crate) fn passed_as(&mut self, wanted: &Ty) -> Passing {
        let preparation = &mut self.preparation;
        let Some(form) = Form::of(wanted).filter(|form| self.stage == Self::unseen(form).stage)
        else {
            preparation.may_not_compile |= !self.ty.as_ref().is_some_and(|ty| ty.fits(wanted));
            return Passing::to(wanted);
        };
        let trim = std::mem::take(&mut preparation.trim);
        let conversion = Some((form.conversion, form.passing));
        *preparation = Preparation { trim, conversion, ..Preparation::default() };
        form.passing
    }

    /// What `parser` returns when this `step` calls it.
    pub(crate) fn parsed_by(mut self, parser: &Function, step: Step) -> Self {
        self.preparation.parsing.push(step);
        self.preparation.traits.extend(parser.trait_to_import());
        Self { stage: Stage::Parsed, ty: Some(parser.returns.clone()), ..self }
    }

    pub(crate) fn then(mut self, step: Step, stage: Stage) -> Self {
        self.preparation.parsing.push(step);
        self.preparation.may_not_compile = true;
        Self { stage, ty: None, ..self }
    }
}

impl<'s> Value<'s> {
    /// The text of a file that has just been read, or else its bytes.
    pub(super) fn read(is_text: bool) -> Self {
        let text = TracedInput { is_read: true, ..TracedInput::default() };
        let bytes = Step::suffix(".as_bytes()");
        Self::Input(if is_text { text } else { text.then(bytes, Stage::Whole) })
    }

    pub(super) fn function(&self) -> Option<&'s Function> {
        if let Self::Function(function) = self { Some(function) } else { None }
    }

    /// Whether it comes of the input, or may do so.
    pub(crate) fn is_derived(&self) -> bool {
        match self {
            Self::Tuple(values) => values.iter().any(Self::is_derived),
            Self::Used(value, _) => value.is_derived(),
            other => matches!(other, Self::Input(_) | Self::Altered),
        }
    }

    /// Whether it is the text or its lines, trimmed at most.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Input(input) if input.stage != Stage::Parsed)
    }

    /// Whether more than trimming has been done to the text.
    pub(super) fn is_prepared(&self) -> bool {
        self.is_derived() && !self.is_text()
    }

    /// Whether the tracer has seen where it comes from.
    pub(crate) fn is_seen(&self) -> bool {
        match self {
            Self::Input(input) => input.is_read,
            Self::Used(value, _) => value.is_seen(),
            other => other.is_derived(),
        }
    }

    /// If it is a solver's result, what it is after a change of form, such as a cast.
    pub(super) fn reshaped_answer(&self) -> Option<Self> {
        match self {
            Self::Answer => Some(Self::Answer),
            Self::Earlier(_) => Some(Self::Earlier(None)),
            _ => None,
        }
    }

    /// What comes of doing something unknown with these.
    pub(super) fn unknown_of(values: &[Self]) -> Self {
        if values.iter().any(Self::is_derived) { Self::Altered } else { Self::Unknown }
    }

    /// What a loop over it gets in each round.
    pub(super) fn item(&self) -> Self {
        if self.is_derived() { Self::Altered } else { Self::Unseen }
    }

    /// The value within `Ok` or `Some`.
    pub(super) fn wrapped(self) -> Self {
        match self {
            Self::Input(it) if it.stage == Stage::Parsed => {
                Self::Input(it.then(wrapping(), Stage::Parsed))
            }
            other => other,
        }
    }

    pub(crate) fn unwrapped(self) -> Self {
        let Self::Input(mut input) = self else { return self };
        let steps = &mut input.preparation.parsing;
        // Reading a file can fail, but the lab's text is already there.
        if steps.pop_if(|last| *last == wrapping()).is_none() && input.stage == Stage::Parsed {
            steps.push(Step::Unwrap);
            input.ty = input.ty.and_then(|ty| match ty.success()?.clone() {
                value if ty.is("IResult") => Some(Ty::Tuple(vec![Ty::Other, value])),
                value => Some(value),
            });
        }
        Self::Input(input)
    }

    pub(crate) fn field(self, name: String) -> Self {
        let at = name.parse().unwrap_or(usize::MAX);
        match self {
            Self::Input(mut input) if input.stage == Stage::Parsed => {
                input.ty = match input.ty {
                    Some(Ty::Tuple(types)) => types.get(at).cloned(),
                    _ => None,
                };
                input.preparation.parsing.push(Step::Field(name));
                Self::Input(input)
            }
            Self::Tuple(values) => values.get(at).cloned().unwrap_or(Self::Altered),
            Self::Constant(code) => Self::Constant(format!("{code}.{name}")),
            other if other.is_derived() => Self::Altered,
            other => other,
        }
    }

    /// The value of an `if` or a `match` whose branches have these.
    pub(super) fn one_of(mut branches: Vec<Self>) -> Self {
        branches.retain(|it| *it != Self::Unrelated);
        // Beside the input, there is an example or the handling of an error.
        if branches.iter().any(Self::is_derived) {
            branches.retain(Self::is_derived);
        }
        match branches.split_first() {
            None => Self::Unrelated,
            Some((first, rest)) if rest.iter().all(|it| it == first) => first.clone(),
            Some(_) if branches.contains(&Self::Answer) => Self::Answer,
            Some(_) => Self::unknown_of(&branches),
        }
    }

    /// Writes out the type that a last `.parse()` or `.collect()` is to give.
    pub(crate) fn typed(mut self, ty: &str) -> Self {
        let Self::Input(input) = &mut self else { return self };
        let last = match input.preparation.parsing.as_mut_slice() {
            [.., Step::Between(_, last), Step::Unwrap] if last == ".parse()" => last,
            [.., Step::Between(_, last)] if last == ".collect()" => last,
            _ => return self,
        };
        *last = last.replace("()", &format!("::<{ty}>()"));
        self
    }
}

fn wrapping() -> Step {
    Step::Between("Some(".to_owned(), ")".to_owned())
}

/// The code of the `values`, if all are constants.
pub(crate) fn constants(values: &[Value]) -> Option<Vec<String>> {
    let code = |value: &Value| match value {
        Value::Constant(code) => Some(code.clone()),
        _ => None,
    };
    values.iter().map(code).collect()
}
