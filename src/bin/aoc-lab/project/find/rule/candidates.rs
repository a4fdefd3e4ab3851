//! Which of a day's functions are meant as solvers, and which of those no call could run.

use syn::{Expr, Stmt};

use super::programs;
use crate::Part;
use crate::project::find::names::{self, PartName};
use crate::project::find::source::{Function, Ty, View, code};

/// A function that is named as a solver.
pub(crate) struct Candidate<'s> {
    pub(crate) function: &'s Function,
    /// The one part that it answers, or both in the order of the pair that it returns.
    pub(crate) parts: Vec<Part>,
    /// What its name says besides the part, which may be nothing.
    pub(crate) name: String,
    pub(crate) role: Role,
    /// Why it is passed over, whatever its arguments are.
    pub(crate) obstacle: Option<Obstacle<'s>>,
    /// Itself, and all that it calls in the end.
    pub(crate) reach: Vec<&'s Function>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It takes an input and returns an answer.
    Solver,
    /// It reads or prints for itself, or gives both answers by calling the solvers of the parts.
    /// Any solver of the same part that it calls is better called alone.
    Wrapper,
    /// It is the day's `main`, or a function such as `run` that stands for one.
    Program,
}

pub(crate) enum Obstacle<'s> {
    /// No call could get an answer from it.
    Shape(String),
    /// Its name is not to be trusted.
    Name(String),
    Helper(&'s Function),
}

impl Candidate<'_> {
    pub(crate) fn reaches(&self, function: &Function) -> bool {
        self.reach[1..].contains(&function)
    }

    /// Whether it takes an input and returns an answer, so that what it calls is its own business.
    pub(crate) fn works_alone(&self) -> bool {
        self.role == Role::Solver && !matches!(self.obstacle, Some(Obstacle::Shape(_)))
    }

    pub(crate) fn prints(&self) -> bool {
        self.role == Role::Program || self.function.returns_nothing()
    }
}

pub(super) fn of_day<'s>(view: &View<'s>) -> Vec<Candidate<'s>> {
    let mut all: Vec<Candidate> =
        view.own_functions().filter_map(|it| of_one_part(it, view)).collect();
    let pairs = Vec::from_iter(view.own_functions().filter_map(|it| of_both_parts(it, view, &all)));
    all.extend(pairs);
    for at in 0..all.len() {
        let caller = all.iter().find(|caller| is_helper_of(&all[at], caller));
        if let Some(caller) = caller.map(|it| it.function) {
            all[at].obstacle = Some(Obstacle::Helper(caller));
        }
    }
    all.extend(programs::of_day(view, &all));
    all
}

fn role_of(function: &Function, reach: &[&Function], view: &View) -> Role {
    let takes_nothing = function.parameters.len() == usize::from(view.unit_of(function).is_some());
    let reads = reach.iter().any(|it| it.mentions.opens_a_file());
    if takes_nothing || reads || function.returns_nothing() { Role::Wrapper } else { Role::Solver }
}

fn of_one_part<'s>(function: &'s Function, view: &View<'s>) -> Option<Candidate<'s>> {
    let is_provided = function.owner.as_ref().is_some_and(|owner| owner.is_a_trait);
    if names::parses_for_a_part(&function.name) || is_provided {
        return None;
    }
    let of_module = view.part_of_module(&function.module);
    let (mut part, name, odd_start) = match PartName::counted(&function.name, view.first_part) {
        Some(named) if named.is_a_solvers() => (named.part, named.after, None),
        Some(named) => (named.part, named.after, Some(named.before)),
        None => {
            let of_module = of_module.as_ref()?;
            let name = format!("{}_{}", of_module.after, name_in_a_parts_module(function, view)?);
            (of_module.part, name.trim_matches('_').to_owned(), None)
        }
    };
    let reach = view.reach(function);
    let role = role_of(function, &reach, view);
    let mut obstacle = match (shape_fault(function, &reach, view, &name), odd_start) {
        (Some(_), Some(_)) => return None,
        (Some(reason), None) => Some(Obstacle::Shape(reason)),
        (None, Some(_))
            if role == Role::Wrapper
                || function.parameters.len() > 1
                || function.owner.is_some() =>
        {
            return None;
        }
        (None, Some(start)) => {
            Some(Obstacle::Name(format!("its name starts with {start}, as a helper's would")))
        }
        (None, None) => None,
    };
    if let Some(of_module) =
        of_module.filter(|it| it.part != part && is_misnamed(function, it.part, view))
    {
        let is_main = |it: &&Function| it.name == "main" && it.module.is(&function.module);
        match view.own_functions().find(is_main) {
            Some(main) if view.reach(main).contains(&function) => part = of_module.part,
            _ => {
                let reason = format!("its name says {part}, but its file says {}", of_module.part);
                obstacle = obstacle.or(Some(Obstacle::Name(reason)));
            }
        }
    }
    Some(Candidate { function, parts: vec![part], name, role, obstacle, reach })
}

/// Whether `function` was copied to the module of the other `part`, and never renamed. It was not
/// if that module has a solver of its own, or is the only one of its day to name a part.
fn is_misnamed(function: &Function, part: Part, view: &View) -> bool {
    let is_own_solver =
        |other: &Function| PartName::of(&other.name).is_some_and(|it| it.part == part);
    let names = function.module.own_names();
    let says_part = names.last().is_some_and(|own| PartName::of(own).is_some());
    let is_a_program = function.module.path.names.is_empty();
    (says_part || is_a_program)
        && !view.own_functions().any(|it| it.module.is(&function.module) && is_own_solver(it))
}

