//! Which of a day's functions are solvers, and how each can be called.
//!
//! The rule goes by names and by the look of types. The compiler has the last word: a solver comes
//! with the calls that may fit it, and the first that compiles is taken.

use std::path::Path;

use crate::Part;
use crate::project::find::functions::Function;
use crate::project::find::names::{self, PartName};

const TEXT_TYPES: [&str; 3] = ["&str", "String", "&String"];
const BYTE_TYPES: [&str; 3] = ["&[u8]", "Vec<u8>", "&Vec<u8>"];
/// The most parsers that are tried on one solver. Each that does not fit costs a compilation.
const PARSERS_TRIED: usize = 2;

/// A function whose name says that it solves a part.
pub(crate) struct Solver {
    pub(crate) function: Function,
    pub(crate) part: Part,
    /// What follows the part in its name, which may be nothing.
    pub(crate) name: String,
    /// From the likeliest, or else why it is passed over.
    pub(crate) calls: Result<Vec<Call>, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Call {
    OnText,
    /// On what a parser returns, whose path from the solver's module is given.
    OnParsed(String, Passing),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Passing {
    Reference,
    MutableReference,
    Value,
}

/// The solvers among all `functions` of one day.
pub(crate) fn solvers(functions: &[Function]) -> Vec<Solver> {
    let mut solvers: Vec<Solver> =
        functions.iter().filter_map(|one| solver(one, functions)).collect();
    for index in 0..solvers.len() {
        let callee = &solvers[index];
        let is_caller = |caller: &&Solver| {
            caller.calls.is_ok()
                && caller.name.is_empty()
                && caller.function.name != callee.function.name
                && (caller.part == callee.part || !callee.name.is_empty())
                && reaches(&caller.function, functions, &|one| one.mentions(&callee.function.name))
        };
        if let Some(caller) = solvers.iter().find(is_caller).filter(|_| callee.calls.is_ok()) {
            solvers[index].calls =
                Err(format!("it is a helper that {} calls", caller.function.name));
        }
    }
    solvers
}

fn solver(function: &Function, all: &[Function]) -> Option<Solver> {
    if names::is_parser(&function.name) {
        return None;
    }
    let (part, name, odd_start) = match PartName::of(&function.name) {
        Some(named) if named.is_a_solvers() => (named.part, named.after, None),
        Some(named) => (named.part, named.after, Some(named.before)),
        None => by_module(function, all).map(|(part, name)| (part, name, None))?,
    };
    let calls = match (obstacle(function, all), odd_start) {
        (Some(_), Some(_)) => return None,
        (Some(reason), None) => Err(reason),
        (None, Some(start)) => Err(format!("its name starts with {start}, as a helper's would")),
        (None, None) => calls(function, part, &name, all),
    };
    Some(Solver { function: function.clone(), part, name, calls })
}

/// The part and the name of a function such as `process` in `part1.rs`. If none there has such a
/// name, the only public function is meant.
fn by_module(function: &Function, all: &[Function]) -> Option<(Part, String)> {
    let module = module_of(function);
    let named = PartName::of(module.last()?).filter(|_| !function.is_method)?;
    let is_rival = |other: &&Function| {
        let says_so =
            names::after_solver_word(&other.name).is_some() || PartName::of(&other.name).is_some();
        (other.is_public || says_so)
            && other.name != function.name
            && !other.is_method
            && !names::is_parser(&other.name)
            && module_of(other) == module
    };
    let is_the_only_one =
        || function.is_public && function.name != "main" && !all.iter().any(|it| is_rival(&it));
    let own =
        names::after_solver_word(&function.name).or_else(|| is_the_only_one().then_some(""))?;
    Some((named.part, format!("{}_{own}", named.after).trim_matches('_').to_owned()))
}

/// Why a function cannot be called on an input, whatever its types are.
fn obstacle(function: &Function, all: &[Function]) -> Option<String> {
    let takes_path = |(name, kind): &(String, String)| {
        let is_named_so = ["path", "filename", "file_name"].iter().any(|word| name.contains(word));
        is_named_so && TEXT_TYPES.contains(&&**kind) || kind.contains("<Path>") || kind == "&Path"
    };
    let reason = match function.parameters.len() {
        _ if function.is_method => "it is a method, and only free functions are called",
        _ if function.is_qualified => "it is unsafe or async",
        0 => "it takes no input",
        count @ 2.. => {
            return Some(format!("it takes {count} arguments, and only the input is known"));
        }
        _ if takes_path(&function.parameters[0]) => "it takes a file's path, not its text",
        _ if reaches(function, all, &Function::opens_a_file) => "it reads a file itself",
        _ if ["line", "row"].contains(&&*function.parameters[0].0) => {
            "it takes one line of the input"
        }
        _ if unwrapped(&function.returns).starts_with("()") => "it returns no answer",
        _ => return None,
    };
    Some(reason.to_owned())
}

fn calls(solver: &Function, part: Part, name: &str, all: &[Function]) -> Result<Vec<Call>, String> {
    let wanted = &solver.parameters[0].1;
    let takes_text = TEXT_TYPES.contains(&&**wanted) || BYTE_TYPES.contains(&&**wanted);
    let gives_it = |parser: &Function| lent_as(unwrapped(&parser.returns)) == lent_as(wanted);

    let mut parsers: Vec<&Function> = all.iter().collect();
    parsers.retain(|parser| names::is_parser(&parser.name) && obstacle(parser, all).is_none());
    // A parser that the solver calls is not to be called for it too.
    parsers
        .retain(|parser| !takes_text || !reaches(solver, all, &|one| one.mentions(&parser.name)));
    let closeness = |parser: &Function| names::closeness(&parser.name, part, name);
    let is_sole_source =
        !takes_text && parsers.iter().filter(|parser| gives_it(parser)).count() == 1;
    parsers.retain(|parser| match closeness(parser) {
        Some(_) => !takes_text || gives_it(parser),
        None => is_sole_source && gives_it(parser),
    });
    parsers.sort_by_key(|parser| (module_of(parser) == module_of(solver), closeness(parser)));

    let passings: &[Passing] = match wanted {
        _ if wanted.starts_with("&mut") => &[Passing::MutableReference],
        _ if wanted.starts_with('&') => &[Passing::Reference],
        _ => &[Passing::Value, Passing::Reference],
    };
    let mut calls = Vec::new();
    for parser in parsers.iter().rev().take(PARSERS_TRIED) {
        calls.extend(passings.iter().map(|&passing| Call::OnParsed(path(solver, parser), passing)));
    }
    // A plain name may be that of a text type which is defined elsewhere.
    if takes_text || wanted.trim_start_matches('&').chars().all(char::is_alphanumeric) {
        calls.push(Call::OnText);
    }
    if calls.is_empty() {
        return Err(format!(
            "it takes {wanted}, and the day has no parse function that gives that"
        ));
    }
    Ok(calls)
}

/// Whether `start`, or any of `all` that it calls in the end, `is_goal`.
fn reaches(start: &Function, all: &[Function], is_goal: &dyn Fn(&Function) -> bool) -> bool {
    let mut unseen: Vec<&Function> = all.iter().filter(|one| !one.is_method).collect();
    let mut open = vec![start];
    while let Some(function) = open.pop() {
        if is_goal(function) {
            return true;
        }
        open.extend(unseen.extract_if(.., |other| function.mentions(&other.name)));
    }
    false
}

/// The type within an `Option` or a `Result`, or else the type itself.
fn unwrapped(returned: &str) -> &str {
    let Some((outer, inner)) = returned.split_once('<') else { return returned };
    if !outer.ends_with("Option") && !outer.ends_with("Result") {
        return returned;
    }
    let mut depth = 0;
    let end = inner.find(|character| {
        depth += i32::from("<([".contains(character)) - i32::from(">)]".contains(character));
        depth < 0 || depth == 0 && character == ','
    });
    &inner[..end.unwrap_or(inner.len())]
}

/// What a reference to this type can become, such as `[u8]` for `Vec<u8>`.
fn lent_as(name: &str) -> String {
    let name = name.trim_start_matches("&mut").trim_start_matches('&');
    match name.strip_prefix("Vec<").and_then(|rest| rest.strip_suffix('>')) {
        Some(item) => format!("[{item}]"),
        None if name == "String" => "str".to_owned(),
        None => name.to_owned(),
    }
}

/// The names of a function's module and of all above it. Folders above the crate count as such.
pub(crate) fn module_of(function: &Function) -> Vec<String> {
    let is_a_folders =
        ["mod.rs", "lib.rs", "main.rs"].iter().any(|name| function.file.ends_with(name));
    let file = function.file.with_extension("");
    let file = if is_a_folders { file.parent().unwrap_or(Path::new("")) } else { &file };
    let names = file.iter().map(|name| name.to_string_lossy().into_owned());
    names.chain(function.modules.clone()).collect()
}

/// How the module of `from` names `to`.
fn path(from: &Function, to: &Function) -> String {
    let (here, there) = (module_of(from), module_of(to));
    let shared = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
    let up = "super::".repeat(here.len() - shared);
    let down: String = there[shared..].iter().map(|name| format!("{name}::")).collect();
    format!("{}{down}{}", if up.is_empty() { "self::" } else { &up }, to.name)
}

#[cfg(test)]
mod tests;
