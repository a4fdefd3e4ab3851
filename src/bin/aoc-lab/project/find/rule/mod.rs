//! The call of each of a day's solvers, by the order of evidence that [`super`] states.

mod assembly;
pub(super) mod candidates;
mod parsers;
#[cfg(test)]
mod tests;

use self::candidates::{Candidate, Obstacle, Role};
use super::call::Call;
use super::dates::Date;
use super::own::value::Value;
use super::own::{CallSite, Evidence};
use super::source::{Function, Kind, SourceCode, View};
use crate::Part;

/// What is known of one day.
pub(super) struct DayCode<'v, 's> {
    view: &'v View<'s>,
    candidates: Vec<Candidate<'s>>,
    /// The functions that may show how the solvers are called.
    callers: Vec<&'s Function>,
    /// How another package trims the text before it runs this one.
    runners_trim: &'v str,
}

/// What has come of one candidate.
pub(super) struct Ruling<'d, 's> {
    pub(super) candidate: &'d Candidate<'s>,
    /// Those of its parts that it is a variant of.
    pub(super) parts: Vec<Part>,
    pub(super) call: Result<Call, String>,
}

/// How a package without any day trims the text that it reads.
pub(super) fn trim_of_runner(source: &SourceCode) -> Option<String> {
    let view = source.view(Date { year: None, day: 0 });
    let home = source.modules.first().filter(|_| view.functions.len() == source.functions.len())?;
    Evidence::gather(&view, &[], &DayCode::of(&view, "").callers, home).trim().map(str::to_owned)
}

impl<'v, 's> DayCode<'v, 's> {
    pub(super) fn of(view: &'v View<'s>, runners_trim: &'v str) -> Self {
        let candidates = candidates::of_day(view);
        let is_solving = |function: &Function| {
            let mut working = candidates.iter().filter(|it| it.works_alone());
            working.any(|it| it.function.is(function) || it.reaches(function))
        };
        // Any other function of no day is a tool, and has nothing to show.
        let is_a_runner = |function: &Function| {
            let names_a_solver = |name| candidates.iter().any(|it| it.function.name == name);
            function.date.is_some()
                || function.kind == Kind::Template
                || function.name == "main"
                || function.name.contains("run")
                || function.mentions.loads_text()
                || function.mentions.names().any(names_a_solver)
        };
        let callers =
            view.functions.iter().copied().filter(|it| is_a_runner(it) && !is_solving(it));
        Self { view, callers: callers.collect(), candidates, runners_trim }
    }

    pub(super) fn rulings(&self) -> Vec<Ruling<'_, 's>> {
        let rule = |candidate| Ruling {
            candidate,
            call: self.call_of(candidate),
            parts: candidate.parts.clone(),
        };
        let mut rulings = Vec::from_iter(self.candidates.iter().map(rule));
        // A wrapper is called only for a part that cannot be called alone.
        for outer in 0..rulings.len() {
            let wrapper = rulings[outer].candidate;
            for inner in (0..rulings.len()).filter(|_| wrapper.role == Role::Wrapper) {
                let solver = rulings[inner].candidate;
                let is_shared = |part: &Part| solver.parts.contains(part);
                if !wrapper.reaches(solver.function) || !wrapper.parts.iter().any(is_shared) {
                    continue;
                } else if rulings[inner].call.is_ok() {
                    rulings[outer].parts.retain(|part| !is_shared(part));
                } else if rulings[outer].call.is_ok() {
                    rulings[inner].parts.clear();
                }
            }
        }
        rulings.retain(|ruling| !ruling.parts.is_empty());
        rulings
    }

    /// How `solver` is called, or why it is passed over.
    fn call_of(&self, solver: &Candidate<'s>) -> Result<Call, String> {
        match &solver.obstacle {
            Some(Obstacle::Helper(caller)) if !self.stands_in_for(solver, caller) => {
                return Err(format!("it is a helper that {} calls", caller.name));
            }
            Some(Obstacle::Shape(reason) | Obstacle::Name(reason)) => return Err(reason.clone()),
            _ => {}
        }
        if solver.role == Role::Program && solver.function.parameters.is_empty() {
            return self.assemble(solver, None, "");
        }
        if solver.parts.len() == 1
            && !solver.prints()
            && solver.function.returns.value().is_printable() == Some(false)
        {
            return Err(super::unprintable(&solver.function.returns_written()));
        }
        let solvers = Vec::from_iter(
            self.candidates
                .iter()
                .filter(|it| it.works_alone() || it.function.is(solver.function))
                .map(|it| it.function),
        );
        let evidence =
            Evidence::gather(self.view, &solvers, &self.callers, &solver.function.module);
        let attribute =
            solver.function.macro_attribute().filter(|_| solver.function.name == "main");
        if let (Some(attribute), None) = (attribute, evidence.trim()) {
            return Err(format!("the macro {attribute} decides how it is called"));
        }
        let trim = match evidence.shows_the_text() {
            true => evidence.trim().unwrap_or_default(),
            false => self.runners_trim,
        };
        let by_types = self.assemble(solver, None, trim);
        let sites = self.sites_for(solver, &evidence);
        let calls = sites.iter().map(|site| self.assemble(solver, Some(site), trim));
        choose(calls.collect(), by_types)
    }

