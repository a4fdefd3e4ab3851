//! What Cargo says during one build: what it has built, and what has gone wrong.

use std::collections::HashMap;
use std::env::consts::DLL_SUFFIX;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;
use serde_json::Value;

use super::glue;
use crate::text::{counted, escaped};

/// The rows of the screen that errors leave to a title, a few remarks and the next prompt.
const OTHER_ROWS: usize = 8;

#[derive(Default)]
pub(super) struct Messages {
    /// The programs that were built, by the names of their targets.
    pub(super) programs: HashMap<String, PathBuf>,
    /// The shared libraries that were built, which the programs may need.
    pub(super) libraries: Vec<PathBuf>,
    /// The root file of each crate that Cargo has taken from a path, and not from a registry.
    pub(super) local_crates: Vec<PathBuf>,
    /// The names of the tests that `cargo test -- --list` has printed.
    pub(super) tests: Vec<String>,
    pub(super) errors: Vec<CompileError>,
    /// Cargo's own errors, such as a dependency that it cannot find.
    pub(super) cargo_errors: String,
}

pub(super) struct CompileError {
    pub(super) message: String,
    /// The whole error as the compiler shows it, with the lines of source.
    rendered: String,
    /// The name of the target that the error is in.
    pub(super) target: String,
    /// The id of the generated call that the error is in, if it is in one.
    pub(super) call: Option<String>,
}

impl Messages {
    /// Takes in one line from a Cargo that builds in `output`. If the line tells what Cargo is
    /// doing, such as "Compiling itertools", that is returned.
    pub(super) fn take(&mut self, line: &str, output: &Path) -> Option<String> {
        let Ok(json @ Value::Object(_)) = serde_json::from_str(line) else {
            return self.take_words(line);
        };
        let target = text(&json["target"]["name"]).to_owned();
        let message = &json["message"];
        if text(&json["package_id"]).contains("path+file:") {
            self.local_crates.extend(json["target"]["src_path"].as_str().map(PathBuf::from));
        }
        if let Some(program) = program(&json) {
            self.programs.insert(target, program.into());
        } else if text(&message["level"]).starts_with("error") {
            let mut files = items(&message["spans"]).map(|span| text(&span["file_name"]));
            self.errors.push(CompileError {
                message: text(&message["message"]).to_owned(),
                rendered: text(&message["rendered"]).to_owned(),
                target,
                call: files.find_map(glue::call_in).map(str::to_owned),
            });
        } else {
            self.take_libraries(&json, output);
        }
        None
    }

    /// All errors, fit to print. It is empty if all went well.
    pub(super) fn error_report(&self) -> String {
        let mut errors = Vec::from_iter(self.errors.iter().map(|error| &error.rendered));
        errors.dedup();
        String::from_iter(errors.iter().flat_map(|it| it.lines()).map(printable))
            + &self.cargo_errors
    }

    fn take_words(&mut self, coloured: &str) -> Option<String> {
        let line = strip_str(coloured).to_string();
        self.tests.extend(line.strip_suffix(": test").map(str::to_owned));
        // The compiler's own errors say all that these do, without the names of our binaries.
        let is_noise = line.contains(" Compiling ")
            || line.starts_with("warning: build failed")
            || line.starts_with("error: could not compile") && !self.errors.is_empty();
        if (line.starts_with("error") || !self.cargo_errors.is_empty()) && !is_noise {
            self.cargo_errors += &printable(coloured);
        }
        let is_step = line.starts_with(' ') && line.trim().starts_with(char::is_uppercase);
        is_step.then(|| escaped(line.split(" (").next().unwrap_or(&line).trim()))
    }

    /// `cargo run` searches the folders that build scripts name, if they are within its output.
    fn take_libraries(&mut self, json: &Value, output: &Path) {
        let without_kind = |path| text(path).split_once('=').map_or(text(path), |(_, path)| path);
        let folders = items(&json["linked_paths"]).map(|path| Path::new(without_kind(path)));
        let folders = folders.filter(|folder| folder.starts_with(output));
        let entries = folders.flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        if items(&json["target"]["crate_types"]).any(|kind| kind == "dylib") {
            files.extend(items(&json["filenames"]).map(|name| text(name).into()));
        }
        let is_shared = |file: &PathBuf| {
            file.is_file()
                && file.file_name().is_some_and(|it| it.to_string_lossy().contains(DLL_SUFFIX))
        };
        self.libraries.extend(files.into_iter().filter(is_shared));
    }
}

/// As many of these `errors` as fit on the screen, so that the first does not scroll away. The
/// `command` is named as the way to see the rest.
pub(super) fn screenful(errors: &str, command: &str) -> String {
    // Where there is no terminal, this gives 24 rows of 80 columns.
    let (rows, columns) = console::Term::stderr().size();
    cut(errors, command, usize::from(rows).saturating_sub(OTHER_ROWS).max(2), columns.into())
}

/// The whole errors that fit into so many `rows`, or else the start of the first.
fn cut(errors: &str, command: &str, mut rows: usize, columns: usize) -> String {
    let lines = Vec::from_iter(errors.split_inclusive('\n'));
    let is_headline = |line: &&&str| strip_str(line).to_string().starts_with("error");
    let overflows = |line: &&str| {
        let height = console::measure_text_width(line.trim_end()).div_ceil(columns.max(1)).max(1);
        rows.checked_sub(height).map(|left| rows = left).is_none()
    };
    let Some(end) = lines.iter().position(overflows) else { return errors.to_owned() };
    let end = (1..=end).rfind(|&at| is_headline(&&lines[at])).unwrap_or(end.max(1));
    let rest = match lines[end..].iter().filter(is_headline).count() {
        0 => "the rest".to_owned(),
        count => counted(count, "more error"),
    };
    format!("{}`{command}` shows {rest}\n", lines[..end].concat())
}

/// The line and its newline. Its colours still act, and every other control character is escaped.
fn printable(line: &str) -> String {
    let mut pieces = line.split("\x1b[");
    let mut printable = escaped(pieces.next().unwrap_or_default());
    for piece in pieces {
        let is_colour = piece.trim_start_matches(|c| matches!(c, '0'..='9' | ';')).starts_with('m');
        printable += if is_colour { "\x1b[" } else { "\\u{1b}[" };
        printable += &escaped(piece);
    }
    printable + "\n"
}

/// Cargo names no executable for a library that it has built as a program.
fn program(artifact: &Value) -> Option<&str> {
    let is_program = artifact["target"]["kind"][0] == "bin";
    artifact["executable"].as_str().or(artifact["filenames"][0].as_str().filter(|_| is_program))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_keep_their_colours_and_no_other_control_character() {
        let mut messages = Messages::default();
        for level in ["warning", "error"] {
            let rendered = format!("\x1b[1;31m{level}\nsource \x1b[2J\n");
            let line = serde_json::json!({ "message": { "level": level, "rendered": rendered } });
            messages.take(&line.to_string(), Path::new("output"));
        }
        assert_eq!(messages.error_report(), "\x1b[1;31merror\nsource \\u{1b}[2J\n");
    }

    #[test]
    fn the_first_error_stays_on_the_screen() {
        // Each error takes four rows of 10 columns, since its second line wraps.
        let error = "\x1b[1;31merror: 123\n --> src/day01.rs\n\n";
        let shown = |rows| cut(&error.repeat(3), "cargo build", rows, 10);
        assert_eq!(shown(12), error.repeat(3));
        assert_eq!(shown(11), error.repeat(2) + "`cargo build` shows 1 more error\n");
        assert_eq!(shown(2), "\x1b[1;31merror: 123\n`cargo build` shows 2 more errors\n");
    }
}
