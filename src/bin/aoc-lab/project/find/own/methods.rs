//! Calls of methods: trimming the text, splitting it into lines, and parsing it in place.

use syn::visit::Visit;
use syn::{Expr, ExprMethodCall as MethodCall};

use super::value::{Stage, TracedInput, Value};
use super::{Lead, Walk};
use crate::project::find::call::Step;
use crate::project::find::names::is_among;
use crate::project::find::source::mentions::Mentions;
use crate::project::find::source::{Function, Ty, code};

/// Methods that give the same value, as a copy, as another type or with another error.
const COPYING: &str = "clone to_owned to_string to_vec into_owned as_str as_slice as_ref as_deref \
    lock leak map_err context with_context wrap_err ok ok_or ok_or_else into_diagnostic";
/// Methods that leave lines as they are.
const REGROUPING: &str = "collect iter into_iter cloned copied flatten into";
/// Methods of a text. They do not change it, and a value from out of sight is taken for the text.
const OF_TEXT: &str = "trim trim_end trim_start trim_end_matches lines split split_whitespace \
    chars bytes as_bytes replace parse";

impl<'s> Walk<'_, 's> {
    pub(super) fn method_call(&mut self, call: &MethodCall) -> Value<'s> {
        let name = &call.method.to_string();
        let receiver = self.value(&call.receiver);
        if let ("read_to_string" | "read_to_end", Some(buffer)) = (&**name, call.args.first()) {
            let read = Value::read(name == "read_to_string");
            self.set(buffer, if receiver == Value::Unrelated { receiver } else { read });
            return Value::Unrelated;
        }
        let is_a_runner = |it: &Function| self.trace.is_a_runner(it);
        let mut named = self.view.functions.iter().filter(|it| it.name == *name && it.takes_self());
        let own = self.view.method(name, self.caller).or(named.find(|it| is_a_runner(it)).copied());
        let own = own.filter(|it| it.parameters.len() == call.args.len() + 1);
        // Any other method may be another type's, so the call is repeated as it is written.
        let is_known = |it| self.trace.solvers.contains(&it) || self.view.unit_of(it).is_some();
        let own = own.filter(|_| !receiver.is_text());
        if let Some(method) = own.filter(|&it| is_known(it) || is_a_runner(it)) {
            let generics = call.turbofish.as_ref().map(|it| self.generics(it)).unwrap_or_default();
            let arguments = Vec::from_iter([&*call.receiver].into_iter().chain(&call.args));
            return self.known_call(method, generics, &arguments, Some(receiver));
        }
        let only_reads = own.is_some_and(|it| !matches!(it.parameters[0].ty, Ty::Mutable(_)))
            || [COPYING, OF_TEXT, "iter len is_empty"].iter().any(|list| is_among(name, list));
        let value = self.other_method(call, name, receiver);
        if !only_reads {
            self.may_change(&call.receiver);
        }
        value
    }

    fn other_method(&mut self, call: &MethodCall, name: &str, receiver: Value<'s>) -> Value<'s> {
        let answer = receiver.reshaped_answer();
        let is_whole_text = matches!(&receiver, Value::Input(it) if it.stage == Stage::Whole);
        // The text has no items, so `map` takes it out of the result of reading it.
        let takes_the_value = (is_whole_text || answer.is_some()) && is_among(name, "map and_then");
        let mut values = Vec::new();
        for argument in &call.args {
            match argument {
                Expr::Closure(it) if takes_the_value => return self.closure(it, &receiver),
                Expr::Closure(it) => drop(self.closure(it, &receiver.item())),
                _ => match self.value(argument) {
                    Value::Function(it) if takes_the_value => {
                        return self.applied(it, Vec::new(), vec![receiver]);
                    }
                    function @ Value::Function(_) => values.extend([function, receiver.item()]),
                    value => values.push(value),
                },
            }
        }
        self.hand_out(&values, Lead::ForeignCall);
        match receiver {
            _ if is_among(name, COPYING) => receiver,
            _ if name.starts_with("unwrap") || name == "expect" => receiver.unwrapped(),
            Value::Input(input) => self.continued(input, call, name),
            _ if answer.is_some() && is_among(name, "into map") => answer.unwrap_or(receiver),
            Value::Unseen | Value::Unknown if is_among(name, OF_TEXT) => {
                self.continued(TracedInput::default(), call, name)
            }
            Value::Unrelated => Value::Unrelated,
            _ if name == "join" && self.is_unrelated(&values) => Value::Unrelated,
            Value::Unseen if !values.iter().any(Value::is_derived) => Value::Unseen,
            _ => {
                self.calculate_with(std::slice::from_ref(&receiver));
                values.push(receiver);
                Value::unknown_of(&values)
            }
        }
    }

    /// The `input` after one more method.
    fn continued(&self, mut input: TracedInput, call: &MethodCall, name: &str) -> Value<'s> {
        let mut mentions = Mentions::default();
        call.turbofish.iter().for_each(|it| mentions.visit_angle_bracketed_generic_arguments(it));
        call.args.iter().for_each(|it| mentions.visit_expr(it));
        let turbofish = call.turbofish.as_ref().map(code).unwrap_or_default();
        let arguments = Vec::from_iter(call.args.iter().map(code)).join(", ");
        let suffix = format!(".{name}{turbofish}({arguments})");
        let copies = |name| is_among(name, COPYING) || is_among(name, "unwrap expect into from");
        let is_of_std = |name| is_among(name, "String str ToString ToOwned Result std io");
        let is_copying = is_among(name, "map map_while filter_map flat_map")
            && mentions.names().all(copies)
            && mentions.paths.iter().all(|path| is_of_std(&path[0]))
            && !arguments.contains(['[', '+', '!', '{']);
        let stage = match (input.stage, name) {
            _ if !self.means_the_same(&mentions) => return Value::Altered,
            (Stage::Whole, _) if name.starts_with("trim") => {
                // What trims bytes is newer than what trims text.
                input.preparation.trim += &suffix.replace("_ascii", "");
                return Value::Input(input);
            }
            (Stage::Whole, "replace") if arguments.contains(r"\r") => {
                input.preparation.trim += &format!("{suffix}.as_str()");
                return Value::Input(input);
            }
            (Stage::Whole, "as_bytes" | "into_bytes") => {
                input.preparation.parsing = vec![Step::suffix(".as_bytes()")];
                return Value::Input(input);
            }
            (Stage::Whole, "into") => Stage::Whole,
            (Stage::Whole, "lines") => Stage::Lines,
            (Stage::Lines, _) if is_copying || is_among(name, REGROUPING) => Stage::Lines,
            _ => Stage::Parsed,
        };
        Value::Input(input.then(Step::suffix(suffix), stage))
    }
}
