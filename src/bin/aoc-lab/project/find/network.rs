//! Which programs may download an input or submit an answer. The lab would send such a request
//! hundreds of times, so they run only when they are named.

use std::path::Path;

use super::source::Function;
use crate::project::cargo::Package;

/// HTTP clients, and crates that wrap one for Advent of Code.
const CLIENTS: [&str; 18] = [
    "reqwest",
    "ureq",
    "curl",
    "hyper",
    "isahc",
    "attohttpc",
    "minreq",
    "surf",
    "awc",
    "ehttp",
    "http-req",
    "aocd",
    "aocf",
    "aoc-client",
    "aoc-driver",
    "aoc-helper",
    "libaoc",
    "emergence",
];

/// The HTTP client that a package depends on, also through others of the project's `packages` or
/// through any crate in its lock file.
pub(super) fn client_of(
    package: &Package,
    packages: &[Package],
    text_of: &dyn Fn(&Path) -> Option<String>,
) -> Option<String> {
    let lock = text_of(&package.root.join("Cargo.lock")).unwrap_or_default();
    let mut names = vec![package.name.as_str()];
    let mut next = 0;
    while let Some(&name) = names.get(next) {
        let own = packages.iter().find(|it| it.name == name);
        let is_client = |client: &&str| {
            name.replace('_', "-") == *client || own.is_some_and(|it| it.depends_on(client))
        };
        if let Some(client) = CLIENTS.into_iter().find(is_client) {
            return Some(client.to_owned());
        }
        let siblings =
            packages.iter().filter(|other| own.is_some_and(|it| it.depends_on(&other.name)));
        for dependency in
            siblings.map(|it| it.name.as_str()).chain(locked_dependencies(&lock, name))
        {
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
    entries
        .flat_map(str::lines)
        .filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next())
}

/// The type by which this code opens a connection or starts another program, such as `curl`.
pub(super) fn in_code(code: &[&Function]) -> Option<String> {
    let paths = code.iter().flat_map(|function| &function.mentions.paths);
    let mut calls = paths.map(|path| path[path.len().saturating_sub(2)..].join("::"));
    calls.find(|call| call == "TcpStream::connect" || call == "Command::new")
}
