//! The user's files: finding and loading inputs, known answers, and saving safely.

pub(crate) mod answers;
mod defaults;
mod folders;
mod names;
pub(crate) mod save;
mod source;
pub(crate) mod walk;

use std::fs::File;
use std::path::{Path, PathBuf};

pub(crate) use defaults::Home;
use folders::FolderSearch;
pub(crate) use names::{could_be_input, is_plain_input, says_example};
pub(crate) use source::{Loaded, Source};
pub(crate) use walk::project_files;

use crate::calendar::Calendar;
use crate::progress::Progress;
use crate::scope::Scope;
use crate::{Error, input};

/// The text of a file, in any encoding that an input can have.
fn read_file(path: &Path) -> Result<String, Error> {
    let file = File::open(path);
    input::read(file.map_err(|cause| Error::Refused(format!("cannot open it: {cause}")))?)
}

/// The inputs at `paths`, which are files or folders.
pub(crate) fn gather(
    paths: &[PathBuf],
    is_recursive: bool,
    scope: &Scope,
    calendar: &Calendar,
    progress: &dyn Progress,
) -> Result<Vec<Source>, Error> {
    let mut search = FolderSearch::new(scope, calendar);
    let mut sources = Vec::new();
    for path in paths {
        if path.is_dir() {
            sources.extend(search.folder(path, is_recursive));
        } else {
            sources.push(Source::at(path));
        }
    }
    match (search.passed_over(), &scope.days) {
        (Some(others), Some(days)) if sources.is_empty() => {
            let days = days.in_words();
            return Err(Error::Refused(format!("found no input of {days}, only {others}")));
        }
        (Some(others), _) => progress.note(&format!("passed over {others}")),
        (None, _) => {}
    }
    Ok(sources)
}
