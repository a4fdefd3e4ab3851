//! One variant of a lineup: what the lab knows of it, and how to start it.

use std::rc::Rc;

use crate::Day;
use crate::lab::{Entrant, Side};
use crate::project::Found;
use crate::project::build::Worker;
use crate::registry::{self, VARIANTS};
use crate::worker::Launch;

pub(crate) struct Entry {
    pub(super) variant: Entrant,
    pub(super) launch: Launch,
    pub(super) worker: Option<Rc<Worker>>,
    /// Its row in the registry, unless it is a plain variant.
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

/// A variant without a name is called `default`, unless another of its part is.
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

/// Whether it has the first row of its part.
pub(super) fn is_naive(Entry { variant, .. }: &Entry) -> bool {
    let day = Day::numbered(variant.day);
    let first = VARIANTS.iter().find(|row| day.is_some_and(|day| row.solves(day, variant.part)));
    first.is_some_and(|first| first.name() == variant.name)
}

pub(super) fn days_of(entries: &[Entry]) -> Vec<u8> {
    crate::calendar::DAYS
        .filter(|&day| entries.iter().any(|entry| entry.variant.day == day))
        .collect()
}
