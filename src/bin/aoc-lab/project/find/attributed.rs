//! The `#[aoc]` functions of a cargo-aoc package, as far as its source shows them.

use super::call::Access;
use super::dates::Date;
use super::search::Search;
use super::source::Function;
use super::{Attributed, Findings, Origin};
use crate::Part;
use crate::calendar::day_in;

impl Search<'_> {
    pub(super) fn add_attributed(&self, findings: &mut Findings) {
        let (source, before) = (self.source, findings.attributed.len());
        let all = |name| source.functions.iter().flat_map(move |it| arguments(it, name));
        let mut is_certain = source.unreadable.is_empty();
        for (function @ Function { module, line, .. }, words) in all("aoc") {
            let Some(day) = day_in(&words[0]).filter(|_| words.len() > 1) else { continue };
            is_certain &= module.path.is_certain && module.path.target == Some(0);
            is_certain &= function.conditions().is_empty();
            // Of the generators that fit, aoc-runner takes the one that says the most.
            let generators = all("aoc_generator").filter(|it| words.starts_with(&it.1));
            let first = generators.max_by_key(|it| it.1.len()).map_or(function, |it| it.0);
            let date = Date { year: None, day: day.number };
            let view = source.view(function.date.unwrap_or(date));
            let code = [view.reach(first), view.reach(function)].concat();
            let has_text = !first.ignores_arguments() && !function.ignores_arguments();
            let access = self.compiled_in(&code, has_text, &view).unwrap_or(Access::Argument);
            let origin = Origin::new(self.number, date, &function.name, module, *line);
            let part = if words[1] == "part1" { Part::One } else { Part::Two };
            let name = words.get(2).filter(|name| !name.is_empty()).cloned();
            findings.attributed.push(Attributed { origin, part, name, access });
        }
        is_certain &= source.aoc_attributes == findings.attributed.len() - before;
        findings.uncertain.extend((!is_certain).then_some(self.number));
    }
}

/// The `function` with the words of each attribute of this `name`, such as `day4`, `part1`, `fast`.
fn arguments<'s>(function: &'s Function, name: &str) -> Vec<(&'s Function, Vec<String>)> {
    let lists = function.attributes.iter().filter_map(|it| it.meta.require_list().ok());
    let named = lists.filter(|list| list.path.segments.last().is_some_and(|it| it.ident == name));
    let words = |text: String| text.split(',').map(|word| word.trim().to_owned()).collect();
    named.map(|list| (function, words(list.tokens.to_string()))).collect()
}
