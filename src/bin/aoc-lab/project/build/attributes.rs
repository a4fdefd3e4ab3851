//! The `#[aoc]` functions of a cargo-aoc crate, as aoc-runner lists them when that is compiled.

use std::fs;
use std::path::Path;

use aoc_lab::for_the_lab::factory_path;
use serde::Deserialize;

use super::glue::Listing;
use crate::Part;
use crate::project::digest;
use crate::project::find::Attributed;

/// Where that list is, from the folder of the workspace.
const LIST: &str = "target/aoc/completed.json";

#[derive(Default, Deserialize)]
pub(super) struct Completed {
    pub(super) year: Option<u16>,
    pub(super) parts: Vec<Listed>,
}

#[derive(Clone, Deserialize, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Listed {
    pub(super) day: u8,
    part: u8,
    pub(super) name: Option<String>,
}

impl Completed {
    /// What the last build in the copy of a workspace has listed.
    pub(super) fn read(workspace: &Path) -> Option<Self> {
        let mut completed: Self =
            serde_json::from_slice(&fs::read(workspace.join(LIST)).ok()?).ok()?;
        completed.parts.sort();
        Some(completed)
    }

    /// What a build will list, going by the source.
    pub(super) fn expected<'a>(functions: impl Iterator<Item = &'a Attributed>) -> Self {
        let mut parts: Vec<Listed> = functions.map(Listed::of).collect();
        parts.sort();
        Self { year: None, parts }
    }
}

impl Listed {
    pub(super) fn of(Attributed { origin, part, name, .. }: &Attributed) -> Self {
        Self { day: origin.day, part: part.number(), name: name.clone() }
    }

    pub(super) fn part(&self) -> Part {
        if self.part == 1 { Part::One } else { Part::Two }
    }

    pub(super) fn listing(&self) -> Listing {
        let factory = factory_path("crate", self.day, self.part, self.name.as_deref());
        Listing { id: digest(self), day: self.day, factory: Some(factory) }
    }
}
