//! Giving the input to a variant that reads it as a program does.
//!
//! It gets the input in all three ways: on standard input, as its argument if it reads arguments,
//! and at its fixed paths in the copy of the project. The files at those paths are put aside for
//! the call, and come back with their times unchanged, so that Cargo has nothing to build again.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::child::protocol::{REQUEST_FILE, Request};
use super::{Intake, Launch, ProjectCopy};
use crate::input;

const REQUEST: &str = "request";
const INPUT: &str = "input.txt";

/// The files of one call. They are there until this is dropped.
pub(super) struct Feed {
    /// The paths in the copy that were changed. What was at each is in `folder`, under its index.
    replaced: Vec<PathBuf>,
    folder: TempDir,
    stdin: File,
    argument: Option<PathBuf>,
    /// Whether the project itself has the text at one of the paths.
    is_own: bool,
    /// No other command may copy, build or feed meanwhile.
    _lock: Option<File>,
}

impl Feed {
    /// Without a `text`, standard input is empty and the files are missing.
    pub(super) fn new(launch: &Launch, request: Request, text: Option<&str>) -> io::Result<Self> {
        let (files, reads_arguments) = match &launch.intake {
            Intake::AtRunTime { files, reads_arguments } => (&files[..], *reads_arguments),
            _ => (&[][..], false),
        };
        let copy = launch.copy.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let lock = (!files.is_empty()).then(|| copy.lock()).transpose()?;
        // The folder of the worker is private, and is removed even if this command is killed.
        let folder = tempfile::tempdir_in(launch.program.with_file_name(""))?;
        fs::write(folder.path().join(REQUEST), request.encode(&[text.unwrap_or_default()]))?;
        fs::write(folder.path().join(INPUT), text.unwrap_or_default())?;
        let argument = if text.is_some() { INPUT } else { "missing.txt" };
        let mut feed = Self {
            replaced: Vec::new(),
            stdin: File::open(folder.path().join(INPUT))?,
            argument: reads_arguments.then(|| folder.path().join(argument)),
            folder,
            is_own: false,
            _lock: lock,
        };
        for file in files.iter().filter(|file| !file.is_dir()) {
            if text.is_some() && read(file).as_deref() == text {
                feed.is_own = true;
            } else {
                feed.replace(copy, file, text)?;
            }
        }
        Ok(feed)
    }

    pub(super) fn attach(&self, command: &mut Command) -> io::Result<()> {
        command.env(REQUEST_FILE, self.folder.path().join(REQUEST));
        command.args(&self.argument).stdin(self.stdin.try_clone()?);
        Ok(())
    }

    /// The file that is the variant's standard input.
    pub(super) fn stdin_file(&self) -> PathBuf {
        self.folder.path().join(INPUT)
    }

    /// Whether the call that has been made is sure to have been about this text. A worker shares
    /// our position in the file of its standard input, which so shows whether it has read there.
    pub(super) fn has_surely_arrived(&self) -> bool {
        self.is_own || (&self.stdin).stream_position().is_ok_and(|position| position > 0)
    }

    fn replace(&mut self, copy: &ProjectCopy, file: &Path, text: Option<&str>) -> io::Result<()> {
        // A build script may have put a link to one of the user's own folders into the copy.
        let existing = file.ancestors().skip(1).find(|it| it.exists()).unwrap_or(file);
        if !existing.canonicalize()?.starts_with(copy.top.canonicalize()?) {
            return Err(io::Error::other("the path of its input leads out of the copy"));
        }
        fs::create_dir_all(file.with_file_name(""))?;
        if file.is_symlink() || file.exists() {
            fs::rename(file, self.folder.path().join(self.replaced.len().to_string()))?;
        }
        self.replaced.push(file.to_owned());
        text.map_or(Ok(()), |text| fs::write(file, text))
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        // Whatever cannot be undone here is newer than the build, so the next copy replaces it.
        for (index, file) in self.replaced.iter().enumerate().rev() {
            let _ = fs::remove_file(file);
            let _ = fs::rename(self.folder.path().join(index.to_string()), file);
        }
    }
}

/// The text of a file, as the lab reads an input.
pub(crate) fn read(file: &Path) -> Option<String> {
    input::read(File::open(file).ok()?).ok()
}
