//! Calls of methods: trimming the text, splitting it into lines, and parsing it in place.

use syn::Expr;
use syn::visit::Visit;

use super::Walk;
use super::value::{Stage, TracedInput, Value};
use crate::project::find::call::Step;
use crate::project::find::source::{Ty, code};

/// Methods that give the same value, as a copy or as another type.
const COPYING: [&str; 12] = [
    "clone",
    "to_owned",
    "to_string",
    "to_vec",
    "into_owned",
    "as_str",
    "as_slice",
    "as_ref",
    "as_deref",
    "lock",
    "leak",
    "as_mut_slice",
];
/// Methods that give the value of an `Option` or a `Result`.
const UNWRAPPING: [&str; 5] =
    ["unwrap", "expect", "unwrap_or_else", "unwrap_or", "unwrap_or_default"];
/// Methods that change only the error.
const REWORDING: [&str; 7] =
    ["map_err", "context", "with_context", "wrap_err", "ok", "ok_or", "ok_or_else"];
/// Methods that leave lines as they are.
const REGROUPING: [&str; 7] =
    ["collect", "iter", "into_iter", "cloned", "copied", "flatten", "into"];
/// What a value from out of sight must be the text for.
const OF_TEXT: [&str; 6] = ["trim", "lines", "split", "chars", "replace", "parse"];
/// Other methods that are known not to change their receiver.
const READING: [&str; 6] = ["len", "is_empty", "iter", "as_bytes", "bytes", "contains"];

impl Walk<'_, '_> {
    pub(super) fn method_call(&mut self, call: &syn::ExprMethodCall) -> Value {
        let name = call.method.to_string();
        if let Some(read) = self.read_into(call) {
            return read;
        }
        let receiver = self.value(&call.receiver);
        let is_text = matches!(&receiver, Value::Input(it) if it.stage != Stage::Parsed);
        let own = self
            .view
            .method(&name, self.caller)
            .filter(|it| it.parameters.len() == call.args.len() + 1);
        let value = match own.filter(|_| !is_text) {
            Some(method) if self.is_solver(method) || self.view.unit_of(method).is_some() => {
                let generics =
                    call.turbofish.as_ref().map(|it| self.generics(it)).unwrap_or_default();
                let arguments = Vec::from_iter([&*call.receiver].into_iter().chain(&call.args));
                return self.known_call(call, method, generics, &arguments, Some(receiver));
            }
            _ => self.other_method(call, &name, receiver.clone()),
        };
        let only_reads = own.is_some_and(|it| !matches!(it.parameters[0].ty, Ty::Mutable(_)))
            || COPYING.contains(&&*name)
            || READING.contains(&&*name)
            || OF_TEXT.iter().any(|it| name.starts_with(it)) && name != "split_off";
        if receiver.is_derived() && !only_reads {
            self.may_change(&call.receiver);
        }
        value
    }

    /// A method whose result is dropped, as that of `push` or `sort` is, changes its receiver.
    pub(super) fn called_for_effect(&mut self, statement: &Expr) {
        match statement {
            Expr::Try(it) => self.called_for_effect(&it.expr),
            Expr::MethodCall(call) => {
                let method = self.view.method(&call.method.to_string(), self.caller);
                let is_known =
                    self.variable_of(&call.receiver).is_some_and(|it| it.value.is_derived());
                if !is_known && !method.is_some_and(|it| self.is_solver(it)) {
                    self.may_change(&call.receiver);
                    self.called_for_effect(&call.receiver);
                }
            }
            _ => {}
        }
    }

    fn may_change(&mut self, place: &Expr) {
        if self.variable_of(place).is_some_and(|variable| variable.is_mutable) {
            self.alter(place);
        }
    }

    /// Follows `file.read_to_string(&mut text)`.
    fn read_into(&mut self, call: &syn::ExprMethodCall) -> Option<Value> {
        let read = match &*call.method.to_string() {
            "read_to_string" => Value::read(None),
            "read_to_end" => Value::read(Some(".as_bytes()")),
            _ => return None,
        };
        let is_unrelated = self.value(&call.receiver) == Value::Unrelated;
        self.variable_of(call.args.first()?)?.value =
            if is_unrelated { Value::Unrelated } else { read };
        Some(Value::Unrelated)
    }

