//! One call of a solver, made of what a call site shows and of what the types add.

use super::DayCode;
use super::candidates::Candidate;
use crate::project::find::call::{
    Access, Argument, Call, INPUT, Invocation, Output, Passing, Preparation, Step,
};
use crate::project::find::names;
use crate::project::find::own::value::{TracedInput, Value};
use crate::project::find::own::{CallSite, turbofish};
use crate::project::find::source::{Function, Kind, Ty};
use crate::text::listed;

impl<'s> DayCode<'_, 's> {
    pub(super) fn assemble(
        &self,
        solver: &Candidate<'s>,
        site: Option<&CallSite<'s>>,
        trim: &str,
    ) -> Result<Call, String> {
        let function = solver.function;
        let unrepeatable = || match site {
            Some(it) => format!(
                "{} prepares its input in a way that cannot be repeated",
                name_of(it.caller)
            ),
            None => "its parser is in another crate, which it cannot call".to_owned(),
        };
        if let Some(CallSite { caller, .. }) =
            site.filter(|it| it.is_a_term && it.solver.is(function))
        {
            return Err(format!(
                "{} calculates with its result, which is thus not the answer",
                name_of(caller)
            ));
        }
        let values = self.arguments(solver, site)?;
        let generics = site.map_or(&[][..], |it| &it.generics);
        let generics =
            turbofish(generics).filter(|it| !it.is_empty() || !has_const_generics(function));
        let generics = generics.ok_or("it has a const parameter, and no call shows its value")?;

        let mut inputs = Vec::new();
        let mut arguments = Vec::new();
        let has_fields = values.iter().filter(|value| value.is_derived()).count() > 1;
        for (value, parameter) in values.into_iter().zip(&function.parameters) {
            let value = match parameter.ty.referent() {
                Ty::Named(name, generics) if generics.is_empty() && self.view.declares(name) => {
                    value.typed(name)
                }
                _ => value,
            };
            arguments.push(match value {
                Value::Constant(code) if parameter.name == "self" => {
                    Argument::Code(format!("{}{code}", Passing::to(&parameter.ty).sign()))
                }
                Value::Constant(code) => Argument::Constant(code),
                Value::Input(mut input) => {
                    let passing = passing(&mut input, &parameter.ty);
                    let field =
                        if has_fields { take_field(&mut input.preparation) } else { String::new() };
                    inputs.push(input);
                    Argument::Input(passing, field)
                }
                _ => return Err(unrepeatable()),
            });
        }
        inputs.dedup_by(|one, other| {
            one.preparation.parsing == other.preparation.parsing
                && !one.preparation.parsing.is_empty()
        });
        if inputs.is_empty() {
            inputs.push(TracedInput { is_read: true, ..TracedInput::default() });
        }
        let Ok([TracedInput { mut preparation, is_read, may_be_other_pieces, .. }]) =
            <[TracedInput; 1]>::try_from(inputs)
        else {
            return Err(unrepeatable());
        };

        if may_be_other_pieces && !self.allows_lines() {
            return Err("it takes pieces of the text, and nothing shows that those are its lines"
                .to_owned());
        }
        if !is_read && preparation.trim.is_empty() {
            preparation.trim = trim.to_owned();
        }
        if let Some(earlier) = site.and_then(|it| it.follows) {
            let step = self.step_after(earlier, function).filter(|_| !has_fields);
            preparation
                .parsing
                .push(step.ok_or_else(|| format!("it takes what {} has changed", earlier.name))?);
        }
        preparation.may_not_compile |= has_fields || !function.is_plain();
        preparation.traits.extend(function.trait_to_import());
        preparation.traits.dedup();
        let path = match arguments.first() {
            Some(Argument::Input(..)) if function.takes_self() => format!(".{}", function.name),
            _ => self.view.path_to(function, &function.module).unwrap_or_default(),
        };
        let generics = generics.strip_prefix("::<").and_then(|it| it.strip_suffix('>'));
        let generics = generics
            .iter()
            .flat_map(|it| it.split(", "))
            .map(|it| Argument::Constant(it.to_owned()))
            .collect();
        let solver = Invocation { function: path, generics, arguments };
        Ok(Call {
            solver,
            input: preparation,
            output: Output::Returned,
            access: Access::Argument,
            element: None,
        })
    }

    /// A value for each parameter. The types make the input if the call site does not show it.
    fn arguments(
        &self,
        solver: &Candidate<'s>,
        site: Option<&CallSite>,
    ) -> Result<Vec<Value>, String> {
        let parameters = &solver.function.parameters;
        let mut values =
            site.map_or(vec![Value::Unseen; parameters.len()], |it| it.arguments.clone());
        if let Some(unit) = self.view.unit_of(solver.function) {
            values[0] = Value::Constant(unit.to_owned());
        }
        let mut unseen =
            Vec::from_iter((0..values.len()).filter(|&at| values[at] == Value::Unseen));
        let by_types =
            (!values.iter().any(Value::is_derived) && !unseen.is_empty()).then(|| unseen.remove(0));
        if !unseen.is_empty() && !values.contains(&Value::Altered) {
            let name = |&at: &usize| match &*parameters[at].name {
                "" => parameters[at].written.clone(),
                name => name.to_owned(),
            };
            let names = listed(unseen.iter().map(name), "and");
            return Err(format!(
                "it also takes {names}, and no call outside the tests shows what to pass"
            ));
        }
        if let Some(at) = by_types {
            values[at] = self.input_by_types(solver, &parameters[at])?;
        }
        Ok(values)
    }

    /// A runner out of sight may as well split the text into blocks, unless lines are named.
    fn allows_lines(&self) -> bool {
        let is_main = |it: &&&Function| it.name == "main" && it.date.is_some();
        let mut mains = self.callers.iter().filter(is_main).peekable();
        let is_a_caller = |function: &&Function| self.callers.iter().any(|it| it.is(function));
        mains.peek().is_none()
            || mains
                .flat_map(|main| self.view.reach(main))
                .filter(is_a_caller)
                .any(|it| it.mentions.names().any(names::says_lines))
    }

    /// Runs the `earlier` solver on the input, since the project does so before it calls `solver`.
    fn step_after(&self, earlier: &Function, solver: &Function) -> Option<Step> {
        let call = match earlier.parameters.len() - self.first_input(earlier) {
            1 if earlier.takes_self() && self.first_input(earlier) == 0 => {
                format!("{INPUT}.{}()", earlier.name)
            }
            1 => {
                let unit = self
                    .view
                    .unit_of(earlier)
                    .map(|unit| format!("{}{unit}", Passing::to(&earlier.parameters[0].ty).sign()));
                let path = self.view.path_to(earlier, &solver.module)?;
                Step::call(&path, unit.as_slice(), "&mut ", &[]).applied_to(INPUT)
            }
            _ => return None,
        };
        Some(Step::Between(
            format!("{{ let mut {INPUT} = "),
            format!("; let _ = {call}; {INPUT} }}"),
        ))
    }
}

/// The text that is meant for a type of another crate has been readied as a `&str`.
fn passing(input: &mut TracedInput, wanted: &Ty) -> Passing {
    match input.preparation.conversion {
        Some((_, passing)) if input.preparation.parsing.is_empty() => {
            input.preparation.may_not_compile = true;
            passing
        }
        _ => input.passed_as(wanted),
    }
}

/// Takes the last steps off if they only choose a field, and gives them as such as `.1`.
fn take_field(preparation: &mut Preparation) -> String {
    let mut field = String::new();
    while let Some(step) = preparation.parsing.pop_if(|step| matches!(step, Step::Field(_))) {
        field = step.applied_to("") + &field;
    }
    field
}

fn has_const_generics(function: &Function) -> bool {
    function.signature.generics.const_params().next().is_some()
}

fn name_of(caller: &Function) -> &str {
    if caller.kind != Kind::Written { "a macro" } else { &caller.name }
}
