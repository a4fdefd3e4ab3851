//! One call of a solver, made of what a call site shows and of what the types add.

use super::DayCode;
use super::candidates::Candidate;
use crate::project::find::call::{Argument, Call, INPUT, Invocation, Passing, Preparation, Step};
use crate::project::find::forms::Form;
use crate::project::find::own::CallSite;
use crate::project::find::own::value::{Value, constants};
use crate::project::find::source::Function;
use crate::text::listed;

impl<'s> DayCode<'_, 's> {
    /// The call at this `site`. A text whose reading is out of sight gets this `trim`.
    pub(super) fn assemble(
        &self,
        solver: &Candidate<'s>,
        site: &CallSite<'s>,
        mut trim: Result<&str, &str>,
    ) -> Result<Call, String> {
        let function = solver.function;
        let caller = site.caller.title();
        let unrepeatable = format!("{caller} prepares its input in a way that cannot be repeated");
        let mut call = self.invocation(function);
        let has_const_generics = function.signature.generics.const_params().next().is_some();
        let generics = constants(&site.generics).filter(|it| !it.is_empty() || !has_const_generics);
        let generics = generics.ok_or("it has a const parameter, and no call shows its value")?;
        call.generics = Argument::generics(generics);

        let mut values = site.arguments.clone();
        values.resize(function.parameters.len(), Value::Unseen);
        let mut earlier = None;
        for value in &mut values {
            match value.clone() {
                Value::Used(before, solver) => (*value, earlier) = (*before, Some(solver)),
                Value::Earlier(Some(call)) => *value = *call,
                _ => {}
            }
        }
        // A day that has an input file gets that in place of a string, as in `part1("abc")`.
        let rest = &mut values[self.view.first_input(function)..];
        let all = constants(rest).filter(|_| !solver.opens_a_file()).unwrap_or_default();
        let string = all.first().and_then(|code| code.strip_prefix('"')?.strip_suffix('"'));
        if string.is_some_and(|string| string.is_empty() || self.input.is_some()) {
            rest[0] = Value::Unseen;
            trim = if string == self.input.map(str::trim) { Ok(".trim()") } else { trim };
        }
        self.fill_in(solver, &mut values)?;

        let mut inputs = Vec::new();
        let count = values.iter().filter(|value| value.is_derived()).count();
        for (value, parameter) in values.into_iter().zip(&function.parameters) {
            let own_type = parameter.ty.referent().name().filter(|name| self.view.declares(name));
            let is_fixed = parameter.name == "self" || count == 0;
            call.arguments.push(match own_type.into_iter().fold(value, Value::typed) {
                Value::Constant(code) if is_fixed => Argument::Code(code),
                Value::Constant(code) => Argument::Constant(code),
                Value::Input(mut input) => {
                    let passing = input.passed_as(&parameter.ty);
                    if !input.is_read && !input.preparation.trim.starts_with(trim?) {
                        input.preparation.trim.insert_str(0, trim?);
                    }
                    inputs.push(input.preparation.clone());
                    Argument::Input(passing, input.preparation.parsing)
                }
                _ => return Err(unrepeatable),
            });
        }
        let mut preparation = shared(inputs, &mut call.arguments).ok_or(unrepeatable)?;
        if let Some(earlier) = earlier {
            let step = self.step_after(earlier, function).filter(|_| count == 1);
            let step = step.ok_or_else(|| format!("it takes what {} has changed", earlier.name))?;
            preparation.parsing.push(step);
        }
        preparation.traits.extend(function.trait_to_import());
        preparation.traits.dedup();
        // Only the compiler knows whether one of the project's own types can be printed.
        let returned = function.returns.value().name();
        preparation.may_not_compile |= returned.is_some_and(|name| self.view.declares(name));
        if function.takes_self() && matches!(call.arguments[0], Argument::Input(..)) {
            call.function = format!(".{}", function.name);
        }
        let call = Call::new(call, preparation);
        let mut companions = site.companions.iter().map(|companion| &companion.name);
        match companions.find(|name| !call.to_string().contains(&format!("{name}("))) {
            Some(it) => Err(format!("it is run together with {it}, in a way that is out of sight")),
            None => Ok(call),
        }
    }

    /// Lets the types make the input, if the call site shows none and nothing against them.
    fn fill_in(&self, solver: &Candidate<'s>, values: &mut [Value<'s>]) -> Result<(), String> {
        let parameters = &solver.function.parameters;
        if let Some(unit) = self.view.unit_of(solver.function) {
            values[0] = Value::Constant(unit);
        }
        let is_open = |&at: &usize| {
            matches!(values[at], Value::Unseen | Value::Unknown | Value::Answer | Value::Earlier(_))
        };
        let mut open = Vec::from_iter((0..values.len()).filter(is_open));
        let input =
            (!values.iter().any(Value::is_derived) && !open.is_empty()).then(|| open.remove(0));
        if !open.is_empty() && !values.contains(&Value::Altered) {
            let names = listed(open.iter().map(|&at| &parameters[at].name), "and");
            return Err(format!("it also takes {names}, for which no call shows a constant"));
        }
        let Some(at) = input else { return Ok(()) };
        values[at] = match (&values[at], Form::of(&parameters[at].ty)) {
            _ if solver.opens_a_file() && !parameters[at].name.starts_with('_') => {
                return Err("it opens a file, and no call shows which path it takes".to_owned());
            }
            (Value::Unseen, _) => self.input_by_types(solver, &parameters[at])?,
            (Value::Unknown, Some(form)) if !form.is_lines => {
                let made = self.input_by_types(solver, &parameters[at])?;
                if made.is_text() { made } else { Value::Altered }
            }
            _ => Value::Altered,
        };
        Ok(())
    }

    /// Runs the `earlier` solver on the input, since the project does so before it calls `solver`.
    fn step_after(&self, earlier: &Function, solver: &Function) -> Option<Step> {
        let mut arguments = Vec::from_iter(self.view.unit_of(earlier).map(Argument::Code));
        let path = match arguments.is_empty() && earlier.takes_self() {
            true => format!(".{}", earlier.name),
            false => self.view.path_to(earlier, &solver.module)?,
        };
        arguments.push(Argument::input(Passing::Mutable));
        let takes_no_more = arguments.len() == earlier.parameters.len();
        let call = Invocation::new(path, arguments).on(INPUT);
        let (before, after) =
            (format!("{{ let mut {INPUT} = "), format!("; let _ = {call}; {INPUT} }}"));
        takes_no_more.then_some(Step::Between(before, after))
    }
}

/// The steps that all `inputs` start with. Each of the `arguments` keeps the rest of its own, which
/// may only choose a field or call a function such as `part1`.
fn shared(mut inputs: Vec<Preparation>, arguments: &mut [Argument]) -> Option<Preparation> {
    let mut shared = inputs.pop().unwrap_or_default();
    for other in inputs {
        let common = shared.parsing.iter().zip(&other.parsing).take_while(|(a, b)| a == b).count();
        shared.parsing.truncate(common);
        shared.may_not_compile = true;
        if (&other.trim, &other.conversion) != (&shared.trim, &shared.conversion) {
            return None;
        }
    }
    let is_plain = |step: &Step| match step {
        Step::Call(function) => function.arguments.len() + function.generics.len() == 1,
        other => matches!(other, Step::Field(_)),
    };
    for argument in arguments {
        let Argument::Input(_, steps) = argument else { continue };
        steps.drain(..shared.parsing.len());
        if !steps.iter().all(is_plain) {
            return None;
        }
    }
    Some(shared)
}
