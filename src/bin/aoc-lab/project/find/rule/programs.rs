//! A day's whole program, which stands in where the part functions leave a gap.

use super::Ruling;
use super::candidates::{Candidate, Obstacle, Role};
use crate::Part;
use crate::project::find::Turn;
use crate::project::find::names::{self, PartName};
use crate::project::find::source::{Function, View};

/// The name of a program's variant.
const MAIN: &str = "main";

/// Each `main` of the day, and any function such as `run` or `day04` that prints its answers and
/// that no other program calls.
pub(super) fn of_day<'s>(view: &View<'s>, solvers: &[Candidate]) -> Vec<Candidate<'s>> {
    let is_named_so = |it: &&Function| names::of_both_parts(&it.name) == Some("");
    let others = view.own_functions().filter(|it| is_named_so(it) && it.returns_nothing());
    let mains = view.functions.iter().copied().filter(|it| it.date.is_some() && is_main(it));
    let all = mains.chain(others.filter(|it| !is_main(it))).filter(|it| !it.body.stmts.is_empty());
    let mut programs = Vec::from_iter(all.filter_map(|it| program(it, view, solvers)));
    let inner = Vec::from_iter(programs.iter().flat_map(|it| it.reach[1..].to_vec()));
    programs.retain(|it| is_main(it.function) || !inner.contains(&it.function));
    programs
}

fn program<'s>(entry: &'s Function, view: &View<'s>, all: &[Candidate]) -> Option<Candidate<'s>> {
    let mut found = Candidate::new(entry, Vec::new(), "", view);
    let prints = found.places_that_print();
    let uses_it = |solver: &Candidate| solver.reach.contains(&entry);
    if !is_main(entry) && (prints == 0 || all.iter().any(uses_it)) {
        return None;
    }
    let called = all.iter().filter(|solver| found.reaches(solver.function));
    let called = Vec::from_iter(called.flat_map(|solver| solver.parts.clone()));
    let part_of = |it: &Function| view.part_of_module(&it.module).map(|name| name.part);
    let has_second = view.own_functions().any(|it| is_main(it) && part_of(it) == Some(Part::Two));
    // A label such as `puzzle 1: {}` names the part, unless it can be the number of the day.
    let is_label = |s: &&String| s.matches('{').count() == 1 && s.to_lowercase().contains("puzzle");
    let labelled = entry.mentions.strings.iter().filter(is_label).find_map(|it| part_in(it));
    found.parts = match (part_of(entry), &called[..], labelled) {
        (Some(part), ..) => vec![part],
        (_, &[part], _) if prints == 1 => vec![part],
        (.., Some(part)) if prints == 1 && part.number() != view.date.day => vec![part],
        _ if has_second && prints == 1 || view.date.calendar().is_last(view.date.day) => {
            vec![Part::One]
        }
        _ => vec![Part::One, Part::Two],
    };
    // A macro may print for a `main`.
    found.obstacle.take_if(|_| is_main(entry));
    Some(Candidate { name: MAIN.to_owned(), role: Role::Program, ..found })
}

fn part_in(label: &str) -> Option<Part> {
    Some(PartName::of(&label.replace(' ', "_"))?.part)
}

fn is_main(function: &Function) -> bool {
    function.name == MAIN && function.module.is_a_program() && function.parameters.is_empty()
}

/// When a `candidate` takes part, given the `rulings` of its day.
pub(crate) fn turn_of(candidate: &Candidate, rulings: &[Ruling]) -> Turn {
    let is_a_part_function = |it: &&Ruling| {
        it.candidate.role != Role::Program
            && !matches!(it.candidate.obstacle, Some(Obstacle::Helper(_)))
    };
    let functions = Vec::from_iter(rulings.iter().filter(is_a_part_function));
    let mut labels = candidate.function.mentions.strings.iter();
    let says_part_two = labels.any(|label| part_in(label) == Some(Part::Two));
    let is_missed = |part: &Part| {
        let mut of_part = functions.iter().filter(|it| it.parts.contains(part)).peekable();
        // A day that has only `part1` may not have got further.
        let is_begun = *part == candidate.parts[0] || says_part_two;
        if of_part.peek().is_none() { is_begun } else { of_part.any(|it| it.call.is_err()) }
    };
    if candidate.role != Role::Program || candidate.parts.iter().any(is_missed) {
        Turn::Always
    } else if functions.iter().flat_map(|it| &it.call).any(|call| call.input.may_not_compile) {
        Turn::InReserve
    } else {
        Turn::OnRequest
    }
}
