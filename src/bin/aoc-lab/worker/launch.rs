//! All that it takes to start the worker of one variant.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

#[derive(Clone, Default)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) variables: Vec<(OsString, OsString)>,
    /// Where the worker runs, if not in the current folder.
    pub(crate) folder: Option<PathBuf>,
    /// The copy of the project that the worker was built from. Our own variants have none.
    pub(crate) copy: Option<ProjectCopy>,
}

/// Where the copy of a project lies.
#[derive(Clone)]
pub(crate) struct ProjectCopy {
    /// The folder that holds all copied files.
    pub(crate) top: PathBuf,
    /// The root of the workspace in the copy.
    pub(crate) workspace: PathBuf,
    /// The root of the workspace in the working tree.
    pub(crate) original: PathBuf,
    /// The file that a command locks while it copies or builds.
    pub(crate) build_lock: PathBuf,
    /// The folder in which the files that a variant writes are kept, if they are worth keeping.
    pub(crate) written: Option<PathBuf>,
}

/// A further build of a worker. In both, a call can be given other constants than its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rebuild {
    /// It has overflow checks, debug assertions and line tables.
    Checked,
    /// It has the project's release settings.
    OtherConstants,
}

impl Launch {
    /// The command that starts the worker in its folder, with an empty standard input.
    pub(crate) fn command(&self) -> Command {
        let mut command = self.command_under(&[]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// The same after the words of a `profiler`, but in the current folder, where the user expects
    /// the profiler's files.
    pub(super) fn command_under(&self, profiler: &[String]) -> Command {
        let mut command = match profiler.split_first() {
            Some((name, options)) => {
                let mut command = Command::new(name);
                command.args(options).arg(&self.program);
                command
            }
            None => Command::new(&self.program),
        };
        command.args(&self.arguments).envs(self.variables.clone()).stdin(Stdio::null());
        command
    }
}
