//! The `#[aoc]` functions of a cargo-aoc package, as far as its source shows them.

use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Token};

use super::dates::Date;
use super::source::{Function, SourceCode};
use super::{Attributed, Origin};
use crate::Part;

/// Those of the package with the number `package`, and whether they are sure to be all.
pub(super) fn read(source: &SourceCode, package: usize) -> (Vec<Attributed>, bool) {
    let mut all = Vec::new();
    let mut is_certain = source.unreadable.is_empty();
    for it @ Function { name: function, module, line, .. } in &source.functions {
        for (day, part, name) in it.attributes.iter().filter_map(arguments) {
            is_certain &= module.path.is_certain && module.path.target == Some(0);
            is_certain &= it.conditions().is_empty();
            let date = Date { year: None, day };
            let origin = Origin::new(package, date, function, module, *line);
            all.push(Attributed { origin, part, name });
        }
    }
    is_certain &= source.aoc_attributes == all.len();
    (all, is_certain)
}

/// The day, the part and any name in such as `#[aoc(day4, part1, fast)]`.
fn arguments(attribute: &Attribute) -> Option<(u8, Part, Option<String>)> {
    attribute.path().segments.last().filter(|last| last.ident == "aoc")?;
    let words = attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated).ok()?;
    let mut words = words.iter().map(Ident::to_string);
    let day = words.next()?.strip_prefix("day")?.parse().ok()?;
    let part = if words.next()? == "part1" { Part::One } else { Part::Two };
    Some((day, part, words.next()))
}
