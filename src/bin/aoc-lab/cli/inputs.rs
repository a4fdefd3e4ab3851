//! Turning each source into an input for the lab, with all that only the puzzles know of it.

use std::collections::BTreeSet;
use std::panic;

use crate::files::{Loaded, Source, answers};
use crate::lab::{Case, Generated, Known, Label, Outcome, Purpose, Task};
use crate::lineup::Variants;
use crate::progress::Progress;
use crate::scope::Scope;
use crate::text::shown;
use crate::worker::Crash;
use crate::worker::child::protocol::Refusal;
use crate::{Part, Recipe};

pub(super) struct Loader<'a> {
    pub(super) scope: &'a Scope,
    pub(super) variants: &'a Variants,
    /// The names of `--variant`.
    pub(super) names: &'a [String],
    pub(super) purpose: Purpose,
    pub(super) is_timed: bool,
    /// The days that have inputs but no chosen variant, of which the user has been told.
    pub(super) idle_days: BTreeSet<u8>,
    pub(super) progress: &'a dyn Progress,
}

impl Loader<'_> {
    /// Nothing for a file that turns out to be no input.
    pub(super) fn load(&mut self, source: &Source) -> Option<Case> {
        let is_example = matches!(source, Source::Example(..));
        let mut label = Label {
            name: source.name(),
            is_example,
            is_named_as_example: source.is_named_as_example(),
            ..Label::default()
        };
        if let Source::Generated(Recipe { day, seed, shape, .. }) = source {
            let realistic_shape = Recipe::realistic(*day, 0).shape;
            label.generated =
                Some(Box::new(Generated { seed: *seed, shape: shape.clone(), realistic_shape }));
        }
        let content = match source.load(self.scope, &self.variants.calendar) {
            Ok(loaded) => {
                label.bytes = loaded.text.len();
                if loaded.text.trim().is_empty() {
                    self.progress.note(&format!("{} is empty", shown(&label.name)));
                }
                self.tasks(source, &loaded).map(|tasks| (loaded.text, tasks))
            }
            Err(message) if source.is_guessed() => {
                let name = shown(&label.name);
                self.progress
                    .warn(&format!("passed over {name}, which may be a damaged input: {message}"));
                return None;
            }
            Err(message) => Err(message),
        };
        Some(Case { label, content })
    }

    fn tasks(&mut self, source: &Source, loaded: &Loaded) -> Result<Vec<Task>, String> {
        let Loaded { day, parsed, .. } = loaded;
        let mut parts: BTreeSet<Part> =
            self.variants.chosen(*day).map(|(_, one, _)| one.part).collect();
        if parts.is_empty() {
            let lack = self.variants.lack_of(self.names, Some(*day), self.scope);
            if matches!(source, Source::Named(_) | Source::Stdin) {
                return Err(lack);
            } else if !self.variants.is_skipped(*day) && self.idle_days.insert(*day) {
                self.progress.note(&lack);
            }
        }
        // No known answer is that of a question of the user's own.
        let mut known = match (source.path(), self.purpose, self.scope.settings.custom) {
            (Some(path), Purpose::Check, None) => {
                answers::find(path, source.is_guessed(), parsed.is_some(), self.progress)?
            }
            _ => answers::KnownParts::default(),
        };
        if matches!(source, Source::Example(..)) {
            parts.retain(|&part| known[part as usize].is_some());
        }
        let task = |part: Part| {
            let known = known[part as usize].take().map(|(answer, file)| Known { answer, file });
            self.with_puzzle(Task::new(*day, part, known), loaded)
        };
        Ok(parts.into_iter().map(task).collect())
    }

    /// Adds what one of our puzzles knows: its limits, its methods, and for `solve` its answer.
    fn with_puzzle(&self, mut task: Task, loaded: &Loaded) -> Task {
        let Some((puzzle, input)) = &loaded.parsed else { return task };
        let question = self.scope.settings.question(*puzzle, task.part);
        let level = self.scope.level;
        if let Err(error) = input.check_limits(question) {
            return Task { refusal: Some(error.explained()), ..task };
        }
        for (number, variant, row) in self.variants.chosen(task.day) {
            let Some(row) = row.filter(|_| variant.part == task.part) else { continue };
            if self.is_timed {
                task.methods.push((number, row.method_for(input, question, level)));
            }
            // A tuned variant answers sooner than a worker starts.
            let is_trusted = variant.is_tuned && variant.is_builtin && variant.time_limit.is_none();
            if is_trusted && self.purpose == Purpose::Solve {
                let outcome = match panic::catch_unwind(|| row.run(input, question, level)) {
                    Ok(Ok(answer)) => Outcome::Answered(answer.to_string()),
                    Ok(Err(error)) => Refusal::from(error).into(),
                    Err(_) => Crash::Returned("it panicked".to_owned()).into(),
                };
                task.solved = Some((number, outcome));
            }
        }
        task
    }
}
