//! Calls of functions and macros: of solvers, of parsers, and of what reads the input.

use syn::visit::Visit;
use syn::{AngleBracketedGenericArguments, Expr, GenericArgument};

use super::value::{Stage, TracedInput, Value, constants};
use super::{CallSite, Lead, Walk};
use crate::project::find::call::{Argument, Invocation, Passing, Step};
use crate::project::find::forms::Form;
use crate::project::find::names;
use crate::project::find::source::mentions::{self, Mentions, segments};
use crate::project::find::source::templates::VARIABLE;
use crate::project::find::source::{Function, Kind, Module, Parameter, Ty, code};

impl<'s> Walk<'_, 's> {
    /// The function that `path` means. Another package's runner names a solver by its name alone.
    pub(super) fn function(&self, path: &[String]) -> Option<&'s Function> {
        let is_outside = !std::ptr::eq(self.view, self.trace.view);
        let mut solvers = self.trace.solvers.iter().copied().filter(|_| is_outside);
        let by_name = solvers.find(|solver| Some(&solver.name) == path.last());
        self.trace.view.function(path, self.caller).or(by_name)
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
            _ => self.foreign_call(path, &arguments, is_used),
        }
    }

    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Value<'s> {
        let name = segments(&call.path).pop().unwrap_or_default();
        let arguments = mentions::arguments(call);
        let tokens = call.tokens.to_string();
        let is_no_input = self.is_no_input(&tokens);
        match &*name {
            "include_str" | "include_bytes" | "concat" if is_no_input => return Value::Unrelated,
            "include_str" | "include_bytes" => return Value::read(name == "include_str"),
            "panic" | "unreachable" | "todo" | "unimplemented" => return Value::Unrelated,
            "vec" if !tokens.contains(';') => return self.list("vec!", &arguments),
            _ => {}
        }
        let values = self.values(&arguments);
        let mut templates = self.trace.view.templates(&name);
        if !templates.is_empty() || values.iter().any(|it| it.function().is_some()) {
            let names_the_day = tokens.split(',').any(|it| self.view.is_own_day(it));
            self.hand_out(&values, if names_the_day { Lead::OfThisDay } else { Lead::OwnCall });
        }
        // One of the day's own macros may change any variable that it is given.
        if templates.iter().any(|template| template.date.is_some()) {
            arguments.iter().for_each(|argument| self.may_change(argument));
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
        let functions = values.iter().filter_map(Value::function);
        let mut inputs = Vec::from_iter(values.iter().filter(|it| it.is_prepared()).cloned());
        if functions.clone().any(|it| self.trace.traced.contains(&it)) {
            inputs.extend(inputs.is_empty().then_some(Value::Unseen));
            let mut companions = Vec::from_iter(functions);
            companions.retain(|it| it.date.is_some() && !self.trace.solvers.contains(it));
            self.evidence.sites.push(CallSite { companions, ..CallSite::new(self.caller, inputs) });
        } else if lead == Lead::OfThisDay && !inputs.is_empty() {
            self.evidence.blind_sites.push(CallSite::new(self.caller, inputs));
        }
    }

    /// A call through a pointer, a closure or a macro's variable. It may be the solver's.
    fn blind_call(&mut self, callee: &Value, arguments: &[&Expr]) -> Value<'s> {
        let values = self.values(arguments.iter().copied());
        if values.contains(&Value::Unrelated) {
            return Value::Unrelated;
        }
        self.hand_out(&values, Lead::OwnCall);
        if values.iter().any(Value::is_prepared) {
            self.evidence.blind_sites.push(CallSite::new(self.caller, values));
        }
        if callee.is_derived() { Value::Altered } else { Value::Unseen }
    }

    /// A call of a function that is not the project's.
    fn foreign_call(&mut self, path: &syn::Path, arguments: &[&Expr], is_used: bool) -> Value<'s> {
        let values = &self.values(arguments.iter().copied())[..];
        let names = segments(path);
        let is_a_constructor = names.iter().any(|name| name.starts_with(char::is_uppercase));
        match (&Vec::from_iter(names.iter().map(String::as_str))[..], values) {
            _ if self.is_unrelated(values) => return Value::Unrelated,
            (["Ok" | "Some"], [it]) if constants(values).is_none() => return it.clone().wrapped(),
            // A template may call a function that this day lacks.
            (["Err"] | [.., "exit"] | [VARIABLE, ..], _) => return Value::Unrelated,
            ([.., "read_to_string"], _) => return Value::read(true),
            ([.., "File", "open"] | [.., "fs", "read"], _) => return Value::read(false),
            ([.., "stdin"], _) => return Value::read(false),
            ([.., "BufReader" | "Cursor", "new"], [value]) => return value.clone(),
            (["String", "from"] | [.., "black_box"], [value]) => return value.clone(),
            ([.., name], [it]) if name.starts_with("from_utf8") && *it == Value::read(false) => {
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
        let is_known = self.means_the_same(&Mentions::of(|it| it.visit_path(path)));
        let is_a_variant = names.last().is_some_and(|it| it.starts_with(char::is_uppercase));
        match (values, constants(values)) {
            (_, Some(arguments)) if is_known && is_a_variant => {
                Value::Constant(format!("{}({})", code(path), arguments.join(", ")))
            }
            ([Value::Input(input)], _) if is_known && input.stage == Stage::Whole => {
                let parser = Invocation::new(code(path), vec![Argument::input(Passing::Value)]);
                Value::Input(input.clone().then(Step::Call(parser), Stage::Parsed))
            }
            _ => Value::unknown_of(values),
        }
    }

    pub(super) fn generics(&mut self, list: &AngleBracketedGenericArguments) -> Vec<Value<'s>> {
        let value = |argument: &GenericArgument| match argument {
            GenericArgument::Const(constant) => Some(self.value(constant)),
            GenericArgument::Type(syn::Type::Path(it)) if it.path.get_ident().is_some() => {
                let is_foreign = code(it) != VARIABLE && !self.view.defines(&code(it));
                match self.path(&it.path) {
                    Value::Unseen if is_foreign => Some(Value::Constant(code(it))),
                    other => Some(other),
                }
            }
            GenericArgument::Lifetime(_) => None,
            _ => Some(Value::Unseen),
        };
        list.args.iter().filter_map(value).collect()
    }

    /// A call of one of the project's functions. The `receiver` is the value of the first argument.
    pub(super) fn known_call(
        &mut self,
        callee: &'s Function,
        generics: Vec<Value<'s>>,
        arguments: &[&Expr],
        receiver: Option<Value<'s>>,
    ) -> Value<'s> {
        let held = |argument: &&Expr| Some(self.variable_of(argument)?.value.clone());
        let before = Vec::from_iter(arguments.iter().map(held));
        let mut values = Vec::from_iter(receiver);
        values.extend(self.values(arguments[values.len()..].iter().copied()));
        let is_a_solver = self.trace.solvers.contains(&callee);
        let is_kept = |it: &Value| is_a_solver && matches!(it, Value::Input(_) | Value::Unseen);
        for (at, parameter) in callee.parameters.iter().enumerate().take(arguments.len()) {
            let used = before[at].clone().filter(is_kept).map(|it| Value::Used(it.into(), callee));
            if matches!(parameter.ty, Ty::Mutable(_)) {
                self.set(arguments[at], used.unwrap_or(Value::Altered));
            }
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
                let call = self.parsed(callee, &generics, &values).filter(Value::is_derived);
                return Value::Earlier(call.map(Box::new));
            }
            self.evidence.sites.push(CallSite { generics, ..CallSite::new(self.caller, values) });
            return Value::Answer;
        }
        let is_handed_on = |it: &Value| it.function().is_some() || it.reshaped_answer().is_some();
        let leads_on = |it: &&Function| match names::is_parser(&callee.name) {
            // A parser may do the work of both parts, with helpers that are named for them.
            true => it.mentions.loads_text() && !trace.inner.contains(it),
            false if trace.solvers.contains(it) => true,
            false => {
                trace.is_a_runner(it) && it.kind != Kind::Template && !trace.inner.contains(it)
            }
        };
        if trace.view.reach(callee).iter().any(leads_on) || values.iter().any(is_handed_on) {
            return self.enter(callee, &values);
        } else if values.contains(&Value::Unrelated) {
            return Value::Unrelated;
        }
        self.hand_over(&values, Lead::OwnCall);
        self.parsed(callee, &generics, &values).unwrap_or_else(|| {
            match self.enter(callee, &values) {
                Value::Input(input) if !values.iter().any(Value::is_derived) => Value::Input(input),
                _ if callee.date.is_some() && !values.is_empty() => Value::Altered,
                _ => Value::unknown_of(&values),
            }
        })
    }

    /// What `parser` makes of one input and of constants, if the lab can repeat that call. Of
    /// constants alone it makes a constant, unless it returns text, as a loader does.
    fn parsed(&self, parser: &'s Function, generics: &[Value], of: &[Value]) -> Option<Value<'s>> {
        let view = self.trace.view.of(parser);
        // A function of another package keeps that package's name.
        let outside = Module::default();
        let from = if std::ptr::eq(view, self.trace.view) { self.trace.home } else { &outside };
        let mut call = Invocation::new(view.path_to(parser, from)?, Vec::new());
        let may_take_text = parser.date.is_some() || names::makes_input(&parser.name);
        call.generics = Argument::generics(constants(generics)?);
        let mut inputs = Vec::new();
        for (value, Parameter { name, ty, .. }) in of.iter().zip(&parser.parameters) {
            let mut input = match (value, view.unit_of(parser), Form::of(ty)) {
                (_, Some(unit), _) if name == "self" => Err(Argument::Code(unit)),
                (Value::Constant(code), ..) => Err(Argument::Constant(code.clone())),
                (Value::Input(input), ..) => Ok(input.clone()),
                (Value::Unknown, _, Some(form)) if form.is_lines => return None,
                (Value::Unseen | Value::Unknown, _, Some(form)) if may_take_text => {
                    Ok(TracedInput::unseen(&form))
                }
                _ => return None,
            };
            call.arguments.push(match &mut input {
                Ok(input) => Argument::input(input.passed_as(ty)),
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
        let is_a_runners = self.caller.date.is_none();
        paths.any(|it| names::is_no_input(it) || is_a_runners && self.view.is_another_days(it))
    }
}
