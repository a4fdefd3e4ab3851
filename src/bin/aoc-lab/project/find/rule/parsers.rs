//! How the text becomes an argument when only the types can tell.

use super::DayCode;
use super::candidates::Candidate;
use crate::project::find::call::{Argument, Invocation, Step};
use crate::project::find::forms::Form;
use crate::project::find::names;
use crate::project::find::own::value::{TracedInput, Value};
use crate::project::find::source::{Function, Parameter, Ty};
use crate::text::listed;

impl<'s> DayCode<'_, 's> {
    /// The one way to make the argument for `parameter` of the text, or why there is none.
    pub(super) fn input_by_types(
        &self,
        solver: &Candidate<'s>,
        parameter: &Parameter,
    ) -> Result<Value<'s>, String> {
        let wanted = &parameter.ty;
        if names::says_path(&parameter.name) {
            return Err("it takes a file's path, and no call shows which".to_owned());
        } else if let Some(form) = Form::of(wanted) {
            return Ok(match self.parser_of_text(solver, wanted)? {
                Some(parser) => self.parsed(parser, solver, wanted),
                None => Value::Input(TracedInput::unseen(&form)),
            });
        }
        let mut fitting = self.parsers();
        fitting.retain(|parser| gives(parser, wanted) || constructs(parser, solver.function));
        let mut named = self.closest(self.parsers(), solver);
        let ways = [self.closest(fitting.clone(), solver), self.makers(fitting, solver)];
        // The compiler may know that a parser fits, through an alias or a `Deref`.
        named.retain(|it| !solver.function.takes_self() || it.owner == solver.function.owner);
        match ways.into_iter().chain([named]).find(|way| !way.is_empty()).as_deref() {
            Some([parser]) => Ok(self.parsed(parser, solver, wanted)),
            Some(several) => Err(undecided(several)),
            None => {
                let what = wanted.referent().name().filter(|_| parameter.name == "self");
                let what = what.unwrap_or(&parameter.written);
                Err(format!("it takes {what}, and no parser or constructor makes that of the text"))
            }
        }
    }

    /// Whether the solver has a parser of its own, as `part1_fast` has in `parse_fast`.
    pub(super) fn has_own_parser(&self, solver: &Candidate) -> bool {
        let is_own = |parser: &&Function| closeness(parser, solver).is_some_and(|it| it >= 2);
        self.parsers().iter().any(is_own)
    }

    /// The parser for a solver whose parameter, of the type `ty`, could also take the text itself.
    fn parser_of_text(&self, solver: &Candidate, ty: &Ty) -> Result<Option<&'s Function>, String> {
        let home = &solver.function.module;
        let mut alike = Vec::from_iter(&self.candidates);
        alike.retain(|other| other.works_alone() && other.function.module.is(home));
        alike.retain(|other| other.function.parameters.iter().any(|it| it.ty == *ty));
        let has_solvers = |parser: &Function| {
            self.candidates.iter().any(|it| it.function.module.is(&parser.module))
        };
        let is_above = |parser: &Function| home.own_names().starts_with(&parser.module.own_names());

        let mut parsers = self.parsers();
        parsers.retain(|it| gives(it, ty) && (is_above(it) || !has_solvers(it)));
        // A parser that solvers call for themselves is not to be called for them too.
        parsers.retain(|parser| !alike.iter().any(|it| it.reaches(parser)));
        let closest = self.closest(parsers, solver);
        let is_anothers = |parser: &Function| !parser.module.is(home) && has_solvers(parser);
        let is_doubtful = closest.iter().any(|it| !names::is_parser(&it.name) || is_anothers(it));
        match closest[..] {
            [] => Ok(None),
            [Function { name, .. }] if is_doubtful => {
                Err(format!("it could take the text or what {name} gives, and no call shows which"))
            }
            [parser] => Ok(Some(parser)),
            ref several => Err(undecided(several)),
        }
    }

    /// The functions that are named as if they made something of the text, and take only that.
    fn parsers(&self) -> Vec<&'s Function> {
        let is_one = |function: &&'s Function| {
            let [text] = &function.parameters[self.view.first_input(function)..] else {
                return false;
            };
            names::makes_input(&function.name)
                && !function.owner.as_ref().is_some_and(|owner| owner.is_a_trait)
                && Form::of(&text.ty).is_some()
                && !names::says_path(&text.name)
                && !names::is_for_one_line(&function.name)
                && !function.returns_nothing()
                && !self.view.reach(function).iter().any(|it| it.mentions.opens_a_file())
        };
        self.view.functions.iter().copied().filter(is_one).collect()
    }

    /// Of the day's `parsers` that are named as the solver's, those of its own module, or else all.
    /// Of these, those whose name is the closest.
    fn closest(&self, mut parsers: Vec<&'s Function>, solver: &Candidate) -> Vec<&'s Function> {
        let Function { owner, module, .. } = solver.function;
        let rank = |parser: &Function| {
            let is_a_parser = names::is_parser(&parser.name);
            let is_beside = [None, solver.function.owner_name()].contains(&parser.owner_name());
            let counts = (is_a_parser || names::prepares(&parser.name)) && is_beside;
            let closeness =
                closeness(parser, solver).filter(|_| counts && parser.date.is_some())?;
            Some((parser.module.is(module), closeness, parser.owner == *owner, is_a_parser))
        };
        let best = parsers.iter().filter_map(|parser| rank(parser)).max();
        parsers.retain(|parser| best.is_some() && rank(parser) == best);
        parsers
    }

    /// The constructors and other functions among the `fitting` ones that no other builds upon.
    fn makers(&self, mut fitting: Vec<&'s Function>, solver: &Candidate) -> Vec<&'s Function> {
        fitting.retain(|maker| match maker.owner_name() {
            Some(owner) => self.view.is_one_type(owner, &maker.module, &solver.function.module),
            None => maker.date.is_some(),
        });
        fitting.retain(|it| !names::is_of_other_part(&it.name, solver.parts[0]));
        if fitting.iter().any(|it| it.date.is_some()) {
            fitting.retain(|it| it.date.is_some());
        }
        let inner = Vec::from_iter(fitting.iter().flat_map(|it| self.view.reach(it).split_off(1)));
        fitting.retain(|it| !inner.contains(it));
        fitting
    }

    /// What `parser` makes of the text for a parameter of the type `wanted`.
    fn parsed(&self, parser: &'s Function, solver: &Candidate, wanted: &Ty) -> Value<'s> {
        let text = &parser.parameters[self.view.first_input(parser)].ty;
        let path = self.view.path_to(parser, &solver.function.module);
        let Some((path, form)) = path.zip(Form::of(text)) else { return Value::Altered };
        let mut input = TracedInput::unseen(&form);
        let mut arguments = Vec::from_iter(self.view.unit_of(parser).map(Argument::Code));
        arguments.push(Argument::input(input.passed_as(text)));
        let input = input.parsed_by(parser, Step::Call(Invocation::new(path, arguments)));
        match Value::Input(input) {
            value if parser.returns.is("IResult") => value.unwrapped().field("1".to_owned()),
            value if parser.returns.success().is_some() && !parser.returns.fits(wanted) => {
                value.unwrapped()
            }
            value => value,
        }
    }
}

fn closeness(parser: &Function, solver: &Candidate) -> Option<u8> {
    names::closeness(&parser.name, solver.parts[0], &solver.name)
}

fn gives(parser: &Function, wanted: &Ty) -> bool {
    parser.returns.fits(wanted) || parser.returns.value().fits(wanted)
}

/// Whether `parser` makes the `self` of a trait's `method`, as a `Box<dyn Trait>`.
fn constructs(parser: &Function, method: &Function) -> bool {
    let of_trait = method.owner.as_ref().and_then(|owner| owner.of_trait.as_ref()?.last());
    let boxed = parser.returns.value().within("Box");
    method.takes_self()
        && parser.module.is(&method.module)
        && boxed.zip(of_trait).is_some_and(|(boxed, name)| boxed.has_bound(name))
}

fn undecided(parsers: &[&Function]) -> String {
    let names = listed(parsers.iter().map(|parser| parser.name.clone()), "or");
    format!("its input could come from {names}, and no call shows which")
}
