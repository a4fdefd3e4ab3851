//! Which day and year a piece of source is of.

use std::path::Path;

use super::names::PartName;
use super::source::{Function, Module};
use crate::calendar::{Calendar, day_among, spelled_day, year_in};
use crate::project::cargo::Package;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Date {
    pub(super) year: Option<u16>,
    pub(super) day: u8,
}

impl Date {
    pub(super) fn calendar(self) -> Calendar {
        Calendar { year: self.year, days: vec![self.day], is_ours: false }
    }
}

/// What is known of a package's date where the path of a file says nothing.
pub(super) struct Dates<'a> {
    pub(super) folder: &'a Path,
    pub(super) package: &'a Package,
    pub(super) stated_year: Option<u16>,
}

impl Dates<'_> {
    pub(super) fn of_module(&self, module: &Module) -> Option<Date> {
        self.of(None, module)
    }

    /// A name such as `day04_part1` outranks the module. Otherwise a function such as `day04`, or a
    /// method of `Day04`, has that day only in a module of no day.
    pub(super) fn of_function(&self, function: &Function) -> Option<Date> {
        let Function { name, module, .. } = function;
        let before_part = PartName::of(name).map(|name| name.before);
        self.of(before_part.as_deref(), module).or_else(|| {
            let mut names =
                [&**name].into_iter().chain(function.owner_name()).map(str::to_lowercase);
            self.of(Some(&names.find(|name| spelled_day(name).is_some())?), module)
        })
    }

    fn of(&self, own_name: Option<&str>, module: &Module) -> Option<Date> {
        let outward = module.names.iter().rev().map(String::as_str);
        let names = Vec::from_iter(own_name.into_iter().chain(outward));
        let day = day_among(&names).map(|day| day.number).or_else(|| self.outer_day(module))?;
        Some(Date { year: names.iter().find_map(|name| year_in(name)).or(self.stated_year), day })
    }

    /// The day in the name of a module's target, its package or the project's folder.
    fn outer_day(&self, module: &Module) -> Option<u8> {
        let target = self.package.targets.iter().find(|target| target.file == module.file);
        let folder = self.folder.file_name().unwrap_or_default().to_string_lossy();
        let names = target.map(|it| &*it.name).into_iter().chain([&*self.package.name, &*folder]);
        // A package such as `23-advent` is of a year.
        let says_day = |name: &String| name.len() <= 2 || !name.starts_with(char::is_numeric);
        day_among(&Vec::from_iter(names.map(str::to_lowercase).filter(says_day)))
            .map(|it| it.number)
    }
}
