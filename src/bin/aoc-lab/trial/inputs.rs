//! Turning each source into an input for the lab, with all that only the puzzles know of it.

use std::collections::BTreeSet;
use std::panic;
use std::path::Path;
use std::rc::Rc;

use crate::files::answers::{self, Entry, KnownParts};
use crate::files::{Loaded, Source};
use crate::lab::{Case, Generated, Known, Label, Outcome, Purpose, Task, TextFilter};
use crate::lineup::Variants;
use crate::progress::Progress;
use crate::scope::Scope;
use crate::text::shown;
use crate::worker::Crash;
use crate::worker::child::protocol::Refusal;
use crate::{Part, Recipe};

pub(crate) struct Loader<'a> {
    pub(crate) scope: &'a Scope,
    pub(crate) variants: &'a Variants,
    /// All inputs of the command.
    pub(crate) sources: &'a [Source],
    /// The names of `--variant`.
    pub(crate) names: &'a [String],
    pub(crate) purpose: Purpose,
    pub(crate) is_timed: bool,
    /// The days that have inputs but no chosen variant, of which the user has been told.
    pub(crate) idle_days: BTreeSet<u8>,
    pub(crate) progress: &'a dyn Progress,
}

impl Loader<'_> {
    /// Loads the source with this `number`. Nothing for a file that turns out to be no input.
    pub(crate) fn load(&mut self, number: usize) -> Option<Case> {
        let source = &self.sources[number];
        let is_example = matches!(source, Source::Example(..));
        let mut label = Label {
            name: source.name(),
            source: number,
            is_example,
            is_named_as_example: source.is_named_as_example(),
            ..Label::default()
        };
        if let Source::Generated(Recipe { day, seed, shape, .. }) = source {
            let realistic_shape = Recipe::realistic(*day, 0).shape;
            label.generated =
                Some(Box::new(Generated { seed: *seed, shape: shape.clone(), realistic_shape }));
        }
        let mut keeps_meaning = None;
        let content = match source.load(self.scope, &self.variants.calendar) {
            Ok(loaded) => {
                label.bytes = loaded.text.len();
                if loaded.text.trim().is_empty() {
                    self.progress.note(&format!("{} is empty", shown(&label.name)));
                }
                let room = loaded.parsed.as_ref().and_then(|(_, input)| input.inferred_room());
                match room {
                    Some(room) => self.progress.note(&format!(
                        "{} gives no size and all its robots start inside {room}, so that is \
                         taken as its room, as in the puzzle's example",
                        shown(&label.name)
                    )),
                    None => keeps_meaning = self.no_inferred_room(&loaded),
                }
                self.tasks(source, &loaded).map(|tasks| (loaded.text, tasks))
            }
            Err(message) if source.is_guessed() => {
                let name = shown(&label.name);
                self.progress
                    .warn(&format!("passed over {name}, which may be a damaged input: {message}"));
                return None;
            }
            // Only its name speaks for it, so it may be an example of something else.
            Err(message) if is_example && !source.path().is_some_and(answers::exist) => {
                self.progress.note(&format!("passed over {}: {message}", shown(&label.name)));
                return None;
            }
            Err(message) => Err(message),
        };
        Some(Case { label, content, keeps_meaning })
    }

    /// A piece of an input must not be taken for the puzzle's example, which has another room.
    fn no_inferred_room(&self, loaded: &Loaded) -> Option<TextFilter> {
        let &(puzzle, _) = loaded.parsed.as_ref()?;
        let (settings, level) = (self.scope.settings, self.scope.level);
        Some(Rc::new(move |text| {
            !settings.parse(puzzle, text, level).is_ok_and(|input| input.inferred_room().is_some())
        }))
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
        let mut known = match source.path().filter(|_| self.scope.settings.custom.is_none()) {
            Some(path) if self.purpose == Purpose::Solve => {
                self.constants_alone(path, source.is_guessed())
            }
            Some(path) => {
                answers::find(path, source.is_guessed(), parsed.is_some(), self.progress)?
            }
            None => KnownParts::default(),
        };
        if matches!(source, Source::Example(..)) {
            parts.retain(|&part| self.suits(&known, *day, part));
        }
        let task = |part: Part| {
            let (entry, file) = known[part as usize].take().unwrap_or_default();
            let known = entry.answer.map(|answer| Known { answer, file });
            let task = Task { constants: entry.constants, ..Task::new(*day, part, known) };
            self.with_puzzle(task, loaded)
        };
        Ok(parts.into_iter().map(task).collect())
    }

    /// `solve` judges nothing, but it must still call the variants with the input's constants.
    fn constants_alone(&self, path: &Path, is_guessed: bool) -> KnownParts {
        let known = answers::find(path, is_guessed, false, &()).unwrap_or_else(|message| {
            self.progress.warn(&format!("{message}; any constants in it are not used"));
            KnownParts::default()
        });
        known.map(|part| part.map(|(entry, file)| (Entry { answer: None, ..entry }, file)))
    }

    /// Whether an example with these `known` answers is run on `part`. Many puzzles have an
    /// example for each part, and that of the other part can take for ever.
    fn suits(&self, known: &KnownParts, day: u8, part: Part) -> bool {
        let answers_part = |other: &Source| match other {
            Source::Example(path, its_day) if *its_day == day => {
                let known = answers::find(path, false, false, &()).unwrap_or_default();
                known[part as usize].as_ref().is_some_and(|(entry, _)| entry.answer.is_some())
            }
            _ => false,
        };
        match &known[part as usize] {
            Some((entry, _)) => *entry != Entry::default(),
            None => known.iter().all(Option::is_none) || !self.sources.iter().any(answers_part),
        }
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
            if is_trusted && self.purpose == Purpose::Solve && task.constants.is_empty() {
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
