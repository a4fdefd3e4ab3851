//! The solvers and the misfits of one package.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::access::Surroundings;
use super::call::{Access, Call, Output};
use super::dates::{Date, Dates};
use super::names::PartName;
use super::rule::candidates::{Candidate, Obstacle, Role};
use super::rule::{DayCode, Ruling};
use super::source::{Function, Module, SourceCode, Ty, View, code};
use super::{Misfit, Origin, Solver, network, wrapper};
use crate::Part;
use crate::project::digest;
use crate::text::escaped;

pub(super) struct Search<'a> {
    pub(super) source: &'a SourceCode,
    pub(super) dates: &'a Dates<'a>,
    pub(super) package: usize,
    pub(super) surroundings: Surroundings<'a>,
    /// The HTTP client that the package depends on.
    pub(super) client: Option<String>,
    pub(super) trim: Trim,
    pub(super) runners_trim: &'a str,
}

/// What is taken off the text, beyond what the project's source shows.
#[derive(Clone, Copy)]
pub(super) enum Trim {
    Nothing,
    /// As the runner aoc-main does.
    OneNewline,
    AllNewlines,
}

impl Trim {
    /// Adds itself to the project's `own` trimming, unless that takes as much off.
    fn apply_to(self, own: &mut String) {
        match self {
            _ if own == ".trim()" || own == ".trim_end()" => {}
            Self::Nothing => {}
            Self::OneNewline => own.insert_str(0, r".strip_suffix('\n').unwrap_or(text)"),
            Self::AllNewlines => own.push_str(r".trim_end_matches(['\r', '\n'])"),
        }
    }
}

