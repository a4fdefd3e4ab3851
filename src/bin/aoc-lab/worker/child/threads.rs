//! Telling whether the variant has started threads.

use std::fs;
use std::path::Path;
use std::thread::{self, ThreadId};

/// Whether any thread has run but the main one and this one. This can be asked only once.
pub fn were_started() -> bool {
    // Rust numbers its threads in turn, and shows the number only through `Debug`.
    let number = |id: ThreadId| {
        format!("{id:?}").trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok()
    };
    let next = number(thread::current().id()).map(|own| own + 1);
    linux_saw_others() || number(thread::spawn(|| ()).thread().id()) != next
}

/// Finds the threads of a C library too, and child processes. One that has ended leaves its page
/// faults in the total of the process.
pub fn linux_saw_others() -> bool {
    let Some([of_process, of_children]) = page_faults(Path::new("/proc/self")) else {
        return false;
    };
    let alive = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let alive: Vec<u64> = alive.filter_map(|task| Some(page_faults(&task.path())?[0])).collect();
    alive.len() > 2 || of_process > alive.iter().sum() || of_children > 0
}

/// The minor page faults of a process or thread, and those of its children.
fn page_faults(folder: &Path) -> Option<[u64; 2]> {
    const FIELDS_AFTER_THE_NAME: [usize; 2] = [7, 8];
    let status = fs::read_to_string(folder.join("stat")).ok()?;
    let fields: Vec<&str> = status.rsplit_once(") ")?.1.split(' ').collect();
    let [own, children] = FIELDS_AFTER_THE_NAME.map(|index| fields.get(index)?.parse().ok());
    Some([own?, children?])
}
