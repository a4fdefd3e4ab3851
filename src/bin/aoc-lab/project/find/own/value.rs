//! What a variable or an expression is known to hold.

use crate::project::find::call::{Passing, Preparation, Step};
use crate::project::find::forms::Form;
use crate::project::find::names;
use crate::project::find::source::{Function, Parameter, Ty};

#[derive(Clone, PartialEq)]
pub(crate) enum Value {
    /// As code that means the same in the solver's module.
    Constant(String),
    /// The text, or what has been made of it.
    Input(TracedInput),
    /// It comes from out of sight, as a parameter does, so it says nothing.
    Unseen,
    /// It has been made or changed in a way that the lab cannot repeat.
    Altered,
    /// It has nothing to do with this day's real input, as an example has not.
    Unrelated,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct TracedInput {
    pub(crate) stage: Stage,
    /// Until the text is parsed, its steps are only those that the project takes to convert it.
    pub(crate) preparation: Preparation,
    /// Its type, if a function of the package has returned it.
    pub(crate) ty: Option<Ty>,
    /// Whether its file was seen to be read. Otherwise it may have been trimmed out of sight.
    pub(crate) is_read: bool,
    /// Whether only a type such as `Vec<String>` says that it is split into lines.
    pub(crate) may_be_other_pieces: bool,
    /// Whether it is passed with `&`.
    pub(crate) is_borrowed: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Whole,
    Lines,
    Parsed,
}

impl Stage {
    fn of(form: &Form) -> Self {
        if form.is_lines { Self::Lines } else { Self::Whole }
    }
}

impl TracedInput {
    /// The text from out of sight, in the `form` of this `parameter`.
    pub(crate) fn unseen(form: &Form, parameter: &Parameter) -> Self {
        let may_be_other_pieces = form.is_lines && !names::says_lines(&parameter.name);
        Self { stage: Stage::of(form), may_be_other_pieces, ..Self::default() }
    }

    /// Readies it for a parameter of the type `wanted`, and tells how it is passed to that.
    pub(crate) fn passed_as(&mut self, wanted: &Ty) -> Passing {
        match Form::of(wanted).filter(|form| self.stage == Stage::of(form)) {
            Some(Form { conversion, passing, .. }) => {
                let trim = std::mem::take(&mut self.preparation.trim);
                self.preparation = Preparation {
                    trim,
                    conversion: Some((conversion, passing)),
                    ..Preparation::default()
                };
                passing
            }
            None => {
                self.preparation.may_not_compile |=
                    !self.ty.as_ref().is_some_and(|ty| ty.fits(wanted));
                match Passing::to(wanted) {
                    Passing::Value if self.is_borrowed => Passing::Shared,
                    passing => passing,
                }
            }
        }
    }

    /// What `parser` makes of it as its parameter `at`. `call` writes the call, given the `&`.
    pub(crate) fn parsed_by(
        mut self,
        parser: &Function,
        at: usize,
        call: impl FnOnce(&str) -> Step,
    ) -> Self {
        let passing = self.passed_as(&parser.parameters[at].ty);
        self.preparation.may_not_compile |=
            !self.preparation.parsing.is_empty() || !parser.is_plain();
        self.preparation.parsing.push(call(passing.sign()));
        self.preparation.traits.extend(parser.trait_to_import());
        Self { stage: Stage::Parsed, ty: Some(parser.returns.clone()), is_borrowed: false, ..self }
    }

    pub(crate) fn then(mut self, step: Step, stage: Stage) -> Self {
        self.preparation.parsing.push(step);
        self.preparation.may_not_compile = true;
        Self { stage, ty: None, is_borrowed: false, ..self }
    }
}

impl Value {
    /// The text of a file that has just been read, in the form that `conversion` gives.
    pub(super) fn read(conversion: Option<&str>) -> Self {
        let preparation = Preparation {
            parsing: Vec::from_iter(conversion.map(Step::suffix)),
            ..Preparation::default()
        };
        Self::Input(TracedInput { preparation, is_read: true, ..TracedInput::default() })
    }

    /// Whether it comes of the input.
    pub(crate) fn is_derived(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Altered)
    }

    /// Whether it comes of a file that was seen to be read.
    pub(crate) fn is_read(&self) -> bool {
        matches!(self, Self::Input(input) if input.is_read)
    }

    /// Whether it is the text as it is in the file.
    pub(super) fn is_untouched(&self) -> bool {
        matches!(self, Self::Input(it) if it.stage == Stage::Whole && it.preparation.trim.is_empty())
    }

    /// What comes of doing something unknown with these.
    pub(super) fn unknown_of<'a>(values: impl IntoIterator<Item = &'a Self>) -> Self {
        if values.into_iter().any(Self::is_derived) { Self::Altered } else { Self::Unseen }
    }

    /// As `Ok` or `Some` holds it.
    pub(super) fn wrapped(self) -> Self {
        match self {
            Self::Input(input) if input.stage == Stage::Parsed => {
                Self::Input(input.then(wrapping(), Stage::Parsed))
            }
            other => other,
        }
    }

    pub(crate) fn unwrapped(self) -> Self {
        let Self::Input(mut input) = self else { return self };
        let steps = &mut input.preparation.parsing;
        // Reading a file can fail, but the lab's text is already there.
        let can_fail = match steps.last() {
            Some(Step::Between(_, after)) if after.starts_with(".collect") => true,
            _ => input.stage == Stage::Parsed,
        };
        if steps.pop_if(|last| *last == wrapping()).is_none() && can_fail {
            steps.push(Step::Unwrap);
            input.ty = match input.ty.as_ref().and_then(|ty| Some((ty, ty.success()?.clone()))) {
                Some((ty, value)) if ty.is("IResult") => Some(Ty::Tuple(vec![Ty::Other, value])),
                other => other.map(|(_, value)| value),
            };
        }
        Self::Input(input)
    }

    pub(crate) fn field(self, name: String) -> Self {
        match self {
            Self::Input(mut input) if input.stage == Stage::Parsed => {
                input.ty = match (input.ty, name.parse::<usize>()) {
                    (Some(Ty::Tuple(types)), Ok(at)) => types.get(at).cloned(),
                    _ => None,
                };
                input.preparation.parsing.push(Step::Field(name));
                Self::Input(input)
            }
            Self::Constant(code) => Self::Constant(format!("{code}.{name}")),
            Self::Unrelated => Self::Unrelated,
            other => Self::unknown_of([&other]),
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
            Some(_) => Self::unknown_of(&branches),
        }
    }

    /// With the `ty` that a last `.parse()` or `.collect()` is to give written out.
    pub(crate) fn typed(mut self, ty: &str) -> Self {
        if let Self::Input(input) = &mut self {
            match input.preparation.parsing.as_mut_slice() {
                [.., Step::Between(_, after), Step::Unwrap] if after == ".parse()" => {
                    *after = format!(".parse::<{ty}>()");
                }
                [.., Step::Between(_, after)] if after == ".collect()" => {
                    *after = format!(".collect::<{ty}>()");
                }
                _ => {}
            }
        }
        self
    }
}

fn wrapping() -> Step {
    Step::Between("Some(".to_owned(), ")".to_owned())
}
