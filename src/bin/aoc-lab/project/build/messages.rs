//! What Cargo says during one run.

use std::collections::HashMap;
use std::env::consts::DLL_SUFFIX;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::glue;
use crate::text::escaped;

#[derive(Default)]
pub(super) struct Messages {
    /// The programs that were built, by the names of their targets.
    pub(super) programs: HashMap<String, PathBuf>,
    /// The shared libraries that were built, which those may need.
    pub(super) libraries: Vec<PathBuf>,
    pub(super) errors: Vec<CompileError>,
    /// All errors, as the compiler and Cargo worded them.
    pub(super) complaints: String,
}

pub(super) struct CompileError {
    pub(super) message: String,
    /// The name of the target that it is in.
    pub(super) target: String,
    /// The call of ours that it is in, if any.
    pub(super) call: Option<String>,
}

impl Messages {
    /// Takes in one line of a Cargo that builds in `output`. If that tells what Cargo is doing,
    /// returns it.
    pub(super) fn take(&mut self, line: &str, output: &Path) -> Option<String> {
        let Ok(json @ Value::Object(_)) = serde_json::from_str(line) else {
            return self.take_words(line);
        };
        let target = text(&json["target"]["name"]).to_owned();
        let message = &json["message"];
        if let Some(program) = program(&json) {
            self.programs.insert(target, program.into());
        } else if text(&message["level"]).starts_with("error") {
            self.complaints.extend(text(&message["rendered"]).lines().map(|it| escaped(it) + "\n"));
            let call =
                items(&message["spans"]).find_map(|it| glue::call_in(text(&it["file_name"])));
            let call = call.map(str::to_owned);
            self.errors.push(CompileError {
                message: text(&message["message"]).to_owned(),
                target,
                call,
            });
        } else {
            self.take_libraries(&json, output);
        }
        None
    }

    fn take_words(&mut self, line: &str) -> Option<String> {
        let is_step = line.starts_with(' ') && line.trim().starts_with(char::is_uppercase);
        // The compiler's own errors say all that these do, without the names of our binaries.
        let is_noise = line.contains(" Compiling ")
            || line.starts_with("warning: build failed")
            || line.starts_with("error: could not compile") && !self.errors.is_empty();
        if (line.starts_with("error") || !self.complaints.is_empty()) && !is_noise {
            self.complaints += &(escaped(line) + "\n");
        }
        is_step.then(|| escaped(line.split(" (").next().unwrap_or(line).trim()))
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
