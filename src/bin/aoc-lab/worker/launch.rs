//! All that it takes to start the worker of one variant.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::rc::Rc;

use super::Literal;
use crate::Part;
use crate::progress::Progress;

#[derive(Clone, Default)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) variables: Vec<(OsString, OsString)>,
    /// Where the worker runs, if not in the current folder.
    pub(crate) folder: Option<PathBuf>,
    /// The copy of the project that the worker was built from. Our own variants have none.
    pub(crate) copy: Option<ProjectCopy>,
    pub(crate) rebuilder: Option<Rebuilder>,
    pub(crate) intake: Intake,
    /// How the answer is read from the output, if the variant prints it.
    pub(crate) printing: Option<Printing>,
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
    /// The file that a command locks while it changes the copy or builds it.
    pub(crate) build_lock: PathBuf,
    /// The file that is written at the end of each build.
    pub(crate) build_marker: PathBuf,
    /// The folder in which the files that a variant writes are kept, if they are worth keeping.
    pub(crate) written: Option<PathBuf>,
}

/// Gives the program of a further build, or a clause that says why there is none.
pub(crate) type Rebuilder = Rc<dyn Fn(Rebuild, &dyn Progress) -> Result<PathBuf, String>>;

/// How a further build of a worker differs from the project's release build.
#[derive(Clone, Copy)]
pub(crate) struct Rebuild<'a> {
    /// Whether it has overflow checks, debug assertions and line tables.
    pub(crate) is_checked: bool,
    /// The constants of the variant's call. If there are none, the call keeps its own.
    pub(crate) constants: &'a [Literal],
}

/// How the input reaches a variant.
#[derive(Clone, Default)]
pub(crate) enum Intake {
    /// The worker passes it to the variant.
    #[default]
    Argument,
    /// The variant reads it from standard input, or from one of these files in the copy.
    AtRunTime { files: Vec<PathBuf>, reads_arguments: bool },
    /// The variant answers for the text of the file with this name, whatever it is given.
    CompiledIn { name: String, text: Option<String> },
}

/// What the output of a variant holds.
#[derive(Clone)]
pub(crate) struct Printing {
    /// The part that this variant answers.
    pub(crate) part: Part,
    /// All parts whose answers one run prints.
    pub(crate) parts: Vec<Part>,
    /// The file and line of the function, which the variants of those parts share.
    pub(crate) function: (PathBuf, usize),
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

    /// Whether the variant acts as a program does, so that a process can call it only once.
    pub(super) fn is_called_once(&self) -> bool {
        self.printing.is_some() || matches!(self.intake, Intake::AtRunTime { .. })
    }

    /// The same variant in a further build.
    pub(super) fn rebuilt(&self, how: Rebuild, progress: &dyn Progress) -> Result<Self, String> {
        let rebuilder = self.rebuilder.as_ref().ok_or("it is built into this program")?;
        Ok(Self { program: rebuilder(how, progress)?, ..self.clone() })
    }

    /// Whether the two are the variants of different parts that one run answers.
    pub(super) fn shares_runs_with(&self, other: &Self) -> bool {
        let both = self.printing.as_ref().zip(other.printing.as_ref());
        self.program == other.program
            && both.is_some_and(|(own, other)| {
                own.function == other.function && own.part != other.part
            })
    }
}

impl ProjectCopy {
    /// Keeps other commands from changing the copy until the file is dropped.
    pub(super) fn lock(&self) -> io::Result<File> {
        let lock = File::create(&self.build_lock)?;
        lock.lock().map(|()| lock)
    }
}
