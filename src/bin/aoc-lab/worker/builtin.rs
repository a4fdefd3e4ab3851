//! The worker of aoc-lab's own variants, which is this very binary.

use std::hint::black_box;
use std::path::PathBuf;
use std::{env, process};

use super::Launch;
use super::child::protocol::Refusal;
use super::child::{self, Done, Served, Then};
use crate::registry::attributes::ATTRIBUTES;
use crate::registry::{Question, Variant};
use crate::scope::Settings;
use crate::{Day, Error, Level};

/// How to start the worker of the function with this `number`, with the puzzles' own `options`.
pub(crate) fn launch(number: usize, options: &[String]) -> Result<Launch, Error> {
    let program = env::current_exe()
        .map_err(|cause| Error::Refused(format!("cannot find this program's own file: {cause}")))?;
    // On Linux this leads to the running program, even if a new build takes its file's place.
    let running = PathBuf::from(format!("/proc/{}/exe", process::id()));
    let program = if cfg!(target_os = "linux") && running.exists() { running } else { program };
    let arguments = [&["worker".to_owned(), format!("{number:04}")], options].concat();
    Ok(Launch { program, arguments, ..Launch::default() })
}

/// Becomes the worker of the function with this `number`.
pub(crate) fn serve(number: usize, settings: Settings, level: Level) -> Result<(), Error> {
    let attribute = ATTRIBUTES.get(number);
    let attribute =
        attribute.ok_or_else(|| Error::Refused("there is no such variant".to_owned()))?;
    match attribute.row().zip(Day::numbered(attribute.day)) {
        Some((row, day)) => {
            let question = settings.question(day, attribute.part);
            child::serve(&|text| Box::new(Typed { row, day, settings, question, level, text }));
        }
        None => super::attribute::serve(attribute.factory),
    }
    Ok(())
}

/// A variant with a row in the registry, which can take a question of the user's own.
struct Typed {
    row: &'static Variant,
    day: Day,
    settings: Settings,
    question: Question,
    level: Level,
    text: String,
}

impl Served for Typed {
    fn parse(&self, _is_known: bool, then: Then) -> Done {
        let input = self.settings.parse(self.day, &self.text, self.level)?;
        then(&mut |answer| {
            child::write(answer, &self.row.run(&input, black_box(self.question), self.level)?);
            Ok(())
        })
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Declined(reason) => Self::Declined(reason),
            other => Self::Error(other.to_string()),
        }
    }
}
