//! Finding the solvers in a project's source, and how to call each.
//!
//! A call that compiles can still be the wrong one: `part1(&[u8])` takes the bytes of the text as
//! well as the digits that `parse` returns. So the evidence is taken in this order.
//!
//! 1. **The project's own call**, outside its tests. It shows the trimming, the parser and the
//!    constants. A variant with the same signature is called in the same way.
//! 2. **The types**, if they leave one way and the project shows nothing against it.
//! 3. **Otherwise the function is passed over**, and the day's `main` stands in for it.
//!
//! | Where | What |
//! |---|---|
//! | `source/` | A package's functions and types, and what a name stands for |
//! | `names`, `dates`, `forms` | What a name, a path and a parameter's type say |
//! | `own/` | The tracer, which finds the project's own calls |
//! | `rule/` | Which functions are solvers or programs, and the call of each |
//! | `access`, `network` | Where a call reads its input, and whether it may download it |
//! | `call` | A call as plain data |
//! | `search`, `attributed` | All of that for one package |
//! | `findings` | All of that for a project |

mod access;
mod attributed;
mod call;
mod dates;
mod findings;
mod forms;
mod names;
mod network;
mod own;
mod rule;
mod search;
mod source;

use std::path::{Path, PathBuf};

use syn::spanned::Spanned;

pub(crate) use self::call::{Access, Call, Output, Passing, Step};
use self::dates::Date;
pub(super) use self::findings::Findings;
use self::source::Module;
use crate::{Part, calendar};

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
    /// Whether the source alone shows that it is a part of its crate.
    pub(crate) is_certain: bool,
    pub(crate) turn: Turn,
    /// The crate or type by which it may reach the network, if that is why it must be named.
    client: Option<String>,
    /// Its `cfg` attributes, which its glue needs too.
    pub(crate) conditions: String,
    /// Its source, if it is a `main`. The build takes that out, so the glue brings its own.
    pub(crate) copy: Option<String>,
    /// Its return type, in case the compiler refuses its call.
    returns: String,
}

/// When a solver takes part.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Always,
    /// It is built, and stands in if the compiler refuses the call of one of its day's functions.
    InReserve,
    /// It runs only when `--variant` names it.
    OnRequest,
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
    pub(crate) access: Access,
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

impl Origin {
    fn new(package: usize, date: Date, function: &str, module: &Module, line: usize) -> Self {
        let (function, file) = (function.to_owned(), module.file.clone());
        Self { package, day: date.day, year: date.year, function, file, line }
    }
}

impl Misfit {
    fn new(origin: Origin, reason: String) -> Self {
        Self { origin, reason, wrapper: None, is_unreadable: false }
    }
}

impl Solver {
    /// Whether the function is called `main`, so that its crate has to keep its own `main`.
    pub(crate) fn is_main(&self) -> bool {
        self.origin.function == "main"
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        let is_default = self.names[0].is_empty() && name.eq_ignore_ascii_case("default");
        is_default || self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Its plainest name that no rival among `all` has.
    pub(crate) fn name_among(&self, all: &[&Self]) -> Option<String> {
        let puzzle = |it: &Self| (it.origin.day, it.part);
        let mut rivals = all.to_vec();
        rivals.retain(|it| puzzle(it) == puzzle(self) && it.id != self.id);
        let own = self.names.iter().enumerate().find(|&(level, name)| {
            rivals.retain(|rival| rival.names[level] == *name);
            rivals.is_empty()
        });
        own.map(|(_, name)| name.clone()).filter(|name| !name.is_empty())
    }

    /// What it becomes if the compiler refuses its glue with this `message`.
    pub(crate) fn refused(&self, message: &str) -> Misfit {
        let reason = if message.contains("Reason<") {
            format!("{} can fail with an error that has neither Display nor Debug", self.call)
        } else if message.contains("Display") {
            unprintable(&self.returns)
        } else if message.contains("aoc_lab") || message.contains("Returned<") {
            format!("the call {} does not compile", self.call)
        } else {
            format!("the call {} does not compile: {message}", self.call)
        };
        Misfit::new(self.origin.clone(), reason)
    }

    /// What to say of it if it is left out for safety, since `--variant` does not name it.
    pub(crate) fn withheld(&self) -> Option<Misfit> {
        let name = if self.names[0].is_empty() { "default" } else { &self.names[0] };
        let risk = format!("it may download or submit through {}", self.client.as_ref()?);
        let reason = format!("{risk}, so it runs only with --variant {name}");
        Some(Misfit::new(self.origin.clone(), reason))
    }

    /// What it becomes if it turns out to be no part of any crate.
    pub(crate) fn left_out(&self) -> Misfit {
        let reason = "it is left out of the build, by cfg or for lack of a mod line".to_owned();
        Misfit::new(self.origin.clone(), reason)
    }
}

fn unprintable(returned: &str) -> String {
    let returned = call::on_one_line(returned);
    format!("it returns {returned}, which has no Display to print the answer with")
}

/// The day in a name such as `day_09`, `09`, `d09` or `y2022d09`.
pub(crate) fn day_in(name: &str) -> Option<u8> {
    calendar::day_in(&name.to_lowercase()).map(|day| day.number)
}

/// The day that a source file is of, going by its path within the project.
pub(crate) fn day_of_path(relative: &Path) -> Option<u8> {
    calendar::day_among(&calendar::names_in(relative)).map(|day| day.number)
}

/// The year that a source file is of, going by its path within the project.
pub(crate) fn year_of_path(relative: &Path) -> Option<u16> {
    calendar::names_in(relative).iter().find_map(|name| calendar::year_in(name))
}

/// Where each `fn main` starts in the root of a crate, its attributes included.
pub(crate) fn mains(text: &str) -> Vec<usize> {
    let Ok(file) = syn::parse_file(text) else { return Vec::new() };
    let start = |item: &syn::Item| match item {
        syn::Item::Fn(function) if function.sig.ident == "main" => {
            Some(source::skipped(&file) + function.span().byte_range().start)
        }
        _ => None,
    };
    file.items.iter().filter_map(start).collect()
}