/// The variant's name for a function such as `process` in `part1.rs`. If none there has such a
/// name, the only public function is meant.
fn name_in_a_parts_module<'f>(function: &'f Function, view: &View) -> Option<&'f str> {
    let is_rival = |other: &Function| {
        let says_so =
            names::after_solver_word(&other.name).is_some() || PartName::of(&other.name).is_some();
        (other.is_public || says_so)
            && other.name != function.name
            && other.name != "main"
            && other.owner.is_none()
            && !names::is_parser(&other.name)
            && other.module.is(&function.module)
    };
    let is_the_only_one = || function.is_public && !view.own_functions().any(is_rival);
    let name = names::after_solver_word(&function.name).or_else(|| is_the_only_one().then_some(""));
    name.filter(|_| function.name != "main" && function.owner.is_none())
}

/// A function such as `solve` that returns a pair of answers. One that a part or a parser calls is
/// no variant of its own.
fn of_both_parts<'s>(
    function: &'s Function,
    view: &View<'s>,
    parts: &[Candidate],
) -> Option<Candidate<'s>> {
    let name = names::of_both_parts(&function.name)?;
    let Ty::Tuple(pair) = function.returns.value() else { return None };
    let is_an_answer = |ty: &Ty| !ty.value().is_unprintable() && !ty.is("Duration");
    if pair.len() != 2 || !pair.iter().all(is_an_answer) {
        return None;
    }
    let reach = view.reach(function);
    let calls_it = |parser| view.reach(parser).contains(&function);
    let mut parsers = view.own_functions().filter(|it| names::is_parser(&it.name));
    if parts.iter().any(|it| it.function == function || it.works_alone() && it.reaches(function))
        || parsers.any(calls_it)
    {
        return None;
    }
    let mut defaults = parts
        .iter()
        .filter(|it| it.obstacle.is_none() && it.role == Role::Solver && it.name.is_empty())
        .peekable();
    let has_default = defaults.peek().is_some();
    let is_a_runner = defaults.any(|part| reach.contains(&part.function));
    let name = if name.is_empty() && has_default && !is_a_runner { &function.name } else { name };
    let obstacle = match shape_fault(function, &reach, view, name) {
        Some(_) if is_a_runner => return None,
        Some(reason) => Some(Obstacle::Shape(reason)),
        None => None,
    };
    let role = if is_a_runner { Role::Wrapper } else { role_of(function, &reach, view) };
    Some(Candidate {
        function,
        parts: order_of_pair(function),
        name: name.to_owned(),
        role,
        obstacle,
        reach,
    })
}

/// Part 1 comes first, unless the function ends in such as `(part2, part1)`.
fn order_of_pair(function: &Function) -> Vec<Part> {
    let first = match function.body.stmts.last() {
        Some(Stmt::Expr(Expr::Tuple(pair), None)) => pair.elems.first().map(code),
        _ => None,
    };
    match first.and_then(|first| PartName::of(&first)) {
        Some(PartName { part: Part::Two, .. }) => vec![Part::Two, Part::One],
        _ => vec![Part::One, Part::Two],
    }
}

/// Why a function cannot be called on an input for an answer.
pub(super) fn shape_fault(
    function: &Function,
    reach: &[&Function],
    view: &View,
    variant: &str,
) -> Option<String> {
    let parameters = &function.parameters[usize::from(view.unit_of(function).is_some())..];
    let is_of = |names: &[&str], ty: &Ty| {
        let ty = ty.referent();
        let inner = ty.within("AsRef").or(ty.within("BufReader")).unwrap_or(ty);
        names.iter().any(|name| inner.is(name))
    };
    let is_qualified = function.signature.asyncness.is_some()
        || matches!(function.signature.safety, syn::Safety::Unsafe(_));
    let reason = match parameters.first() {
        _ if is_qualified => "it is unsafe or async",
        _ if function.returns_nothing() && reach.iter().all(|it| it.mentions.prints() == 0) => {
            "it neither returns an answer nor prints one"
        }
        Some(first) if is_of(&["File", "Stdin", "StdinLock"], &first.ty) => {
            "it takes a file, not its text"
        }
        Some(first)
            if !variant.is_empty()
                && [variant, &first.name].iter().any(|it| ["line", "row"].contains(it)) =>
        {
            "it takes one line of the input"
        }
        _ => return None,
    };
    Some(reason.to_owned())
}

/// A named function is the helper of a variant that calls it, unless that only forwards to it. An
/// unnamed one is the helper only of another unnamed one of its part.
fn is_helper_of(callee: &Candidate, caller: &Candidate) -> bool {
    let is_same_part = callee.parts.iter().all(|part| caller.parts.contains(part));
    let is_helper = match (callee.name.is_empty(), caller.name.is_empty()) {
        (true, is_unnamed) => is_unnamed && is_same_part,
        (false, _) if is_same_part => !only_forwards(caller.function, callee.function),
        (false, is_unnamed) => is_unnamed,
    };
    is_helper && caller.works_alone() && caller.reaches(callee.function)
}

/// Whether the body of `caller` is just a call of `callee` with its own parameters.
fn only_forwards(caller: &Function, callee: &Function) -> bool {
    let [Stmt::Expr(body, None)] = &caller.body.stmts[..] else { return false };
    let (name, arguments) = match body {
        Expr::Call(call) => (code(&call.func), Vec::from_iter(&call.args)),
        Expr::MethodCall(call) => {
            (call.method.to_string(), [&*call.receiver].into_iter().chain(&call.args).collect())
        }
        _ => return false,
    };
    name.rsplit("::").next() == Some(&callee.name)
        && arguments.into_iter().map(code).eq(caller.parameters.iter().map(|it| it.name.clone()))
}