    /// A free function stays a solver if the method that calls it cannot be called.
    fn stands_in_for(&self, solver: &Candidate, caller: &Function) -> bool {
        let caller = self.candidates.iter().find(|it| it.function.is(caller));
        solver.name.is_empty()
            && solver.function.owner.is_none()
            && caller.is_some_and(|it| {
                it.function.owner.is_some() && it.obstacle.is_none() && self.call_of(it).is_err()
            })
    }

    /// The project's calls of `solver`, or else of a variant that can stand for it.
    fn sites_for(&self, solver: &Candidate<'s>, evidence: &Evidence<'s>) -> Vec<CallSite<'s>> {
        let of = |function: &Function| {
            let shows_input =
                |it: &CallSite| it.arguments.iter().any(|it| !matches!(it, Value::Constant(_)));
            let all = evidence.sites.iter().filter(|it| it.solver.is(function) && shows_input(it));
            Vec::from_iter(all.cloned())
        };
        let mut sites = of(solver.function);
        if sites.is_empty() {
            let twins = self.candidates.iter().filter(|other| self.is_twin(solver, other));
            sites = twins.flat_map(|twin| of(twin.function)).collect();
        }
        // A project that also gives part 2 a fresh input does not rely on what part 1 leaves.
        if sites.iter().any(|it| it.follows.is_none()) {
            sites.retain(|it| it.follows.is_none());
        }
        if sites.iter().any(|it| it.arguments.iter().any(Value::is_derived)) {
            sites.retain(|it| it.arguments.iter().any(Value::is_derived));
        }
        sites
    }

    /// Whether `solver` is to be called as `other` is: they answer the same and take the same, and
    /// nothing says that the same type means something else to it.
    fn is_twin(&self, solver: &Candidate<'s>, other: &Candidate<'s>) -> bool {
        let types = |it: &'s Function| it.parameters.iter().map(|parameter| &parameter.ty);
        let generics = |it: &Function| it.signature.generics.const_params().count();
        let made = |it: &Candidate<'s>| {
            let first = it.function.parameters.get(self.first_input(it.function))?;
            self.input_by_types(it, first).ok()
        };
        other.parts == solver.parts
            && types(other.function).eq(types(solver.function))
            && generics(other.function) == generics(solver.function)
            && !self.has_own_parser(solver)
            && !self.has_own_parser(other)
            && (other.function.module.is(&solver.function.module)
                || made(solver) == made(other)
                || made(solver).is_none())
    }

    /// The number of the first parameter that is not the `self` of a struct without fields.
    fn first_input(&self, function: &Function) -> usize {
        usize::from(self.view.unit_of(function).is_some())
    }
}

/// The project's call, if it makes one. If it makes several, the types may tell which is the plain
/// one, but never which constants are meant.
fn choose(
    mut own: Vec<Result<Call, String>>,
    by_types: Result<Call, String>,
) -> Result<Call, String> {
    own.dedup();
    let calls = Vec::from_iter(own.iter().flatten());
    let is_alike = |one: &Call, other: &Call| one.to_string() == other.to_string();
    match (&own[..], &calls[..]) {
        ([], _) => by_types,
        ([first, ..], []) => first.clone(),
        (_, [first, rest @ ..]) => {
            let has_unknown = calls.len() < own.len();
            match rest.iter().find(|other| !is_alike(first, other)) {
                None if !has_unknown || first.constants().is_empty() => Ok((*first).clone()),
                None => Err(format!("the project calls it as {first}, and also in another way")),
                Some(other) => by_types
                    .ok()
                    .filter(|plain| calls.iter().any(|call| is_alike(call, plain)))
                    .ok_or_else(|| format!("the project calls it both as {first} and as {other}")),
            }
        }
    }
}
