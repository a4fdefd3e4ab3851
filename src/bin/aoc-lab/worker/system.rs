//! What the parent asks of the operating system about a worker: its core and its waits.

use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, thread};

use super::Crash;

/// One core of the processor. Cores differ in speed, by design or because another program shares
/// one for a while, so rivals are timed on the same. Only Linux is asked to see to that.
#[derive(Clone, Copy)]
pub(super) struct Core(#[cfg(target_os = "linux")] usize);

impl Core {
    /// The one that this thread is running on, which the system has just found to be free.
    pub(super) fn current() -> Self {
        Self(
            #[cfg(target_os = "linux")]
            rustix::thread::sched_getcpu(),
        )
    }

    /// Runs `start` on this core, where any process that it starts will stay. If the system
    /// refuses, the times are just noisier.
    pub(super) fn run<T>(self, start: impl FnOnce() -> T) -> T {
        #[cfg(target_os = "linux")]
        {
            use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
            if let (..CpuSet::MAX_CPU, Ok(allowed)) = (self.0, sched_getaffinity(None)) {
                let mut only = CpuSet::new();
                only.set(self.0);
                let _ = sched_setaffinity(None, &only);
                let started = start();
                let _ = sched_setaffinity(None, &allowed);
                return started;
            }
        }
        start()
    }
}

/// What an exit status alone says of a worker's end.
pub(super) fn crash_of(status: ExitStatus) -> Crash {
    const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGBUS, SIGSEGV};
        if let Some(SIGSEGV | SIGBUS) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Crash::Segfault;
        }
    }
    match status.code() {
        Some(WINDOWS_STACK_OVERFLOW) => Crash::StackOverflow,
        Some(code) => Crash::Exited(code),
        None => Crash::Killed(status.to_string()),
    }
}

/// How a process has spent its time so far. Only Linux tells, and elsewhere it is all zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// All threads together.
    running: Duration,
    /// The thread that has waited longest for a core.
    waiting: Duration,
}

impl Usage {
    pub(super) fn of(child: &Child) -> Self {
        let mut usage = Self::default();
        for task in fs::read_dir(format!("/proc/{}/task", child.id())).into_iter().flatten() {
            let text = task.and_then(|task| fs::read_to_string(task.path().join("schedstat")));
            let text = text.unwrap_or_default();
            let mut times = text.split(' ').flat_map(str::parse).map(Duration::from_nanos);
            usage.running += times.next().unwrap_or_default();
            usage.waiting = usage.waiting.max(times.next().unwrap_or_default());
        }
        usage
    }

    /// How much of the `wall` time since `earlier` the process would have taken on a free machine.
    /// Many threads also wait for each other, so it is no less than their share of all cores.
    pub(super) fn own_time(self, earlier: Self, wall: Duration) -> Duration {
        let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let waited = self.waiting.saturating_sub(earlier.waiting);
        wall.saturating_sub(waited).max(self.running.saturating_sub(earlier.running) / cores)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_core_is_not_charged_but_running_and_sleeping_are() {
        let second = Duration::from_secs(1);
        let own = |running: u32, waiting: u32| {
            let usage = Usage { running: running * second, waiting: waiting * second };
            usage.own_time(Usage::default(), 10 * second)
        };
        assert_eq!([own(2, 8), own(10, 0), own(0, 0)], [2 * second, 10 * second, 10 * second]);
        assert!(own(10, 10) > Duration::ZERO);
    }
}
