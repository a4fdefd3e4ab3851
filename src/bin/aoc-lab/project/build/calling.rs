//! A call as the code that a worker runs. It has to compile in every edition, on Rust 1.70.
//!
//! This code is compiled again after each of the user's edits, so it is short and has no generics.
//! For `part1(&parse(text), 64)` its heart is:
//!
//! ```text
//! parse: |text, then| {
//!     let input = parse(text);
//!     then(&mut |answer| answered(answer, &part1(&input, 64)))
//! }
//! ```

use crate::project::digest;
use crate::project::find::{Call, Output, Passing, Solver, Step};

// The variables have names that hide none of the module's functions.
const TEXT: &str = "aoc_lab_text";
const INPUT: &str = "aoc_lab_input";

/// An item for the solver's module, which defines `crate::AocLab::CALL_<id>`.
pub(super) fn item(solver: &Solver) -> String {
    let count = solver.call.constants().len();
    if count == 0 {
        return definition(solver, &solver.call);
    }
    let files = (0..count).map(|index| format!("{{ include!({:?}) }}", constant_file(index)));
    let own = definition(solver, &solver.call);
    let other = definition(solver, &solver.call.with_constants(&Vec::from_iter(files)));
    let condition = other_constants_cfg(solver);
    format!("#[cfg(not({condition}))] {own}#[cfg({condition})] {other}")
}

/// The `cfg` under which this solver's call takes its constants from [files](constant_file). The
/// calls of a day that pass the same constants share it, so that one build serves them all.
pub(super) fn other_constants_cfg(solver: &Solver) -> String {
    format!("aoc_lab_constants=\"{}\"", digest((solver.origin.day, solver.call.constants())))
}

/// The name of the file, beside that of the call, which holds one literal.
pub(super) fn constant_file(index: usize) -> String {
    format!("aoc_lab_constant_{index}.rs")
}

fn definition(solver: &Solver, call: &Call) -> String {
    let Solver { id, conditions, copy, .. } = solver;
    let traits: String = call.input.traits.iter().map(|it| format!("use {it} as _; ")).collect();
    let copy = copy.as_deref().unwrap_or_default();
    let has_parser = has_parser(call);
    let uses_up = call.passings().any(|it| matches!(it, Passing::Value | Passing::Mutable));
    let (trim, parsing, solving) = (&call.input.trim, parsing(call), solving(solver, call));
    format!(
        "{conditions} impl crate::AocLab {{
    pub const CALL_{id}: ::aoc_lab_worker::plain::Serve = ::aoc_lab_worker::plain::present(|| {{
        use ::aoc_lab_worker::plain::{{self as aoc_lab_plain, BareValue as _, DebugReason as _}};
        use ::std::io::BufRead as _; {traits}{copy}
        aoc_lab_plain::Call {{
            has_parser: {has_parser},
            uses_up: {uses_up},
            trim: |text| aoc_lab_plain::owned(text{trim}),
            parse: |{TEXT}, aoc_lab_then| {{
                {parsing}
                {solving}
            }},
        }}
        .serve()
    }});
}}
"
    )
}

/// Whether work is done before the solver is called. Making a list of the lines is work. A mere
/// copy of the text is not, since the user's program gets that by reading the file.
fn has_parser(call: &Call) -> bool {
    let makes_list = |(step, _): &(Step, Passing)| step.applied_to("").contains(".collect");
    !call.input.parsing.is_empty() || call.input.conversion.as_ref().is_some_and(makes_list)
}

/// The statements that make the solver's input. The converted text has a variable of its own,
/// since what is parsed may borrow from it.
fn parsing(call: &Call) -> String {
    let text = format!("{TEXT}.as_str()");
    let converted = match &call.input.conversion {
        Some((step, Passing::Shared)) if step.applied_to("") == ".to_owned()" => TEXT.to_owned(),
        Some((step, _)) => step.applied_to(&text),
        None => text,
    };
    let apply = |value: String, step: &Step| match step {
        Step::Unwrap => format!("{}.map_err(aoc_lab_plain::of_parser)?", tried(&value)),
        _ => step.applied_to(&value),
    };
    let parsed = call.input.parsing.iter().fold(TEXT.to_owned(), apply);
    format!("let mut {TEXT} = {converted}; let mut {INPUT} = {parsed};")
}

/// The code that hands the worker a closure which calls the solver.
fn solving(solver: &Solver, call: &Call) -> String {
    let returned = tried(&call.on(INPUT)) + "?";
    let answered =
        |value: &str| format!("aoc_lab_plain::answered(aoc_lab_answer, &{}?)", tried(value));
    let end = match call.output {
        Output::Returned => answered(&returned),
        Output::Element(at) => answered(&format!("{returned}.{at}")),
        Output::Printed(_) if solver.is_main() => format!("aoc_lab_plain::exited({returned})"),
        Output::Printed(_) => format!("{{ {returned}; aoc_lab_plain::exited(()) }}"),
    };
    if !call.passings().any(|it| it == Passing::Value) {
        return format!("aoc_lab_then(&mut |aoc_lab_answer| {end})");
    }
    // The closure is called only once for each parsing, but the compiler cannot know that.
    format!(
        "let mut aoc_lab_slot = ::std::option::Option::Some({INPUT});
                aoc_lab_then(&mut |aoc_lab_answer| {{
                    let mut {INPUT} = aoc_lab_slot.take().unwrap();
                    let aoc_lab_done = {end};
                    aoc_lab_done
                }})"
    )
}

/// A `Result` with the value of an `Option`, a `Result` or anything else, or else a refusal.
fn tried(value: &str) -> String {
    format!("aoc_lab_plain::Returned({value}).value().map_err(|reason| reason.refusal())")
}
