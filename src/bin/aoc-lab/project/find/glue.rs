//! A call as Rust.

use super::Solver;
use super::functions::Function;
use super::rule::{Call, Passing};

/// A call as its author would write it.
pub(crate) fn in_words(solver: &Function, call: &Call) -> String {
    let argument = match call {
        Call::OnText => "text".to_owned(),
        Call::OnParsed(parser, _) => format!("{}(text)", parser.trim_start_matches("self::")),
    };
    format!("{}({argument})", solver.name)
}

/// An item for the solver's module, which defines `crate::AocLab::CALL_<id>`.
pub(crate) fn call(Solver { id, call, .. }: &Solver) -> String {
    let (solver, trims, call) = (&call.function, call.trims, &call.way);
    let value = |of: &str| format!("Returned({of}).value().map_err(|reason| reason.refusal())");
    let returned = value(&format!("self::{}(input)", solver.name));
    let solve =
        format!("let returned = {returned}?; {}.map(|it| write(answer, &it))", value("returned"));
    let serve = match call {
        Call::OnText => format!("serve_on_text({trims}, |input, answer| {{ {solve} }})"),
        Call::OnParsed(parser, passing) => {
            let (uses_up, input) = match passing {
                Passing::Reference => (false, "&*slot.lend()"),
                Passing::MutableReference => (true, "slot.lend()"),
                Passing::Value => (true, "slot.give()"),
            };
            let parse = value(&format!("{parser}(Text::of(text))"));
            format!(
                "serve_on_parsed({trims}, {uses_up}, |text| {parse}, \
                 |slot, answer| {{ let input = {input}; {solve} }})"
            )
        }
    };
    let conditions =
        solver.attributes.iter().filter(|it| it.replace(' ', "").starts_with("#[cfg("));
    format!(
        "{} impl crate::AocLab {{
    pub const CALL_{id}: ::aoc_lab_worker::plain::Serve = ::aoc_lab_worker::plain::present(|| {{
        use ::aoc_lab_worker::plain::*;
        {serve}
    }});
}}
",
        conditions.cloned().collect::<String>()
    )
}
