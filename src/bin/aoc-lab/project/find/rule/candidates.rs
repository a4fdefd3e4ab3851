//! Which of a day's functions are meant as solvers, and which of those no call could run.

use syn::{Expr, Stmt};

use super::programs;
use crate::Part;
use crate::project::find::names::{self, PartName};
use crate::project::find::source::{Function, Parameter, Ty, View, code};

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
    Shape(&'static str),
    /// Its name is not to be trusted.
    Name(String),
    Helper(&'s Function),
}

impl<'s> Candidate<'s> {
    /// A function that answers these `parts` under this `name`, as its own shape shows it.
    pub(super) fn new(
        function: &'s Function,
        parts: Vec<Part>,
        name: &str,
        view: &View<'s>,
    ) -> Self {
        let (name, reach) = (name.to_owned(), view.reach(function));
        let mut new = Self { function, parts, name, role: Role::Solver, obstacle: None, reach };
        let parameters = &function.parameters[view.first_input(function)..];
        if parameters.is_empty() || new.opens_a_file() || function.returns_nothing() {
            new.role = Role::Wrapper;
        }
        new.obstacle = new.shape_fault(parameters.first()).map(Obstacle::Shape);
        new
    }

    /// Why it cannot be called on an input for an answer, given its `first` parameter.
    fn shape_fault(&self, first: Option<&Parameter>) -> Option<&'static str> {
        let syn::Signature { asyncness, safety, .. } = &self.function.signature;
        let is_a_file = |ty: &Ty| {
            let inner = ty.within("AsRef").or(ty.within("BufReader")).unwrap_or(ty);
            ["File", "Stdin", "StdinLock"].iter().any(|name| inner.is(name))
        };
        let says_line = |name: &str| ["line", "row"].contains(&name);
        if asyncness.is_some() || matches!(safety, syn::Safety::Unsafe(_)) {
            Some("it is unsafe or async")
        } else if self.function.returns_nothing() && self.places_that_print() == 0 {
            Some("it neither returns an answer nor prints one")
        } else if is_a_file(first?.ty.referent()) {
            Some("it takes a file, not its text")
        } else {
            let is_named_so = says_line(&self.name) || says_line(&first?.name);
            (is_named_so && !self.name.is_empty()).then_some("it takes one line of the input")
        }
    }

    pub(super) fn places_that_print(&self) -> usize {
        self.reach.iter().map(|it| it.mentions.prints()).sum()
    }

    pub(crate) fn reaches(&self, function: &Function) -> bool {
        self.reach[1..].contains(&function)
    }

    /// Whether it takes an input and returns an answer, so that what it calls is its own business.
    pub(crate) fn works_alone(&self) -> bool {
        self.role == Role::Solver && !matches!(self.obstacle, Some(Obstacle::Shape(_)))
    }

    pub(crate) fn opens_a_file(&self) -> bool {
        self.reach.iter().any(|it| it.mentions.opens_a_file())
    }

    pub(crate) fn prints(&self) -> bool {
        self.role == Role::Program || self.function.returns_nothing()
    }
}

pub(super) fn of_day<'s>(view: &View<'s>) -> Vec<Candidate<'s>> {
    let mut all = Vec::from_iter(view.own_functions().filter_map(|it| of_one_part(it, view)));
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

fn of_one_part<'s>(function: &'s Function, view: &View<'s>) -> Option<Candidate<'s>> {
    let is_provided = function.owner.as_ref().is_some_and(|owner| owner.is_a_trait);
    if names::parses_for_a_part(&function.name) || is_provided {
        return None;
    }
    let of_module = view.part_of_module(&function.module);
    let (part, name, odd_start) = match PartName::counted(&function.name, view.first_part) {
        Some(named) if named.is_a_solvers() => (named.part, named.after, None),
        Some(named) => (named.part, named.after, Some(named.before)),
        None => {
            let of_module = of_module.as_ref()?;
            let name = format!("{}_{}", of_module.after, name_in_a_parts_module(function, view)?);
            (of_module.part, name.trim_matches('_').to_owned(), None)
        }
    };
    let mut found = Candidate::new(function, vec![part], &name, view);
    if let Some(start) = odd_start {
        // It is worth a word only if it has the very shape of a solver.
        if !found.works_alone() || function.parameters.len() > 1 || function.owner.is_some() {
            return None;
        }
        let reason = format!("its name starts with {start}, as a helper's would");
        found.obstacle = Some(Obstacle::Name(reason));
    }
    let other = of_module.map(|it| it.part).filter(|&it| it != part);
    if let Some(other) = other.filter(|&other| is_misnamed(function, other, view)) {
        let is_main = |it: &&Function| it.name == "main" && it.module.is(&function.module);
        if view.own_functions().find(is_main).is_some_and(|it| view.reach(it).contains(&function)) {
            found.parts = vec![other];
        } else {
            let reason = format!("its name says {part}, but its file says {other}");
            found.obstacle.get_or_insert(Obstacle::Name(reason));
        }
    }
    Some(found)
}

/// Whether `function` was copied to the module of the other `part`, and never renamed. It was not
/// if that module has a solver of its own, or is the only one of its day to name a part.
fn is_misnamed(function: &Function, part: Part, view: &View) -> bool {
    let is_own_solver = |it: &Function| PartName::of(&it.name).is_some_and(|it| it.part == part);
    let names = function.module.own_names();
    let says_part = names.last().is_some_and(|own| PartName::of(own).is_some());
    let is_a_program = function.module.path.names.is_empty();
    (says_part || is_a_program)
        && !view.own_functions().any(|it| it.module.is(&function.module) && is_own_solver(it))
}

/// The variant's name for a function such as `process` in `part1.rs`. If none there has such a
/// name, the only public function is meant.
fn name_in_a_parts_module<'f>(function: &'f Function, view: &View) -> Option<&'f str> {
    let is_free = |it: &Function| it.name != "main" && it.owner.is_none();
    let is_rival = |other @ Function { name, .. }: &Function| {
        let says_so = names::after_solver_word(name).is_some() || PartName::of(name).is_some();
        let is_beside = *name != function.name && other.module.is(&function.module);
        (other.is_public || says_so) && is_beside && is_free(other) && !names::is_parser(name)
    };
    let is_the_only_one = || function.is_public && !view.own_functions().any(is_rival);
    let name = names::after_solver_word(&function.name).or_else(|| is_the_only_one().then_some(""));
    name.filter(|_| is_free(function))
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
    let is_a_default =
        |it: &&Candidate| it.obstacle.is_none() && it.role == Role::Solver && it.name.is_empty();
    let defaults = Vec::from_iter(parts.iter().filter(is_a_default));
    let is_a_runner = defaults.iter().any(|part| reach.contains(&part.function));
    let needs_name = name.is_empty() && !defaults.is_empty() && !is_a_runner;
    let name = if needs_name { &function.name } else { name };
    let found = Candidate::new(function, order_of_pair(function), name, view);
    match is_a_runner {
        true => found.obstacle.is_none().then_some(Candidate { role: Role::Wrapper, ..found }),
        false => Some(found),
    }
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
