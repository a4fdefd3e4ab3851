//! Finding the solvers in a project's source, and how to call each.

mod dates;
pub(crate) mod functions;
pub(crate) mod glue;
pub(crate) mod names;
pub(crate) mod rule;

use std::path::{Path, PathBuf};

pub(crate) use self::names::day_in;
use crate::Part;

/// A function that answers one part, and its call.
pub(crate) struct Solver {
    pub(crate) origin: Origin,
    pub(crate) part: Part,
    /// The names that its variant can have, from the plainest. An empty one stands for `default`.
    names: Vec<String>,
    /// Its glue goes at the end of `origin.file`, or before this closing brace of a module there.
    pub(crate) module_end: Option<usize>,
    /// It stays the same when other functions are edited, so that their targets need no new build.
    pub(crate) id: String,
    pub(crate) call: Call,
    /// Whether the source alone shows that it is a part of its crate, and that its call fits.
    pub(crate) is_certain: bool,
}

/// Something that looks like a solver, but cannot be called.
pub(crate) struct Misfit {
    pub(crate) origin: Origin,
    pub(crate) reason: String,
    /// Lines to paste that would make it fit.
    pub(crate) wrapper: Option<String>,
    /// Whether it stands for a day's file that cannot be parsed. The compiler will say why.
    pub(crate) is_unreadable: bool,
}

/// An `#[aoc]` function, as the source shows it. Cargo's build has the last word.
pub(crate) struct Attributed {
    pub(crate) origin: Origin,
    pub(crate) part: Part,
    pub(crate) name: Option<String>,
}

/// Where a function stands, and which puzzle it is of.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) package: usize,
    pub(crate) day: u8,
    pub(crate) year: Option<u16>,
    pub(crate) function: String,
    pub(crate) file: PathBuf,
    pub(crate) line: usize,
}

/// How a solver is called.
pub(crate) struct Call {
    function: functions::Function,
    way: rule::Call,
    trims: bool,
}

impl Call {
    /// Whether the one call answers both parts.
    pub(crate) fn gives_both_parts(&self) -> bool {
        false
    }

    /// Whether it passes constants, which belong to the real input.
    pub(crate) fn takes_constants(&self) -> bool {
        false
    }

    /// What parses the text for it. Two calls of a day that give the same here parse alike.
    pub(crate) fn parser(&self) -> Option<String> {
        match &self.way {
            rule::Call::OnText => None,
            rule::Call::OnParsed(parser, _) => Some(parser.clone()),
        }
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        glue::in_words(&self.function, &self.way).fmt(f)
    }
}

impl Solver {
    pub(crate) fn new(origin: Origin, solver: rule::Solver, trims: bool) -> Result<Self, Misfit> {
        let rule::Solver { function, part, name, calls } = solver;
        let way = match calls {
            Ok(mut calls) => calls.remove(0),
            Err(reason) => {
                return Err(Misfit { origin, reason, wrapper: None, is_unreadable: false });
            }
        };
        let functions::Function { file, modules, attributes, parameters, .. } = &function;
        let id = super::digest((file, modules, &function.name, attributes, parameters));
        let module = rule::module_of(&function).into_iter().rfind(|name| name != "src");
        let by_module = format!("{}_{name}", module.unwrap_or_default());
        let names =
            [&name, by_module.trim_end_matches('_'), &function.name, &id].map(str::to_owned);
        let module_end = (!modules.is_empty()).then_some(function.module_end);
        let call = Call { function, way, trims };
        Ok(Self { origin, part, names: names.into(), module_end, id, call, is_certain: false })
    }

    /// Its plainest name that no rival among `all` has.
    pub(crate) fn name_among(&self, all: &[&Self]) -> Option<String> {
        let mut rivals = all.to_vec();
        rivals.retain(|it| {
            (it.origin.day, it.part) == (self.origin.day, self.part) && it.id != self.id
        });
        let own = self.names.iter().enumerate().find(|&(level, name)| {
            rivals.retain(|rival| rival.names[level] == *name);
            rivals.is_empty()
        });
        own.map(|(_, name)| name.clone()).filter(|name| !name.is_empty())
    }

    /// What it becomes if the compiler refuses its glue with this `message`.
    pub(crate) fn refused(&self, message: &str) -> Misfit {
        self.misfit(format!("the compiler refuses {} as an answer: {message}", self.call))
    }

    /// What it becomes if it turns out to be no part of any crate.
    pub(crate) fn left_out(&self) -> Misfit {
        self.misfit("it is left out of the build, by cfg or for lack of a mod line".to_owned())
    }

    fn misfit(&self, reason: String) -> Misfit {
        Misfit { origin: self.origin.clone(), reason, wrapper: None, is_unreadable: false }
    }
}

/// The day that a source file is of, going by its path within the project.
pub(crate) fn day_of_path(relative: &Path) -> Option<u8> {
    let file = relative.with_extension("");
    let names = || file.iter().rev().map(|name| name.to_string_lossy().to_lowercase());
    let spelled_out = names().find_map(|name| crate::calendar::spelled_day(&name));
    spelled_out.or_else(|| names().find_map(|name| day_in(&name)))
}

/// Where each `fn main` starts in the root of a crate, its attributes included.
pub(crate) fn mains(text: &str) -> Vec<usize> {
    use syn::spanned::Spanned;

    let Ok(file) = syn::parse_file(text) else { return Vec::new() };
    // The parser counts from the end of a shebang.
    let skipped = file.shebang.as_ref().map_or(0, String::len);
    let start = |item: &syn::Item| match item {
        syn::Item::Fn(function) if function.sig.ident == "main" => {
            Some(skipped + function.span().byte_range().start)
        }
        _ => None,
    };
    file.items.iter().filter_map(start).collect()
}
