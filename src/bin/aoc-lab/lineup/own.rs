//! The variants of this binary, which is their worker too.

use std::hint::black_box;
use std::path::PathBuf;
use std::{env, process};

use crate::project::Found;
use crate::registry::attributes::ATTRIBUTES;
use crate::registry::{Input, Question, Variant};
use crate::scope::{Scope, Settings};
use crate::worker::Launch;
use crate::worker::attribute::Attribute;
use crate::worker::child::protocol::Refusal;
use crate::worker::child::{self, Served};
use crate::{Day, Error, Level};

/// Each `#[aoc]` function, with its row in the registry if it has one.
pub(super) fn find(scope: &Scope) -> Result<Vec<(Found, Option<&'static Variant>)>, Error> {
    let program = env::current_exe()
        .map_err(|cause| Error::Refused(format!("cannot find this program's own file: {cause}")))?;
    // On Linux this leads to the running program, even if a new build takes its file's place.
    let running = PathBuf::from(format!("/proc/{}/exe", process::id()));
    let program = if cfg!(target_os = "linux") && running.exists() { running } else { program };
    let all = ATTRIBUTES.iter().enumerate().map(|(number, attribute)| {
        let mut arguments = vec!["worker".to_owned(), format!("{number:04}")];
        arguments.extend(scope.arguments.clone());
        let launch = Launch { program: program.clone(), arguments, ..Launch::default() };
        let name = attribute.is_named.then(|| attribute.name.to_owned());
        (Found { name, launch, ..Found::new(attribute.day, attribute.part) }, attribute.row())
    });
    Ok(all.collect())
}

/// Becomes the worker of the function with this `number`.
pub(crate) fn serve(number: usize, settings: Settings, level: Level) -> Result<(), Error> {
    let attribute = ATTRIBUTES.get(number);
    let attribute =
        attribute.ok_or_else(|| Error::Refused("there is no such variant".to_owned()))?;
    match attribute.row().zip(Day::numbered(attribute.day)) {
        Some((row, day)) => {
            let question = settings.question(day, attribute.part);
            child::serve(&Typed { row, day, settings, question, level });
        }
        None => child::serve(&Attribute(attribute.factory)),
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
}

impl Served for Typed {
    type Text = String;
    type Parsed = Input;

    fn prepare(&self, text: String) -> String {
        text
    }

    fn parse(&self, text: &String) -> Result<Input, Refusal> {
        Ok(self.settings.parse(self.day, text, self.level)?)
    }

    fn solve(&self, input: &mut Input, answer: &mut String) -> Result<(), Refusal> {
        child::write(answer, &self.row.run(input, black_box(self.question), self.level)?);
        Ok(())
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
