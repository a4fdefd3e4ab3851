//! The source that is added to a snapshot, so that its programs become workers.
//!
//! A solver's file gets one `include!` at the end of the solver's module, so no line moves and
//! private functions are in reach. What it includes hands the call to the crate's root as a
//! constant of the type `AocLab`. That needs no path, so it works however the module is declared. A
//! trait gives each constant a default, for a file that turns out to be no part of the crate.
//!
//! ```text
//! src/day04.rs   include!("aoc_lab_call_1F.in");    impl AocLab { const CALL_1F = … part1(text) … }
//! src/main.rs    include!("aoc_lab_root_2A.in");    struct AocLab;  the list of calls;  fn main
//! ```

use std::path::{Path, PathBuf};

use aoc_lab::for_the_lab::factory_path;

use crate::worker::child::protocol::CALL;

/// How the name of every added file starts.
pub(crate) const PREFIX: &str = "aoc_lab_";
const ALLOCATOR: &str = "#[global_allocator]
static AOC_LAB_HEAP: ::aoc_lab_worker::heap::Counter = ::aoc_lab_worker::heap::Counter;
";

/// One of the list of variants that aoc-runner writes.
#[derive(serde::Deserialize)]
pub(crate) struct Listed {
    pub(crate) day: u8,
    pub(crate) part: u8,
    pub(crate) name: Option<String>,
}

/// The added file of this `kind` and `id` that the source file `beside` includes.
pub(crate) fn file(beside: &Path, kind: &str, id: &str) -> PathBuf {
    beside.with_file_name(format!("{PREFIX}{kind}_{id}.in"))
}

/// The `id` of the call in the file that the compiler has named, if it holds one.
pub(crate) fn call_in(file: &str) -> Option<&str> {
    file.rsplit_once(&format!("{PREFIX}call_"))?.1.strip_suffix(".in")
}

pub(crate) fn include(file: &Path) -> String {
    format!(" include!({:?});", file.file_name().unwrap_or_default())
}

/// What the root of a crate needs in order to list the calls with these `ids`.
pub(crate) fn root<'a>(ids: impl Iterator<Item = &'a str> + Clone) -> String {
    let defaults =
        ids.clone().map(|id| format!("const CALL_{id}: plain::Serve = plain::ABSENT;\n"));
    let calls = ids.map(|id| format!("({id:?}, super::AocLab::CALL_{id}),\n"));
    format!(
        "extern crate aoc_lab_worker;
pub struct AocLab;
pub mod aoc_lab_calls {{
use ::aoc_lab_worker::plain;
trait Absent {{
{}}}
impl Absent for super::AocLab {{}}
pub fn main() {{ plain::main(&[
{}]) }}
}}
",
        defaults.collect::<String>(),
        calls.collect::<String>()
    )
}

/// How a binary's own `main` is got out of the way.
#[derive(Clone, Copy)]
pub(crate) enum Main {
    Renamed,
    /// A macro writes it, so the binary gets `#![no_main]`. Without Rust's own start-up, a stack
    /// overflow looks like any other bad access to memory.
    Bypassed,
}

pub(crate) fn main_of_binary(main: Main, is_2024: bool, counts_heap: bool) -> String {
    let export = if is_2024 { "unsafe(export_name = \"main\")" } else { "export_name = \"main\"" };
    let main = match main {
        Main::Renamed => "fn main() { aoc_lab_calls::main() }\n".to_owned(),
        Main::Bypassed => {
            format!(
                "#[{export}] extern \"C\" fn aoc_lab_main() -> i32 {{ aoc_lab_calls::main(); 0 }}\n"
            )
        }
    };
    main + if counts_heap { ALLOCATOR } else { "" }
}

/// A program that serves the plain solvers of a library.
pub(crate) fn main_for_library(library: &str, counts_heap: bool) -> String {
    let start = format!("extern crate aoc_lab_worker;\nextern crate {library} as puzzles;\n");
    start + "use puzzles::aoc_lab_calls;\n" + &main_of_binary(Main::Renamed, false, counts_heap)
}

/// A program that serves the `#[aoc]` functions of a library by their numbers. `adaptor` is the
/// name of the file with `worker/attribute.rs`.
pub(crate) fn main_for_cargo_aoc(
    library: &str,
    listed: &[Listed],
    adaptor: &str,
    counts_heap: bool,
) -> String {
    let path = |one: &Listed| factory_path("puzzles", one.day, one.part, one.name.as_deref());
    format!(
        "extern crate aoc_lab_worker;
extern crate aoc_runner;
extern crate {library} as puzzles;
use aoc_lab_worker as child;
#[path = {adaptor:?}]
mod attribute;
{}
fn main() {{
    let factories: &[attribute::Factory] = &[{}];
    let number: usize = std::env::var({CALL:?}).unwrap().parse().unwrap();
    child::serve(&attribute::Attribute(factories[number]));
}}
",
        if counts_heap { ALLOCATOR } else { "" },
        listed.iter().map(path).collect::<Vec<_>>().join(", ")
    )
}
