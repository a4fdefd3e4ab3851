//! The variants that a project turns out to have.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use super::worker::Worker;
use crate::Part;
use crate::description::{Description, PassedOver};
use crate::project::find::{Access, Attributed, Misfit, Solver, Turn};
use crate::project::layout::Project;
use crate::scope::Scope;
use crate::worker::Launch;

/// What a project has for the days that are asked for.
#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) year: Option<u16>,
    /// The days that have variants, whether they are asked for or not.
    pub(crate) days: BTreeSet<u8>,
    pub(crate) found: Vec<Found>,
    pub(crate) passed_over: Vec<PassedOver>,
    /// The days of which the compiler has refused a call.
    refused_days: BTreeSet<u8>,
    /// The days that do not compile, as far as they are known, and the errors.
    pub(crate) broken_days: BTreeSet<u8>,
    pub(crate) complaints: String,
    /// The large files that were not copied.
    pub(crate) left_out: Vec<PathBuf>,
}

/// A variant that has been found.
#[derive(Clone)]
pub(crate) struct Found {
    pub(crate) day: u8,
    pub(crate) part: Part,
    /// Nothing for one that has no name of its own.
    pub(crate) name: Option<String>,
    pub(crate) description: Description,
    pub(crate) launch: Launch,
    /// How its worker was built, if it is of a project that has been built.
    pub(crate) worker: Option<Rc<Worker>>,
}

impl Found {
    pub(crate) fn new(day: u8, part: Part) -> Self {
        Self {
            day,
            part,
            name: None,
            description: Description::default(),
            launch: Launch::default(),
            worker: None,
        }
    }

    /// A plain `solver`, with a name that sets it apart from `all` others.
    pub(super) fn of(project: &Project, solver: &Solver, all: &[&Solver]) -> Self {
        Self {
            name: solver.name_among(all),
            description: Description {
                place: Some(project.place(&solver.origin)),
                call: Some(solver.call.to_string()),
                reads: reading(project, &solver.call.access),
                parser: solver.call.parser(),
                gives_both_parts: solver.call.gives_both_parts(),
                constants: solver.call.constants().len(),
                prints: solver.call.prints(),
                is_called_once: solver.call.prints()
                    || matches!(solver.call.access, Access::AtRunTime { .. }),
            },
            ..Self::new(solver.origin.day, solver.part)
        }
    }
}

impl Roster {
    /// What the source alone shows, if that tells which functions are compiled. None of it can run.
    pub(crate) fn without_a_build(project: &Project, scope: &Scope) -> Option<Self> {
        let solvers = Vec::from_iter(
            project
                .solvers
                .iter()
                .filter(|it| scope.wants_day(it.origin.day) && it.turn == Turn::Always),
        );
        let is_certain = solvers.iter().all(|solver| solver.is_certain)
            && !project.misfits.iter().any(|it| it.is_unreadable && scope.wants_day(it.origin.day))
            && (project.cargo_aoc.is_empty() || project.are_attributed_certain);
        let mut roster = is_certain.then(|| Self::before_a_build(project, scope))?;
        for solver in &solvers {
            roster.add(Found::of(project, solver, &solvers));
        }
        let mut attributed = Vec::from_iter(&project.attributed);
        attributed.sort_by_key(|it| (it.origin.day, it.part, &it.name));
        for function in attributed {
            roster.add(Found {
                name: function.name.clone(),
                description: described(project, function),
                ..Found::new(function.origin.day, function.part)
            });
        }
        Some(roster)
    }

    /// What no build can change.
    pub(super) fn before_a_build(project: &Project, scope: &Scope) -> Self {
        let days = project.solvers.iter().map(|solver| solver.origin.day);
        let days = days.filter(|&day| !scope.wants_day(day)).collect();
        let mut roster = Self { year: project.year, days, ..Self::default() };
        for misfit in &project.misfits {
            if !misfit.is_unreadable && scope.wants_day(misfit.origin.day) {
                roster.passed_over.push(passed_over(project, misfit));
            }
        }
        roster
    }

    pub(super) fn add(&mut self, found: Found) {
        self.days.insert(found.day);
        self.found.push(found);
    }

    /// Notes a function that only the build has shown not to fit. It comes first, because the
    /// notes name only the first few, and `list` may not know of it.
    pub(super) fn pass_over(&mut self, project: &Project, misfit: &Misfit) {
        self.refused_days.insert(misfit.origin.day);
        self.passed_over.insert(0, passed_over(project, misfit));
    }

    /// Whether a solver that has been built is to run.
    pub(super) fn needs(&self, solver: &Solver) -> bool {
        solver.turn == Turn::Always || self.refused_days.contains(&solver.origin.day)
    }

    pub(super) fn add_troubles(&mut self, complaints: Vec<String>, left_out: Vec<PathBuf>) {
        self.complaints.extend(complaints.into_iter().map(|errors| errors + "\n"));
        self.left_out.extend(left_out);
    }
}

pub(super) fn described(project: &Project, function: &Attributed) -> Description {
    let (place, reads) = (project.place(&function.origin), reading(project, &function.access));
    Description { place: Some(place), reads, ..Description::default() }
}

fn passed_over(project: &Project, misfit: &Misfit) -> PassedOver {
    PassedOver {
        day: misfit.origin.day,
        function: misfit.origin.function.clone(),
        place: project.place(&misfit.origin),
        reason: misfit.reason.clone(),
        wrapper: misfit.wrapper.clone(),
    }
}

/// Where a call gets its input, in words, unless it takes that as its argument.
fn reading(project: &Project, access: &Access) -> Option<String> {
    let file =
        access.files().first().map(|it| it.strip_prefix(&project.folder).unwrap_or(it).display());
    Some(match (access, file) {
        (Access::Argument, _) => return None,
        (Access::AtRunTime { reads_arguments: true, .. }, _) => {
            "the file that its argument names".to_owned()
        }
        (Access::CompiledIn(_), Some(file)) => format!("only {file}"),
        (_, Some(file)) => file.to_string(),
        (_, None) => "standard input".to_owned(),
    })
}
