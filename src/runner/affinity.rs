//! Keeping workers on one core of the processor.
//!
//! Cores differ in speed, by design or because another program shares one for a while. Variants
//! that are timed against each other must therefore run on the same one. Only Linux is asked to see
//! to that.

use std::process::Child;

/// One core.
#[derive(Clone, Copy)]
pub(crate) struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Core {
    /// The one that this thread is running on, which the system has just found to be free.
    pub(crate) fn current() -> Self {
        Self(rustix::thread::sched_getcpu())
    }

    /// Keeps the main thread of `child` on this core. If the system refuses, the times are just
    /// noisier.
    pub(super) fn pin(self, child: &Child) {
        use rustix::thread::{CpuSet, Pid, sched_setaffinity};

        if self.0 < CpuSet::MAX_CPU {
            let mut only = CpuSet::new();
            only.set(self.0);
            let _ = sched_setaffinity(Some(Pid::from_child(child)), &only);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub(crate) fn current() -> Self {
        Self()
    }

    pub(super) fn pin(self, _: &Child) {}
}
