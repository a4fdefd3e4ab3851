//! The worker's own thread, and telling whether the variant has started others.

use std::path::Path;
use std::thread::{self, ThreadId};
use std::{env, fs};

/// The variable that holds the process number of the lab.
pub const LAB_PROCESS: &str = "AOC_LAB_PROCESS";

/// Starts the thread that ends this worker and its children once the lab is gone, even if the
/// variant hangs. On Windows the system sees to that.
pub fn watch_the_lab() -> ThreadId {
    let lab: Option<u32> = env::var(LAB_PROCESS).ok().and_then(|number| number.parse().ok());
    // Under `#![no_main]`, the main thread gets its number only when that is first asked for.
    let _ = thread::current().id();
    thread::spawn(move || lab.map(follow)).thread().id()
}

#[cfg(unix)]
fn follow(lab: u32) {
    while std::os::unix::process::parent_id() == lab {
        thread::sleep(std::time::Duration::from_millis(100));
    }
    // Process 0 stands for this one's group, which the lab has made for it.
    let _ = std::process::Command::new("/bin/sh").args(["-c", "kill -9 0"]).status();
    std::process::exit(1);
}

#[cfg(not(unix))]
fn follow(_lab: u32) {}

/// Whether anything but the main thread and the `watcher` has run. This can be asked only once.
pub fn were_started(watcher: ThreadId) -> bool {
    // Rust numbers its threads in turn, and shows the number only through `Debug`.
    let number = |id: ThreadId| {
        format!("{id:?}").trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok()
    };
    cfg!(target_os = "linux") && linux_saw_others().unwrap_or(false)
        || number(thread::spawn(|| ()).thread().id()) != number(watcher).map(|last| last + 1)
}

/// Finds the threads of a C library too, and child processes. One that has ended leaves its page
/// faults in the total of the process.
fn linux_saw_others() -> Option<bool> {
    let [of_process, of_children] = page_faults(Path::new("/proc/self"))?;
    let alive = fs::read_dir("/proc/self/task").ok()?.flatten();
    let alive: Vec<u64> = alive.filter_map(|task| Some(page_faults(&task.path())?[0])).collect();
    Some(alive.len() > 2 || of_process > alive.iter().sum() || of_children > 0)
}

/// The minor page faults of a process or thread, and those of its children.
fn page_faults(folder: &Path) -> Option<[u64; 2]> {
    const FIELDS_AFTER_THE_NAME: [usize; 2] = [7, 8];
    let status = fs::read_to_string(folder.join("stat")).ok()?;
    let fields: Vec<&str> = status.rsplit_once(") ")?.1.split(' ').collect();
    let [own, children] = FIELDS_AFTER_THE_NAME.map(|index| fields.get(index)?.parse().ok());
    Some([own?, children?])
}
