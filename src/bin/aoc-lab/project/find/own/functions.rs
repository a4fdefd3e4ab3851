//! Calls of functions and macros: of solvers, of parsers, and of what reads the input.

use syn::Expr;
use syn::visit::Visit;

use super::value::{Stage, TracedInput, Value};
use super::{CallSite, Walk, constants};
use crate::project::find::call::{Passing, Step};
use crate::project::find::forms::Form;
use crate::project::find::names;
use crate::project::find::source::mentions::{self, segments};
use crate::project::find::source::templates::VARIABLE;
use crate::project::find::source::{Function, Ty, code};

/// Macros that only look at their arguments.
const ONLOOKERS: [&str; 8] =
    ["print", "eprint", "write", "format", "assert", "debug", "info", "trace"];
/// What a function has to use in order to give more than a file's text or lines.
const RESHAPING: [&str; 10] =
    ["trim", "split", "filter", "replace", "parse", "skip", "pop", "strip", "is_empty", "retain"];

impl<'s> Walk<'_, 's> {
    pub(super) fn call(&mut self, call: &syn::ExprCall) -> Value {
        let arguments = Vec::from_iter(&call.args);
        let Expr::Path(syn::ExprPath { path, .. }) = &*call.func else {
            self.value(&call.func);
            return self.unseen_call(call, &arguments);
        };
        let names = segments(path);
        if let Some(variable) = path.get_ident().and_then(|it| self.variable(&it.to_string())) {
            let is_closure = variable.value == Value::Altered;
            let value = self.unseen_call(call, &arguments);
            return if is_closure { Value::Altered } else { value };
        }
        if names.iter().any(|name| self.view.is_another_days(name)) {
            return Value::Unrelated;
        }
        let generics = path.segments.last().map(|last| match &last.arguments {
            syn::PathArguments::AngleBracketed(generics) => self.generics(generics),
            _ => Vec::new(),
        });
        match self.view.function(&names, self.caller) {
            Some(callee) => {
                self.known_call(call, callee, generics.unwrap_or_default(), &arguments, None)
            }
            None if names.last().is_some_and(|name| name == VARIABLE) => {
                self.unseen_call(call, &arguments)
            }
            None => {
                let values = self.values(&arguments);
                let value = self.foreign_call(path, &values);
                if !matches!(&value, Value::Input(input) if input.stage != Stage::Parsed) {
                    self.hand_over(call, &values);
                }
                value
            }
        }
    }

    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Value {
        let name = segments(&call.path).pop().unwrap_or_default();
        let arguments = mentions::arguments(call);
        match &*name {
            "include_str" | "include_bytes" if self.is_no_input(&call.tokens.to_string()) => {
                Value::Unrelated
            }
            "include_str" => Value::read(None),
            "include_bytes" => Value::read(Some(".as_bytes()")),
            "panic" | "unreachable" | "todo" | "unimplemented" => Value::Unrelated,
            "vec" if call.tokens.to_string().contains(';') => Value::Unseen,
            "format" | "concat" if self.is_no_input(&call.tokens.to_string()) => Value::Unrelated,
            "vec" => self.combined(&arguments, |parts| format!("vec![{}]", parts.join(", "))),
            "dbg" if arguments.len() == 1 => self.value(&arguments[0]),
            _ if ONLOOKERS.iter().any(|it| name.starts_with(it)) => {
                Value::unknown_of(&Vec::from_iter(arguments.iter().map(|it| self.value(it))))
            }
            _ => self.unseen_call(call, &Vec::from_iter(&arguments)),
        }
    }

    /// The values of a call's arguments. If a solver is among them, as in `time(part1, &grid)`, it
    /// is taken to get what has been parsed.
    pub(super) fn values(&mut self, arguments: &[&Expr]) -> Vec<Value> {
        let values: Vec<Value> = arguments.iter().map(|argument| self.value(argument)).collect();
        let is_parsed =
            |value: &&Value| matches!(value, Value::Input(it) if it.stage == Stage::Parsed);
        if let [parsed] = Vec::from_iter(values.iter().filter(is_parsed))[..] {
            arguments.iter().for_each(|argument| self.passed_to(argument, parsed));
        }
        values
    }

    /// Notes a call with this `argument`, if `function` names a solver.
    pub(super) fn passed_to(&mut self, function: &Expr, argument: &Value) {
        let Expr::Path(syn::ExprPath { path, .. }) = function else { return };
        let is_variable =
            path.get_ident().is_some_and(|it| self.variable(&it.to_string()).is_some());
        let function = self.view.function(&segments(path), self.caller).filter(|_| !is_variable);
        if let Some(solver) = function.filter(|it| self.is_solver(it) && it.parameters.len() == 1) {
            let site = CallSite::new(solver, self.caller, vec![argument.clone()]);
            self.evidence.sites.push(site);
        }
    }

    pub(super) fn is_solver(&self, function: &Function) -> bool {
        self.solvers.iter().any(|solver| solver.is(function))
    }

    /// A call through a pointer or a macro.
    fn unseen_call(&mut self, syntax: &impl quote::ToTokens, arguments: &[&Expr]) -> Value {
        let values = self.values(arguments);
        self.hand_over(syntax, &values);
        if values.contains(&Value::Unrelated) { Value::Unrelated } else { Value::Unseen }
    }

    /// A call of a function that is not the package's.
    fn foreign_call(&mut self, path: &syn::Path, values: &[Value]) -> Value {
        let names = segments(path);
        let names = Vec::from_iter(names.iter().map(String::as_str));
        match (&names[..], values) {
            _ if self.is_unrelated(values) => Value::Unrelated,
            (["Ok"], [value]) => value.clone().wrapped(),
            (["Some"], [value]) if constants(values).is_none() => value.clone().wrapped(),
            (["Err"] | [.., "exit"], _) => Value::Unrelated,
            ([.., "read_to_string"], _) => Value::read(None),
            ([.., "File", "open"] | [.., "fs", "read"] | [.., "stdin"], _) => {
                Value::read(Some(".as_bytes()"))
            }
            (
                [.., "BufReader" | "Cursor", "new"] | ["String", "from"] | [.., "black_box"],
                [value],
            ) => value.clone(),
            ([.., name], [Value::Input(input)])
                if name.starts_with("from_utf8") && input.stage == Stage::Whole =>
            {
                let mut text = input.clone();
                text.preparation.parsing.clear();
                Value::Input(text)
            }
            // The day lacks a function that this rule of a macro calls.
            ([VARIABLE, ..], _) => Value::Unrelated,
            _ if !self.means_the_same(|it| it.visit_path(path)) => Value::unknown_of(values),
            ([.., name], _) => match (constants(values), input_among(values)) {
                (Some(parts), _) if name.starts_with(char::is_uppercase) => {
                    Value::Constant(format!("{}({})", code(path), parts.join(", ")))
                }
                (_, Some((before, input, after))) => {
                    let sign =
                        if input.is_borrowed && input.stage != Stage::Whole { "&" } else { "" };
                    let step = Step::call(&code(path), &before, sign, &after);
                    Value::Input(input.then(step, Stage::Parsed))
                }
                _ => Value::unknown_of(values),
            },
            ([], _) => Value::Unseen,
        }
    }

    pub(super) fn generics(
        &mut self,
        generics: &syn::AngleBracketedGenericArguments,
    ) -> Vec<Value> {
        let value = |argument: &syn::GenericArgument| match argument {
            syn::GenericArgument::Const(constant) => Some(self.value(constant)),
            syn::GenericArgument::Type(syn::Type::Path(it))
                if !self.view.declares(&code(it)) && code(it).starts_with(char::is_uppercase) =>
            {
                Some(self.path(&it.path))
            }
            syn::GenericArgument::Type(ty) if self.means_the_same(|it| it.visit_type(ty)) => {
                Some(Value::Constant(code(ty)))
            }
            syn::GenericArgument::Lifetime(_) => None,
            _ => Some(Value::Unseen),
        };
        generics.args.iter().filter_map(value).collect()
    }

    /// A call of one of the package's functions. The value of the first argument may be `known`.
    pub(super) fn known_call(
        &mut self,
        syntax: &impl quote::ToTokens,
        callee: &'s Function,
        generics: Vec<Value>,
        arguments: &[&Expr],
        known: Option<Value>,
    ) -> Value {
        if self.is_solver(callee) {
            self.solver_call(syntax, callee, generics, arguments, known);
            return Value::Altered;
        }
        let mut values = Vec::from_iter(known);
        values.extend(self.values(&arguments[values.len()..]));
        self.hand_over(syntax, &values);
        if self.is_unrelated(&values) {
            return Value::Unrelated;
        }
        if !values.iter().any(Value::is_read) && self.loads(callee) {
            let is_a_loaders =
                |it| if matches!(it, Value::Constant(_)) { it } else { Value::Unseen };
            return self.loaded_by(callee, values.into_iter().map(is_a_loaders).collect());
        }
        self.applied(callee, &generics, values.clone()).unwrap_or_else(|| match callee.date {
            Some(_) if !values.is_empty() => Value::Altered,
            _ => Value::unknown_of(&values),
        })
    }

    fn solver_call(
        &mut self,
        syntax: &impl quote::ToTokens,
        solver: &'s Function,
        generics: Vec<Value>,
        arguments: &[&Expr],
        mut known: Option<Value>,
    ) {
        let mut follows = None;
        let mut values = Vec::new();
        for (&argument, parameter) in arguments.iter().zip(&solver.parameters) {
            // The variable is read as it was before any solver changed it, and stays so.
            let before = self.variable_of(argument).map(|variable| {
                follows = variable.changed_by.or(follows);
                (variable.value.clone(), variable.changed_by.take())
            });
            values.push(
                known.take().filter(|_| before.is_none()).unwrap_or_else(|| self.value(argument)),
            );
            if let Some((variable, (value, changed_by))) = self.variable_of(argument).zip(before) {
                let changes = matches!(parameter.ty, Ty::Mutable(_))
                    && (value.is_derived() || value == Value::Unseen);
                variable.value =
                    if changes && changed_by.is_some() { Value::Altered } else { value };
                variable.changed_by = if changes { Some(solver) } else { changed_by };
            }
        }
        self.hand_over(syntax, &values);
        // Beside the text of a file, what else has been parsed is such as a program's argument.
        if values.iter().any(Value::is_read) {
            let others =
                values.iter_mut().filter(|it| matches!(it, Value::Input(_)) && !it.is_read());
            others.for_each(|other| *other = Value::Unseen);
        }
        if values.len() == solver.parameters.len() && !values.contains(&Value::Unrelated) {
            let site = CallSite::new(solver, self.caller, values);
            self.evidence.sites.push(CallSite { generics, follows, ..site });
        }
    }

    fn loads(&self, function: &'s Function) -> bool {
        self.view.reach(function).iter().any(|it| it.mentions.loads_text())
    }

    fn loaded_by(&mut self, loader: &'s Function, arguments: Vec<Value>) -> Value {
        let reshapes = |function: &&Function| {
            function.mentions.names().any(|name| RESHAPING.iter().any(|it| name.contains(it)))
        };
        match self.within(loader, &loader.module, |walk| walk.body(arguments)) {
            Value::Input(input) => Value::Input(input),
            Value::Unrelated => Value::Unrelated,
            Value::Altered if self.view.reach(loader).iter().any(reshapes) => Value::Altered,
            // A loop that only gathers the lines is such a case.
            Value::Altered if Form::of(loader.returns.value()).is_none() => Value::Altered,
            _ => Value::Unseen,
        }
    }

    /// What `function` makes of the input and of constants, or of constants alone.
    fn applied(
        &self,
        function: &'s Function,
        generics: &[Value],
        mut values: Vec<Value>,
    ) -> Option<Value> {
        let path = self.view.path_to(function, self.home)? + &super::turbofish(generics)?;
        let mut has_constants = values.len() > 1 || !generics.is_empty();
        if let Some(unit) = self.view.unit_of(function) {
            let sign = Passing::to(&function.parameters[0].ty).sign();
            *values.first_mut()? = Value::Constant(format!("{sign}{unit}"));
            has_constants = values.len() > 2 || !generics.is_empty();
        }
        if let Some(parts) = constants(&values) {
            return Some(Value::Constant(format!("{path}({})", parts.join(", "))));
        }
        let at = values.iter().position(|it| !matches!(it, Value::Constant(_)))?;
        let parameter = function.parameters.get(at)?;
        if values[at] == Value::Unseen
            && (function.date.is_some() || names::makes_input(&function.name))
        {
            let form = Form::of(&parameter.ty).filter(|_| !names::says_path(&parameter.name))?;
            values[at] = Value::Input(TracedInput::unseen(&form, parameter));
        }
        let (before, input, after) = input_among(&values)?;
        let mut input =
            input.parsed_by(function, at, |sign| Step::call(&path, &before, sign, &after));
        input.preparation.may_not_compile |= has_constants || !function.module.is(self.home);
        Some(Value::Input(input))
    }

    /// Whether one of the `values` is an example, or the name of a file that is not the input.
    fn is_unrelated(&self, values: &[Value]) -> bool {
        values.iter().any(|value| match value {
            Value::Constant(code) => code.starts_with('"') && self.is_no_input(code),
            other => *other == Value::Unrelated,
        })
    }

    /// A day's own code may read a file with another day's name, but a runner means that day by it.
    fn is_no_input(&self, code: &str) -> bool {
        let is_of_other_day = names::day_of_file(code).is_some_and(|day| day != self.view.date.day);
        names::is_no_input(code) || is_of_other_day && self.caller.date.is_none()
    }
}

/// The one input among the `values`, and the constants before and after it.
fn input_among(values: &[Value]) -> Option<(Vec<String>, TracedInput, Vec<String>)> {
    let at = values.iter().position(Value::is_derived)?;
    let Value::Input(input) = &values[at] else { return None };
    Some((constants(&values[..at])?, input.clone(), constants(&values[at + 1..])?))
}
