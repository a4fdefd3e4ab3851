//! The solvers and the misfits of one package.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::call::{Call, Output};
use super::dates::{Date, Dates};
use super::names::PartName;
use super::rule::candidates::{Candidate, Obstacle};
use super::rule::{DayCode, Ruling};
use super::source::{Function, Module, SourceCode, Ty, View, code};
use super::{Misfit, Origin, Solver, wrapper};
use crate::Part;
use crate::project::digest;
use crate::text::escaped;

pub(super) struct Search<'a> {
    pub(super) source: &'a SourceCode,
    pub(super) dates: &'a Dates<'a>,
    pub(super) package: usize,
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
            for Ruling { candidate, parts, call } in DayCode::of(&view, self.runners_trim).rulings()
            {
                match call {
                    Ok(call) => {
                        let all = self.solvers(&view, candidate, call).into_iter();
                        solvers.extend(all.filter(|it| parts.contains(&it.part)));
                    }
                    Err(reason) => misfits.push(self.misfit(&view, candidate, reason)),
                }
            }
            empty_days.extend(self.empty_day(&view));
        }
    }

    /// One for each part that the `candidate` answers.
    fn solvers(&self, view: &View, candidate: &Candidate, mut call: Call) -> Vec<Solver> {
        let Candidate { function, parts, name, .. } = candidate;
        let module = &function.module;
        self.trim.apply_to(&mut call.input.trim);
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
                    && is_printable(at) == Some(true),
                id,
                is_on_request: false,
                call: Call {
                    output: if parts.len() == 2 { Output::Element(at) } else { Output::Returned },
                    element: (parts.len() == 2).then_some(at),
                    ..call.clone()
                },
                conditions: conditions.clone(),
                copy: (function.name == "main").then(|| copy_of_main(function)),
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
            Some(Obstacle::Shape(_) | Obstacle::Runner) => Some(empty()),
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
        let reason = match entry {
            Some(_) if name == "main" && view.own_functions().count() == 1 => {
                "the day has only a main, which takes no text and returns no answer".to_owned()
            }
            None if module.calls_macros => {
                "no function is named for a part, and any that a macro writes is not seen"
                    .to_owned()
            }
            _ => "no function is named for a part, as part1 is, or returns both answers as a pair"
                .to_owned(),
        };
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

/// The name of the folder round `src`, for a module that has no other.
fn folder_name(module: &Module) -> Option<String> {
    Some(module.file.parent()?.parent()?.file_name()?.to_string_lossy().into_owned())
}

fn copy_of_main(main: &Function) -> String {
    format!("{} {}", code(&main.signature), code(&main.body))
}
