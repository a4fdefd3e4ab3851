//! Lines to paste for a part that cannot be called. They compile, and `todo!` marks what to add.

use super::call::{Passing, Step};
use super::forms::Form;
use super::source::{Function, Ty, View};
use crate::Part;

/// A function for each of the `parts`, with no body yet. `from` is where their code is now.
pub(super) fn empty(parts: &[Part], from: &str, view: &View) -> String {
    let body = format!("todo!(\"move the code here from {from}, and return the answer\")");
    Vec::from_iter(parts.iter().map(|&part| function(part, &body, view))).join("\n\n")
}

/// A function for each of the `parts` that calls `solver`.
pub(super) fn round(solver: &Function, parts: &[Part], view: &View) -> Option<String> {
    let has_generics =
        solver.signature.generics.params.len() > solver.signature.generics.lifetimes().count();
    if has_generics || solver.name == "main" || solver.trait_to_import().is_some() {
        return None;
    }
    let mut has_text = false;
    let mut arguments = Vec::new();
    for parameter in &solver.parameters {
        let form = Form::of(&parameter.ty).filter(|_| solver.parameters.len() > 1 && !has_text);
        has_text |= form.is_some();
        arguments.push(match (form, view.unit_of(solver)) {
            (_, Some(unit)) if parameter.name == "self" => {
                format!("{}{unit}", Passing::to(&parameter.ty).sign())
            }
            (Some(form), _) => {
                format!("{}{}", form.passing.sign(), form.conversion.applied_to("input"))
            }
            _ if matches!(parameter.ty.referent(), Ty::Bounded(_)) => return None,
            _ => format!("todo!({:?})", parameter.name),
        });
    }
    let call = format!("{}({})", view.path_to(solver, &solver.module)?, arguments.join(", "));
    let unwrapped = |mut code: String, mut ty: &Ty| {
        while let Some(inner) = ty.success() {
            code += if ty.is("Option") { ".unwrap()" } else { ".ok().unwrap()" };
            ty = inner;
        }
        code
    };
    let for_part = |(at, &part): (usize, &Part)| {
        let mut answer = unwrapped(call.clone(), &solver.returns);
        let mut ty = solver.returns.value();
        if let (Ty::Tuple(pair), 2) = (ty, parts.len()) {
            answer = unwrapped(Step::Field(at.to_string()).applied_to(&answer), &pair[at]);
            ty = pair[at].value();
        }
        let body = match ty.is_printable() {
            Some(true) => format!("{answer}.to_string()"),
            _ => format!("let answer = {answer};\n    todo!(\"write the answer as text\")"),
        };
        function(part, &body, view)
    };
    Some(Vec::from_iter(parts.iter().enumerate().map(for_part)).join("\n\n"))
}

/// It gets the plainest name of a `default` variant that is still free.
fn function(part: Part, body: &str, view: &View) -> String {
    let names = ["part", "solve_part", "run_part"].map(|start| format!("{start}{}", part.number()));
    let is_free =
        |name: &&String| !view.own_functions().any(|it| it.name == **name && it.owner.is_none());
    let name = names.iter().find(is_free).unwrap_or(&names[2]);
    format!("fn {name}(input: &str) -> String {{\n    {body}\n}}")
}
