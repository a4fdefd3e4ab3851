//! Reading what Cargo prints during a build.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::text::escaped;

/// What one run of Cargo did.
#[derive(Default)]
pub(super) struct Build {
    pub(super) program: Option<PathBuf>,
    /// Whether this run compiled the crate itself.
    pub(super) was_compiled: bool,
    pub(super) errors: String,
}

/// The fields that we read of Cargo's JSON messages.
#[derive(Deserialize)]
struct Message {
    manifest_path: Option<PathBuf>,
    target: Option<Target>,
    fresh: Option<bool>,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

impl Build {
    /// Takes in one line of Cargo's output about the crate in `folder`. Warnings are dropped.
    pub(super) fn take(&mut self, line: &str, folder: &Path, progress: &dyn Fn(&str)) {
        let mut keep =
            |text: &str| self.errors.extend(text.lines().map(|line| escaped(line) + "\n"));
        match serde_json::from_str::<Message>(line) {
            Ok(Message { message: Some(Diagnostic { level, rendered }), .. }) => {
                if level.starts_with("error") {
                    keep(&rendered.unwrap_or_default());
                }
            }
            Ok(Message { executable: Some(program), .. }) => self.program = Some(program),
            Ok(Message {
                manifest_path: Some(path),
                target: Some(target),
                fresh: Some(is_fresh),
                ..
            }) if path.parent() == Some(folder) && target.kind != ["custom-build"] => {
                self.was_compiled = !is_fresh;
            }
            Ok(_) => {}
            Err(_) if line.starts_with("error") || !self.errors.is_empty() => {
                self.errors += &(escaped(line) + "\n");
            }
            Err(_) => progress(&escaped(line.trim())),
        }
    }
}