    fn other_method(&mut self, call: &syn::ExprMethodCall, name: &str, receiver: Value) -> Value {
        let receiver = match receiver {
            Value::Unseen if OF_TEXT.iter().any(|it| name.starts_with(it)) => {
                Value::Input(TracedInput::default())
            }
            other => other,
        };
        let mut arguments = Vec::new();
        for argument in &call.args {
            match (argument, &receiver) {
                // The text has no items, so this maps the result of reading it.
                (Expr::Closure(closure), Value::Input(TracedInput { stage: Stage::Whole, .. }))
                    if ["map", "and_then"].contains(&name) =>
                {
                    return self.closure(closure, &receiver);
                }
                (Expr::Closure(closure), _) => {
                    drop(self.closure(closure, &Value::unknown_of([&receiver])))
                }
                (_, Value::Input(input)) if input.stage != Stage::Whole => {
                    self.passed_to(argument, &Value::Altered);
                    self.value(argument);
                }
                _ => arguments.push(argument),
            }
        }
        let values = self.values(&arguments);
        self.hand_over(call, &values);
        match receiver {
            _ if COPYING.contains(&name) || REWORDING.contains(&name) => receiver,
            Value::Input(_) | Value::Unseen if UNWRAPPING.contains(&name) => receiver.unwrapped(),
            Value::Input(input) => self.continued(input, call, name),
            Value::Unseen if values.iter().all(|it| *it != Value::Altered) => Value::Unseen,
            Value::Constant(_) => Value::unknown_of(&values),
            Value::Unrelated => Value::Unrelated,
            _ => Value::Altered,
        }
    }

    /// The `input` after one more method.
    fn continued(&self, mut input: TracedInput, call: &syn::ExprMethodCall, name: &str) -> Value {
        let is_repeatable = self.means_the_same(|mentions| {
            call.turbofish
                .iter()
                .for_each(|it| mentions.visit_angle_bracketed_generic_arguments(it));
            call.args.iter().for_each(|it| mentions.visit_expr(it));
        });
        let turbofish = call.turbofish.as_ref().map(code).unwrap_or_default();
        let suffix = format!(
            ".{name}{turbofish}({})",
            Vec::from_iter(call.args.iter().map(code)).join(", ")
        );
        let is_copying = ["map", "map_while", "filter_map", "flat_map"].contains(&name)
            && call.args.first().is_some_and(|it| only_copies(it, None));
        let stage = match (input.stage, name) {
            _ if !is_repeatable => return Value::Altered,
            (Stage::Whole, _) if name.starts_with("trim") => {
                // What trims bytes is newer than what trims text.
                input.preparation.trim += &suffix.replace("_ascii", "");
                return Value::Input(input);
            }
            (Stage::Whole, "replace")
                if call.args.first().is_some_and(|it| code(it).contains(r"\r")) =>
            {
                input.preparation.trim += &format!("{suffix}.as_str()");
                return Value::Input(input);
            }
            (Stage::Whole, "as_bytes" | "into_bytes") => {
                input.preparation.parsing = vec![Step::suffix(".as_bytes()")];
                return Value::Input(input);
            }
            (Stage::Whole, "into") => Stage::Whole,
            (Stage::Whole, "lines") => Stage::Lines,
            (Stage::Lines, _) if is_copying || REGROUPING.contains(&name) => Stage::Lines,
            _ => Stage::Parsed,
        };
        Value::Input(input.then(Step::suffix(suffix), stage))
    }
}

/// Whether `function` is such as `String::from` or `|line| line.unwrap()`. Within a closure, it is
/// an expression that only copies the `parameter`.
fn only_copies(function: &Expr, parameter: Option<&str>) -> bool {
    let copies =
        |name: &str| COPYING.contains(&name) || ["unwrap", "expect", "ok", "into"].contains(&name);
    match function {
        Expr::Closure(it) => only_copies(&it.body, Some(&code(&it.inputs))),
        Expr::MethodCall(it) => {
            copies(&it.method.to_string()) && only_copies(&it.receiver, parameter)
        }
        Expr::Call(it) => {
            code(&it.func) == "String::from" && it.args.iter().all(|it| only_copies(it, parameter))
        }
        Expr::Path(it) => match code(it).rsplit_once("::") {
            Some((owner, name)) => copies(name) || (owner, name) == ("String", "from"),
            None => parameter == Some(&code(it)),
        },
        _ => false,
    }
}
