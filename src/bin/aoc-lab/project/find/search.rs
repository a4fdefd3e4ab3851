//! The solvers and the misfits of one package.

use std::collections::BTreeSet;
use std::path::Path;

use super::call::{Access, Call, Output};
use super::dates::Dates;
use super::rule::candidates::{Candidate, Obstacle};
use super::rule::{DayCode, Ruling, programs};
use super::source::{Function, Module, SourceCode, View, code};
use super::{Findings, Misfit, Origin, Solver, Turn, network};
use crate::Part;
use crate::files::Home;
use crate::project::digest;
use crate::text::escaped;

const NOTHING_FITS: &str =
    "no function is named for a part, as part1 is, and no main prints an answer";

pub(super) struct Search<'a> {
    pub(super) source: &'a SourceCode,
    /// The source of the packages that this one depends on or is run by.
    pub(super) tied: Vec<&'a SourceCode>,
    pub(super) dates: &'a Dates<'a>,
    /// The package's number in the project.
    pub(super) number: usize,
    pub(super) home: &'a Home,
    pub(super) text_of: &'a dyn Fn(&Path) -> Option<String>,
    /// The HTTP client that the package depends on.
    pub(super) client: Option<String>,
    /// Whether the user asks for the text without its final newlines.
    pub(super) trims: bool,
}

impl Search<'_> {
    /// `empty_days` gets what to say of each day in case nothing else is found of it.
    pub(super) fn add_to(&self, findings: &mut Findings, empty_days: &mut Vec<Misfit>) {
        let source = self.source;
        let whole_file = |date, module: &Module, line, reason| {
            Misfit::new(Origin::new(self.number, date, "this file", module, line), reason)
        };
        for (module, error) in &source.unreadable {
            let Some(date) = self.dates.of_module(module) else { continue };
            let reason = format!("it is not valid Rust: {}", escaped(&error.to_string()));
            let misfit = whole_file(date, module, error.span().start().line, reason);
            findings.misfits.push(Misfit { is_unreadable: true, ..misfit });
        }
        let mut dates = BTreeSet::new();
        for module in &source.modules {
            let Some(date) = self.dates.of_module(module) else { continue };
            if dates.insert(date) {
                let wrapper = wrapper(&[Part::One, Part::Two], "your code", &source.view(date));
                let misfit = whole_file(date, module, 1, NOTHING_FITS.to_owned());
                empty_days.push(Misfit { wrapper: Some(wrapper), ..misfit });
            }
        }
        dates.extend(source.functions.iter().filter_map(|it| it.date));
        for date in dates {
            let mut view = source.view(date);
            view.tied = self.tied.iter().map(|source| source.view(date)).collect();
            self.add_day(&view, findings);
        }
    }

    fn add_day(&self, view: &View, findings: &mut Findings) {
        let input = self.inputs(view).first().and_then(|file| (self.text_of)(file));
        let code = DayCode::of(view, input.as_deref());
        let mut rulings = code.rulings();
        for Ruling { candidate, call, .. } in &mut rulings {
            let with_access = |it| Ok(Call { access: self.access(candidate, &it, view)?, ..it });
            *call = call.clone().and_then(with_access);
        }
        for Ruling { candidate, parts, call } in &rulings {
            let Function { name, module, line, .. } = candidate.function;
            let origin = Origin::new(self.number, view.date, name, module, *line);
            let turn = programs::turn_of(candidate, &rulings);
            if let Ok(call) = call {
                let solver = |&part| self.solver(candidate, part, call, turn, &origin);
                findings.solvers.extend(parts.iter().map(solver));
            } else if let (Err(reason), Turn::Always) = (call, turn) {
                // Beside a variant that has a name, a wrapper would be a second default.
                let is_wanted = candidate.name.is_empty()
                    && matches!(candidate.obstacle, None | Some(Obstacle::Shape(_)));
                let wrapper = is_wanted.then(|| wrapper(parts, name, view));
                findings.misfits.push(Misfit { wrapper, ..Misfit::new(origin, reason.clone()) });
            }
        }
    }

    fn solver(&self, of: &Candidate, part: Part, call: &Call, turn: Turn, at: &Origin) -> Solver {
        let Candidate { function, parts, name, .. } = of;
        let (module, mut call) = (&function.module, call.clone());
        if call.takes_input() && ![".trim()", ".trim_end()"].contains(&&*call.input.trim) {
            if self.trims {
                call.input.trim.push_str(r".trim_end_matches(['\r', '\n'])");
            } else if self.dates.package.depends_on("aoc-main") {
                call.input.trim.insert_str(0, r".strip_suffix('\n').unwrap_or(text)");
            }
        }
        call.output = match &parts[..] {
            _ if of.prints() => Output::Printed(parts.clone()),
            [first, _] => Output::Element(usize::from(*first != part)),
            _ => Output::Returned,
        };
        let client = self.client.clone().or_else(|| network::in_code(&of.reach));
        let client = client.filter(|_| call.access != Access::Argument || of.prints());

        let conditions = function.conditions();
        let signature = (&function.owner, &function.name, &function.parameters);
        let id = digest((&module.file, &module.inner, signature, &conditions, part.number()));
        let by_module = format!("{}_{name}", module_name(module).unwrap_or_default());
        let owner = function.owner_name().map(|owner| format!("{owner}_")).unwrap_or_default();
        let names = [name, by_module.trim_end_matches('_'), &(owner + &function.name), &id];
        let copy = || format!("{} {}", code(&function.signature), code(&function.body));
        Solver {
            origin: at.clone(),
            part,
            names: names.map(str::to_owned).into(),
            module_end: module.end,
            id,
            call,
            is_certain: module.path.is_certain && conditions.is_empty(),
            turn: if client.is_some() { Turn::OnRequest } else { turn },
            client: client.filter(|_| turn == Turn::Always),
            conditions,
            copy: (function.name == "main" && !of.prints()).then(copy),
            returns: function.returns_written(),
        }
    }
}

/// A function to paste for each of the `parts`, under the plainest name that is still free.
fn wrapper(parts: &[Part], callee: &str, view: &View) -> String {
    let function = |part: &Part| {
        let names = ["", "solve_", "run_"].map(|start| format!("{start}part{}", part.number()));
        let name = names.iter().find(|name| !view.defines(name)).unwrap_or(&names[2]);
        let body = format!("todo!(\"call {callee}, and return the answer\")");
        format!("fn {name}(input: &str) -> String {{\n    {body}\n}}")
    };
    Vec::from_iter(parts.iter().map(function)).join("\n\n")
}

/// The module's own name, or for the root of a crate that of the folder round `src`.
fn module_name(module: &Module) -> Option<String> {
    let own = module.own_names().into_iter().rfind(|name| *name != "src").map(str::to_owned);
    let folder = module.file.iter().nth_back(2).map(|name| name.to_string_lossy().into_owned());
    module.inner.last().cloned().or(own).or(folder)
}
