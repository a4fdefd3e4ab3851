//! Child processes that cannot outlive the lab.
//!
//! On Unix each child gets a process group of its own, which can be killed as a whole. The lab
//! cannot do that once it has been killed itself, so a small shell script stands guard: it is told
//! of every group, and kills them when its pipe from the lab closes. On Windows a job object does
//! all of this.

use std::io;
use std::process::{Child, Command};

/// A process and all that it starts. They end when this is dropped, or when the lab dies.
///
/// Drop it soon after the process has been waited for, since the system reuses process numbers.
pub(crate) struct Family(Option<system::Members>);

impl Family {
    /// Starts a process that Ctrl-C does not reach, and that must not read from the terminal.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        system::spawn(command, false).map(|(child, members)| (child, Self(Some(members))))
    }

    /// Starts a process that shares the terminal with the lab, such as a profiler. On Unix it is
    /// only asked to end, and must end its own children.
    pub(crate) fn spawn_in_foreground(command: &mut Command) -> io::Result<(Child, Self)> {
        system::spawn(command, true).map(|(child, members)| (child, Self(Some(members))))
    }

    pub(crate) fn end(&mut self) {
        self.0 = None;
    }
}

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::{Mutex, PoisonError};

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    /// Each line lists all that is alive, as `kill` names it: a group has a minus sign.
    const SCRIPT: &str = "while read -r line; do alive=$line; done
for it in $alive; do case $it in -*) kill -s KILL -- $it ;; *) kill $it ;; esac; done";

    static GUARD: Mutex<Guard> = Mutex::new(Guard { shell: None, alive: Vec::new() });

    struct Guard {
        shell: Option<Child>,
        alive: Vec<String>,
    }

    pub(super) enum Members {
        Group(Pid),
        Process(Pid),
    }

    pub(super) fn spawn(
        command: &mut Command,
        is_foreground: bool,
    ) -> io::Result<(Child, Members)> {
        let mut guard = GUARD.lock().unwrap_or_else(PoisonError::into_inner);
        if guard.shell.is_none() {
            // A group of its own keeps the guard out of reach of a signal to the lab's group.
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", SCRIPT]).env_clear().current_dir("/").process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            guard.shell = Some(shell.spawn()?);
        }
        if !is_foreground {
            command.process_group(0);
        }
        let child = command.spawn()?;
        let pid = Pid::from_child(&child);
        let members = if is_foreground { Members::Process(pid) } else { Members::Group(pid) };
        guard.alive.push(members.name());
        guard.tell();
        Ok((child, members))
    }

    impl Guard {
        fn tell(&mut self) {
            let line = self.alive.join(" ") + "\n";
            if let Some(pipe) = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut()) {
                // If someone has killed the guard, the lab still ends its children itself.
                let _ = pipe.write_all(line.as_bytes());
            }
        }
    }

    impl Members {
        fn name(&self) -> String {
            match self {
                Self::Group(pid) => format!("-{}", pid.as_raw_nonzero()),
                Self::Process(pid) => pid.as_raw_nonzero().to_string(),
            }
        }
    }

    impl Drop for Members {
        fn drop(&mut self) {
            // This fails only if they have all ended already.
            let _ = match *self {
                Self::Group(pid) => kill_process_group(pid, Signal::KILL),
                Self::Process(pid) => kill_process(pid, Signal::TERM),
            };
            let mut guard = GUARD.lock().unwrap_or_else(PoisonError::into_inner);
            guard.alive.retain(|name| *name != self.name());
            guard.tell();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    pub(super) use win32job::Job as Members;

    pub(super) fn spawn(
        command: &mut Command,
        _is_foreground: bool,
    ) -> io::Result<(Child, Members)> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = Members::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.spawn()?;
        job.assign_process(child.as_raw_handle() as isize)?;
        Ok((child, job))
    }
}
