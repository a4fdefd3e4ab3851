//! What the parent asks of the operating system about a worker: its core, memory and waits.

use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, thread};

#[cfg(target_os = "linux")]
pub(super) use self::linux::{current_core, machine_memory, memory_of, on_core};
#[cfg(not(target_os = "linux"))]
pub(super) use self::other::{current_core, machine_memory, memory_of, on_core};
use super::Crash;

/// One core of the processor. Cores differ in speed, by design or because another program shares
/// one for a while, so rivals are timed on the same. Only Linux is asked to see to that.
#[derive(Clone, Copy)]
pub(crate) struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::process::Child;

    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    use super::Core;

    /// The core that this thread is running on, which the system has just found to be free.
    pub(crate) fn current_core() -> Core {
        Core(sched_getcpu())
    }

    /// Runs `start` on the `core`, where any process that it starts will stay. If the system
    /// refuses, the times are just noisier.
    pub(crate) fn on_core<T>(core: Option<Core>, start: impl FnOnce() -> T) -> T {
        let (Some(Core(core @ ..CpuSet::MAX_CPU)), Ok(allowed)) = (core, sched_getaffinity(None))
        else {
            return start();
        };
        let mut only = CpuSet::new();
        only.set(core);
        let _ = sched_setaffinity(None, &only);
        let started = start();
        let _ = sched_setaffinity(None, &allowed);
        started
    }

    /// The bytes of memory that the machine has, or that a container is allowed.
    pub(crate) fn machine_memory() -> u64 {
        let allowed = fs::read_to_string("/sys/fs/cgroup/memory.max").unwrap_or_default();
        let all = bytes_in("/proc/meminfo", &["MemTotal:"]).unwrap_or(u64::MAX);
        all.min(allowed.trim().parse().unwrap_or(u64::MAX))
    }

    /// The bytes that a process has in use. Memory that it has only reserved does not count.
    pub(crate) fn memory_of(child: &Child) -> u64 {
        bytes_in(&format!("/proc/{}/status", child.id()), &["VmRSS:", "VmSwap:"]).unwrap_or(0)
    }

    /// The sum of the lines with these `labels`, such as `VmRSS:  1024 kB`.
    fn bytes_in(file: &str, labels: &[&str]) -> Option<u64> {
        let kilobytes = |line: &str| {
            let rest = labels.iter().find_map(|label| line.strip_prefix(label))?;
            rest.strip_suffix("kB")?.trim().parse::<u64>().ok()
        };
        Some(1024 * fs::read_to_string(file).ok()?.lines().filter_map(kilobytes).sum::<u64>())
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    use std::process::Child;

    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    use super::Core;

    pub(crate) fn current_core() -> Core {
        Core()
    }

    pub(crate) fn on_core<T>(_: Option<Core>, start: impl FnOnce() -> T) -> T {
        start()
    }

    pub(crate) fn machine_memory() -> u64 {
        let mut system = System::new();
        system.refresh_memory();
        Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX)
    }

    /// The bytes of a process that are resident.
    pub(crate) fn memory_of(child: &Child) -> u64 {
        let (pid, mut system) = (Pid::from_u32(child.id()), System::new());
        let only_memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, only_memory);
        system.process(pid).map_or(0, |process| process.memory())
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
