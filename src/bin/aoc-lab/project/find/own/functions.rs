//! Calls of functions and macros: of solvers, of parsers, and of what reads the input.

use syn::visit::Visit;
use syn::{Expr, GenericArgument};

use super::value::{Stage, TracedInput, Value, constants};
use super::{CallSite, Lead, Walk};
use crate::project::find::call::{Argument, Invocation, Passing, Step};
use crate::project::find::forms::Form;
use crate::project::find::names;
use crate::project::find::source::mentions::{self, Mentions, segments};
use crate::project::find::source::templates::VARIABLE;
use crate::project::find::source::{Function, Kind, Module, Ty, View, code};

impl<'s> Walk<'_, 's> {
    /// The function that `path` means. That of another package is known by its name alone.
    pub(super) fn function(&self, path: &[String]) -> Option<&'s Function> {
        let [own, tied @ ..] = self.trace.views else { return None };
        self.view.function(path, self.caller).or_else(|| {
            match own.functions.contains(&self.caller) {
                true => View::in_libraries(tied, path, self.caller),
                false => {
                    self.trace.solvers.iter().copied().find(|it| Some(&it.name) == path.last())
                }
            }
        })
    }

    /// The result of a call, which may not be `used`.
    pub(super) fn call(&mut self, call: &syn::ExprCall, is_used: bool) -> Value<'s> {
        let arguments = Vec::from_iter(&call.args);
        let callee = self.value(&call.func);
        let Expr::Path(syn::ExprPath { path, .. }) = &*call.func else {
            return self.blind_call(&callee, &arguments);
        };
        let is_a_pointer = self.variable_of(&call.func).is_some()
            || segments(path).last().is_some_and(|it| it == VARIABLE);
        match callee {
            Value::Unrelated => Value::Unrelated,
            Value::Function(function) => {
                let generics = match path.segments.last().map(|last| &last.arguments) {
                    Some(syn::PathArguments::AngleBracketed(generics)) => self.generics(generics),
                    _ => Vec::new(),
                };
                self.known_call(function, generics, &arguments, None)
            }
            _ if is_a_pointer => self.blind_call(&callee, &arguments),
            _ => {
                let values = self.values(&arguments);
                self.foreign_call(path, &values, is_used)
            }
        }
    }

    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Value<'s> {
        let name = segments(&call.path).pop().unwrap_or_default();
        let arguments = mentions::arguments(call);
        let arguments = Vec::from_iter(&arguments);
        let is_no_input = self.is_no_input(&call.tokens.to_string());
        match &*name {
            "include_str" | "include_bytes" | "concat" if is_no_input => return Value::Unrelated,
            "include_str" | "include_bytes" => return Value::read(name == "include_str"),
            "panic" | "unreachable" | "todo" | "unimplemented" => return Value::Unrelated,
            "vec" if !call.tokens.to_string().contains(';') => {
                return self.list("vec!", &arguments);
            }
            _ => {}
        }
        let values = self.values(&arguments);
        let mut templates =
            Vec::from_iter(self.trace.views.iter().flat_map(|view| view.templates(&name)));
        if !templates.is_empty() || values.iter().any(|it| matches!(it, Value::Function(_))) {
            let names_the_day =
                call.tokens.to_string().split(',').any(|it| self.view.is_own_day(it));
            self.hand_out(&values, if names_the_day { Lead::OfThisDay } else { Lead::OwnCall });
        }
        templates.retain(|it| it.mentions.loads_text() && !values.iter().any(Value::is_derived));
        match &values[..] {
            _ if is_no_input => Value::Unrelated,
            [value] if name == "dbg" => value.clone(),
            [Value::Answer] | [_, Value::Answer] => Value::Answer,
            [Value::Earlier(_)] | [_, Value::Earlier(_)] => Value::Earlier(None),
            _ if templates.is_empty() => Value::unknown_of(&values),
            _ => Value::one_of(templates.iter().map(|it| self.enter(it, &[])).collect()),
        }
    }

    /// Notes that code out of sight gets these `values`. If the solver is among them, as in
    /// `time(part1, &grid)`, it is taken to get the input that is there too.
    pub(super) fn hand_out(&mut self, values: &[Value<'s>], lead: Lead) {
        if values.contains(&Value::Unrelated) {
            return;
        }
        self.hand_over(values, lead);
        let functions = values.iter().filter_map(|value| match value {
            Value::Function(function) => Some(*function),
            _ => None,
        });
        let mut inputs =
            Vec::from_iter(values.iter().filter(|it| it.is_derived() && !it.is_text()).cloned());
        if functions.clone().any(|it| self.trace.traced.contains(&it)) {
            let is_a_companion =
                |it: &&Function| it.date.is_some() && !self.trace.solvers.contains(it);
            inputs.extend(inputs.is_empty().then_some(Value::Unseen));
            let companions = functions.filter(is_a_companion).collect();
            self.evidence.sites.push(CallSite { companions, ..CallSite::new(self.caller, inputs) });
        } else if lead == Lead::OfThisDay && !inputs.is_empty() {
            self.evidence.blind_sites.push(CallSite::new(self.caller, inputs));
        }
    }

    /// A call through a pointer, a closure or a macro's variable. It may be the solver's.
    fn blind_call(&mut self, callee: &Value, arguments: &[&Expr]) -> Value<'s> {
        let values = self.values(arguments);
        if values.contains(&Value::Unrelated) {
            return Value::Unrelated;
        }
        self.hand_out(&values, Lead::OwnCall);
        if values.iter().any(|it| it.is_derived() && !it.is_text()) {
            self.evidence.blind_sites.push(CallSite::new(self.caller, values));
        }
        if callee.is_derived() { Value::Altered } else { Value::Unseen }
    }

    /// A call of a function that is not the project's.
    fn foreign_call(&mut self, path: &syn::Path, values: &[Value<'s>], is_used: bool) -> Value<'s> {
        let names = segments(path);
        let is_a_constructor = names.iter().any(|name| name.starts_with(char::is_uppercase));
        match (&Vec::from_iter(names.iter().map(String::as_str))[..], values) {
            _ if self.is_unrelated(values) => return Value::Unrelated,
            (["Ok" | "Some"], [value]) if constants(values).is_none() => {
                return value.clone().wrapped();
            }
            // A template may call a function that this day lacks.
            (["Err"] | [.., "exit"] | [VARIABLE, ..], _) => return Value::Unrelated,
            (
                [.., "read_to_string"] | [.., "File", "open"] | [.., "fs", "read"] | [.., "stdin"],
                _,
            ) => {
                return Value::read(names.ends_with(&["read_to_string".to_owned()]));
            }
            (
                [.., "BufReader" | "Cursor", "new"] | ["String", "from"] | [.., "black_box"],
                [value],
            ) => return value.clone(),
            ([.., name], [value])
                if name.starts_with("from_utf8") && *value == Value::read(false) =>
            {
                return Value::read(true);
            }
            _ => {}
        }
        let names_the_day = names.iter().any(|name| self.view.is_own_day(name));
        self.hand_out(values, if names_the_day { Lead::OfThisDay } else { Lead::ForeignCall });
        // A program may well write its answer to a file.
        if is_used && !is_a_constructor && names.last().is_some_and(|name| name != "write") {
            self.calculate_with(values);
        }
        match (values, constants(values)) {
            _ if !self.means_the_same(&Mentions::of(|it| it.visit_path(path))) => {
                Value::unknown_of(values)
            }
            (_, Some(arguments))
                if names.last().is_some_and(|it| it.starts_with(char::is_uppercase)) =>
            {
                Value::Constant(format!("{}({})", code(path), arguments.join(", ")))
            }
            ([Value::Input(input)], _) if input.stage == Stage::Whole => {
                let parser = Invocation::new(code(path), vec![Argument::input(Passing::Value)]);
                Value::Input(input.clone().then(Step::Call(parser), Stage::Parsed))
            }
            _ => Value::unknown_of(values),
        }
    }

    pub(super) fn generics(
        &mut self,
        generics: &syn::AngleBracketedGenericArguments,
    ) -> Vec<Value<'s>> {
        let value = |argument: &GenericArgument| match argument {
            GenericArgument::Const(constant) => Some(self.value(constant)),
            GenericArgument::Type(syn::Type::Path(it)) if it.path.get_ident().is_some() => {
                Some(match self.path(&it.path) {
                    Value::Unseen if code(it) != VARIABLE && !self.view.defines(&code(it)) => {
                        Value::Constant(code(it))
                    }
                    other => other,
                })
            }
            GenericArgument::Lifetime(_) => None,
            _ => Some(Value::Unseen),
        };
        generics.args.iter().filter_map(value).collect()
    }

    /// A call of one of the project's functions. The `receiver` is the value of the first argument.
    pub(super) fn known_call(
        &mut self,
        callee: &'s Function,
        generics: Vec<Value<'s>>,
        arguments: &[&Expr],
        receiver: Option<Value<'s>>,
    ) -> Value<'s> {
        let before =
            Vec::from_iter(arguments.iter().map(|it| Some(self.variable_of(it)?.value.clone())));
        let mut values = Vec::from_iter(receiver);
        values.extend(self.values(&arguments[values.len()..]));
        let is_a_solver = self.trace.solvers.contains(&callee);
        for ((argument, before), parameter) in arguments.iter().zip(before).zip(&callee.parameters)
        {
            let after = match before {
                _ if !matches!(parameter.ty, Ty::Mutable(_)) => continue,
                Some(it @ (Value::Input(_) | Value::Unseen)) if is_a_solver => {
                    Value::Used(it.into(), callee)
                }
                _ => Value::Altered,
            };
            self.set(argument, after);
        }
        self.applied(callee, generics, values)
    }

    /// What one of the project's functions makes of these `values`.
    pub(super) fn applied(
        &mut self,
        callee: &'s Function,
        generics: Vec<Value<'s>>,
        values: Vec<Value<'s>>,
    ) -> Value<'s> {
        let trace = self.trace;
        if trace.solvers.contains(&callee) {
            self.hand_over(&values, Lead::OwnCall);
            if !trace.traced.contains(&callee) || self.is_unrelated(&values) {
                return match self.parsed(callee, &generics, values) {
                    Some(Value::Input(call)) => Value::Earlier(Some(call)),
                    _ => Value::Earlier(None),
                };
            }
            self.evidence.sites.push(CallSite { generics, ..CallSite::new(self.caller, values) });
            return Value::Answer;
        }
        let reach = Vec::from_iter(
            trace
                .views
                .iter()
                .filter(|it| it.functions.contains(&callee))
                .flat_map(|it| it.reach(callee)),
        );
        let is_handed_on =
            |it: &Value| matches!(it, Value::Function(_) | Value::Answer | Value::Earlier(_));
        let leads_on = reach.iter().any(|it| {
            trace.is_a_runner(it) && it.kind != Kind::Template && !trace.inner.contains(it)
                || trace.solvers.contains(it)
        });
        if leads_on || values.iter().any(is_handed_on) {
            return self.enter(callee, &values);
        } else if values.contains(&Value::Unrelated) {
            return Value::Unrelated;
        }
        self.hand_over(&values, Lead::OwnCall);
        self.parsed(callee, &generics, values.clone()).unwrap_or_else(|| {
            match self.enter(callee, &values) {
                Value::Input(input) if !values.iter().any(Value::is_derived) => Value::Input(input),
                _ if callee.date.is_some() && !values.is_empty() => Value::Altered,
                _ => Value::unknown_of(&values),
            }
        })
    }

    /// What `parser` makes of one input and of constants, if the lab can repeat that call. Of
    /// constants alone it makes a constant, unless it returns text, as a loader does.
    fn parsed(
        &self,
        parser: &'s Function,
        generics: &[Value],
        values: Vec<Value>,
    ) -> Option<Value<'s>> {
        let view = &self.trace.views[0];
        let mut call = Invocation::new(self.path_to(parser)?, Vec::new());
        call.generics = Argument::generics(constants(generics)?);
        let mut inputs = Vec::new();
        for (value, parameter) in values.into_iter().zip(&parser.parameters) {
            let form =
                Form::of(&parameter.ty).filter(|form| value == Value::Unseen || !form.is_lines);
            let mut input = match (value, view.unit_of(parser)) {
                (_, Some(unit)) if parameter.name == "self" => Err(Argument::Code(unit)),
                (Value::Constant(code), _) => Err(Argument::Constant(code)),
                (Value::Input(input), _) => Ok(input),
                (Value::Unseen | Value::Unknown, _)
                    if parser.date.is_some() || names::makes_input(&parser.name) =>
                {
                    Ok(TracedInput::unseen(&form?))
                }
                _ => return None,
            };
            call.arguments.push(match &mut input {
                Ok(input) => Argument::input(input.passed_as(&parameter.ty)),
                Err(argument) => argument.clone(),
            });
            inputs.extend(input);
        }
        match &inputs[..] {
            [] if Form::of(parser.returns.value()).is_none() => Some(Value::Constant(call.on(""))),
            [input] => Some(Value::Input(input.clone().parsed_by(parser, Step::Call(call)))),
            _ => None,
        }
    }

    /// How the solver's module names `function`. One of another package keeps that package's name.
    fn path_to(&self, function: &'s Function) -> Option<String> {
        let at = self.trace.views.iter().position(|view| view.functions.contains(&function))?;
        let outside = Module::default();
        self.trace.views[at].path_to(function, if at == 0 { self.trace.home } else { &outside })
    }

    /// Whether one of the `values` is an example, or the name of a file that is not the input.
    pub(super) fn is_unrelated(&self, values: &[Value]) -> bool {
        values.iter().any(|value| match value {
            Value::Constant(code) => self.is_no_input(code),
            other => *other == Value::Unrelated,
        })
    }

    /// A day's own code may read a file with another day's name, but a runner means that day by it.
    fn is_no_input(&self, code: &str) -> bool {
        let mut paths = code.split('"').skip(1).step_by(2).filter(|it| !it.contains(' '));
        paths.any(|path| {
            names::is_no_input(path)
                || self.caller.date.is_none() && self.view.is_another_days(path)
        })
    }
}
