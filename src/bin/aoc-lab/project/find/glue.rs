//! A call as the code that a worker runs. It has to compile in every edition, on Rust 1.70.

use super::Solver;
use super::call::{Call, INPUT, Making, Passing, Step, TEXT};

/// An item for the solver's module, which defines `crate::AocLab::CALL_<id>`.
///
/// It imports nothing by name, so that it hides none of that module's functions and types.
pub(crate) fn call(Solver { id, call, conditions, copy, .. }: &Solver) -> String {
    let traits: String = call.input.traits.iter().map(|it| format!("use {it} as _; ")).collect();
    let definition = copy.as_deref().unwrap_or_default();
    let (prepare, parse) = making(&call.input);
    let has_parser = !call.input.parsing.is_empty();
    let (uses_up, solve) = solving(call);
    format!(
        "{conditions} impl crate::AocLab {{
    pub const CALL_{id}: ::aoc_lab_worker::plain::Serve = ::aoc_lab_worker::plain::present(|| {{
        use ::aoc_lab_worker::plain::{{self as aoc_lab_plain, BareValue as _, DebugReason as _}};
        use ::std::io::BufRead as _; {traits}{definition}
        aoc_lab_plain::serve(
            aoc_lab_plain::Manner {{ has_parser: {has_parser}, uses_up: {uses_up} }},
            |{TEXT}| {prepare},
            |{TEXT}| aoc_lab_plain::parsed({parse}),
            |aoc_lab_slot, aoc_lab_answer| {{ {solve} }},
        )
    }});
}}
"
    )
}

/// What is done to the text once, and what is done to the result of that for each call.
fn making(input: &Making) -> (String, String) {
    let mut prepare = format!("aoc_lab_plain::kept({TEXT}{})", input.trim);
    let mut parse = format!("(*{TEXT})");
    match &input.conversion {
        Some((step, Passing::Shared | Passing::Copied)) if !input.parsing.is_empty() => {
            prepare = step.applied_to(&prepare);
        }
        Some((step, _)) => parse = step.applied_to(&format!("{{ *{TEXT} }}")),
        None => {}
    }
    let apply = |value: String, step: &Step| match step {
        Step::Unwrap => unwrapped(&value),
        _ => step.applied_to(&value),
    };
    (prepare, input.parsing.iter().fold(parse, apply))
}

/// Whether a call takes or changes its input, and the code that makes it.
fn solving(call: &Call) -> (bool, String) {
    let has = |passing| call.passings().any(|it| it == passing);
    let (uses_up, method, input) = match has(Passing::Value) {
        true => (true, "give", format!("aoc_lab_{INPUT}")),
        false => (has(Passing::Mutable), "lend", format!("(*aoc_lab_{INPUT})")),
    };
    let mut answer = unwrapped(&call.on(&input));
    if let Some(element) = call.element {
        answer += &format!(".{element}");
    }
    let code = format!(
        "let mut aoc_lab_{INPUT} = aoc_lab_slot.{method}();
                let aoc_lab_value = {};
                aoc_lab_plain::answered(aoc_lab_answer, &aoc_lab_value)",
        unwrapped(&answer)
    );
    (uses_up, code)
}

/// Like `value?`, for an `Option`, a `Result` or anything else.
fn unwrapped(value: &str) -> String {
    format!("aoc_lab_plain::Returned({value}).value().map_err(|reason| reason.refusal())?")
}
