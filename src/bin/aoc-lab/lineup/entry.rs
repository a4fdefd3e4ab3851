//! One variant of a lineup: what the lab knows of it, and how to start it.

use std::rc::Rc;

use crate::lab::{Entrant, Side};
use crate::project::Found;
use crate::project::build::Worker;
use crate::registry::attributes::ATTRIBUTES;
use crate::registry::{self, VARIANTS};
use crate::scope::Scope;
use crate::worker::{Launch, builtin};
use crate::{Day, Error};

pub(crate) struct Entry {
    pub(super) variant: Entrant,
    pub(super) launch: Launch,
    /// The program that holds it, if it is of a project that has been built.
    pub(super) worker: Option<Rc<Worker>>,
    /// Its row in the registry. A user's variant has none, and nor has a bare `#[aoc]` function.
    pub(super) row: Option<&'static registry::Variant>,
    /// Whether it can be chosen at all, and is not just a reference.
    pub(super) is_offered: bool,
}

impl Entry {
    pub(super) fn describe(&mut self, row: Option<&'static registry::Variant>) {
        self.row = row;
        if let Some(row) = row {
            self.variant.method = row.method();
            self.variant.is_tuned = row.is_tuned();
            self.variant.limits = row.limits().iter().map(ToString::to_string).collect();
        }
    }
}

/// An entry for each variant that was `found`. One without a name is called `default`, unless
/// another variant of its part has that name.
pub(super) fn entries(found: &[Found], side: Side) -> Vec<Entry> {
    let has_name = |one: &Found, name: &str| {
        let mut rivals =
            found.iter().filter(|other| (other.day, other.part) == (one.day, one.part));
        rivals.any(|other| other.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    };
    let entry = |one: &Found| {
        let spare = ["default", "unnamed"].into_iter().find(|name| !has_name(one, name));
        let name = one.name.as_deref().or(spare).unwrap_or("(unnamed)");
        let variant = Entrant {
            side,
            description: one.description.clone(),
            ..Entrant::new(one.day, one.part, name)
        };
        Entry {
            variant,
            launch: one.launch.clone(),
            worker: one.worker.clone(),
            row: None,
            is_offered: true,
        }
    };
    found.iter().map(entry).collect()
}

/// Each `#[aoc]` function of this binary. Of a part's typed variants, the tuned one and the first,
/// which is the naive one, are references.
pub(super) fn builtin(scope: &Scope) -> Result<Vec<Entry>, Error> {
    let mut found = Vec::new();
    for (number, attribute) in ATTRIBUTES.iter().enumerate() {
        let name = attribute.is_named.then(|| attribute.name.to_owned());
        let launch = builtin::launch(number, &scope.arguments)?;
        found.push(Found { name, launch, ..Found::new(attribute.day, attribute.part) });
    }
    let mut entries = entries(&found, Side::Current);
    for (entry, attribute) in entries.iter_mut().zip(ATTRIBUTES) {
        let (Some(row), Some(day)) = (attribute.row(), Day::numbered(attribute.day)) else {
            continue;
        };
        let first = VARIANTS.iter().find(|other| other.solves(day, attribute.part));
        entry.describe(Some(row));
        entry.variant.is_builtin = true;
        entry.variant.is_reference =
            row.is_tuned() || first.is_some_and(|it| it.name() == row.name());
    }
    Ok(entries)
}
