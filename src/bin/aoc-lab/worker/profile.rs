//! Running one variant in a loop, under the user's own profiler.

use std::io::{self, IsTerminal, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{fs, iter, path, thread};

use super::child::profile::{JOB_FILE, Job, SILENCE};
use super::child::protocol::{Reply, Request, next_message};
use super::feed::Feed;
use super::process::{GLANCE, Process, Terms};
use super::{Crash, Family, Launch, Outcome, signals, system};
use crate::text::quoted;

const KEEPS_STATE: &str = "so it cannot be called in a loop";

pub(crate) struct Profiled {
    pub(crate) answer: String,
    pub(crate) calls: u64,
}

/// Has a worker parse and solve `text` again and again for that much `time`. The words of `under`
/// are a command that is put before the worker.
///
/// An error is a clause that can follow the variant's name and a colon.
pub(crate) fn profile(
    launch: &Launch,
    text: &str,
    time: Duration,
    under: &[String],
) -> Result<Profiled, String> {
    // An ordinary call comes first, since only that can say exactly how a variant fails.
    let first = Process::start(launch, Request::Answer, &[text], Terms::new(None))
        .map(|mut worker| worker.run(None, &mut |_| {}).first_call(launch));
    let first = first.unwrap_or_else(Into::into);
    let (Outcome::Answered(answer) | Outcome::Printed(answer)) = first.outcome else {
        // The usual words point to `--memory`, which this command lacks.
        let is_runaway = first.outcome == Crash::OutOfMemory.into();
        return Err(if is_runaway {
            "it ran out of memory".into()
        } else {
            format!("it {}", first.outcome)
        });
    };
    let feed = launch.is_called_once().then(|| Feed::new(launch, Request::Answer, Some(text)));
    let feed = feed.transpose().map_err(unwritable)?;

    let folder = path::absolute(launch.folder.as_deref().unwrap_or(".".as_ref()));
    let folder = folder.map_err(|cause| format!("cannot find its folder: {cause}"))?;
    let folder = folder.to_string_lossy().into_owned();
    let standard_input = feed.iter().map(|it| it.stdin_file().display().to_string()).collect();
    let job = Job { text: text.to_owned(), answer: answer.clone(), time, folder, standard_input };
    let file = tempfile::NamedTempFile::new()
        .and_then(|mut file| file.write_all(job.encode().as_bytes()).map(|()| file))
        .map_err(unwritable)?;

    let mut command = launch.command_under(under);
    command.env(JOB_FILE, file.path());
    match &feed {
        Some(feed) => feed.attach(&mut command).map_err(unwritable)?,
        None => drop(command.envs(first.prints.then_some((SILENCE, "1")))),
    }
    // Given a pipe for its output, perf would write its data there and not in a file.
    let mut messages = None;
    if !io::stdout().is_terminal() {
        let file = tempfile::tempfile().and_then(|file| Ok((file.try_clone()?, file)));
        let (output, file) = file.map_err(unwritable)?;
        command.stdout(output);
        messages = Some(file);
    }
    let runner = match under.first() {
        Some(profiler) => format!("the profiler {}", quoted(profiler)),
        None => "its worker".to_owned(),
    };
    let (status, is_interrupted) = wait_for(&mut command).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => format!("{runner} is not installed, or not in the PATH"),
        _ => format!("cannot start {runner}: {cause}"),
    })?;

    if let Some(mut file) = messages {
        let _ = file.rewind().and_then(|()| io::copy(&mut file, &mut io::stderr()));
    }
    let bytes = fs::read(file.path()).unwrap_or_default();
    let mut rest = &bytes[..];
    let messages = iter::from_fn(|| next_message(&mut rest)).skip(1);
    match messages.filter_map(|texts| Reply::decode(&texts)).last() {
        // Ctrl-C is the way to end a profiler that goes on to show its results.
        Some(Reply::Looped(calls)) if status.success() || is_interrupted => {
            Ok(Profiled { answer, calls })
        }
        _ if is_interrupted => Err("it was interrupted".to_owned()),
        Some(Reply::Differed) if feed.is_some() => Err("a later run of it failed".to_owned()),
        Some(Reply::Differed) => Err(format!("a later call gave another answer, {KEEPS_STATE}")),
        Some(Reply::Panicked([place, message, backtrace])) => {
            let crash = Crash::Panicked { place, message, backtrace };
            Err(format!("a later call {crash}, {KEEPS_STATE}"))
        }
        Some(Reply::Started) if under.is_empty() => {
            Err(format!("a later call {}, {KEEPS_STATE}", system::crash_of(status)))
        }
        Some(Reply::Started) => Err(format!("it ended before its time under {runner} ({status})")),
        _ if !status.success() => Err(format!("{runner} failed ({status})")),
        _ => Err(format!("{runner} did not run it, or did not pass on the environment")),
    }
}

fn unwritable(cause: io::Error) -> String {
    format!("cannot write a temporary file: {cause}")
}

/// Runs `command`, and tells whether Ctrl-C was pressed. That reaches the command too, which is
/// left the time to save what it has.
fn wait_for(command: &mut Command) -> io::Result<(ExitStatus, bool)> {
    let hold = signals::hold();
    let (mut child, _family) = Family::spawn_in_foreground(command)?;
    loop {
        if hold.is_interrupted() && !hold.is_ctrl_c() {
            hold.obey();
        }
        if let Some(status) = child.try_wait()? {
            return Ok((status, hold.is_interrupted()));
        }
        thread::sleep(GLANCE);
    }
}
