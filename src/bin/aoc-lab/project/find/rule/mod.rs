//! The call of each of a day's solvers, by the order of evidence that [`super`] states.

mod assembly;
pub(super) mod candidates;
mod parsers;
pub(super) mod programs;
#[cfg(test)]
mod tests;

use self::candidates::{Candidate, Obstacle, Role};
use super::call::{Call, Invocation, Preparation};
use super::own::value::{Value, constants};
use super::own::{CallSite, Evidence, Trace};
use super::source::{Function, View};
use crate::Part;

/// What is known of one day.
pub(super) struct DayCode<'v, 's> {
    view: &'v View<'s>,
    /// The text of the file that is named as the day's input.
    input: Option<&'v str>,
    candidates: Vec<Candidate<'s>>,
}

/// What has come of one candidate.
pub(crate) struct Ruling<'d, 's> {
    pub(super) candidate: &'d Candidate<'s>,
    /// Those of its parts that it is a variant of.
    pub(super) parts: Vec<Part>,
    pub(super) call: Result<Call, String>,
}

impl<'v, 's> DayCode<'v, 's> {
    pub(super) fn of(view: &'v View<'s>, input: Option<&'v str>) -> Self {
        Self { view, input, candidates: candidates::of_day(view) }
    }

    pub(super) fn rulings(&self) -> Vec<Ruling<'_, 's>> {
        let mut rulings = Vec::new();
        for candidate @ Candidate { parts, .. } in &self.candidates {
            rulings.push(Ruling { candidate, parts: parts.clone(), call: self.call_of(candidate) });
        }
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
            Some(Obstacle::Shape(reason)) => return Err((*reason).to_owned()),
            Some(Obstacle::Name(reason)) => return Err(reason.clone()),
            _ => {}
        }
        let function = solver.function;
        let is_unprintable = !solver.prints() && function.returns.value().is_unprintable();
        if solver.role == Role::Program && function.parameters.is_empty() {
            return Ok(Call::new(self.invocation(function), Preparation::default()));
        } else if solver.parts.len() == 1 && is_unprintable {
            return Err(super::unprintable(&function.returns_written()));
        }
        let mut evidence = self.trace(solver, &[function]);
        let twins = self.candidates.iter().filter(|other| self.is_twin(solver, other));
        let twins = Vec::from_iter(twins.map(|twin| twin.function));
        if evidence.sites.is_empty() && twins.len() > 1 {
            evidence = self.trace(solver, &twins);
        }
        if let Some(caller) = evidence.calculator.map(Function::title) {
            return Err(format!(
                "{caller} calculates with its result, which is thus not the answer"
            ));
        }
        let trim = match (&evidence.trims()[..], function.macro_attribute()) {
            ([], Some(name)) if function.name == "main" => {
                return Err(format!("the macro {name} decides how it is called"));
            }
            ([], _) => Ok(""),
            (&[trim], _) => Ok(trim),
            _ => Err("the project trims the text in several ways, and no call shows which it gets"),
        };
        let sites = telling_sites(function, &evidence);
        choose(sites.iter().map(|site| self.assemble(solver, site, trim)).collect())
    }

    /// What the project's code shows of the calls of the `traced` functions.
    fn trace(&self, solver: &Candidate<'s>, traced: &[&'s Function]) -> Evidence<'s> {
        let working =
            self.candidates.iter().filter(|it| it.works_alone() || traced.contains(&it.function));
        let solvers = &Vec::from_iter(working.clone().map(|it| it.function));
        let inner = &Vec::from_iter(working.flat_map(|it| it.reach.clone()));
        Trace { view: self.view, traced, solvers, inner, home: &solver.function.module }.evidence()
    }

    /// The invocation of `function` in its own module, as yet without arguments.
    fn invocation(&self, function: &Function) -> Invocation {
        let path = self.view.path_to(function, &function.module);
        Invocation::new(path.unwrap_or_default(), Vec::new())
    }

    /// A free function stays a solver if the method that calls it cannot be called.
    fn stands_in_for(&self, solver: &Candidate, caller: &Function) -> bool {
        let caller = self.candidates.iter().find(|it| it.function == caller);
        let is_a_method = |it: &&Candidate| it.function.owner.is_some() && it.obstacle.is_none();
        let is_plain = solver.name.is_empty() && solver.function.owner.is_none();
        is_plain && caller.filter(is_a_method).is_some_and(|it| self.call_of(it).is_err())
    }

    /// Whether `solver` is to be called as `other` is: they answer the same and take the same, and
    /// nothing says that the same type means something else to it.
    fn is_twin(&self, solver: &Candidate<'s>, other: &Candidate<'s>) -> bool {
        let types = |it: &'s Function| it.parameters.iter().map(|parameter| &parameter.ty);
        let generics = |it: &Function| it.signature.generics.const_params().count();
        let made = |it: &Candidate<'s>| {
            let first = it.function.parameters.get(self.view.first_input(it.function))?;
            self.input_by_types(it, first).ok()
        };
        other.parts == solver.parts
            && other.role == solver.role
            && types(other.function).eq(types(solver.function))
            && generics(other.function) == generics(solver.function)
            && !self.has_own_parser(solver)
            && !self.has_own_parser(other)
            && (other.function.module.is(&solver.function.module)
                || made(solver) == made(other)
                || made(solver).is_none())
    }
}

/// The call sites that show the most of how `solver` gets the real input. Without any, the one site
/// leaves all to the types.
fn telling_sites<'s>(solver: &'s Function, evidence: &Evidence<'s>) -> Vec<CallSite<'s>> {
    let has = |site: &CallSite, test: fn(&Value) -> bool| site.arguments.iter().any(test);
    let mut sites = evidence.sites.clone();
    if !sites.iter().any(|site| has(site, |it| it.is_seen())) && !solver.parameters.is_empty() {
        sites.extend(evidence.blind_sites.iter().cloned());
    }
    let preferences: [&dyn Fn(&CallSite) -> bool; 5] = [
        // Beside a call with the input, one with constants alone tries an example.
        &|site| constants(&site.arguments).is_none(),
        // A project that also gives part 2 a fresh input does not rely on what part 1 leaves.
        &|site| !has(site, |it| matches!(it, Value::Used(..))),
        &|site| has(site, |it| *it != Value::Unseen) || !site.companions.is_empty(),
        &|site| has(site, |it| it.is_derived()),
        &|site| has(site, |it| it.is_seen()),
    ];
    for is_preferred in preferences {
        if sites.iter().any(is_preferred) {
            sites.retain(is_preferred);
        }
    }
    sites.extend(sites.is_empty().then(|| CallSite::new(solver, Vec::new())));
    sites
}

/// The one call that the project makes. Beside a call that is not understood, it stands only if it
/// has no constants, since the other call may be the one for the real input.
fn choose(all: Vec<Result<Call, String>>) -> Result<Call, String> {
    let calls = Vec::from_iter(all.iter().flatten());
    let Some(&first) = calls.first() else { return all[0].clone() };
    match calls.iter().find(|other| other.to_string() != first.to_string()) {
        Some(other) => Err(format!("the project calls it both as {first} and as {other}")),
        None if calls.len() == all.len() || first.constants().is_empty() => Ok(first.clone()),
        None => Err(format!("the project calls it as {first}, and also in another way")),
    }
}
