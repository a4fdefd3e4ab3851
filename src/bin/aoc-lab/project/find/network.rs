//! Which programs may download an input or submit an answer. The lab would send such a request
//! hundreds of times, so they run only when they are named.

use super::names::is_among;
use super::source::Function;
use crate::project::cargo::Package;

/// HTTP clients, and crates that wrap one for Advent of Code.
const CLIENTS: &str = "reqwest ureq curl hyper isahc attohttpc minreq surf awc ehttp http-req \
    aocd aocf aoc-client aoc-driver aoc-helper libaoc emergence";

/// The HTTP client that a package depends on, also through others of the project's `packages` or
/// through any crate in the text of its `lock` file.
pub(super) fn client_of(package: &Package, packages: &[Package], lock: &str) -> Option<String> {
    let mut names = vec![package.name.as_str()];
    let mut next = 0;
    while let Some(&name) = names.get(next) {
        if is_among(&name.replace('_', "-"), CLIENTS) {
            return Some(name.to_owned());
        }
        let stated = packages.iter().filter(|it| it.name == name).flat_map(|it| &it.dependencies);
        for dependency in stated.map(|it| &*it.name).chain(locked_dependencies(lock, name)) {
            if !names.contains(&dependency) {
                names.push(dependency);
            }
        }
        next += 1;
    }
    None
}

/// Cargo writes each dependency on a line of its own, as in ` "syn 2.0.1",`.
fn locked_dependencies<'a>(lock: &'a str, package: &str) -> impl Iterator<Item = &'a str> {
    let heading = format!("name = \"{package}\"");
    let entries = lock.split("[[package]]").filter(move |entry| entry.contains(&heading));
    let lines = entries.flat_map(str::lines);
    lines.filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next())
}

/// The function by which this code opens a connection or starts another program, such as `curl`.
pub(super) fn in_code(code: &[&Function]) -> Option<String> {
    let paths = code.iter().flat_map(|function| &function.mentions.paths);
    let mut calls = paths.map(|path| path[path.len().saturating_sub(2)..].join("::"));
    calls.find(|call| call == "TcpStream::connect" || call == "Command::new")
}