impl Search<'_> {
    /// `empty_days` gets what to say of each day in case nothing else is found of it.
    pub(super) fn add_to(
        &self,
        solvers: &mut Vec<Solver>,
        misfits: &mut Vec<Misfit>,
        empty_days: &mut Vec<Misfit>,
    ) {
        for (module, error) in &self.source.unreadable {
            let Some(date) = self.dates.of_module(module) else { continue };
            misfits.push(Misfit {
                origin: self.origin(date, "this file", module, error.span().start().line),
                reason: format!("it is not valid Rust: {}", escaped(&error.to_string())),
                wrapper: None,
                is_unreadable: true,
            });
        }
        let of_modules = self.source.modules.iter().filter_map(|it| self.dates.of_module(it));
        let of_functions = self.source.functions.iter().filter_map(|it| it.date);
        for date in BTreeSet::from_iter(of_modules.chain(of_functions)) {
            let view = self.source.view(date);
            let code = DayCode::of(&view, self.runners_trim);
            let rulings = code.rulings();
            for Ruling { candidate, parts, call } in &rulings {
                let is_spare = candidate.role == Role::Program && !is_needed(candidate, &rulings);
                let call = call.clone().and_then(|call| {
                    Ok(Call { access: self.surroundings.access(candidate, &call, date)?, ..call })
                });
                match call {
                    Ok(call) => {
                        let all = self.solvers(&view, candidate, call, is_spare).into_iter();
                        solvers.extend(all.filter(|it| parts.contains(&it.part)));
                    }
                    Err(_) if is_spare => {}
                    Err(reason) => misfits.push(self.misfit(&view, candidate, reason)),
                }
            }
            empty_days.extend(self.empty_day(&view));
        }
    }

    /// One for each part that the `candidate` answers.
    fn solvers(
        &self,
        view: &View,
        candidate: &Candidate,
        mut call: Call,
        is_spare: bool,
    ) -> Vec<Solver> {
        let Candidate { function, parts, name, .. } = candidate;
        let module = &function.module;
        if call.takes_input() {
            self.trim.apply_to(&mut call.input.trim);
        }
        let may_fetch = call.access != Access::Argument || candidate.role == Role::Program;
        let client = self.client.clone().or_else(|| network::in_code(&candidate.reach));
        let client = client.filter(|_| may_fetch && !is_spare);
        let conditions = function.conditions();
        let place = module.own_names().into_iter().rfind(|name| *name != "src").map(str::to_owned);
        let place = module.inner.last().cloned().or(place).or_else(|| folder_name(module));
        let by_module = format!("{}_{name}", place.unwrap_or_default());
        let by_owner = function.owner_name().map(|owner| format!("{owner}_{}", function.name));
        let is_printable = |at: usize| match function.returns.value() {
            Ty::Tuple(pair) => pair.get(at).and_then(|it| it.value().is_printable()),
            other => other.is_printable(),
        };

        let solver = |(at, &part): (usize, &Part)| {
            let signature = (&function.owner, &function.name, &function.parameters);
            let id = digest((&module.file, &module.inner, signature, &conditions, part.number()));
            let by_function = by_owner.as_ref().unwrap_or(&function.name);
            Solver {
                origin: self.origin_of(view, function),
                part,
                names: [name, by_module.trim_end_matches('_'), by_function, &id]
                    .map(str::to_owned)
                    .into(),
                module_end: module.end,
                is_certain: module.path.is_certain
                    && !call.input.may_not_compile
                    && (candidate.prints() || is_printable(at) == Some(true)),
                id,
                is_on_request: is_spare || client.is_some(),
                client: client.clone(),
                call: Call {
                    output: match parts.len() {
                        _ if candidate.prints() => Output::Printed(parts.clone()),
                        2 => Output::Element(at),
                        _ => Output::Returned,
                    },
                    element: (parts.len() == 2 && !candidate.prints()).then_some(at),
                    ..call.clone()
                },
                conditions: conditions.clone(),
                copy: (function.name == "main" && !candidate.prints())
                    .then(|| copy_of_main(function)),
                returns: function.returns_written(),
                wrapper: wrapper::round(function, parts, view),
            }
        };
        parts.iter().enumerate().map(solver).collect()
    }

    fn misfit(&self, view: &View, candidate: &Candidate, reason: String) -> Misfit {
        let Candidate { function, parts, .. } = candidate;
        let empty = || wrapper::empty(parts, &function.name, view);
        let wrapper = match candidate.obstacle {
            Some(Obstacle::Helper(_) | Obstacle::Name(_)) => None,
            // A wrapper would be a second default.
            _ if !candidate.name.is_empty() => None,
            Some(Obstacle::Shape(_)) => Some(empty()),
            None => Some(wrapper::round(function, parts, view).unwrap_or_else(empty)),
        };
        Misfit { origin: self.origin_of(view, function), reason, wrapper, is_unreadable: false }
    }

    /// What to say of a day if nothing in it is named as a solver.
    fn empty_day(&self, view: &View) -> Option<Misfit> {
        let is_the_days = |module: &&Rc<Module>| self.dates.of_module(module) == Some(view.date);
        let entry = ["main", "solve", "run", "solution"]
            .into_iter()
            .find_map(|name| view.own_functions().find(|it| it.name == name));
        let module =
            entry.map(|it| &it.module).or_else(|| self.source.modules.iter().find(is_the_days))?;
        let of_module = PartName::of_module(&module.own_names());
        let parts = of_module.map_or(vec![Part::One, Part::Two], |it| vec![it.part]);

        let (name, line) = entry.map_or(("this file", 1), |it| (&it.name, it.line));
        let reason =
            "no function is named for a part, as part1 is, and no main prints an answer".to_owned();
        Some(Misfit {
            origin: self.origin(view.date, name, module, line),
            reason,
            wrapper: Some(wrapper::empty(&parts, name, view)),
            is_unreadable: false,
        })
    }

    fn origin_of(&self, view: &View, function: &Function) -> Origin {
        self.origin(view.date, &function.name, &function.module, function.line)
    }

    fn origin(
        &self,
        Date { year, day }: Date,
        function: &str,
        module: &Module,
        line: usize,
    ) -> Origin {
        let function = function.to_owned();
        let file = module.file.clone();
        Origin { package: self.package, day, year, function, file, line }
    }
}

/// Whether a day's `program` runs without being named, since the part functions leave a gap.
fn is_needed(program: &Candidate, rulings: &[Ruling]) -> bool {
    let is_a_helper = |it: &Ruling| matches!(it.candidate.obstacle, Some(Obstacle::Helper(_)));
    let functions =
        rulings.iter().filter(|it| it.candidate.role != Role::Program && !is_a_helper(it));
    let is_missed = |part: &Part| {
        let mut of_part = functions.clone().filter(|it| it.parts.contains(part)).peekable();
        let labels = &program.function.mentions.strings;
        let says_so = |label: &String| {
            PartName::of(&label.replace(' ', "_")).is_some_and(|it| it.part == *part)
        };
        match of_part.peek() {
            Some(_) => of_part.any(|it| it.call.is_err()),
            // A day that has only `part1` may not have got further.
            None => {
                *part == Part::One
                    || program.parts.len() == 1
                    || functions.clone().next().is_none()
                    || labels.iter().any(says_so)
            }
        }
    };
    program.parts.iter().any(is_missed)
}

/// The name of the folder round `src`, for a module that has no other.
fn folder_name(module: &Module) -> Option<String> {
    Some(module.file.parent()?.parent()?.file_name()?.to_string_lossy().into_owned())
}

fn copy_of_main(main: &Function) -> String {
    format!("{} {}", code(&main.signature), code(&main.body))
}
