//! The source that is added to a copy, so that its programs become workers.
//!
//! A solver's file gets one `include!` at the end of the solver's module, so no line moves and
//! private functions are in reach. What it includes hands the call to the crate's root as a
//! constant of the type `AocLab`. That needs no path, so it works however the module is declared. A
//! trait gives each constant a default, for a file that turns out to be no part of the crate.
//!
//! ```text
//! src/day04.rs   include!(… "call_1F.rs");    impl AocLab { const CALL_1F = … part1(text) … }
//! src/main.rs    include!(… "root_2A.rs");    struct AocLab;  the list of calls;  fn main
//! ```
//!
//! The included files lie outside the copy, where no build script sees them. Each `include!` has a
//! `cfg`, since one file can be the root of one crate and a module of another.

use std::path::Path;

/// The variable that holds the folder of the included files. Without it, no `cfg` of ours is set.
pub(super) const FOLDER: &str = "AOC_LAB_GLUE";
/// The `cfg` that says that a crate is built as the worker of one day alone.
pub(super) const ALONE: &str = "aoc_lab_alone";

const ALLOCATOR: &str = "#[global_allocator]
static AOC_LAB_HEAP: ::aoc_lab_worker::heap::Counter = ::aoc_lab_worker::heap::Counter;
";

/// A call, as the root of a crate lists it.
pub(super) struct Listing {
    pub(super) id: String,
    pub(super) day: u8,
    /// For an `#[aoc]` function, the path of what aoc-runner made of it.
    pub(super) factory: Option<String>,
}

/// How a crate's own `main` is got out of the way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Main {
    /// It is turned off by a `cfg`, or there is none.
    Replaced,
    /// A macro writes it or a `use` brings it, so the crate gets `#![no_main]`.
    Bypassed,
}

/// The `cfg` that holds in one crate only.
pub(super) fn crate_cfg(package: &str, name: &str, is_library: bool) -> String {
    let kind = if is_library { "lib" } else { "bin" };
    format!("aoc_lab_crate=\"{package} {kind} {}\"", name.replace('-', "_"))
}

pub(super) fn day_cfg(day: u8) -> String {
    format!("aoc_lab_day=\"{day}\"")
}

/// The condition for a call of this `day` to be compiled.
pub(super) fn has_day(day: u8) -> String {
    format!("any(not({ALONE}), {})", day_cfg(day))
}

pub(super) fn call_file(id: &str) -> String {
    format!("aoc_lab_call_{id}.rs")
}

/// The `id` of the call in the file that the compiler has named, if it holds one.
pub(super) fn call_in(file: &str) -> Option<&str> {
    file.rsplit_once("aoc_lab_call_")?.1.strip_suffix(".rs")
}

pub(super) fn include(condition: &str, file: &str) -> String {
    format!(" #[cfg({condition})] include!(concat!(env!({FOLDER:?}), \"/{file}\"));")
}

/// What the root of a crate needs in order to serve these `calls`. `adaptor` is the file with
/// `worker/attribute.rs`, if they are `#[aoc]` functions.
pub(super) fn root(calls: &[Listing], adaptor: Option<&Path>) -> String {
    let mut defaults = String::new();
    let mut list = String::new();
    for Listing { id, day, factory } in calls {
        let serve = match factory {
            Some(path) => format!("plain::present(|| attribute::serve({path}))"),
            None => format!("super::AocLab::CALL_{id}"),
        };
        defaults += &format!("const CALL_{id}: plain::Serve = plain::ABSENT;\n");
        list += &format!("#[cfg({})] ({id:?}, {serve}),\n", has_day(*day));
    }
    let adaptor =
        adaptor.map(|path| format!("#[path = {path:?}] mod attribute;")).unwrap_or_default();
    format!(
        "extern crate aoc_lab_worker;
pub struct AocLab;
pub mod aoc_lab_calls {{
use ::aoc_lab_worker as child;
use ::aoc_lab_worker::plain;
{adaptor}
trait Absent {{
{defaults}}}
impl Absent for super::AocLab {{}}
pub fn main() {{ plain::main(&[
{list}]) }}
}}
"
    )
}

/// The start of a worker, in a crate that is a program if `condition` holds.
pub(super) fn start(condition: &str, main: Main, edition: u16, counts_heap: bool) -> String {
    let name = r#"export_name = "main""#;
    let export = if edition >= 2024 { format!("unsafe({name})") } else { name.to_owned() };
    let main = match main {
        Main::Replaced => "pub fn main() { aoc_lab_calls::main() }\n".to_owned(),
        Main::Bypassed => format!(
            "#[{export}] extern \"C\" fn aoc_lab_main() -> i32 {{ aoc_lab_calls::main(); 0 }}\n"
        ),
    };
    let items = [main.as_str()].into_iter().chain(counts_heap.then_some(ALLOCATOR));
    items.map(|item| format!("#[cfg({condition})] {item}")).collect()
}

/// A program that serves all calls of a library.
pub(super) fn program_for(library: &str, counts_heap: bool) -> String {
    format!(
        "extern crate aoc_lab_worker;
extern crate {library} as puzzles;
fn main() {{ puzzles::aoc_lab_calls::main() }}
{}",
        if counts_heap { ALLOCATOR } else { "" }
    )
}
