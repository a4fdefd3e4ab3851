//! The cap on the memory that the user's code may take.
//!
//! The lab looks at a process now and then, and ends it once it has too much in use. A limit set by
//! the system would count memory that is only reserved, such as a large stack or a sparse table,
//! and one in our allocator would miss a project that has its own.

use std::process::Child;

/// The most bytes that one process may have in use. On Linux its descendants count too.
#[derive(Clone, Copy)]
pub(crate) struct MemoryCap(u64);

impl MemoryCap {
    /// Without a number of the user's, the cap is half of the machine's memory.
    pub(crate) fn new(bytes: Option<u64>) -> Self {
        Self(bytes.unwrap_or_else(|| system::of_machine().unwrap_or(u64::MAX) / 2))
    }

    pub(crate) fn is_passed_by(self, child: &Child) -> bool {
        system::in_use(child.id()) > self.0
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;

    /// In a container, this is what the container is allowed.
    pub(super) fn of_machine() -> Option<u64> {
        let allowed = fs::read_to_string("/sys/fs/cgroup/memory.max").unwrap_or_default();
        let all = bytes_in("/proc/meminfo", &["MemTotal:"])?;
        Some(all.min(allowed.trim().parse().unwrap_or(all)))
    }

    pub(super) fn in_use(process: u32) -> u64 {
        let own = bytes_in(&format!("/proc/{process}/status"), &["VmRSS:", "VmSwap:"]);
        let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        let children: String =
            threads.flat_map(|it| fs::read_to_string(it.path().join("children"))).collect();
        own.unwrap_or(0) + children.split(' ').flat_map(str::parse).map(in_use).sum::<u64>()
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
mod system {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    pub(super) fn of_machine() -> Option<u64> {
        let mut system = System::new();
        system.refresh_memory();
        Some(system.total_memory()).filter(|&bytes| bytes > 0)
    }

    /// Only what is resident counts here.
    pub(super) fn in_use(process: u32) -> u64 {
        let (process, mut system) = (Pid::from_u32(process), System::new());
        let only_memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, only_memory);
        system.process(process).map_or(0, |process| process.memory())
    }
}
