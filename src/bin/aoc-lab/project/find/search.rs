//! The solvers and the misfits of one package.

use std::collections::BTreeSet;

use super::access::Surroundings;
use super::call::{Access, Call, Output};
use super::dates::{Date, Dates};
use super::rule::candidates::{Candidate, Obstacle};
use super::rule::{DayCode, Ruling, programs};
use super::source::{Function, Module, SourceCode, View, code};
use super::{Findings, Misfit, Origin, Solver, Turn, network};
use crate::Part;
use crate::project::digest;
use crate::text::escaped;

pub(super) struct Search<'a> {
    /// The package's source, and then that of the packages which it depends on or is run by.
    pub(super) sources: Vec<&'a SourceCode>,
    pub(super) dates: &'a Dates<'a>,
    pub(super) package: usize,
    pub(super) surroundings: Surroundings<'a>,
    /// The HTTP client that the package depends on.
    pub(super) client: Option<String>,
    pub(super) trim: Trim,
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
    pub(super) fn add_to(&self, findings: &mut Findings, empty_days: &mut Vec<Misfit>) {
        let source = self.sources[0];
        for (module, error) in &source.unreadable {
            let Some(date) = self.dates.of_module(module) else { continue };
            let origin = self.origin(date, "this file", module, error.span().start().line);
            let reason = format!("it is not valid Rust: {}", escaped(&error.to_string()));
            findings.misfits.push(Misfit { is_unreadable: true, ..Misfit::new(origin, reason) });
        }
        let mut dates = BTreeSet::new();
        for module in &source.modules {
            let Some(date) = self.dates.of_module(module).filter(|it| dates.insert(*it)) else {
                continue;
            };
            let reason =
                "no function is named for a part, as part1 is, and no main prints an answer";
            let misfit = Misfit::new(self.origin(date, "this file", module, 1), reason.to_owned());
            empty_days.push(Misfit {
                wrapper: Some(wrapper(&[Part::One, Part::Two], "your code", &source.view(date))),
                ..misfit
            });
        }
        dates.extend(source.functions.iter().filter_map(|it| it.date));
        for date in dates {
            self.add_day(&Vec::from_iter(self.sources.iter().map(|it| it.view(date))), findings);
        }
    }

    fn add_day(&self, views: &[View], findings: &mut Findings) {
        let view = &views[0];
        let code = DayCode::of(views);
        let mut rulings = code.rulings();
        for Ruling { candidate, call, .. } in &mut rulings {
            *call = call.clone().and_then(|call| {
                Ok(Call { access: self.surroundings.access(candidate, &call, views)?, ..call })
            });
        }
        for Ruling { candidate, parts, call } in &rulings {
            let function = candidate.function;
            let origin = self.origin(view.date, &function.name, &function.module, function.line);
            match (call, programs::turn_of(candidate, &rulings)) {
                (Ok(call), turn) => {
                    let solver = |&part: &Part| {
                        self.solver(candidate, part, call.clone(), turn, origin.clone())
                    };
                    findings.solvers.extend(parts.iter().map(solver));
                }
                (Err(reason), Turn::Always) => {
                    // Beside a variant that has a name, a wrapper would be a second default.
                    let is_wanted = candidate.name.is_empty()
                        && matches!(candidate.obstacle, None | Some(Obstacle::Shape(_)));
                    let wrapper = is_wanted.then(|| wrapper(parts, &function.name, view));
                    findings
                        .misfits
                        .push(Misfit { wrapper, ..Misfit::new(origin, reason.clone()) });
                }
                (Err(_), _) => {}
            }
        }
    }

    fn solver(
        &self,
        candidate: &Candidate,
        part: Part,
        mut call: Call,
        turn: Turn,
        origin: Origin,
    ) -> Solver {
        let Candidate { function, parts, name, .. } = candidate;
        let module = &function.module;
        if call.takes_input() {
            self.trim.apply_to(&mut call.input.trim);
        }
        call.output = match &parts[..] {
            _ if candidate.prints() => Output::Printed(parts.clone()),
            [first, _] => Output::Element(usize::from(*first != part)),
            _ => Output::Returned,
        };
        let may_fetch = call.access != Access::Argument || candidate.prints();
        let client = self
            .client
            .clone()
            .or_else(|| network::in_code(&candidate.reach))
            .filter(|_| may_fetch);

        let conditions = function.conditions();
        let signature = (&function.owner, &function.name, &function.parameters);
        let id = digest((&module.file, &module.inner, signature, &conditions, part.number()));
        let by_module = format!("{}_{name}", module_name(module).unwrap_or_default());
        let by_owner = function.owner_name().map(|owner| format!("{owner}_{}", function.name));
        let names = [
            name,
            by_module.trim_end_matches('_'),
            by_owner.as_ref().unwrap_or(&function.name),
            &id,
        ];
        Solver {
            origin,
            part,
            names: names.map(str::to_owned).into(),
            module_end: module.end,
            id,
            call,
            is_certain: module.path.is_certain && conditions.is_empty(),
            turn: if client.is_some() { Turn::OnRequest } else { turn },
            client: client.filter(|_| turn == Turn::Always),
            conditions,
            copy: (function.name == "main" && !candidate.prints()).then(|| copy_of_main(function)),
            returns: function.returns_written(),
        }
    }

    fn origin(
        &self,
        Date { year, day }: Date,
        function: &str,
        module: &Module,
        line: usize,
    ) -> Origin {
        let (function, file) = (function.to_owned(), module.file.clone());
        Origin { package: self.package, day, year, function, file, line }
    }
}

/// A function to paste for each of the `parts`, under the plainest name that is still free.
fn wrapper(parts: &[Part], callee: &str, view: &View) -> String {
    let function = |part: &Part| {
        let names =
            ["part", "solve_part", "run_part"].map(|start| format!("{start}{}", part.number()));
        let name = names.iter().find(|name| !view.defines(name)).unwrap_or(&names[2]);
        format!(
            "fn {name}(input: &str) -> String {{\n    todo!(\"call {callee}, and return the answer\")\n}}"
        )
    };
    Vec::from_iter(parts.iter().map(function)).join("\n\n")
}

/// The module's own name, or for the root of a crate that of the folder round `src`.
fn module_name(module: &Module) -> Option<String> {
    let own = module.own_names().into_iter().rfind(|name| *name != "src").map(str::to_owned);
    let folder =
        || Some(module.file.parent()?.parent()?.file_name()?.to_string_lossy().into_owned());
    module.inner.last().cloned().or(own).or_else(folder)
}

fn copy_of_main(main: &Function) -> String {
    format!("{} {}", code(&main.signature), code(&main.body))
}
